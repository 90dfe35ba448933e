"""Which files are a bot's own, and the private copy of them in which it runs."""

import os
import re
import shutil
import sys
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from noughts.common.text import clipped

MOST_ENTRIES = 1_000  # files and folders in a copy
MOST_COPIED = 20_000_000  # bytes; the rest are linked, so they can be read but not changed
NEVER_GIVEN = re.compile(r"\..*|__pycache__|__MACOSX|venv|site-packages|node_modules")


class OwnFiles(NamedTuple):
    """A folder that holds a bot at some depth, and the things in it that belong to `others`."""

    folder: Path
    others: frozenset[Path] = frozenset()

    def holds(self, path: Path) -> bool:
        """Tell whether a path, once its links are followed, is among them."""
        real, top = Path(os.path.realpath(path)), Path(os.path.realpath(self.folder))
        if not real.is_relative_to(top):
            return False
        inner = self.folder / real.relative_to(top)
        return self.others.isdisjoint([inner, *inner.parents])


class Copy(NamedTuple):
    """The `bot` in a private copy, the `originals` of the files there, and the links left out."""

    bot: Path
    originals: list[Path]
    links_left_out: list[Path]


def private_copy(bot: Path, own: OwnFiles, into: Path) -> Copy:
    """Copy a bot and its files. If there are too many, those nearest to the bot come first."""
    copy = Copy(into / bot.relative_to(own.folder), [bot], [])
    copy.bot.parent.mkdir(parents=True)
    shutil.copyfile(bot, copy.bot)
    room = MOST_COPIED
    for path in islice(_nearest_first(bot, own), MOST_ENTRIES):
        target = into / path.relative_to(own.folder)
        with suppress(OSError):  # the bot is told if it needs a file that could not be read
            if path.is_symlink() and not own.holds(path):
                copy.links_left_out.append(path)
            elif path.is_dir():
                target.mkdir(parents=True, exist_ok=True)
            elif path.is_file():
                copy.originals.append(path)
                if (size := path.stat().st_size) > room and sys.platform != "win32":
                    target.symlink_to(path.absolute())
                else:
                    room -= size
                    shutil.copyfile(path, target)
    return copy


def not_followed(link: str) -> str:
    return f"{clipped(link, 60)} is a link, which was not followed: it may lead to files of others."


def _nearest_first(bot: Path, own: OwnFiles) -> Iterator[Path]:
    """Yield all but the bot itself, folder by folder, with the Python files of each first."""
    folders, seen = deque([bot.parent, own.folder]), set()
    while folders:
        if (folder := folders.popleft()) in seen:
            continue
        seen.add(folder)
        with suppress(OSError):
            for path in sorted(
                folder.iterdir(), key=lambda entry: (entry.suffix != ".py", entry.name)
            ):
                if not (path == bot or path in own.others or NEVER_GIVEN.fullmatch(path.name)):
                    yield path
                    if path.is_dir() and own.holds(path):
                        folders.append(path)
