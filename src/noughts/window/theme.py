"""Colours, taken from the system's palette. Blue and orange suit every kind of colour vision."""

from PySide6.QtGui import QColor, QPalette, QPen, Qt

from noughts.rules import Mark

_ON_LIGHT = {Mark.X: "#1f66d6", Mark.O: "#d9690a"}
_ON_DARK = {Mark.X: "#6cb0ff", Mark.O: "#ffb054"}


def mark_colour(palette: QPalette, mark: Mark, opacity: float = 1.0) -> QColor:
    """Return a side's colour, in the shade that suits the background."""
    dark = palette.base().color().lightnessF() < 0.5
    return _faded(QColor((_ON_DARK if dark else _ON_LIGHT)[mark]), opacity)


def ink(palette: QPalette, opacity: float) -> QColor:
    """Return the colour of text, thinned."""
    return _faded(palette.text().color(), opacity)


def round_pen(colour: QColor, width: float) -> QPen:
    """Return a pen with round ends."""
    return QPen(colour, width, Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap)


def _faded(colour: QColor, opacity: float) -> QColor:
    """Return a see-through copy."""
    return QColor(colour.red(), colour.green(), colour.blue(), round(255 * opacity))
