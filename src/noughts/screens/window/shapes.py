"""The two marks, as shapes that can be drawn in part."""

from abc import ABC, abstractmethod

from PySide6.QtCore import QLineF, QRectF
from PySide6.QtGui import QPainter, QPainterPath

from noughts.rules import Mark


class Shape(ABC):
    @abstractmethod
    def draw(self, painter: QPainter, rect: QRectF, progress: float = 1.0) -> None:
        """Draw into `rect` with the painter's pen, as far as `progress`, from 0 to 1."""


class XShape(Shape):
    """Two strokes, one after the other."""

    def draw(self, painter: QPainter, rect: QRectF, progress: float = 1.0) -> None:
        """Draw a little inside the rectangle, as corners look larger than a ring does."""
        inset = rect.width() * 0.04
        box = rect.adjusted(inset, inset, -inset, -inset)
        strokes = QLineF(box.topLeft(), box.bottomRight()), QLineF(box.topRight(), box.bottomLeft())
        path = QPainterPath()  # one path, so that a faint X is no darker where it crosses
        for done, stroke in enumerate(strokes):
            if (part := min(1.0, 2 * progress - done)) > 0:
                path.moveTo(stroke.p1())
                path.lineTo(stroke.pointAt(part))
        painter.strokePath(path, painter.pen())


class OShape(Shape):
    """A ring, drawn anticlockwise from the top."""

    def draw(self, painter: QPainter, rect: QRectF, progress: float = 1.0) -> None:
        path = QPainterPath()
        path.arcMoveTo(rect, 90)
        path.arcTo(rect, 90, 360 * progress)
        painter.strokePath(path, painter.pen())


SHAPES: dict[Mark, Shape] = {Mark.X: XShape(), Mark.O: OShape()}
