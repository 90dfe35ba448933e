"""What a Python needs in order to run: the files that it reads, and its variables."""

import json
import os
import site
import subprocess
import sys
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

from noughts.common.errors import BotError
from noughts.common.text import printable

# Programs and libraries, but not the places beside them where people keep work, such as /usr/src.
IN_A_PREFIX = "bin", "lib", "lib32", "lib64", "libexec", "pyvenv.cfg"
SYSTEM_PREFIXES = "/", "/usr", "/usr/local"
SYSTEM_FILES = (
    "/usr/share/locale /usr/share/terminfo /usr/share/zoneinfo /nix/store /etc/ld.so.cache"
    " /etc/localtime /etc/mime.types /dev/random /dev/urandom /dev/zero /proc/self /proc/cpuinfo"
    " /proc/meminfo /sys/devices/system/cpu"
)
QUESTION = """import json, sys
print(json.dumps([sys.executable, sys.base_prefix, "python%d.%d" % sys.version_info[:2]]))"""
QUESTION_SECONDS = 60


class Interpreter(NamedTuple):
    """A Python's real `program`, where its `libraries` are, and the variables that it needs."""

    program: str
    libraries: list[Path]
    variables: dict[str, str]


@cache
def interpreter(python: str) -> Interpreter:
    """Describe a Python, without running anything that has been installed in it."""
    program, base, version = _ask(python)
    prefixes = [Path(program).parent.parent, Path(base)]  # a virtual environment, and its Python
    user = Path(site.getuserbase())
    packages = [Path(prefix, "lib", version, "site-packages") for prefix in (*prefixes, user)]
    if sys.platform == "darwin":
        packages += [Path(site.getusersitepackages()), Path(base)]  # a framework has more in it
    prefixes += map(Path, SYSTEM_PREFIXES)
    libraries = [prefix / part for prefix in prefixes for part in IN_A_PREFIX]
    libraries += [*packages, *map(Path, SYSTEM_FILES.split())]
    if python == sys.executable:  # in a student's environment, a .pth file could name any folder
        libraries += _editable_installs(packages)
    variables = {
        "PATH": os.pathsep.join([str(Path(program).parent), "/usr/bin", "/bin"]),
        "PYTHONUSERBASE": str(user),
        "OMP_NUM_THREADS": "1",  # or NumPy would start a thread, with its memory, for each core
    }
    if shared := os.environ.get("LD_LIBRARY_PATH"):
        variables["LD_LIBRARY_PATH"] = shared
        libraries += map(Path, filter(os.path.isabs, shared.split(os.pathsep)))
    return Interpreter(program, [path for path in libraries if os.path.exists(path)], variables)  # noqa: PTH110


def _ask(python: str) -> tuple[str, str, str]:
    """Find the program behind any shim, its prefix, and the name of its version's folders."""
    if python == sys.executable:
        return python, sys.base_prefix, "python{}.{}".format(*sys.version_info)
    isolated = [python, "-I", "-S", "-c", QUESTION]
    try:
        answer = subprocess.check_output(
            isolated, stdin=subprocess.DEVNULL, stderr=subprocess.DEVNULL, timeout=QUESTION_SECONDS
        )
        program, base, version = json.loads(answer)
    except (OSError, ValueError, TypeError, subprocess.SubprocessError):
        raise BotError(f"{printable(python)} did not run it as Python 3.") from None
    return program, base, version


def _editable_installs(packages: list[Path]) -> list[Path]:
    """List the folders that .pth files add to the path, which is how pip installs a checkout."""
    found = []
    for folder in packages:
        for file in folder.glob("*.pth"):
            with suppress(OSError):
                lines = file.read_text("utf-8", "replace").splitlines()
                found += [folder / line.strip() for line in lines if line.strip()]
    return found
