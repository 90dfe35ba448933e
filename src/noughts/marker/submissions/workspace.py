"""A temporary folder, into which archives are unpacked within limits."""

import os
import re
import shutil
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from itertools import count
from pathlib import Path

from noughts.bots.sandbox.own_files import not_followed
from noughts.bots.temporary import TemporaryFolder
from noughts.common.errors import ArchiveError
from noughts.common.text import clipped, printable
from noughts.marker.submissions.archives import (
    SUFFIXES,
    Capacity,
    Member,
    Parts,
    is_archive,
    members_of,
    outsized,
    without_suffix,
)

DOWNLOAD = Capacity(50_000, 500_000_000)  # for an archive that is not inside another
INNER = Capacity(10_000, 100_000_000)  # for one inside a download, with all the archives inside it
MOST_NESTING = 3  # archives, one inside another
MOST_FOLDERS = 32  # in one path
LONGEST_NAME = 200  # bytes; most file systems take 255
UNFIT = re.compile(r'[<>:"|?*\0-\x1f]' if os.name == "nt" else r"\0")  # in a file's name
# Moodle puts a dot before the name of a student who has only one.
CLUTTER = re.compile(
    r"\._.*|(\.\S|__)(?!.*_assignsubmission_).*|site-packages|node_modules|Thumbs\.db|desktop\.ini"
)
IN_AN_ENVIRONMENT = "pyvenv.cfg", "conda-meta", "bin/activate", "Scripts/activate"


def contents(folder: Path) -> list[Path]:
    """List a folder, without what tools leave behind, or an archive beside its unpacked self."""
    paths = sorted(path for path in folder.iterdir() if not _is_clutter(path))
    return [path for path in paths if not (is_archive(path) and _unpacked_beside(path).is_dir())]


def archive_beside(folder: Path) -> Path | None:
    """Return the archive that a folder seems to have been unpacked from."""
    archives = (folder.parent / f"{folder.name}{suffix}" for suffix in SUFFIXES)
    return next(filter(os.path.isfile, archives), None) if folder.is_dir() else None


class Workspace:
    """A folder that knows where each thing came from, and what was left out. It must be closed."""

    def __init__(self, warn: Callable[[str], None]) -> None:
        self._temporary, self._warn = TemporaryFolder(), warn
        self._numbers = count()
        self._origins: dict[Path, Path] = {}
        self._unpacked: dict[Path, Path | ArchiveError] = {}
        self._room: dict[Path, Capacity] = {}  # what is left, by the archive that has been given it
        self._left_out: dict[Path, str] = {}  # an empty file or folder stands for each

    def close(self) -> None:
        self._temporary.close()

    def origin(self, path: Path) -> Path:
        """Return a path as the teacher would find it, such as class.zip/Ann/tictactoe.py."""
        for place in path, *path.parents:
            if place in self._origins:
                return self._origins[place] / path.relative_to(place)
        return path

    def why_left_out(self, path: Path) -> str:
        """Say why a file or a folder is empty here, though it was not in its archive."""
        return self._left_out.get(path, "")

    def top_of(self, path: Path) -> Path:
        return self._temporary.path.joinpath(*path.relative_to(self._temporary.path).parts[:2])

    def gathered(self, files: Mapping[str, Path]) -> Path:
        """Return a folder with copies of some files, under new names."""
        folder = self._new_folder("gathered")
        for name, file in files.items():
            copy = _made(folder, name, partial(Path.touch, exist_ok=False))
            self._origins[folder] = self._origins[copy] = self.origin(file)
            try:
                if problem := not_followed(name) if file.is_symlink() else self.why_left_out(file):
                    self._left_out[copy] = problem
                else:
                    shutil.copyfile(file, copy)
            except OSError as error:
                self._left_out[copy] = f"Cannot read {printable(name)}: {_cause(error)}."
        return folder

    def opened(self, path: Path) -> Path:
        """Return a folder as it is, and an archive as a folder. This may raise ArchiveError."""
        if problem := self.why_left_out(path):
            raise ArchiveError(problem)
        if is_archive(path) and path not in self._unpacked:
            try:
                self._unpacked[path] = self._unpack(path)
            except Exception as error:  # each kind of damage has its own
                self._unpacked[path] = ArchiveError(_cannot_unpack(self.origin(path), error))
        if isinstance(found := self._unpacked.get(path, path), ArchiveError):
            raise found
        return found

    def _unpack(self, path: Path) -> Path:
        """Check the limits before anything is written, and then unpack what is within them."""
        origin = self.origin(path)
        archives = [place for place in (*reversed(origin.parents), origin) if is_archive(place)]
        if len(archives) > MOST_NESTING:
            raise ValueError(f"the limit is {MOST_NESTING} archives, one inside another")
        account, limit = (archives[1], INNER) if len(archives) > 1 else (origin, DOWNLOAD)
        room, past = self._room.get(account, limit), f"the limit for an archive is {limit}"
        try:
            with members_of(path, room) as members:
                members = _within_limits(members, outsized(members, room), past)
                size = sum(member.size for member in members)
                self._room[account] = Capacity(room.files - len(members), room.size - size)
                folders = {Parts(): self._new_folder(without_suffix(path.name))}
                self._origins[folders[()]] = origin
                for member in members:
                    with suppress(OSError):  # its path is longer than this system allows
                        self._write(member, folders)
        except OverflowError:
            raise ValueError(past) from None
        return folders[()]

    def _write(self, member: Member, folders: dict[Parts, Path]) -> None:
        """Unpack one member. `folders` are those that have been made for its archive so far."""
        for depth in range(1, len(member.parts) + (member.open is None)):
            if (parts := member.parts[:depth]) not in folders:
                folders[parts] = self._added(folders[parts[:-1]], parts[-1], Path.mkdir)
        if member.open is None:
            path = folders[member.parts]
        else:
            touch = partial(Path.touch, exist_ok=False)
            path = self._added(folders[member.parts[:-1]], member.parts[-1], touch)
        try:
            if member.problem:
                self._left_out[path] = member.problem
            elif member.open and (source := member.open()):
                with source, path.open("wb") as target:
                    shutil.copyfileobj(source, target)
        except Exception as error:
            self._left_out[path] = _cannot_unpack(self.origin(path), error)

    def _added(self, folder: Path, name: str, make: Callable[[Path], None]) -> Path:
        """Make a file or a folder, and keep the name that it should have had."""
        path = _made(folder, name, make)
        if _fit(name) != name:
            self._origins[path] = self.origin(folder) / name
        elif path.name != name:
            twice = printable(str(self.origin(folder) / name))
            self._warn(f"There are two of {twice}. The second is read as {printable(path.name)}.")
        return path

    def _new_folder(self, name: str) -> Path:
        folder = self._temporary.path / str(next(self._numbers))
        folder.mkdir()
        return _made(folder, name if name.strip(". ") else "archive", Path.mkdir)


def _within_limits(members: list[Member], too_large: list[Parts], why: str) -> list[Member]:
    """Put one member, with a problem, in the place of each file or folder that is past a limit."""
    kept, stand_ins = [], {}
    for member in members:
        past = next((parts for parts in too_large if member.parts[: len(parts)] == parts), None)
        reason = why if past else f"the limit is {MOST_FOLDERS} folders, one inside another"
        if not past and len(member.parts) <= MOST_FOLDERS:
            kept.append(member)
            continue
        past = past or member.parts[:MOST_FOLDERS]
        problem = f"{clipped(past[-1], 60)} was not unpacked: {reason}."
        stand_ins[past] = Member(past, 0, member.open if past == member.parts else None, problem)
    return [*kept, *stand_ins.values()]


def _made(folder: Path, name: str, make: Callable[[Path], None]) -> Path:
    """Make a file or a folder that is not there yet, under a name as near to `name` as can be."""
    path = wanted = folder / _fit(name)
    for copy in count(2):
        with suppress(FileExistsError):
            make(path)
            break
        path = wanted.with_stem(f"{wanted.stem} ({copy})")
    return path


def _fit(name: str) -> str:
    """Make a name fit for a file. A long one loses its middle, as both ends say what it is."""
    whole, half = UNFIT.sub("_", name).encode(errors="replace"), LONGEST_NAME // 2
    short = whole if len(whole) <= LONGEST_NAME else whole[:half] + b"~" + whole[-half:]
    return short.decode(errors="ignore")


def _cannot_unpack(origin: Path, error: Exception) -> str:
    """Say what is wrong with an archive, or with one of its members."""
    return f"Cannot unpack {printable(str(origin))}: {_cause(error)}."


def _cause(error: Exception) -> str:
    return (getattr(error, "strerror", None) or clipped(str(error), 200)).rstrip(".")


def _unpacked_beside(archive: Path) -> Path:
    return archive.parent / (without_suffix(archive.name) or archive.name)


def _is_clutter(path: Path) -> bool:
    """Tell what a tool has left. An environment is known by what it holds, as Env is a name."""
    inside = (path / name for name in IN_AN_ENVIRONMENT)
    if path.name in ("env", "venv") and any(map(os.path.lexists, inside)):
        return True
    return bool(CLUTTER.fullmatch(path.name))
