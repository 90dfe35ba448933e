"""A board as a small SVG drawing, for a notebook."""

from collections.abc import Sequence
from math import isqrt

from noughts.rules.grid import COLUMNS, Grid
from noughts.rules.overlay import Overlay

SQUARE = 40  # units of the drawing
WIDEST = 420  # pixels
# These read on a light page and on a dark one.
X_COLOUR, O_COLOUR, GREY = "#3b82e6", "#e07a1f", "#8a93a3"


def as_svg(
    grid: Grid, rows: Sequence[str], strikes: Sequence[Sequence[str]], overlay: Overlay, title: str
) -> str:
    """Draw rows of `x`, `o` and `.`, with the cells' names along two sides."""
    width, height, _ = grid.rules

    def centre(row: float, column: float) -> str:
        return f"{(column + 1.1) * SQUARE:g} {(row + 1.1) * SQUARE:g}"

    across = (f"M{centre(row - 0.5, -0.5)}h{width * SQUARE}" for row in range(height + 1))
    down = (f"M{centre(-0.5, column - 0.5)}v{height * SQUARE}" for column in range(width + 1))
    parts = [f"<title>{title}</title>", _path("grid", "".join([*across, *down]), GREY, 1)]
    labels = [(COLUMNS[column], centre(-0.8, column)) for column in range(width)]
    labels += [(str(row + 1), centre(row, -0.8)) for row in range(height)]
    parts += [
        f'<text transform="translate({at})" y="5" fill="{GREY}">{text}</text>'
        for text, at in labels
    ]
    for row, column in grid.places:
        start = f"M{centre(row, column)}"
        if rows[row][column] == "x":
            parts.append(_path("x", f"{start}m-9 -9l18 18m0 -18l-18 18", X_COLOUR, 4))
        elif rows[row][column] == "o":
            parts.append(
                _path("o", f"{start}m-10 0a10 10 0 0 0 20 0a10 10 0 0 0 -20 0", O_COLOUR, 4)
            )
    for block in overlay.blocks:
        row, column = grid.places[grid.cells[block.cells[0]]]
        colour = {"x": X_COLOUR, "o": O_COLOUR}.get(block.owner or "", GREY)
        side = isqrt(len(block.cells)) * SQUARE - 6
        frame = f"M{centre(row - 0.425, column - 0.425)}h{side}v{side}h-{side}z"
        parts.append(_path("block", frame, colour, 5 if block.owner or block.active else 2))
    for cell in overlay.fading:
        parts.append(
            _path("fading", f"M{centre(*grid.places[grid.cells[cell]])}m-12 16h24", GREY, 2)
        )
    for line in strikes:
        start, end = (centre(*grid.places[grid.cells[name]]) for name in (line[0], line[-1]))
        parts.append(_path("strike", f"M{start}L{end}", GREY, 3))
    box_width, box_height = (round((side + 0.7) * SQUARE) for side in (width, height))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {box_width} {box_height}"'
        f' width="{min(box_width, WIDEST)}" fill="none" stroke-linecap="round"'
        f' font-family="sans-serif" font-size="14" text-anchor="middle">{"".join(parts)}</svg>'
    )


def _path(kind: str, steps: str, colour: str, width: int) -> str:
    return f'<path class="{kind}" d="{steps}" stroke="{colour}" stroke-width="{width}"/>'
