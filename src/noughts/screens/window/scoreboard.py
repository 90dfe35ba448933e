"""The two players, whose turn it is, and the score."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from noughts.common.text import counted
from noughts.play.session.view import Side
from noughts.screens.window.shapes import SHAPES
from noughts.screens.window.theme import current_theme, faded, round_pen

HEIGHT, WIDEST, TIES_WIDTH, PADDING, MARK = 44, 460, 64, 13, 16
_MIDDLE = Qt.AlignmentFlag.AlignVCenter


class Scoreboard(QWidget):
    """A plate for each side, with the ties between them. The side to move is lit."""

    def __init__(self) -> None:
        super().__init__()
        self.setFixedHeight(HEIGHT)
        self._sides: tuple[Side, ...] = ()
        self._ties = 0

    def display(self, sides: tuple[Side, ...], ties: int) -> None:
        self._sides, self._ties = sides, ties
        scores = (f"{side.title} ({side.mark.upper()}): {side.wins}" for side in sides)
        self.setAccessibleName(", ".join([*scores, f"Ties: {ties}"]))
        self.update()

    def paintEvent(self, _event: QPaintEvent) -> None:
        plate = (min(self.width(), WIDEST) - TIES_WIDTH) / 2 - 1
        middle = QRectF((self.width() - TIES_WIDTH) / 2, 1, TIES_WIDTH, HEIGHT - 2)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QColor(current_theme().muted))
            painter.drawText(middle, Qt.AlignmentFlag.AlignCenter, counted(self._ties, "tie"))
            for side, left in zip(
                self._sides, (middle.left() - plate, middle.right()), strict=False
            ):
                self._plate(painter, side, QRectF(left, 1, plate, HEIGHT - 2))

    def _plate(self, painter: QPainter, side: Side, plate: QRectF) -> None:
        theme = current_theme()
        colour = theme.of(side.mark)
        painter.setPen(round_pen(colour, 2) if side.to_move else round_pen(theme.rule, 1))
        for fill in QColor(theme.card), faded(colour, 0.1 * side.to_move):
            painter.setBrush(fill)
            painter.drawRoundedRect(plate, 12, 12)
        painter.setPen(round_pen(colour, 3.2))
        SHAPES[side.mark].draw(
            painter, QRectF(plate.x() + PADDING, (HEIGHT - MARK) / 2, MARK, MARK)
        )

        font = QFont(self.font())
        font.setWeight(QFont.Weight.DemiBold)
        painter.setFont(font)
        painter.setPen(QColor(theme.text))
        text = plate.adjusted(PADDING + MARK + 10, 0, -PADDING, 0)
        name = painter.fontMetrics().elidedText(
            side.title, Qt.TextElideMode.ElideRight, int(text.width()) - 26
        )
        painter.drawText(text, _MIDDLE, name)
        font.setPointSizeF(font.pointSizeF() * 1.45)
        painter.setFont(font)
        painter.drawText(text, _MIDDLE | Qt.AlignmentFlag.AlignRight, str(side.wins))
