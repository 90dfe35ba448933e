"""Boards as text."""

import sys
from collections.abc import Mapping

from noughts.console.terminal import columns, has_colour, styled
from noughts.grid import COLUMNS
from noughts.position import Position, grid_of
from noughts.rules import Mark

MARK_COLOURS = {Mark.X: "cyan", Mark.O: "yellow"}
INDENT = "  "
MARGIN = 6  # columns beside the squares: the indent, the row's number, and one to spare


def draw(position: Position, last: str | None = None, notes: Mapping[str, str] = {}) -> str:
    """Draw a board with a blank line above and below. `notes` are shown on empty squares."""
    grid, (width, height, _) = grid_of(position), position.rules
    narrow = MARGIN + 3 * width > columns()
    winning = {cell for line in position.winning_lines for cell in line}
    squares = [
        _mark(mark, cell == last, cell in winning, narrow)
        if (mark := position[cell])
        else _empty(position, cell, notes.get(cell), narrow)
        for cell in grid.names
    ]
    rows = [squares[row * width : (row + 1) * width] for row in range(height)]
    lines = _ruled(rows) if grid.numbered else _labelled(rows, narrow)
    return "\n".join(["", *(INDENT + line.rstrip() for line in lines), ""])


def _ruled(rows: list[list[str]]) -> list[str]:
    """Put the familiar four lines between nine squares."""
    unicode = sys.stdout.isatty() and sys.stdout.encoding.lower() == "utf-8"
    bar, rule = ("│", "───┼───┼───") if unicode else ("|", "---+---+---")
    top, middle, bottom = (styled(bar, "dim").join(row) for row in rows)
    return [top, styled(rule, "dim"), middle, styled(rule, "dim"), bottom]


def _labelled(rows: list[list[str]], narrow: bool) -> list[str]:
    """Put letters above the squares, and numbers beside them."""
    letters = "".join(_padded(letter, narrow) for letter in COLUMNS[: len(rows[0])])
    numbered = (styled(f"{at + 1:2} ", "dim") + "".join(row) for at, row in enumerate(rows))
    return [styled(f"   {letters}", "dim"), *numbered]


def _mark(mark: Mark, is_last: bool, is_winning: bool, narrow: bool) -> str:
    """Draw a taken square. A terminal without colour gets punctuation in its place."""
    letter, style = mark.upper(), ["bold", MARK_COLOURS[mark]]
    if is_winning and has_colour():
        text, style = f" {letter} ", [*style, "reverse"]
    elif is_winning and sys.stdout.isatty():
        text = f"*{letter}*"
    elif is_last and sys.stdout.isatty():
        text = f">{letter} " if narrow else f"[{letter}]"
    else:
        text = f" {letter} "
    return styled(text[:2] if narrow else text, *style)


def _empty(position: Position, cell: str, note: str | None, narrow: bool) -> str:
    """Draw an empty square."""
    grid = grid_of(position)
    if note:
        return _padded(note, narrow)
    if not grid.numbered:
        return styled(_padded(".", narrow), "dim")
    return styled(f" {grid.label(cell)} ", "dim") if has_colour() else "   "


def _padded(text: str, narrow: bool) -> str:
    """Fit text to a square: three columns, or two on a narrow terminal."""
    return f"{text[:2]:>2}" if narrow else f"{text:>2}".ljust(3)
