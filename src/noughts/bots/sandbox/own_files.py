"""Which files are a bot's own, and the private copy of them in which it runs."""

import os
import re
import shutil
import sys
from collections import deque
from collections.abc import Collection, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from noughts.common.text import clipped

MOST_ENTRIES = 1_000  # files and folders in a copy
MOST_COPIED = 20_000_000  # bytes; the rest are linked, so they can be read but not changed
NEVER_GIVEN = re.compile(r"\..*|__pycache__|__MACOSX|venv|site-packages|node_modules")


class OwnFiles(NamedTuple):
    """All that a bot is given besides itself: the `entries`, which are under a `folder`."""

    folder: Path
    entries: tuple[Path, ...] = ()
    links_left_out: tuple[Path, ...] = ()


def lies_in(path: Path, folder: Path, others: Collection[Path] = ()) -> bool:
    """Tell whether a path, once its links are followed, is in a folder and none of the `others`."""
    real, top = Path(os.path.realpath(path)), Path(os.path.realpath(folder))
    if not real.is_relative_to(top):
        return False
    inner = folder / real.relative_to(top)
    return not any(part in others for part in (inner, *inner.parents))


def everything_in(folder: Path, bot: Path, others: Collection[Path]) -> OwnFiles:
    """List a bot's folder. If it holds too much, what is nearest to the bot comes first."""
    entries = list(islice(_nearest_first(bot, folder, others), MOST_ENTRIES))
    links = [path for path in entries if path.is_symlink() and not lies_in(path, folder, others)]
    return OwnFiles(folder, tuple(path for path in entries if path not in links), tuple(links))


class Copy(NamedTuple):
    """The `bot` in a private copy, and the files that were too large, and are `linked` instead."""

    bot: Path
    linked: list[Path]


def private_copy(bot: Path, own: OwnFiles, into: Path) -> Copy:
    copy = Copy(into / bot.relative_to(own.folder), [])
    copy.bot.parent.mkdir(parents=True)
    shutil.copyfile(bot, copy.bot)
    room = MOST_COPIED
    for path in own.entries:
        target = into / path.relative_to(own.folder)
        with suppress(OSError):  # the bot is told if it needs a file that could not be read
            (target if path.is_dir() else target.parent).mkdir(parents=True, exist_ok=True)
            if not path.is_file():
                continue
            if (size := path.stat().st_size) > room and sys.platform != "win32":
                target.symlink_to(path.absolute())
                copy.linked.append(path)
            else:
                room -= size
                shutil.copyfile(path, target)
    return copy


def not_followed(link: str) -> str:
    return f"{clipped(link, 60)} is a link, which was not followed: it may lead to files of others."


def _nearest_first(bot: Path, top: Path, others: Collection[Path]) -> Iterator[Path]:
    """Yield all but the bot itself, folder by folder, with the Python files of each first."""
    folders, seen = deque([bot.parent, top]), set()
    while folders:
        if (folder := folders.popleft()) in seen:
            continue
        seen.add(folder)
        with suppress(OSError):
            for path in sorted(
                folder.iterdir(), key=lambda entry: (entry.suffix != ".py", entry.name)
            ):
                if not (path == bot or path in others or NEVER_GIVEN.fullmatch(path.name)):
                    yield path
                    if path.is_dir() and lies_in(path, top, others):
                        folders.append(path)
