"""What a file's name and text say of it, before it is run."""

import re
from collections.abc import Sequence
from pathlib import Path

from noughts.bots.source import draws_a_window, gives_moves, imported_by, reads_input, source_of
from noughts.rules.opponents import is_python

USUAL_NAME = "tictactoe"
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
    return is_python(file.name) and bool(RUNNER.fullmatch(file.stem))


def seems_a_bot(file: Path, function: str) -> bool:
    """Tell whether a file seems to play the game that `function` is for. One that is unread may."""
    if not is_python(file.name) or file.is_dir():
        return False
    if (source := source_of(file)) is None or "def choose(" in source:
        return True
    talks = reads_input(source) and not is_a_runner(file)
    return function == "minimax" and ("def minimax" in source or talks)


def has_a_function(file: Path) -> bool:
    """Tell a file that can be asked for moves."""
    return gives_moves(source_of(file) or "")


def programs_among(files: Sequence[Path]) -> list[Path]:
    """Find those of one student's files that start a game with a person, the likeliest first."""
    sources = {file: source_of(file) or "" for file in files if is_python(file.name)}
    imports = {file: imported_by(source) - {file.stem} for file, source in sources.items()}
    plays = {
        file for file, source in sources.items() if reads_input(source) or draws_a_window(source)
    }
    playing, imported = {file.stem for file in plays}, set[str]().union(*imports.values())
    found = [file for file in sources if file in plays or imports[file] & playing]
    return sorted(
        (file for file in found if file.stem not in imported),
        key=lambda program: (
            draws_a_window(sources[program]),
            not is_usual(program),
            program.stem.lower() != "main",
        ),
    )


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
