"""A temporary folder for other people's files, which is deleted however the program ends."""

import atexit
import os
import subprocess
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory


class TemporaryFolder:
    """An empty folder at `path`. It should be closed."""

    def __init__(self) -> None:
        self._folder = TemporaryDirectory(prefix="noughts-", ignore_cleanup_errors=True)
        self.path = Path(self._folder.name)
        _open.add(self)

    def close(self) -> None:
        with suppress(RecursionError):
            self._folder.cleanup()
        if os.name == "posix" and self.path.exists():  # nested too deeply for Python
            for command in ["chmod", "-R", "u+rwx"], ["rm", "-rf"]:
                subprocess.run([*command, self.path], capture_output=True, check=False)
        _open.discard(self)


_open: set[TemporaryFolder] = set()


@atexit.register
def _close_all() -> None:
    """Finish any deletion that a signal has cut short, and those of threads that were at work."""
    for folder in list(_open):
        folder.close()
