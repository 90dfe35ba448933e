"""Painting a scene: the grid, the marks, and all that the coach draws."""

from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPen

from noughts.play.session.view import Badge, Ghost, Scene
from noughts.position import overlay_of
from noughts.rules import Mark, Rules
from noughts.rules.grid import COLUMNS, grid_for
from noughts.rules.overlay import Block, Overlay
from noughts.screens.window.geometry import Geometry
from noughts.screens.window.shapes import SHAPES
from noughts.screens.window.theme import Theme, faded, round_pen

ROOM_FOR_WORDS = 72  # pixels a square, below which values are shortened to W2, D and so on
ROOM_FOR_LABELS = 9  # pixels of border, below which letters and numbers could not be read


class BoardPainter:
    def __init__(self, painter: QPainter, theme: Theme, geometry: Geometry) -> None:
        self._painter, self._theme, self._geometry = painter, theme, geometry
        self._side = geometry.side
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)

    def paint(
        self,
        scene: Scene,
        progress: float = 2,
        hovered: str | None = None,
        focused: str | None = None,
    ) -> None:
        """As `progress` runs from 0 to 1 the last mark is drawn, and from 1 to 2 the strike."""
        position, theme = scene.position, self._theme
        overlay = overlay_of(position)
        self._grid(position.rules)
        self._blocks(overlay, hovered if scene.playable else None, focused)
        if scene.last:
            self._tile(scene.last, fill=faded(theme.of(position.turn.other), 0.14))
        for mark, cells in scene.highlights:
            self._stroke(cells, faded(theme.of(mark), 0.16), min(self._side * 0.74, 64), 0)
        for cell in scene.rings:
            self._tile(cell, fill=faded(theme.good, 0.1), edge=theme.good)
        winning = {cell for line in position.winning_lines for cell in line}
        sunk = 1 - 0.6 * max(0, progress - 1) if winning else 1
        buried = {cell for block in overlay.blocks if block.closed for cell in block.cells}
        for cell in self._geometry.squares:
            if owner := scene.mark_on(cell):
                drawn = min(1, progress) if cell == scene.last else 1
                opacity = 0.25 if cell in buried else 1 if cell in winning else sunk
                self._mark(cell, owner, 0.4 if cell in overlay.fading else opacity, drawn)
            elif cell == hovered and scene.playable and cell in position.moves:
                self._mark(cell, position.turn, 0.2)
        for cell in overlay.fading[:1]:
            self._tile(cell, edge=theme.muted, dashed=True)
        for block in overlay.blocks:
            if block.owner:
                self._painter.setPen(round_pen(theme.of(block.owner), self._side * 0.2))
                SHAPES[block.owner].draw(self._painter, self._frame(block, 0.55))
        for ghost in scene.ghosts:
            self._ghost(ghost)
        for badge in scene.badges:
            self._badge(badge)
        if progress > 1:
            for line in position.winning_lines:
                self._stroke(
                    line, faded(theme.text, 0.75), max(2, self._side * 0.04), 0.38, progress - 1
                )
        for cell, flag in scene.flags:
            self._disc(cell, flag, theme.bad)
        if focused and scene.playable:
            self._tile(focused, edge=theme.text)

    def number_squares(self) -> None:
        """Write 1 to 9 small in the corners: the coach and the keyboard go by these."""
        side = self._side
        for number, square in enumerate(self._geometry.squares.values(), start=1):
            corner = QRectF(square.x() + side * 0.09, square.y() + side * 0.09, side / 8, side / 8)
            self._text(corner, str(number), min(14, side * 0.095), self._theme.muted)

    def _grid(self, rules: Rules) -> None:
        painter, board = self._painter, self._geometry.board
        side, border = self._side, self._geometry.border
        painter.setPen(round_pen(self._theme.rule, 1))
        painter.setBrush(QColor(self._theme.card))
        radius, margin = min(border, 14), int(border) - 0.5
        painter.drawRoundedRect(board.adjusted(-margin, -margin, margin, margin), radius, radius)

        numbered = grid_for(rules).numbered
        width = max(1, round(side / 30)) if numbered else 1 + side // 70
        painter.setPen(round_pen(self._theme.grid, width))
        shift = width % 2 / 2  # a line of odd width is crisp on a pixel's centre
        edge = int(numbered)  # 3x3 has no outer lines
        for column in range(edge, rules.width + 1 - edge):
            x = board.left() + column * side + shift
            painter.drawLine(QLineF(x, board.top() + shift, x, board.bottom() + shift))
        for row in range(edge, rules.height + 1 - edge):
            y = board.top() + row * side + shift
            painter.drawLine(QLineF(board.left() + shift, y, board.right() + shift, y))
        if numbered or border < ROOM_FOR_LABELS:
            return
        size, grey = min(border * 0.6, 13), self._theme.muted
        for column in range(rules.width):
            spot = QRectF(board.left() + column * side, board.top() - border, side, border)
            self._text(spot, COLUMNS[column], size, grey)
        for row in range(rules.height):
            top = self._geometry.squares[f"a{row + 1}"].top()
            spot = QRectF(board.left() - border, top, border, side)
            self._text(spot, str(row + 1), size, grey)

    def _blocks(self, overlay: Overlay, hovered: str | None, focused: str | None) -> None:
        """Frame each block, light those in play, and show where the move in view would send."""
        theme, radius = self._theme, self._side * 0.1
        sent_to = dict(overlay.sends).get(hovered or focused or "", ())
        for at, block in enumerate(overlay.blocks):
            self._painter.setPen(round_pen(theme.muted, 2))
            self._painter.setBrush(faded(theme.active, 0.3 * block.active))
            self._painter.drawRect(self._frame(block, 0))
            if at in sent_to:
                self._painter.setPen(QPen(QColor(theme.text), 2, Qt.PenStyle.DashLine))
                self._painter.setBrush(Qt.BrushStyle.NoBrush)
                self._painter.drawRoundedRect(self._frame(block, 0.09), radius, radius)

    def _frame(self, block: Block, inset: float) -> QRectF:
        """Return a block's square, less a part of a cell on every side."""
        squares, margin = self._geometry.squares, self._side * inset
        whole = squares[block.cells[0]].united(squares[block.cells[-1]])
        return whole.adjusted(margin, margin, -margin, -margin)

    def _mark(self, cell: str, mark: Mark, opacity: float, progress: float = 1) -> None:
        colour = faded(self._theme.of(mark), opacity)
        self._painter.setPen(round_pen(colour, max(1.2, self._side * 0.1)))
        SHAPES[mark].draw(self._painter, self._inset(cell, 0.25), progress)

    def _ghost(self, ghost: Ghost) -> None:
        self._mark(ghost.cell, ghost.mark, 0.22)
        size = min(self._side * 0.44, 30)
        self._text(
            self._geometry.squares[ghost.cell],
            str(ghost.number),
            size,
            self._theme.of(ghost.mark),
            bold=True,
        )

    def _badge(self, badge: Badge) -> None:
        theme, roomy = self._theme, self._side >= ROOM_FOR_WORDS
        colour = {"win": theme.good, "loss": theme.bad}.get(badge.value, theme.muted)
        if not roomy:
            self._tile(badge.cell, fill=faded(colour, 0.14))
        text, size = (badge.text, self._side * 0.15) if roomy else (badge.short, self._side * 0.38)
        self._text(self._geometry.squares[badge.cell], text, min(size, 20), colour, bold=True)

    def _disc(self, cell: str, text: str, colour: str) -> None:
        """Pin a small sign to a square's corner."""
        size, square = max(14, min(self._side * 0.42, 34)), self._geometry.squares[cell]
        inset = self._side * 0.05 if self._side >= ROOM_FOR_WORDS else -size * 0.25
        disc = QRectF(square.right() - size - inset, square.top() + inset, size, size)
        self._painter.setPen(round_pen(self._theme.card, 1.5))
        self._painter.setBrush(QColor(colour))
        self._painter.drawEllipse(disc)
        self._text(disc, text, size * 0.55, self._theme.card, bold=True)

    def _stroke(
        self,
        cells: tuple[str, ...],
        colour: QColor,
        width: float,
        beyond: float,
        progress: float = 1,
    ) -> None:
        """Draw along a line of cells, and `beyond` its ends by that part of a square."""
        squares = self._geometry.squares
        line = QLineF(squares[cells[0]].center(), squares[cells[-1]].center())
        overshoot = beyond * self._side / line.length()
        line = QLineF(line.pointAt(-overshoot), line.pointAt(1 + overshoot))
        self._painter.setPen(round_pen(colour, width))
        self._painter.drawLine(QLineF(line.p1(), line.pointAt(progress)))

    def _tile(
        self,
        cell: str,
        fill: QColor | None = None,
        edge: str | None = None,
        *,
        dashed: bool = False,
    ) -> None:
        """Fill or ring a rounded square just inside a cell."""
        pen = round_pen(edge or "", max(2, self._side / 60))
        pen.setStyle(Qt.PenStyle.DashLine if dashed else pen.style() if edge else Qt.PenStyle.NoPen)
        self._painter.setPen(pen)
        self._painter.setBrush(fill or Qt.BrushStyle.NoBrush)
        radius = self._side * 0.1
        self._painter.drawRoundedRect(self._inset(cell, 0.07), radius, radius)

    def _text(
        self, rect: QRectF, text: str, pixels: float, colour: str, *, bold: bool = False
    ) -> None:
        font = self._painter.font()
        font.setPixelSize(max(6, round(pixels)))
        font.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
        self._painter.setFont(font)
        self._painter.setPen(QColor(colour))
        self._painter.drawText(rect, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip, text)

    def _inset(self, cell: str, fraction: float) -> QRectF:
        margin = self._side * fraction
        return self._geometry.squares[cell].adjusted(margin, margin, -margin, -margin)
