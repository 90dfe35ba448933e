"""A small graph of who was ahead after each move. A click goes to that move."""

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPolygonF
from PySide6.QtWidgets import QWidget

from noughts.rules import Mark
from noughts.screens.window.shapes import SHAPES
from noughts.screens.window.theme import current_theme, faded, round_pen

HEIGHT, KEY_WIDTH, MARGIN = 56, 18, 6
NEAR_A_DOT = 10  # pixels


class LeadGraph(QWidget):
    """A graph in which X's lead goes up, and O's down."""

    chosen = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.setFixedHeight(HEIGHT)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAccessibleName("Who was ahead")
        self._leads: list[float] = [0]
        self._mistakes: list[int] = []
        self._number = 0

    def display(self, leads: list[float], mistakes: list[int], number: int) -> None:
        """Show the lead after each move, a dot on each mistake, and a line at the move on show."""
        self._leads, self._mistakes, self._number = [0, *leads], mistakes, number
        self.update()

    def paintEvent(self, _event: QPaintEvent) -> None:
        """Paint the area between the lead and level, in the colour of the side that is ahead."""
        theme, plot = current_theme(), self._plot
        points = [self._point(number) for number in range(len(self._leads))]
        level = plot.center().y()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for mark, top in (Mark.X, 0.0), (Mark.O, level):
                painter.setClipRect(QRectF(0, top, self.width(), level))
                painter.setPen(round_pen(theme.of(mark), 1.6))
                SHAPES[mark].draw(painter, QRectF(1, top + level / 2 - 4, 8, 8))
                painter.drawPolyline(QPolygonF(points))
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(faded(theme.of(mark), 0.25))
                painter.drawPolygon(QPolygonF([*points, QPointF(plot.right(), level)]))
            painter.setClipping(False)
            painter.setPen(round_pen(theme.grid, 1))
            painter.drawLine(QPointF(plot.left(), level), QPointF(plot.right(), level))
            painter.setPen(round_pen(theme.text, 1.5))
            x = self._point(self._number).x()
            painter.drawLine(QPointF(x, 1), QPointF(x, HEIGHT - 1))
            painter.setPen(round_pen(theme.card, 1.5))
            painter.setBrush(QColor(theme.bad))
            for number in self._mistakes:
                painter.drawEllipse(points[number], 4.5, 4.5)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """Choose the nearest move, or a mistake whose dot is near."""

        def distance(number: int) -> float:
            return abs(self._point(number).x() - event.position().x())

        dots = [number for number in self._mistakes if distance(number) < NEAR_A_DOT]
        self.chosen.emit(min(dots or range(len(self._leads)), key=distance))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    @property
    def _plot(self) -> QRectF:
        """The area beside the key."""
        return QRectF(self.rect()).adjusted(KEY_WIDTH, MARGIN, -MARGIN, -MARGIN)

    def _point(self, number: int) -> QPointF:
        plot, last = self._plot, max(1, len(self._leads) - 1)
        lead = self._leads[min(number, len(self._leads) - 1)]
        return QPointF(
            plot.left() + plot.width() * number / last, plot.center().y() - lead * plot.height() / 2
        )
