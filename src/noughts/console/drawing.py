"""Boards and tables as text."""

import sys
import unicodedata
from collections.abc import Mapping, Sequence

from noughts.console.terminal import has_colour, styled
from noughts.grid import COLUMNS, grid_of
from noughts.position import Position
from noughts.rules import Mark

MARK_COLOURS = {Mark.X: "cyan", Mark.O: "yellow"}
INDENT = "  "


def draw(position: Position, last: str | None = None, notes: Mapping[str, str] = {}) -> str:
    """Draw a board with a blank line above and below."""
    return "\n".join(
        ["", *(INDENT + row.rstrip() for row in board_rows(position, last, notes)), ""]
    )


def board_rows(position: Position, last: str | None, notes: Mapping[str, str]) -> list[str]:
    """Draw a board as rows of one width. `notes` are shown on empty squares."""
    grid, (width, height, _) = grid_of(position.rules), position.rules
    winning = {cell for line in position.winning_lines for cell in line}
    squares = [
        _mark(mark, cell == last, cell in winning)
        if (mark := position[cell])
        else _empty(position, cell, notes)
        for cell in grid.names
    ]
    rows = [squares[row * width : (row + 1) * width] for row in range(height)]
    if not grid.numbered:
        letters = styled("   " + "".join(f" {letter} " for letter in COLUMNS[:width]), "dim")
        numbered = enumerate(rows, start=1)
        return [
            letters,
            *(styled(f"{number:2} ", "dim") + "".join(row) for number, row in numbered),
        ]
    unicode = sys.stdout.isatty() and sys.stdout.encoding.lower() == "utf-8"
    bar, rule = ("│", "───┼───┼───") if unicode else ("|", "---+---+---")
    top, middle, bottom = (styled(bar, "dim").join(row) for row in rows)
    return [top, styled(rule, "dim"), middle, styled(rule, "dim"), bottom]


def _mark(mark: Mark, is_last: bool, is_winning: bool) -> str:
    """Draw a taken square. A terminal without colour gets punctuation in its place."""
    letter, style = mark.upper(), ("bold", MARK_COLOURS[mark])
    if sys.stdout.isatty() and not has_colour():
        return f"*{letter}*" if is_winning else f"[{letter}]" if is_last else f" {letter} "
    if is_winning:
        return styled(f" {letter} ", *style, "reverse")
    return styled(f"[{letter}]" if is_last and has_colour() else f" {letter} ", *style)


def _empty(position: Position, cell: str, notes: Mapping[str, str]) -> str:
    """Draw an empty square."""
    grid = grid_of(position.rules)
    if cell in notes:
        return f"{notes[cell]:>2}".ljust(3)
    if not grid.numbered:
        return styled(" . ", "dim")
    return styled(f" {grid.label(cell)} ", "dim") if has_colour() else "   "


def side_by_side(boards: Sequence[tuple[str, Position, str]]) -> str:
    """Draw 3x3 boards in rows of five. Each is a caption, a position and its last move."""
    lines = []
    for start in range(0, len(boards), 5):
        columns = [
            [f"{caption:^11}", *board_rows(position, last, {})]
            for caption, position, last in boards[start : start + 5]
        ]
        lines += ["", *(INDENT + "    ".join(row).rstrip() for row in zip(*columns, strict=True))]
    return "\n".join([*lines, ""])


def table(header: Sequence[str], rows: Sequence[Sequence[str | int]]) -> str:
    """Lay out columns, with numbers to the right."""
    widths = [
        max(_width(str(cell)) for cell in column) for column in zip(header, *rows, strict=True)
    ]
    numeric = [any(isinstance(cell, int) for cell in column) for column in zip(*rows, strict=True)]

    def line(row: Sequence[str | int]) -> str:
        """Pad each cell."""
        cells = []
        for cell, width, right in zip(map(str, row), widths, numeric, strict=True):
            padding = " " * (width - _width(cell))
            cells.append(padding + cell if right else cell + padding)
        return "  ".join(cells).rstrip()

    return "\n".join([styled(line(header), "bold"), *map(line, rows)])


def _width(text: str) -> int:
    """Count the columns that text takes: two for a wide letter, none for an accent."""
    visible = (char for char in text if unicodedata.category(char) not in ("Mn", "Cf"))
    return sum(2 if unicodedata.east_asian_width(char) in "WF" else 1 for char in visible)
