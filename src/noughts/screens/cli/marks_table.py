"""The results of `check` in a terminal: one report, or a row for each bot."""

import re
import sys
from collections.abc import Sequence

from noughts.common.text import clipped, printable
from noughts.marker.marks import step_counts
from noughts.marker.report import Report
from noughts.marker.submissions.roll import Entry
from noughts.screens.console.tables import width_of
from noughts.screens.console.terminal import columns, say

VERDICT_WIDTH = len("unbeatable, with faults")
WIDEST_NAME = 50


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
        passed, tried = step_counts(report)
        steps = f"{passed}/{tried}" if tried else "-"
        return self._line(printable(entry.title), report.heading, steps, report.note)

    def _line(self, name: str, verdict: str, steps: str, note: str) -> str:
        """Pad the columns. A board in the note gives way to what is said about it."""
        padding = " " * (max(len("Bot"), self._width) - width_of(name))
        start = f"{name}{padding}  {verdict:{VERDICT_WIDTH}}  {steps:>5}  "
        room = max(30, min(columns() - width_of(start) - 4, 150))
        return (start + clipped(re.sub(r"\[\[.*?\]\]", "[...]", note), room)).rstrip()
