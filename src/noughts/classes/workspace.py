"""A temporary folder, into which archives are unpacked within limits."""

import re
import shutil
from collections.abc import Mapping
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile, ZipInfo

from noughts.errors import ArchiveError
from noughts.text import clipped, printable

MOST_BYTES, MOST_FILES = 500_000_000, 50_000  # unpacked, in all the archives of one command
MOST_NESTING = 3  # archives, one inside another
MOST_FOLDERS = 32  # in one path
CLUTTER = re.compile(r"\..*|__.*|venv|env|site-packages|node_modules|Thumbs\.db|desktop\.ini")
NEVER_UNPACKED = {"__MACOSX", "__pycache__", ".venv", "venv", "site-packages", "node_modules"}
UTF_8_NAME = 0x800  # a flag that most zip tools leave out, though they write UTF-8


def is_archive(path: Path) -> bool:
    """Tell whether a path is named as a .zip is, and is no folder."""
    return path.suffix.lower() == ".zip" and not path.is_dir()


def contents(folder: Path) -> list[Path]:
    """List a folder, without what tools leave behind, or an archive beside its unpacked self."""
    paths = sorted(path for path in folder.iterdir() if not CLUTTER.fullmatch(path.name))
    return [path for path in paths if not (is_archive(path) and path.with_suffix("").is_dir())]


class Workspace:
    """It remembers where each thing in it came from. It must be closed."""

    def __init__(self) -> None:
        """Start empty."""
        self._temporary = TemporaryDirectory(prefix="noughts-", ignore_cleanup_errors=True)
        self._numbers = count()
        self._origins: dict[Path, Path] = {}
        self._unpacked: dict[Path, Path] = {}
        self._bytes = self._files = 0

    def close(self) -> None:
        """Delete it all."""
        self._temporary.cleanup()

    def origin(self, path: Path) -> Path:
        """Return a path as the teacher would find it, such as class.zip/Ann/tictactoe.py."""
        for place in path, *path.parents:
            if place in self._origins:
                return self._origins[place] / path.relative_to(place)
        return path

    def gathered(self, files: Mapping[str, Path]) -> Path:
        """Return a folder with copies of some files, under new names."""
        folder = self._new_folder("gathered")
        for name, file in files.items():
            shutil.copyfile(file, folder / name)
            self._origins[folder] = self._origins[folder / name] = self.origin(file)
        return folder

    def opened(self, path: Path) -> Path:
        """Return a folder as it is, and an archive as a folder. This may raise ArchiveError."""
        if is_archive(path) and path not in self._unpacked:
            try:
                self._unpacked[path] = self._unpack(path)
            except Exception as error:  # each kind of damage has its own, and so has a password
                cause = getattr(error, "strerror", None) or clipped(str(error), 200)
                name = printable(str(self.origin(path)))
                raise ArchiveError(f"Cannot unpack {name}: {cause.rstrip('.')}.") from None
        return self._unpacked.get(path, path)

    def _unpack(self, path: Path) -> Path:
        """Check the limits before anything is written, and then unpack.

        `zipfile` reads no more than a member's stated size, keeps each inside the folder whatever
        its name, and makes no links.
        """
        if sum(part.lower().endswith(".zip") for part in self.origin(path).parts) > MOST_NESTING:
            raise ValueError(f"the limit is {MOST_NESTING} archives, one inside another")
        if path.stat().st_size > MOST_BYTES:
            raise ValueError(f"the limit is {MOST_BYTES // 10**6} MB")
        with ZipFile(path) as archive:
            members = [member for member in archive.infolist() if _tidy(member)]
            self._make_room(members)
            folder = self._new_folder(path.stem if path.stem.strip(". ") else "archive")
            self._origins[folder] = self.origin(path)
            archive.extractall(folder, members)
        return folder

    def _make_room(self, members: list[ZipInfo]) -> None:
        """Count some members in, or raise ValueError."""
        files, size = self._files + len(members), self._bytes + sum(it.file_size for it in members)
        if files > MOST_FILES:
            raise ValueError(f"the limit is {MOST_FILES:,} files in all")
        if size > MOST_BYTES:
            raise ValueError(f"the limit is {MOST_BYTES // 10**6} MB in all, once unpacked")
        if any(member.filename.count("/") > MOST_FOLDERS for member in members):
            raise ValueError(f"the limit is {MOST_FOLDERS} folders, one inside another")
        if any(member.flag_bits & 1 for member in members):
            raise ValueError("it needs a password")
        self._files, self._bytes = files, size

    def _new_folder(self, name: str) -> Path:
        """Make a folder that nothing else shares."""
        folder = Path(self._temporary.name, str(next(self._numbers)), name)
        folder.mkdir(parents=True)
        return folder


def _tidy(member: ZipInfo) -> bool:
    """Spell a member's name as its maker meant it, and tell whether it is worth unpacking."""
    if not member.flag_bits & UTF_8_NAME:
        member.filename = member.filename.encode("cp437").decode(errors="replace")
    member.filename = member.filename.replace("\\", "/")
    parts = member.filename.split("/")
    return NEVER_UNPACKED.isdisjoint(parts) and ".git/objects/" not in member.filename
