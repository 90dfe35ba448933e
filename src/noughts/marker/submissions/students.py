"""Who is in a class's folder or archive, and which file is the bot of each."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import NamedTuple

from noughts.bots.sandbox.own_files import lies_in, not_followed
from noughts.bots.submission import helpers_of
from noughts.common.errors import AnswerError, ArchiveError
from noughts.common.text import listed, printable
from noughts.marker.submissions.archives import is_archive
from noughts.marker.submissions.bot_files import (
    USUAL_NAME,
    has_a_function,
    is_a_document,
    is_a_runner,
    is_a_starter,
    is_a_version,
    is_usual,
    lateness,
    programs_among,
    seems_a_bot,
    stand_alone,
)
from noughts.marker.submissions.course_sites import Student, read_download
from noughts.marker.submissions.teams import read_teams
from noughts.marker.submissions.unknown_sites import doubles
from noughts.marker.submissions.workspace import MOST_FOLDERS, Workspace, archive_beside, contents
from noughts.rules.opponents import is_python

SITES = "a course site that Noughts knows"
HAND_IN = "Hand in the program itself, as a file whose name ends in .py."
COPY = re.compile(r" ?\(\d+\)$")
MOST_NAMED = 6  # in a message
MOST_ARCHIVES = 10  # that are opened in one place


class Work(NamedTuple):
    """A bot's file or, with a `problem`, the place where none is. A site may say whose it is.

    `home` is the student's folder that holds the file. A loose file has none. A problem `is_ours`
    if something was handed in that Noughts could not open.
    """

    path: Path
    problem: str = ""
    name: str = ""
    id: str = ""
    home: Path | None = None
    is_ours: bool = False


class ClassReader:
    """A reader of folders, which warns of all it leaves out that could be somebody's work."""

    def __init__(
        self, workspace: Workspace, function: str, warn: Callable[[str], None], assignment: str = ""
    ) -> None:
        """A file that defines this `function` is taken for a bot."""
        self._assignment = assignment  # of several in one download
        self._workspace, self._function, self._warn = workspace, function, warn

    def class_in(self, path: Path) -> list[Work]:
        """Find everybody's work, or raise AnswerError and say what is there instead."""
        folder = self._workspace.opened(path)
        found = self._from_sites(folder)
        if found is None:
            found = self._tidied_by_hand(self._unwrapped(folder))
            if all(work.problem for work in found):
                problems: list[str] = []
                seen = self._names(self._files_in(folder, problems), folder) or "nothing"
                raise AnswerError(
                    f"There is no bot in {self._shown(path)}, and it is not laid out as a download"
                    f" from {SITES}. It holds {seen}. {' '.join(problems[:1])}".strip()
                )
        self._warn_of_copies(found)
        return found

    def loose(self, path: Path) -> list[Work]:
        """Take a file, a folder or an archive as one student's."""
        if path.is_dir() or is_archive(path):
            return self._work_in([path], path)
        if is_python(path.name) and (path.is_file() or path.is_symlink()):
            problem = not_followed(path.name) if path.is_symlink() else ""
            return [Work(path, problem or self._workspace.why_left_out(path), is_ours=True)]
        if is_a_document(path):
            return [Work(path, f"{printable(path.name)} is not a Python file. {HAND_IN}")]
        self._warn(f"Skipped {self._shown(path)}: it is not a .py file.")
        return []

    def _from_sites(self, folder: Path) -> list[Work] | None:
        """Read the downloads at any depth, with one row a student. None if there are none."""
        students, strays = self._downloads(folder, depth=0)
        if not students:
            return None
        self._refuse_other_sites(folder, strays)
        places: dict[tuple[str, str], list[Path]] = {}
        for student in students:
            places.setdefault((student.name, student.id), []).extend(student.places)
        found = []
        for (name, number), own in places.items():
            work, *others = self._work_in(own, own[0] if own else folder)
            self._passed_over(work.path, [other.path for other in others])
            found.append(work._replace(name=name, id=number))
        return found + [work for path in strays for work in self.loose(path)]

    def _downloads(self, folder: Path, depth: int) -> tuple[list[Student], list[Path]]:
        """Return the students of the sites' folders under this one, and all that is beside them."""
        if download := (
            read_teams(folder, self._assignment) or read_download(folder, self._workspace)
        ):
            for path in download.set_aside:
                self._warn(f"Skipped {self._shown(path)}: it was not handed in, or not last.")
            return download.students, download.strays
        students, strays = [], []
        for path in contents(folder):
            inner = self._as_a_folder(path) if depth < MOST_FOLDERS else None
            more, beside = self._downloads(inner, depth + 1) if inner else ([], [])
            students += more
            strays += beside if more else [path]
        # One student's oddly named file does not make their classmates strays.
        has_classmates = len(students) == 1 and any(map(self._has_a_bot, strays))
        return ([], []) if has_classmates else (students, strays)

    def _unwrapped(self, folder: Path) -> Path:
        """Go down through folders that only hold the class's, but not into a lone student's."""
        inner = folder
        for _ in range(MOST_FOLDERS):
            entries = self._entries(inner)
            if len(entries) != 1 or not (only := self._as_a_folder(entries[0])):
                break
            if inner == folder and only.name == folder.name:  # class.zip holds class/
                folder = only
            inner = only
        entries = self._entries(inner)
        bots = stand_alone([path for path in entries if not path.is_dir()])
        is_a_class = len(bots) > 1 if _is_a_project(inner) else len(entries) > 1
        return inner if is_a_class else folder

    def _tidied_by_hand(self, folder: Path) -> list[Work]:
        """Read a folder with a file or a folder for each student, or one student's project."""
        runners = [
            path for path in contents(folder) if is_a_runner(path) and not self._seems_a_bot(path)
        ]
        paths = [path for path in contents(folder) if path not in runners]
        if _is_a_project(folder):
            return self._project(paths)
        sections = self._sections(paths)
        self._refuse_other_sites(folder, [path for path in paths if path not in sections])
        self._skip(runners)
        found = []
        for path in self._without_helpers(paths):
            found += self._tidied_by_hand(sections[path]) if path in sections else self.loose(path)
        lone = [work for work in found if not work.problem]
        if len(found) == len(lone) == 1 and not lone[0].home:  # so the folder is one student's
            return [lone[0]._replace(home=folder)]
        return found

    def _project(self, paths: Sequence[Path]) -> list[Work]:
        """Find the bots beside the course's file. If there are several, it may well be a class."""
        with_bots = list(filter(self._has_a_bot, paths))
        if len(with_bots) < 2:
            return [
                work._replace(home=work.home or path.parent)
                for path in with_bots
                for work in self.loose(path)
            ]
        self._skip([path for path in paths if path not in with_bots])
        return [work for path in with_bots for work in self.loose(path)]

    def _without_helpers(self, paths: Sequence[Path]) -> list[Path]:
        """Leave out each module that plays nothing itself, and that a bot beside it imports."""
        bots = [path for path in paths if self._seems_a_bot(path)]
        imported = {helper for bot in bots for helper in helpers_of(bot, bots)}
        for helper in imported.intersection(paths):
            self._warn(f"Took {self._shown(helper)} for a helper, so it has no row.")
        return [path for path in paths if path not in imported]

    def _warn_of_copies(self, found: Sequence[Work]) -> None:
        """Google Drive numbers the files of one name, and says nothing of whose each is."""
        files = [work.path for work in found if not work.name]
        stems = [COPY.sub("", file.stem) for file in files if not file.is_dir()]
        copies = [file for file in files if COPY.search(file.stem)]
        if any(stems.count(COPY.sub("", file.stem)) > 1 for file in copies):
            self._warn(
                f"Files such as {self._names(copies[:1])} carry no student's name, so neither do"
                " their rows. Have each student put their own name on their file."
            )

    def _sections(self, paths: Sequence[Path]) -> dict[Path, Path]:
        """Find the folders and archives that each hold several students, and open them."""
        folders = {path: inner for path in paths if (inner := self._as_a_folder(path))}
        students = {path: _students_folders(inner) for path, inner in folders.items()}
        sure = [path for path, own in students.items() if sum(map(self._has_a_bot, own)) > 1]
        are_all_alike = sure and all(len(own) > 1 for own in students.values())
        return folders if are_all_alike else {path: folders[path] for path in sure}

    def _has_a_bot(self, path: Path) -> bool:
        return any(map(self._may_be_the_bot, self._files_in(path, [])))

    def _refuse_other_sites(self, folder: Path, paths: Sequence[Path]) -> None:
        """Refuse a layout in which a student would be marked twice."""
        if own := doubles(paths, self._function):
            raise AnswerError(
                f"{self._shown(folder)} is not laid out as a download from {SITES}, and some"
                f" students seem to have several of these: {self._names(own)}. Give each student"
                " one folder, with only the work that counts, under the names that they gave it."
            )

    def _work_in(self, places: Sequence[Path], home: Path) -> list[Work]:
        """Find one student's bots, the likeliest first, or else say why there is none."""
        problems: list[str] = []
        files = self._nearest_first(places, problems)
        bots = list(filter(self._may_be_the_bot, files))
        written = [bot for bot in bots if not is_a_starter(bot)] or bots
        functions = list(filter(has_a_function, written))
        programs = [] if functions or self._function == "choose" else programs_among(files)
        scripts = [file for file in files if is_python(file.name) and not is_a_runner(file)]
        only = scripts if len(scripts) == 1 else []
        usual = list(filter(is_usual, written))
        if chosen := programs[:1] or usual[:1] or functions or written or only:
            rivals = programs or [bot for bot in bots if is_usual(bot) or has_a_function(bot)]
            self._passed_over(chosen[0], [rival for rival in rivals if rival not in chosen])
            return [Work(bot, home=self._home_of(bot, places)) for bot in chosen]
        wanted = f"No {USUAL_NAME}.py, and no other .py file that plays, was handed in"
        seen = f", only {self._names(files)}" if files else ""
        if problems:
            return [Work(home, problems[0], is_ours=True)]
        return [Work(home, f"{wanted}{seen}. {HAND_IN}")]

    def _home_of(self, bot: Path, places: Sequence[Path]) -> Path:
        """Return the folder of a student's that holds a bot: one of their places, or an archive."""
        own = (place for place in places if bot.is_relative_to(place))
        return next(own, None) or self._workspace.top_of(bot)

    def _nearest_first(self, places: Sequence[Path], problems: list[str]) -> list[Path]:
        """List a student's files: place by place, the nearest to the top and the latest first."""
        files = []
        for place in places:
            found = self._files_in(place, problems)
            found.sort(key=lambda file: lateness(file.parent), reverse=True)
            files += sorted(found, key=self._remoteness)
        return list(dict.fromkeys(files))

    def _may_be_the_bot(self, file: Path) -> bool:
        """The course's file counts whatever is in it, but only for the course's function."""
        return (is_usual(file) and self._function == "minimax") or self._seems_a_bot(file)

    def _remoteness(self, file: Path) -> tuple[int, bool]:
        """Rank a file by its depth, and a notebook after a .py file."""
        return len(self._workspace.origin(file).parts), file.suffix.lower() != ".py"

    def _files_in(self, place: Path, problems: list[str]) -> list[Path]:
        """List every file in a place, and in its archives. Those that fail are `problems`."""
        archives = count(1)

        def walk(path: Path, depth: int) -> list[Path]:
            if path.is_symlink() and not (path != place and lies_in(path, place)):
                raise ArchiveError(not_followed(path.name))
            if is_archive(path) and next(archives) > MOST_ARCHIVES:
                raise ArchiveError(f"Only {MOST_ARCHIVES} archives of one student's are opened.")
            if not (opened := self._workspace.opened(path)).is_dir():
                return [path] if path.is_file() else []
            inside = contents(opened) if depth < MOST_FOLDERS and not path.is_symlink() else []
            files = [file for each in inside for file in tried(each, depth + 1)]
            if (archive := archive_beside(path)) and not any(map(self._is_written, files)):
                files += tried(archive, depth + 1)
            return files

        def tried(path: Path, depth: int) -> list[Path]:
            try:
                return walk(path, depth)
            except (ArchiveError, OSError) as error:
                problems.append(str(error))
                return []

        return tried(place, 0)

    def _is_written(self, file: Path) -> bool:
        return self._may_be_the_bot(file) and not is_a_starter(file)

    def _as_a_folder(self, path: Path) -> Path | None:
        """Open a folder or an archive. Why that fails is told in its student's row."""
        with suppress(ArchiveError, OSError):
            if not path.is_symlink():
                contents(folder := self._workspace.opened(path))
                return folder
        return None

    def _entries(self, folder: Path) -> list[Path]:
        """List what could each be a student."""
        paths = contents(folder)
        return [
            path for path in paths if path.is_dir() or is_archive(path) or self._seems_a_bot(path)
        ]

    def _seems_a_bot(self, file: Path) -> bool:
        return seems_a_bot(file, self._function)

    def _skip(self, paths: Sequence[Path]) -> None:
        """Say what gets no row, in case it is a student's."""
        for path in paths:
            self._warn(f"Skipped {self._shown(path)}: it holds no bot.")

    def _passed_over(self, chosen: Path, others: Sequence[Path]) -> None:
        if others:
            rest = listed([self._shown(path) for path in others[:MOST_NAMED]])
            self._warn(f"Took {self._shown(chosen)}, and not {rest}.")

    def _names(self, paths: Sequence[Path], under: Path | None = None) -> str:
        """List a few files: by name, or by their paths `under` a folder."""
        origin = self._workspace.origin
        names = [
            printable(str(origin(path).relative_to(origin(under))) if under else path.name)
            for path in paths[:MOST_NAMED]
        ]
        more = [f"{len(paths) - MOST_NAMED:,} more"] if len(paths) > MOST_NAMED else []
        return listed([*names, *more], "and") if names else ""

    def _shown(self, path: Path) -> str:
        return printable(str(self._workspace.origin(path)))


def _is_a_project(folder: Path) -> bool:
    """Tell one student's own folder."""
    return any(map(is_usual, contents(folder)))


def _students_folders(section: Path) -> list[Path]:
    """List the folders and archives in a folder that could each be another student's."""
    inner = [] if _is_a_project(section) else contents(section)
    return [
        path for path in inner if (path.is_dir() or is_archive(path)) and not is_a_version(path)
    ]
