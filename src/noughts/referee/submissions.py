"""Finding what is to be checked: one player, or a whole class's files."""

import os
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from glob import glob
from pathlib import Path
from typing import NamedTuple

from noughts.errors import AnswerError
from noughts.game_type import GameType
from noughts.opponents import BotKind, Computer, Level, OutsideBot, is_python, read_computer
from noughts.players.programs import ensure_plays
from noughts.text import printable

COMMANDS = BotKind.RUN, BotKind.GOMOCUP
USUAL_FILE = "tictactoe.py"
NOT_A_BOT = re.compile(r"runner\.py|test.*|.*_test\.py|setup\.py|conftest\.py", re.IGNORECASE)
NOT_A_STUDENT = re.compile(r"\..*|__.*|venv|env|site-packages|node_modules")


class Submission(NamedTuple):
    """A player to check, and a short name that tells it from the others.

    A `Path` is a student's folder in which there is nothing to check.
    """

    player: Computer | Path
    name: str


def submissions(texts: Sequence[str], on_skip: Callable[[Path], None]) -> list[Submission]:
    """Read players, among which may be folders, and wildcards that no shell has expanded.

    `on_skip` is told of each file that may be a student's work, but is not Python.
    """
    players = [player for text in texts for player in _expanded(text, on_skip)]
    names = _short_names([str(player) for player in players if _is_on_disk(player)])
    return [Submission(player, names.get(str(player), str(player))) for player in players]


def nothing_in(folder: Path) -> str:
    """Say why a student's folder has nothing to check."""
    return f"No {USUAL_FILE}, and no other .py file with a minimax, is in {printable(str(folder))}."


def _is_on_disk(player: Computer | Path) -> bool:
    """Tell a file or a folder from a level or a command."""
    is_a_file = isinstance(player, OutsideBot) and player.kind == BotKind.FILE
    return is_a_file or isinstance(player, Path)


def _short_names(files: list[str]) -> dict[str, str]:
    """Name each file by the first part of its path that no other has, which is the student."""
    paths = {file: Path(file).absolute() for file in files}
    if len({path.anchor for path in paths.values()}) != 1:  # on different drives
        return {}
    common = os.path.commonpath([path.parent for path in paths.values()])
    paths = {file: path.relative_to(common) for file, path in paths.items()}
    files_in = Counter(folder for path in paths.values() for folder in path.parents)

    def name(path: Path) -> Path:
        own_folders = [folder for folder in path.parents if folder.name and files_in[folder] == 1]
        if own_folders:
            return own_folders[-1]
        return path.with_suffix("") if is_python(path.name) else path

    return {file: name(path).as_posix() for file, path in paths.items()}


def _expanded(text: str, on_skip: Callable[[Path], None]) -> list[Computer | Path]:
    """List the players that one argument stands for."""
    name = text.strip()
    is_path = not (name.lower() in list(Level) or name.lower().startswith(COMMANDS))
    if is_path and os.path.isdir(name):  # noqa: PTH112 (Path.is_dir can raise)
        if not (found := _class_in(Path(name), on_skip)):
            raise AnswerError(f"There is no .py file or student's folder in {printable(name)}.")
    elif is_path and re.search(r"[*?[]", name) and not os.path.exists(name):  # noqa: PTH110
        found = list(_matching(name, on_skip))
    else:
        ensure_plays(player := read_computer(name), GameType())
        return [player]
    return [OutsideBot(BotKind.FILE, str(path)) if is_python(path.name) else path for path in found]


def _matching(wildcard: str, on_skip: Callable[[Path], None]) -> Iterator[Path]:
    """Yield the bots that a wildcard stands for. Each folder is one student's."""
    matches = [Path(match) for match in sorted(glob(wildcard, recursive=True))]  # noqa: PTH207
    if not any(match.is_dir() or is_python(match.name) for match in matches):
        raise AnswerError(f"No .py file or folder matches {printable(wildcard)}.")
    for match in matches:
        if match.is_dir():
            yield from _bots_of_student(match)
        elif is_python(match.name):
            yield match
        else:
            on_skip(match)


def _class_in(folder: Path, on_skip: Callable[[Path], None]) -> list[Path]:
    """List the bots of a folder that holds a file or a folder for each student, or one project."""
    children = [path for path in sorted(folder.iterdir()) if not NOT_A_STUDENT.fullmatch(path.name)]
    is_a_project = any(path.name.lower() == USUAL_FILE for path in children)
    found = []
    for path in children:
        if path.is_dir():
            found += [bot for bot in _bots_of_student(path) if bot != path or not is_a_project]
        elif is_python(path.name) and not NOT_A_BOT.fullmatch(path.name):
            is_a_helper = (
                is_a_project and path.name.lower() != USUAL_FILE and not _has_minimax(path)
            )
            found += [] if is_a_helper else [path]
        elif not (is_a_project or is_python(path.name)):
            on_skip(path)
    return found


def _bots_of_student(folder: Path) -> list[Path]:
    """Find a student's bot. If there is none, the folder stands for it, and is reported."""
    files = []
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(name for name in folders if not NOT_A_STUDENT.fullmatch(name))
        files += [
            Path(parent, name) for name in sorted(names) if is_python(name) and name[0] != "."
        ]
    if usual := [file for file in files if file.name.lower() == USUAL_FILE]:
        return [min(usual, key=lambda file: len(file.parts))]
    return [f for f in files if not NOT_A_BOT.fullmatch(f.name) and _has_minimax(f)] or [folder]


def _has_minimax(file: Path) -> bool:
    """Tell whether a file seems to define `minimax`. An unreadable one is checked, to say so."""
    try:
        return b"def minimax" in file.read_bytes()
    except OSError:
        return True
