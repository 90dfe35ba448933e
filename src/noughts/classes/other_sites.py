"""Signs of an unknown site's download, where a row for each name is not one for each student."""

import re
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from noughts.classes.bot_files import USUAL_NAME, seems_a_bot, source_of
from noughts.opponents import is_python

SEPARATORS = "_", "-", " "
_MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
# As in 2026-03-01-10-00-00, Mar 1, 2026 1000 AM and 1 March 2026 10.00.
WHEN = re.compile(
    rf"(20\d\d-\d\d-\d\d|{_MONTH} \d\d?, 20\d\d|\d\d? {_MONTH},? 20\d\d)"
    r"([-_ .:t]+\d+)*( ?[ap]m\b)?",
    re.IGNORECASE,
)


def one_students(paths: Sequence[Path], function: str) -> list[Path]:
    """Return several of a class's files or folders that seem to be one student's, if any do."""
    return _handed_in_twice(paths) or _renamed_together(paths, function)


def _handed_in_twice(paths: Sequence[Path]) -> list[Path]:
    """Find names that differ only in a date and a time."""
    twins = defaultdict(list)
    for path in paths:
        if (undated := WHEN.sub("", path.name)) != path.name and undated:
            twins[undated].append(path)
    return next((own for own in twins.values() if len(own) > 1), [])


def _renamed_together(paths: Sequence[Path], function: str) -> list[Path]:
    """Find a bot and its helpers, which it knows without the words that are now round each name."""
    files = [path for path in paths if is_python(path.name)]
    helpers = [
        it for it in files if USUAL_NAME not in it.name.lower() and not seems_a_bot(it, function)
    ]
    for bot in files:
        before, usual, after = bot.name.lower().partition(USUAL_NAME)
        if usual and (before.endswith(SEPARATORS) or after.startswith(SEPARATORS)):
            alike = re.compile(rf"{re.escape(before)}\w+{re.escape(after)}", re.IGNORECASE)
            source = source_of(bot) or ""
            if own := [it for it in helpers if alike.fullmatch(it.name) and it.stem not in source]:
                return [bot, *own]
    return []
