"""Boards as text."""

import sys
from collections.abc import Mapping
from math import isqrt

from noughts.position import Position, grid_of, overlay_of
from noughts.rules import Mark
from noughts.rules.grid import COLUMNS
from noughts.rules.overlay import Overlay
from noughts.screens.console.terminal import EASY_TO_READ, columns, has_colour, styled

MARK_COLOURS = {Mark.X: "cyan", Mark.O: "yellow"}
LARGE = {Mark.X: "\\ / X / \\", Mark.O: "/-\\|O|\\-/"}  # over the nine squares of a won block
INDENT = "  "
MARGIN = 6  # columns beside the squares: the indent, the row's number, and one to spare


def draw(position: Position, last: str | None = None, notes: Mapping[str, str] = {}) -> str:
    """Draw a board with a blank line above and below. `notes` are shown on empty squares."""
    grid, (width, height, _) = grid_of(position), position.rules
    overlay, winning = (
        overlay_of(position),
        {cell for line in position.winning_lines for cell in line},
    )
    narrow = MARGIN + 3 * width + len(overlay.blocks) // 2 > columns()
    squares = {
        cell: _mark(mark, cell == last, cell in winning, narrow)
        if (mark := position[cell])
        else _empty(position, cell, notes.get(cell), narrow)
        for cell in grid.names
    }
    squares |= _overlaid(position, overlay, notes, narrow)
    cells = list(squares.values())
    rows = [cells[row * width : (row + 1) * width] for row in range(height)]
    block = isqrt(len(overlay.blocks[0].cells)) if overlay.blocks else width
    lines = _ruled(rows) if grid.numbered else _labelled(rows, block, narrow)
    if caption := overlay.in_words(grid.label):
        from textwrap import wrap

        lines += ["", *wrap(caption, min(columns(), EASY_TO_READ) - MARGIN)]
    return "\n".join(["", *((INDENT + line).rstrip() for line in lines), ""])


def _overlaid(
    position: Position, overlay: Overlay, notes: Mapping[str, str], narrow: bool
) -> dict[str, str]:
    """Redraw the squares that an overlay changes: marks about to go, and blocks not in play."""
    squares = {}
    for cell in overlay.fading:
        if mark := position[cell]:
            squares[cell] = styled(f"({mark})", "dim", MARK_COLOURS[mark])
    for block in overlay.blocks:
        for at, cell in enumerate(block.cells):
            if block.owner:
                stroke = _padded(LARGE[block.owner][at], narrow)
                squares[cell] = styled(stroke, "bold", MARK_COLOURS[block.owner])
            elif not (block.active or position[cell] or cell in notes):
                squares[cell] = _padded(" ", narrow)
    return squares


def _ruled(rows: list[list[str]]) -> list[str]:
    """Put the familiar four lines between nine squares."""
    unicode = sys.stdout.isatty() and sys.stdout.encoding.lower() == "utf-8"
    bar, rule = ("│", "───┼───┼───") if unicode else ("|", "---+---+---")
    top, middle, bottom = (styled(bar, "dim").join(row) for row in rows)
    return [top, styled(rule, "dim"), middle, styled(rule, "dim"), bottom]


def _labelled(rows: list[list[str]], block: int, narrow: bool) -> list[str]:
    """Put letters above the squares, numbers beside them, and rules between any blocks."""

    def grouped(squares: list[str], between: str) -> str:
        starts = range(0, len(squares), block)
        return between.join("".join(squares[start : start + block]) for start in starts)

    width, has_blocks = len(rows[0]), block < len(rows[0])
    letters = grouped([_padded(letter, narrow) for letter in COLUMNS[:width]], " ")
    lines = [styled(f"   {letters}", "dim")]
    for at, row in enumerate(rows):
        if has_blocks and at and at % block == 0:
            lines.append(styled("   " + grouped(["--" if narrow else "---"] * width, "+"), "dim"))
        lines.append(styled(f"{at + 1:2} ", "dim") + grouped(row, styled("|", "dim")))
    return lines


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
    grid = grid_of(position)
    if note:
        return _padded(note, narrow)
    if not grid.numbered:
        return styled(_padded(".", narrow), "dim")
    return styled(f" {grid.label(cell)} ", "dim") if has_colour() else "   "


def _padded(text: str, narrow: bool) -> str:
    """Fit text to a square: three columns, or two on a narrow terminal."""
    return f"{text[:2]:>2}" if narrow else f"{text:>2}".ljust(3)
