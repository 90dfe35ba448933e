"""The rules for macOS's own sandbox. They follow its documentation, and have not been tried."""

from collections.abc import Sequence
from os.path import realpath

SANDBOX_EXEC = "/usr/bin/sandbox-exec"
SYSTEM = (
    "/System/Library /System/Volumes/Preboot/Cryptexes /private/var/db/dyld"
    " /private/var/db/timezone /opt/homebrew/Cellar /opt/homebrew/lib /usr/local/Cellar"
)
# There is no process-fork, as macOS cannot count one program's processes.
RULES = """(version 1)
(deny default)
(allow process-exec)
(allow signal (target self))
(allow process-info* (target self))
(allow sysctl-read (sysctl-name-prefix "hw.") (sysctl-name-prefix "machdep.cpu.")
    (sysctl-name-prefix "kern.os") (sysctl-name "kern.hostname") (sysctl-name "kern.version"))
(allow file-read-metadata)
(allow file-read* (literal "/"))
"""


def confined(command: Sequence[str], read: Sequence[str], write: Sequence[str]) -> list[str]:
    """Wrap a command. The paths are passed as parameters, so no name can become a rule."""
    rights = dict.fromkeys([*read, *SYSTEM.split()], "file-read* file-map-executable")
    rights |= dict.fromkeys(write, "file-read* file-map-executable file-write*")
    rules, parameters = RULES, []
    for number, (path, allowed) in enumerate(rights.items()):
        rules += f'(allow {allowed} (subpath (param "PATH{number}")))\n'
        parameters += ["-D", f"PATH{number}={realpath(path)}"]
    return [SANDBOX_EXEC, *parameters, "-p", rules, *command]
