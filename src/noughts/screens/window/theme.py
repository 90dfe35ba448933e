"""Colours, light or dark as the system is. Blue and orange suit every kind of colour vision."""

from typing import NamedTuple

from PySide6.QtGui import QColor, QPen, Qt
from PySide6.QtWidgets import QApplication

from noughts.rules import Mark


class Theme(NamedTuple):
    """`good` and `bad` are for values and mistakes, which must not look like either player."""

    page: str
    card: str
    text: str
    muted: str
    rule: str
    grid: str
    x: str
    o: str
    good: str
    bad: str
    active: str  # where the next move must go

    def of(self, mark: Mark) -> str:
        return self.x if mark == Mark.X else self.o


LIGHT = Theme(
    page="#f2f1ed", card="#ffffff", text="#1c2029", muted="#5f6775", rule="#dddcd6", grid="#cfd2d9",
    x="#1f66d6", o="#d9690a", good="#177a48", bad="#c22f3d", active="#f2c94c",
)  # fmt: skip
DARK = Theme(
    page="#13161c", card="#1e222b", text="#e9ebf0", muted="#9ba4b4", rule="#323846", grid="#465063",
    x="#6cb0ff", o="#ffb054", good="#5fd39a", bad="#ff8591", active="#a08c3c",
)  # fmt: skip
HIGH_CONTRAST = DARK._replace(
    page="#000000", card="#000000", text="#ffffff", muted="#e0e0e0", rule="#c0c0c0", grid="#c0c0c0"
)

_STYLE = """
QMainWindow, #page {{ background: {page}; }}
QWidget {{ color: {text}; }}
QMenuBar {{ background: {page}; color: {muted}; }}
QMenuBar::item:selected, QMenu::item:selected {{ background: {rule}; color: {text}; }}
QMenu {{ background: {card}; border: 1px solid {rule}; padding: 4px; }}
QMenu::item {{ padding: 6px 22px 6px 10px; border-radius: 5px; }}
QMenu::item:disabled {{ color: {grid}; }}
#card {{ background: {card}; border: 1px solid {rule}; border-radius: 14px; }}
#title {{ font-weight: 600; }}
#muted, #plain:disabled {{ color: {muted}; }}
#section {{ color: {muted}; border-top: 1px solid {rule}; padding-top: 8px; }}
#warning {{ color: {bad}; }}
#proven, #opinion {{ border-radius: 8px; padding: 1px 8px; font-weight: 600; }}
#proven {{ color: {card}; background: {good}; }}
#opinion {{ color: {muted}; border: 1px dashed {muted}; }}
QPushButton {{ background: {card}; border: 1px solid {rule}; border-radius: 9px;
               padding: 8px 10px; }}
QLineEdit {{ background: {card}; border: 1px solid {rule}; border-radius: 9px; padding: 7px; }}
QProgressBar {{ border: none; background: transparent; max-height: 3px; }}
QProgressBar::chunk {{ background: {muted}; }}
QDialog {{ background: {page}; }}
QPushButton:hover, QPushButton:focus {{ border-color: {muted}; }}
QPushButton:checked, QPushButton:pressed {{ background: {rule}; }}
QPushButton:disabled {{ color: {grid}; }}
QPushButton::menu-indicator {{ width: 0; image: none; }}
#primary {{ background: {text}; color: {card}; border-color: {text}; font-weight: 600; }}
#action {{ padding: 8px 2px; }}
#picker {{ padding: 6px 11px; }}
#step {{ padding: 4px 12px; }}
#moment {{ padding: 4px 6px; color: {bad}; }}
#tab {{ background: none; border: none; border-bottom: 2px solid transparent; border-radius: 0;
        padding: 6px 2px; margin-right: 12px; color: {muted}; font-weight: 600; }}
#tab:checked, #tab:focus, #tab:hover {{ color: {text}; }}
#tab:checked {{ border-color: {text}; }}
QListWidget, QScrollArea, #plain {{ background: transparent; border: none; outline: none; }}
QListWidget::item {{ border-radius: 7px; padding: 3px 5px; }}
QListWidget::item:hover {{ background: {page}; }}
QListWidget::item:selected, QListWidget::item:focus {{ background: {rule}; color: {text}; }}
QScrollBar {{ background: transparent; }}
QScrollBar:vertical {{ width: 7px; }}
QScrollBar:horizontal {{ height: 7px; }}
QScrollBar::handle {{ background: {grid}; border-radius: 3px; min-height: 24px; min-width: 24px; }}
QScrollBar::add-line, QScrollBar::sub-line {{ width: 0; height: 0; }}
QScrollBar::add-page, QScrollBar::sub-page {{ background: none; }}
"""


def current_theme() -> Theme:
    lightness = QApplication.palette().window().color().lightnessF()
    return HIGH_CONTRAST if lightness == 0 else DARK if lightness < 0.5 else LIGHT


def style_sheet(theme: Theme) -> str:
    return _STYLE.format(**theme._asdict())


def faded(colour: str, opacity: float = 1.0) -> QColor:
    """Return a colour that can be seen through."""
    result = QColor(colour)
    result.setAlphaF(opacity)
    return result


def round_pen(colour: QColor | str, width: float) -> QPen:
    return QPen(QColor(colour), width, Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap)
