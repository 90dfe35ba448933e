"""Reading a .zip or a .tar.gz: what it holds, and how much of that there is room for."""

import stat
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from io import BytesIO
from pathlib import Path
from typing import IO, NamedTuple
from zipfile import ZipFile, ZipInfo

from noughts.bots.sandbox.own_files import not_followed

SUFFIXES = ".zip", ".tar.gz", ".tgz", ".tar"
NEVER_UNPACKED = {"__MACOSX", "__pycache__", ".venv", "site-packages", "node_modules"}
OUTSIZED = 0.1  # of the room, for one file or folder
UTF_8_NAME, ENCRYPTED = 0x800, 1  # flags in a .zip

Parts = tuple[str, ...]


class Member(NamedTuple):
    """A file, or a folder if it cannot be `open`ed. One with a `problem` is not unpacked."""

    parts: Parts
    size: int
    open: Callable[[], IO[bytes] | None] | None
    problem: str = ""


class Capacity(NamedTuple):
    files: int
    size: int

    def __str__(self) -> str:
        return f"{self.files:,} files and {self.size // 10**6} MB"


def is_archive(path: Path) -> bool:
    """Tell whether a path is named as an archive is, and is no folder."""
    return path.name.lower().endswith(SUFFIXES) and not path.is_dir()


def without_suffix(name: str) -> str:
    return next(
        (name[: -len(suffix)] for suffix in SUFFIXES if name.lower().endswith(suffix)), name
    )


@contextmanager
def members_of(path: Path, room: Capacity) -> Iterator[list[Member]]:
    """Lend the members that are worth unpacking. No part of a name can lead outside."""
    if path.suffix.lower() == ".zip":
        with ZipFile(path) as archive:
            yield _wanted([_zipped(archive, member) for member in archive.infolist()])
    else:
        yield _wanted(list(_in_a_tar(path, room)))


def outsized(members: Sequence[Member], room: Capacity) -> list[Parts]:
    """Choose the files and folders to leave out so that the rest fit, or raise OverflowError.

    Each is as deep as it can be, so that one student's excess costs the others nothing.
    """
    left_out: list[Parts] = []
    while _share(members, room) > 1:
        parts, heaviest = Parts(), members
        while True:
            children = defaultdict(list)
            for member in heaviest:
                if len(member.parts) > len(parts):
                    children[member.parts[len(parts)]].append(member)
            name = max(children, key=lambda child: _share(children[child], room), default=None)
            if name is None or _share(children[name], room) < OUTSIZED:
                break
            parts, heaviest = (*parts, name), children[name]
        members = [member for member in members if member.parts[: len(parts)] != parts]
        if not members:
            raise OverflowError
        left_out.append(parts)
    return left_out


def _share(members: Sequence[Member], room: Capacity) -> float:
    """Work out how much of the room some members would take."""
    size = sum(member.size for member in members)
    return max(len(members) / max(room.files, 1), size / max(room.size, 1))


def _zipped(archive: ZipFile, member: ZipInfo) -> Member:
    """Describe a member of a .zip. `zipfile` reads no more of it than its stated size."""
    parts, problem = _parts(name := _name_in_a_zip(member)), ""
    if parts and stat.S_ISLNK(member.external_attr >> 16):
        problem = not_followed(parts[-1])
    elif member.flag_bits & ENCRYPTED:
        problem = "It is in an archive that needs a password."
    opener = None if name.endswith(("/", "\\")) else partial(archive.open, member)
    return Member(parts, member.file_size, opener, problem)


def _name_in_a_zip(member: ZipInfo) -> str:
    """Spell a name as its maker meant it. Many tools write UTF-8, and leave out its flag."""
    try:
        is_flagged = member.flag_bits & UTF_8_NAME
        return member.filename if is_flagged else member.filename.encode("cp437").decode()
    except UnicodeError:
        return member.filename


def _in_a_tar(path: Path, room: Capacity) -> Iterator[Member]:
    """Describe the members of a .tar. It has no index, so it is read whole, up to the limit."""
    import gzip
    import tarfile

    with (open if path.suffix.lower() == ".tar" else gzip.open)(path, "rb") as file:
        if len(data := file.read(room.size + 1)) > room.size:
            raise OverflowError
    archive = tarfile.TarFile(fileobj=BytesIO(data), errors="replace")
    for member in archive:
        parts, is_plain = _parts(member.name), member.isfile() or member.isdir()
        opener = None if member.isdir() else partial(archive.extractfile, member)
        yield Member(parts, member.size, opener, "" if is_plain else not_followed(member.name))


def _parts(name: str) -> Parts:
    """Split a name at either kind of slash."""
    return tuple(part for part in name.replace("\\", "/").split("/") if part not in ("", ".", ".."))


def _wanted(members: list[Member]) -> list[Member]:
    """Leave out what tools have made."""
    return [
        member
        for member in members
        if member.parts
        and NEVER_UNPACKED.isdisjoint(member.parts)
        and ".git/objects/" not in "/".join(member.parts)
    ]
