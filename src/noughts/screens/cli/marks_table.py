"""The results of `check` for a class: rows for a terminal or a spreadsheet, and a file for each."""

import re
import sys
import unicodedata
from collections.abc import Sequence
from pathlib import Path

from noughts.common.text import clipped, printable
from noughts.marker.report import Report
from noughts.marker.steps import Milestone
from noughts.marker.submissions.roll import Entry
from noughts.screens.console.tables import print_csv_row, width_of
from noughts.screens.console.terminal import columns, say

VERDICT_WIDTH = len("unbeatable, with faults")
WIDEST_NAME = 50
SPREADSHEET_HEADER = (
    "student player verdict passed blunders faults missing note id tested_as wins_taken blocks_made"
    f" steps_passed steps_tried {' '.join(Milestone)}"
)


def show_report(entry: Entry, report: Report) -> None:
    """Print one bot's report. Boards and code are not wrapped, so that they can be copied."""
    text = report.text(is_short=sys.stdout.isatty())
    verdict, *lines = text.splitlines()
    say(f"{printable(entry.given)}: {verdict}", "bold")
    for line in lines:
        (print if line.startswith(" ") or not line else say)(line)


class ClassTable:
    """A table whose rows can be printed one by one, as its widths are known from the start."""

    def __init__(self, entries: Sequence[Entry]) -> None:
        """Make room for the names. A very long one pushes along only its own row."""
        widths = [width_of(printable(entry.title)) for entry in entries]
        self._width = max((width for width in widths if width <= WIDEST_NAME), default=0)
        self.header = self._line("Bot", "Verdict", "Steps", "Note")

    def row(self, entry: Entry, report: Report) -> str:
        passed, tried = _counts(report)
        steps = f"{passed}/{tried}" if tried else "-"
        return self._line(printable(entry.title), report.heading, steps, report.note)

    def _line(self, name: str, verdict: str, steps: str, note: str) -> str:
        """Pad the columns. A board in the note gives way to what is said about it."""
        padding = " " * (max(len("Bot"), self._width) - width_of(name))
        start = f"{name}{padding}  {verdict:{VERDICT_WIDTH}}  {steps:>5}  "
        room = max(30, min(columns() - width_of(start) - 4, 150))
        return (start + clipped(re.sub(r"\[\[.*?\]\]", "[...]", note), room)).rstrip()


def print_spreadsheet_row(entry: Entry, report: Report) -> None:
    cells = (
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
        *map(str, _counts(report)),
        *({True: "yes", False: "no", None: ""}[held] for held in report.steps.values()),
    )
    print_csv_row(cells)


def _counts(report: Report) -> tuple[int, int]:
    """Count the steps that were passed, and those that were tried."""
    tried = [held for held in report.steps.values() if held is not None]
    return sum(tried), len(tried)


def report_paths(entries: Sequence[Entry], folder: Path) -> list[Path]:
    """Give each bot a file of its own in a folder, on any file system."""
    taken: set[str] = set()
    paths = []
    for entry in entries:
        name = stem = _as_a_file_name(entry.title)
        copies = 1
        while name.lower() in taken:
            copies += 1
            name = f"{stem}-{copies}"
        taken.add(name.lower())
        paths.append(folder / f"{name}.txt")
    return paths


def _as_a_file_name(name: str) -> str:
    """Keep what any system takes as plain text: no path, no flag, and none of Windows's devices."""
    plain = re.sub(r"[^\w=+ -]+|^ *-", "_", unicodedata.normalize("NFC", name))[:60].strip()
    return re.sub(r"(?i)^(con|prn|aux|nul|com\d|lpt\d)$", r"\1_", plain) or "bot"
