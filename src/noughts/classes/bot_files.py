"""What a file's name and text say of it, before it is run."""

import re
from pathlib import Path

from noughts.opponents import is_python

USUAL_NAME = "tictactoe"
MOST_READ = 50_000_000  # characters; a notebook may hold pictures
RUNNER = re.compile(r"runner|test.*|.*_test|setup|conftest", re.IGNORECASE)
VERSION = re.compile(
    r"(?i)(v|version|try|attempt|week|part)[ _-]?\d\d?|[1-9]|old|new|src|first|second"
    r"|.*(backup|copy|draft|final|tictactoe).*"
)
# As the course hands it out: nothing but a docstring comes before the raise.
UNWRITTEN = re.compile(r'def minimax\(board\):\s*("""[^"]*"""\s*)?raise NotImplementedError')


def is_usual(file: Path) -> bool:
    """Tell the file that the course asks for."""
    return is_python(file.name) and file.stem.lower() == USUAL_NAME


def is_a_runner(file: Path) -> bool:
    """Tell a file that is named as one that runs or tests a bot."""
    return is_python(file.name) and bool(RUNNER.fullmatch(file.stem))


def seems_a_bot(file: Path, function: str) -> bool:
    """Tell whether a file seems to define a function. One that cannot be read may."""
    if not is_python(file.name) or file.is_dir():
        return False
    source = source_of(file)
    return source is None or f"def {function}" in source


def is_a_starter(file: Path) -> bool:
    """Tell the course's own file, in which the student has not written `minimax`."""
    return bool(UNWRITTEN.search(source_of(file) or ""))


def is_a_version(folder: Path) -> bool:
    """Tell a folder that one student might have several of."""
    return bool(VERSION.fullmatch(folder.stem))


def lateness(folder: Path) -> tuple[bool, bool, list[int]]:
    """Rank versions by their names, the last highest."""
    name = folder.name.lower() if is_a_version(folder) else ""
    is_early = re.search("old|draft|backup|copy|first", name)
    return "final" in name, not is_early, [int(number) for number in re.findall(r"\d+", name)]


def source_of(file: Path) -> str | None:
    """Read a file, if that is possible. Why it is not is told when the file is run."""
    try:
        if not file.is_file():  # a named pipe would never end
            return None
        with file.open(encoding="utf-8", errors="replace") as text:
            return text.read(MOST_READ)
    except OSError:
        return None
