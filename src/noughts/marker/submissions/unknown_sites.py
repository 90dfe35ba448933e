"""Signs of an unknown site's download, where a row for each name is not one for each student."""

import re
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from noughts.bots.source import source_of
from noughts.marker.submissions.archives import is_archive
from noughts.marker.submissions.bot_files import USUAL_NAME, seems_a_bot
from noughts.rules.opponents import is_python

SEPARATORS = "_", "-", " "
_MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_DATES = (
    r"20\d\d-\d\d-\d\d",  # 2026-03-01
    r"20\d\d[01]\d[0-3]\d(?=[-_ t][0-2]\d[0-5]\d)",  # 20260301_1000; alone, it is a student's id
    r"\d\d?[-.]\d\d?[-.]20\d\d",  # 01.03.2026
    rf"{_MONTH} \d\d?, 20\d\d",  # Mar 1, 2026
    rf"\d\d? {_MONTH},? 20\d\d",  # 1 March 2026
)
WHEN = re.compile(rf"(?i)(?<!\d)({'|'.join(_DATES)})(?P<time>([-_ .:t]+\d+)+( ?[ap]m)?)?(?!\d)")


def doubles(paths: Sequence[Path], function: str) -> list[Path]:
    """Return those of a class's files and folders that seem to share a student with another."""
    work = [path for path in paths if path.is_dir() or is_archive(path) or is_python(path.name)]
    return _stamped_alike(work) or _renamed_together(work, function)


def _stamped_alike(paths: Sequence[Path]) -> list[Path]:
    """Find names that differ only in a date, or that have one student before the time."""
    stamps = {path: found for path in paths if (found := WHEN.search(path.name))}
    starts = {path: path.name[: stamp.start()] for path, stamp in stamps.items()}
    names_come_first = len(set(starts.values())) > 1
    owned = defaultdict(list)
    for path, stamp in stamps.items():
        if who := starts[path] if names_come_first and stamp["time"] else WHEN.sub("", path.name):
            owned[who].append(path)
    return [path for own in owned.values() if len(own) > 1 for path in own]


def _renamed_together(paths: Sequence[Path], function: str) -> list[Path]:
    """Find a bot and its helpers, which it knows without the words that are now round each name."""
    files = [path for path in paths if is_python(path.name)]
    helpers = [
        file
        for file in files
        if USUAL_NAME not in file.name.lower() and not seems_a_bot(file, function)
    ]
    for bot in files:
        before, usual, after = bot.name.lower().partition(USUAL_NAME)
        if usual and (before.endswith(SEPARATORS) or after.startswith(SEPARATORS)):
            alike = re.compile(rf"{re.escape(before)}\w+{re.escape(after)}", re.IGNORECASE)
            imports = source_of(bot).imports
            if own := [
                helper
                for helper in helpers
                if alike.fullmatch(helper.name) and helper.stem not in imports
            ]:
                return [bot, *own]
    return []
