"""Checking players by name: one, or a whole class at once."""

import os
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from glob import glob
from pathlib import Path
from random import Random
from typing import NamedTuple

from noughts.engine.budget import carry_on
from noughts.errors import AnswerError, BotError
from noughts.players.names import is_command, is_file, read_player
from noughts.players.python_bot import PythonBot
from noughts.players.roster import Terms, ensure_plays, ready_to_play
from noughts.position import Position
from noughts.referee.check import FileReport, Report, check
from noughts.referee.course import FUNCTIONS, course_faults
from noughts.rules import STANDARD
from noughts.settings import LEVELS
from noughts.text import printable

USUAL_FILE = "tictactoe.py"
NOT_A_BOT = re.compile(r"runner\.py|test.*|.*_test\.py|setup\.py|conftest\.py", re.IGNORECASE)
NOT_A_STUDENT = re.compile(r"\..*|__.*|venv|env|site-packages|node_modules")


class Entry(NamedTuple):
    """A player to check, and a short name that tells it from the others."""

    player: str
    name: str


def entries_for(texts: Sequence[str], on_skip: Callable[[Path], None]) -> list[Entry]:
    """Read players, among which may be folders, and wildcards that no shell has expanded.

    `on_skip` is told of each file that may be a student's work, but is not Python.
    """
    players = [player for text in texts for player in _expanded(text, on_skip)]
    names = _short_names([player for player in players if _is_path(player)])
    return [Entry(player, names.get(player, player)) for player in players]


def check_player(
    player: str, repeat: int, rng: Random, terms: Terms, on_answer: Callable[[], None] = carry_on
) -> Report:
    """Check a player's moves and, if it is a file, its other functions."""

    def counted(position: Position) -> str | int:
        on_answer()
        return bot(position)

    try:
        if _is_path(player) and not is_file(player):
            raise BotError(
                f"No {USUAL_FILE}, and no other .py file with a minimax, is in {printable(player)}."
            )
        with ready_to_play(player, rng, terms) as bot:
            report = check(counted, repeat=repeat)
            if not isinstance(bot, PythonBot):
                return report
            report = FileReport(*report._replace(faults=(*report.faults, *course_faults(bot))))
            if bot.functions is not None:
                report.missing = tuple(name for name in FUNCTIONS if name not in bot.functions)
            return report
    except BotError as error:
        return Report("broken", 0, (), (), None, (str(error),))


def check_file(path: str, repeat: int) -> Report:
    """Check a Python file on the usual terms."""
    if not is_file(path):
        raise AnswerError(f"{printable(path)} is not a .py file.")
    return check_player(path, repeat, Random(), Terms())


def _is_path(player: str) -> bool:
    """Tell a file or a folder from a level or a command."""
    return player not in LEVELS and not is_command(player)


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
        return path.with_suffix("") if is_file(path.name) else path

    return {file: name(path).as_posix() for file, path in paths.items()}


def _expanded(text: str, on_skip: Callable[[Path], None]) -> Iterator[str]:
    """Yield the players that one argument stands for."""
    spec = text.strip()
    is_path = _is_path(spec.lower())
    if is_path and os.path.isdir(spec):  # noqa: PTH112 (Path.is_dir can raise)
        if not (found := _class_in(Path(spec), on_skip)):
            raise AnswerError(f"There is no .py file or student's folder in {printable(spec)}.")
        yield from map(str, found)
    elif is_path and re.search(r"[*?[]", spec) and not os.path.exists(spec):  # noqa: PTH110
        matches = [Path(match) for match in sorted(glob(spec, recursive=True))]  # noqa: PTH207
        if not any(match.is_dir() or is_file(match.name) for match in matches):
            raise AnswerError(f"No .py file or folder matches {printable(spec)}.")
        for match in matches:
            if match.is_dir():
                yield from map(str, _bots_of_student(match))
            elif is_file(match.name):
                yield str(match)
            else:
                on_skip(match)
    else:
        ensure_plays(player := read_player(spec), STANDARD)
        yield player


def _class_in(folder: Path, on_skip: Callable[[Path], None]) -> list[Path]:
    """List the bots of a folder that holds a file or a folder for each student, or one project."""
    children = [path for path in sorted(folder.iterdir()) if not NOT_A_STUDENT.fullmatch(path.name)]
    is_a_project = any(path.name.lower() == USUAL_FILE for path in children)
    found = []
    for path in children:
        if path.is_dir():
            found += [bot for bot in _bots_of_student(path) if bot != path or not is_a_project]
        elif is_file(path.name) and not NOT_A_BOT.fullmatch(path.name):
            is_a_helper = (
                is_a_project and path.name.lower() != USUAL_FILE and not _has_minimax(path)
            )
            found += [] if is_a_helper else [path]
        elif not (is_a_project or is_file(path.name)):
            on_skip(path)
    return found


def _bots_of_student(folder: Path) -> list[Path]:
    """Find a student's bot. If there is none, the folder stands for it, and is reported."""
    files = []
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(name for name in folders if not NOT_A_STUDENT.fullmatch(name))
        files += [Path(parent, name) for name in sorted(names) if is_file(name) and name[0] != "."]
    if usual := [file for file in files if file.name.lower() == USUAL_FILE]:
        return [min(usual, key=lambda file: len(file.parts))]
    return [f for f in files if not NOT_A_BOT.fullmatch(f.name) and _has_minimax(f)] or [folder]


def _has_minimax(file: Path) -> bool:
    """Tell whether a file seems to define `minimax`. An unreadable one is checked, to say so."""
    try:
        return b"def minimax" in file.read_bytes()
    except OSError:
        return True
