"""The place where one run of a Python bot happens."""

import marshal
import os
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from tempfile import gettempdir
from typing import TYPE_CHECKING, NamedTuple

from noughts.bots.sandbox import limits, seatbelt
from noughts.bots.sandbox.interpreter import interpreter
from noughts.bots.sandbox.own_files import OwnFiles, private_copy
from noughts.bots.temporary import TemporaryFolder

if TYPE_CHECKING:
    from noughts.bots.sandbox.warden import Warden

LAUNCHER = Path(__file__).with_name("launcher.py")
NOUGHTS = Path(__file__).parents[2]


class Launch(NamedTuple):
    """How to start a process. `files` are the descriptors that it inherits."""

    command: Sequence[str]
    environment: Mapping[str, str]
    files: Sequence[int] = ()


class Sandbox:
    """A private copy of a bot's files, a scratch folder, and the rules that keep it to those."""

    def __init__(self, bot: Path, own: OwnFiles) -> None:
        self._temporary, self._own = TemporaryFolder(), own
        self._writable = self._temporary.path / "bot"
        self._warden: Warden | None = None
        try:
            name = own.folder.absolute().name or "files"
            self.copy = private_copy(bot, own, self._writable / "files" / name)
        except BaseException:
            self.close()
            raise

    def confine(self, python: str, arguments: list[str], variables: dict[str, str]) -> Launch:
        """Return the way to run a Python here. `started` must be called once it runs."""
        from noughts.bots.sandbox import launcher
        from noughts.bots.sandbox.warden import Warden

        (scratch := self._writable / "scratch").mkdir()
        program, libraries, needed = interpreter(python)
        read = [
            str(path.absolute()) for path in (NOUGHTS, *self._safe(libraries), *self.copy.linked)
        ]
        write, command = [str(self._writable), os.devnull], [program, *arguments]
        self._warden = Warden(self._writable)
        warden = self._warden.launchers_end.fileno()
        open_files = limits.OPEN_FILES + len(read) + len(write)  # the launcher keeps those open
        most = {"RLIMIT_FSIZE": limits.DISK, "RLIMIT_NOFILE": open_files, "RLIMIT_CORE": 0}
        plan: dict[str, object] = {"limits": most}
        if sys.platform == "linux":
            most["RLIMIT_DATA"] = limits.MEMORY
            version = launcher.landlock_version()
            plan |= {"read": read, "write": write, "landlock": version, "warden": warden}
        else:
            command = seatbelt.confined(command, read, write)
        (plan_file := self._temporary.path / "plan").write_bytes(marshal.dumps(plan))
        return Launch(
            [sys.executable, "-I", "-S", str(LAUNCHER), str(plan_file), *command],
            {**needed, **variables, "HOME": str(scratch), "TMPDIR": str(scratch)},
            [warden],
        )

    def started(self, pid: int) -> None:
        if self._warden:
            self._warden.watch(pid)

    @property
    def broken_limit(self) -> str | None:
        return self._warden.broken if self._warden else None

    def close(self) -> None:
        if self._warden:
            self._warden.close()
        self._temporary.close()

    def _safe(self, libraries: list[Path]) -> list[Path]:
        """Leave out any library folder that holds people's work too, as an editable one may."""
        work = [Path.home(), Path.cwd(), Path(gettempdir()), self._own.folder]
        above = {folder for place in work for folder in (place.resolve(), *place.resolve().parents)}
        return [path for path in libraries if Path(os.path.realpath(path)) not in above]
