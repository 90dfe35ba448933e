"""Tables as text."""

import sys
import unicodedata
from collections.abc import Sequence
from io import TextIOWrapper

from noughts.common.spreadsheet import csv_row
from noughts.screens.console.terminal import styled


def table(header: Sequence[str], rows: Sequence[Sequence[str | int]]) -> str:
    """Lay out columns, with numbers to the right."""
    widths = [
        max(width_of(str(cell)) for cell in column) for column in zip(header, *rows, strict=True)
    ]
    numeric = [any(isinstance(cell, int) for cell in column) for column in zip(*rows, strict=True)]

    def line(row: Sequence[str | int]) -> str:
        cells = []
        for cell, width, right in zip(map(str, row), widths, numeric, strict=True):
            padding = " " * (width - width_of(cell))
            cells.append(padding + cell if right else cell + padding)
        return "  ".join(cells).rstrip()

    return "\n".join([styled(line(header), "bold"), *map(line, rows)])


def print_csv_header(names: str) -> None:
    """Begin a spreadsheet, which is in UTF-8 whatever the terminal's encoding."""
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    print_csv_row(names.split())


def print_csv_row(cells: Sequence[str]) -> None:
    print(csv_row(cells), end="")


def width_of(text: str) -> int:
    """Count the columns that text takes: two for a wide letter, none for an accent."""
    visible = (char for char in text if unicodedata.category(char) not in ("Mn", "Cf"))
    return sum(2 if unicodedata.east_asian_width(char) in "WF" else 1 for char in visible)


def fits(text: str, columns: int) -> bool:
    """Tell whether a table's rows fit a terminal. The header is left out, as it holds codes."""
    return all(width_of(row) < columns for row in text.splitlines()[1:])
