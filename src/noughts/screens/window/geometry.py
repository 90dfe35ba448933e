"""Where the squares of a board lie."""

from collections.abc import Mapping

from PySide6.QtCore import QPointF, QRect, QRectF

from noughts.rules import Rules
from noughts.rules.grid import grid_for


class Geometry:
    """The largest board of equal squares that fits an area, in its centre."""

    def __init__(self, rules: Rules, area: QRect, *, flipped: bool = False) -> None:
        """Leave a border, wide enough for labels on boards that have them."""
        grid = grid_for(rules)
        border = 0.14 if grid.numbered else min(0.9, 0.25 + max(rules.width, rules.height) / 24)
        across, down = rules.width + 2 * border, rules.height + 2 * border
        self.side = max(1, int(min(area.width() / across, area.height() / down)))
        self.border = border * self.side
        width, height = self.side * rules.width, self.side * rules.height
        left, top = (area.width() - width) // 2, (area.height() - height) // 2
        self.board = QRectF(left, top, width, height)
        rows = range(rules.height)[:: -1 if flipped else 1]
        side = self.side
        self.squares: Mapping[str, QRectF] = {
            cell: QRectF(left + column * side, top + rows[row] * side, side, side)
            for cell, (row, column) in zip(grid.names, grid.places, strict=True)
        }

    def cell_at(self, point: QPointF) -> str | None:
        return next((cell for cell, rect in self.squares.items() if rect.contains(point)), None)
