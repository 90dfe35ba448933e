"""Reading the players on a command line, among which may be a whole class."""

import os
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from glob import glob
from pathlib import Path
from typing import NamedTuple

from noughts.bots.commands import ensure_plays
from noughts.bots.sandbox.own_files import lies_in, not_followed
from noughts.bots.submission import Submission, alone, among_others, in_a_folder
from noughts.common.errors import AnswerError
from noughts.common.text import printable
from noughts.marker.submissions.archives import SUFFIXES, is_archive, without_suffix
from noughts.marker.submissions.bot_files import USUAL_NAME
from noughts.marker.submissions.students import ClassReader, Work
from noughts.marker.submissions.workspace import Workspace
from noughts.rules.game_type import GameType
from noughts.rules.opponents import (
    BotKind,
    Computer,
    OutsideBot,
    is_python,
    level_named,
    read_computer,
)

COMMANDS = BotKind.RUN, BotKind.GOMOCUP


class Entry(NamedTuple):
    """A player, as it is `given` or was found, and a short `name` that tells it from the others.

    A student with nothing that could play has no `player`, but a `problem`.
    """

    player: Computer | None
    given: str
    name: str = ""
    id: str = ""
    problem: str = ""
    in_a_class: bool = False
    has_a_namesake: bool = False
    work: Work | None = None  # for a file, or a student
    submission: Submission | None = None
    is_ours: bool = False  # its problem is one of our limits

    @property
    def title(self) -> str:
        """Its name, with its id if that is needed to tell it apart."""
        return f"{self.name} {self.id}".strip() if self.has_a_namesake else self.name

    @property
    def label(self) -> str:
        return self.title if self.in_a_class else self.given


@contextmanager
def roll_of(
    texts: Sequence[str], board: GameType, warn: Callable[[str], None], assignment: str = ""
) -> Iterator[list[Entry]]:
    """Lend the players that some arguments stand for. What is unpacked lasts as long as they do."""
    function = board.bot_functions[0]
    with closing(Workspace(warn)) as workspace:
        reader = ClassReader(workspace, function, warn, assignment)
        found = [
            entry for text in texts for entry in _expanded(text.strip(), board, reader, workspace)
        ]
        found = _kept_apart(found)
        names = _short_names([entry.given for entry in found if not entry.name], len(found))
        found = [
            entry._replace(name=entry.name or names.get(entry.given, entry.given))
            for entry in found
        ]
        uses = Counter(entry.name for entry in found)
        yield [entry._replace(has_a_namesake=uses[entry.name] > 1) for entry in found]


def _expanded(text: str, board: GameType, reader: ClassReader, workspace: Workspace) -> list[Entry]:
    """List the players that one argument stands for."""
    is_path = not (level_named(text) or text.lower().startswith(COMMANDS))
    is_a_wildcard = re.search(r"[*?[]", text) and not os.path.exists(text)  # noqa: PTH110
    if is_path and is_a_wildcard:
        found = _matching(text, reader)
    elif is_path and (os.path.isdir(text) or text.lower().endswith(SUFFIXES)):  # noqa: PTH112
        found = reader.class_in(Path(text))
    else:
        ensure_plays(player := read_computer(text), board)
        work = Work(Path(text)) if is_path else None
        return [Entry(player, str(player), name="" if is_path else str(player), work=work)]
    entries = []
    for work in found:
        bot = None if work.problem else OutsideBot(BotKind.FILE, str(work.path))
        given = str(workspace.origin(work.path))
        entry = Entry(bot, given, work.name, work.id, work.problem, in_a_class=True, work=work)
        entries.append(entry._replace(is_ours=work.is_ours))
    if len(entries) == 1 and not entries[0].name and not is_a_wildcard:
        return [entries[0]._replace(name=_lone_student(Path(text), Path(entries[0].given)))]
    return entries


def _kept_apart(entries: list[Entry]) -> list[Entry]:
    """Describe each Python bot. None is given a file or a folder that has a row of its own."""
    places = {entry.work.path.absolute() for entry in entries if entry.work}
    is_alone = len(places) == 1 and not any(entry.in_a_class for entry in entries)
    with_work = places.union(*(place.parents for place in places))

    def described(entry: Entry) -> Entry:
        if not (entry.work and isinstance(entry.player, OutsideBot) and entry.work.path.exists()):
            return entry
        path, home = entry.work.path.absolute(), entry.work.home
        if is_alone:
            return entry._replace(submission=alone(path))
        others = with_work - {path, *path.parents}
        if path.is_symlink() and not lies_in(path, (home or path.parent).absolute(), others):
            return entry._replace(player=None, problem=not_followed(path.name), is_ours=True)
        submission = in_a_folder(path, home, others) if home else among_others(path, others)
        return entry._replace(submission=submission)

    return list(map(described, entries))


def _matching(wildcard: str, reader: ClassReader) -> list[Work]:
    """Find the bots of a wildcard that no shell has expanded. Each folder is one student's."""
    matches = [Path(match) for match in sorted(glob(wildcard, recursive=True))]  # noqa: PTH207
    if not any(match.is_dir() or is_archive(match) or is_python(match.name) for match in matches):
        raise AnswerError(f"No .py file or folder matches {printable(wildcard)}.")
    return [work for match in matches for work in reader.loose(match)]


def _lone_student(given: Path, file: Path) -> str:
    """Name the only student in a folder or an archive, after the first folder that is theirs."""
    own = without_suffix(given.absolute().name)
    folders = [part for part in file.relative_to(given).parts[:-1] if part != own]
    if folders:
        return without_suffix(folders[0])
    return own if file.stem.lower() == USUAL_NAME else file.stem


def _short_names(files: list[str], rows: int) -> dict[str, str]:
    """Name each file by the first part of its path that no other has, which is the student."""
    paths = {file: Path(file).absolute() for file in files}
    if len({path.anchor for path in paths.values()}) != 1:  # on different drives
        return {}
    if rows == 1 and (only := Path(files[0])).stem.lower() == USUAL_NAME:
        return {files[0]: only.parent.name or only.stem}
    common = os.path.commonpath([path.parent for path in paths.values()])
    paths = {file: path.relative_to(common) for file, path in paths.items()}
    files_in = Counter(folder for path in paths.values() for folder in path.parents)

    def name(path: Path) -> Path:
        own_folders = [folder for folder in path.parents if folder.name and files_in[folder] == 1]
        if own_folders:
            return own_folders[-1]
        return path.with_suffix("") if is_python(path.name) else path

    return {file: without_suffix(name(path).as_posix()) for file, path in paths.items()}
