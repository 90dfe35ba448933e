"""A class's marks, as the command and the site both give them: a row each, and a file name."""

import re
import unicodedata
from collections.abc import Sequence

from noughts.marker.report import Report, broken, untested
from noughts.marker.steps import Milestone
from noughts.marker.submissions.roll import Entry

SPREADSHEET_HEADER = (
    "student player verdict passed blunders faults missing note id tested_as wins_taken blocks_made"
    f" steps_passed steps_tried {' '.join(Milestone)}"
)


def report_on_nothing(entry: Entry) -> Report:
    """Report on a student who has no program that could be run."""
    return untested(entry.problem) if entry.is_ours else broken(entry.problem, has_run=False)


def spreadsheet_row(entry: Entry, report: Report) -> tuple[str, ...]:
    return (
        entry.name,
        entry.given,
        report.verdict,
        "yes" if report.passed else "no",
        "" if report.verdict in ("broken", "untested", "correct") else str(len(report.blunders)),
        str(len(report.faults)),
        " ".join(report.missing),
        report.note,
        entry.id,
        report.tested_as,
        *("" if share is None else str(share) for share in (report.wins_taken, report.blocks_made)),
        *map(str, step_counts(report)),
        *({True: "yes", False: "no", None: ""}[held] for held in report.steps.values()),
    )


def step_counts(report: Report) -> tuple[int, int]:
    """Count the steps that were passed, and those that were tried."""
    tried = [held for held in report.steps.values() if held is not None]
    return sum(tried), len(tried)


def file_names(entries: Sequence[Entry]) -> list[str]:
    """Give each bot a name of its own, fit for any file system."""
    taken: set[str] = set()
    names = []
    for entry in entries:
        name = stem = _as_a_file_name(entry.title)
        copies = 1
        while name.lower() in taken:
            copies += 1
            name = f"{stem}-{copies}"
        taken.add(name.lower())
        names.append(name)
    return names


def _as_a_file_name(name: str) -> str:
    """Keep what any system takes as plain text: no path, no flag, and none of Windows's devices."""
    plain = re.sub(r"[^\w=+ -]+|^ *-", "_", unicodedata.normalize("NFC", name))[:60].strip()
    return re.sub(r"(?i)^(con|prn|aux|nul|com\d|lpt\d)$", r"\1_", plain) or "bot"
