"""Where the squares of a board lie, and how to paint it."""

from collections.abc import Mapping
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPalette

from noughts.coach import words
from noughts.engine.analysis import Move
from noughts.grid import COLUMNS, grid_of
from noughts.position import Position
from noughts.rules import Mark, Rules
from noughts.window.shapes import SHAPES
from noughts.window.theme import ink, mark_colour, round_pen

ROOM_FOR_WORDS = 64  # pixels a square, below which values are shortened to W2, D and so on


class Scene(NamedTuple):
    """What a board shows."""

    position: Position
    last: str | None = None
    playable: bool = False
    suggested: tuple[str, ...] = ()
    values: tuple[Move, ...] = ()
    reviewing: bool = False


class Geometry:
    """The largest board of equal squares that fits an area, in its centre."""

    def __init__(self, rules: Rules, area: QRect) -> None:
        """Leave a border, wide enough for labels on boards that have them."""
        grid = grid_of(rules)
        border = 0.14 if grid.numbered else min(0.9, 0.25 + max(rules.width, rules.height) / 24)
        across, down = rules.width + 2 * border, rules.height + 2 * border
        self.side = max(1, int(min(area.width() / across, area.height() / down)))
        self.border = border * self.side
        width, height = self.side * rules.width, self.side * rules.height
        left, top = (area.width() - width) // 2, (area.height() - height) // 2
        self.board = QRectF(left, top, width, height)
        self.squares: Mapping[str, QRectF] = {
            cell: QRectF(left + column * self.side, top + row * self.side, self.side, self.side)
            for cell, (row, column) in zip(grid.names, grid.places, strict=True)
        }

    def cell_at(self, point: QPointF) -> str | None:
        """Return the cell under a point."""
        return next((cell for cell, rect in self.squares.items() if rect.contains(point)), None)


class BoardPainter:
    """One painting of a scene."""

    def __init__(self, painter: QPainter, palette: QPalette, geometry: Geometry) -> None:
        """Paint smoothly."""
        self._painter, self._palette, self._geometry = painter, palette, geometry
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)

    def paint(
        self, scene: Scene, progress: float, hovered: str | None, focused: str | None
    ) -> None:
        """As `progress` runs from 0 to 1 the last mark is drawn, and from 1 to 2 the strike."""
        position = scene.position
        self._grid(position.rules)
        if scene.last:
            self._tint(scene.last, mark_colour(self._palette, position.turn.other, 0.13))
        for cell in scene.suggested:
            self._tint(cell, ink(self._palette, 0.05))
            self._outline(cell, ink(self._palette, 0.55), Qt.PenStyle.DotLine)
        winning = {cell for line in position.winning_lines for cell in line}
        for cell in self._geometry.squares:
            if mark := position[cell]:
                faded = 1 - 0.6 * max(0, progress - 1) if winning and cell not in winning else 1
                self._mark(cell, mark, faded, min(1, progress) if cell == scene.last else 1)
            elif cell == hovered and scene.playable:
                self._mark(cell, position.turn, 0.2, 1)
        for move in scene.values:
            self._value(move, position.turn)
        if progress > 1:
            for line in position.winning_lines:
                self._strike(line[0], line[-1], progress - 1)
        if focused and position.status == "playing" and not scene.reviewing:
            self._outline(focused, ink(self._palette, 0.85), Qt.PenStyle.SolidLine)

    def _grid(self, rules: Rules) -> None:
        """Paint the card, the lines between squares, and the labels."""
        painter, board = self._painter, self._geometry.board
        side, border = self._geometry.side, self._geometry.border
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(self._palette.base())
        radius = min(border, 18)
        painter.drawRoundedRect(board.adjusted(-border, -border, border, border), radius, radius)

        # Opaque, so that the lines are no darker where they cross.
        numbered = grid_of(rules).numbered
        base = self._palette.base().color()
        shade = base.darker(122) if base.lightnessF() > 0.5 else base.lighter(215)
        painter.setPen(round_pen(shade, max(1, round(side / 30)) if numbered else 1 + side // 50))
        shift = painter.pen().width() % 2 / 2  # a line of odd width is crisp on a pixel's centre
        edge = int(numbered)
        for column in range(edge, rules.width + 1 - edge):
            x = board.left() + column * side + shift
            painter.drawLine(QLineF(x, board.top() + shift, x, board.bottom() + shift))
        for row in range(edge, rules.height + 1 - edge):
            y = board.top() + row * side + shift
            painter.drawLine(QLineF(board.left() + shift, y, board.right() + shift, y))
        if numbered:
            return
        size, grey = min(border * 0.6, 15), ink(self._palette, 0.6)
        for column in range(rules.width):
            spot = QRectF(board.left() + column * side, board.top() - border, side, border)
            self._text(spot, COLUMNS[column], size, grey)
        for row in range(rules.height):
            spot = QRectF(board.left() - border, board.top() + row * side, border, side)
            self._text(spot, str(row + 1), size, grey)

    def number_squares(self) -> None:
        """Write 1 to 9 small in the corners: the coach and the keyboard go by these."""
        side = self._geometry.side
        for number, square in enumerate(self._geometry.squares.values(), start=1):
            corner = QRectF(square.x() + side * 0.09, square.y() + side * 0.09, side / 8, side / 8)
            self._text(corner, str(number), min(14, side * 0.085), ink(self._palette, 0.45))

    def _mark(self, cell: str, mark: Mark, opacity: float, progress: float) -> None:
        """Paint an X or an O."""
        colour = mark_colour(self._palette, mark, opacity)
        self._painter.setPen(round_pen(colour, max(1.5, self._geometry.side * 0.1)))
        SHAPES[mark].draw(self._painter, self._inset(cell, 0.25), progress)

    def _value(self, move: Move, mover: Mark) -> None:
        """Write a move's value in the colour of the side that would win."""
        winner = {"win": mover, "loss": mover.other}.get(move.value)
        colour = mark_colour(self._palette, winner) if winner else ink(self._palette, 0.55)
        side = self._geometry.side
        roomy = side >= ROOM_FOR_WORDS and move.value != "unknown"
        text, size = (words.worth(move), side * 0.16) if roomy else (words.badge(move), side * 0.42)
        self._text(self._geometry.squares[move.cell], text, min(size, 22), colour)

    def _strike(self, start: str, end: str, progress: float) -> None:
        """Strike through a winning line, a little past both ends."""
        side, squares = self._geometry.side, self._geometry.squares
        line = QLineF(squares[start].center(), squares[end].center())
        overshoot = 0.38 * side / line.length()
        line = QLineF(line.pointAt(-overshoot), line.pointAt(1 + overshoot))
        self._painter.setPen(round_pen(ink(self._palette, 0.75), max(2, side * 0.04)))
        self._painter.drawLine(QLineF(line.p1(), line.pointAt(progress)))

    def _tint(self, cell: str, colour: QColor) -> None:
        """Fill a square."""
        self._painter.setPen(Qt.PenStyle.NoPen)
        self._painter.setBrush(colour)
        self._tile(cell)

    def _outline(self, cell: str, colour: QColor, style: Qt.PenStyle) -> None:
        """Ring a square."""
        pen = round_pen(colour, max(2, self._geometry.side / 50))
        pen.setStyle(style)
        self._painter.setPen(pen)
        self._painter.setBrush(Qt.BrushStyle.NoBrush)
        self._tile(cell)

    def _tile(self, cell: str) -> None:
        """Draw a rounded square just inside a cell."""
        radius = self._geometry.side * 0.1
        self._painter.drawRoundedRect(self._inset(cell, 0.07), radius, radius)

    def _text(self, rect: QRectF, text: str, pixels: float, colour: QColor) -> None:
        """Write centred text."""
        font = self._painter.font()
        font.setPixelSize(max(6, round(pixels)))
        self._painter.setFont(font)
        self._painter.setPen(colour)
        self._painter.drawText(rect, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip, text)

    def _inset(self, cell: str, fraction: float) -> QRectF:
        """Shrink a square on every side."""
        margin = self._geometry.side * fraction
        return self._geometry.squares[cell].adjusted(margin, margin, -margin, -margin)
