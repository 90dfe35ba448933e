"""The moves of the game, with a sign on each mistake. A click reviews that move."""

from functools import cache

from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QIcon, QPainter, QPixmap, QResizeEvent
from PySide6.QtWidgets import QListWidget, QListWidgetItem

from noughts.play.session.view import ListedMove
from noughts.rules import Mark
from noughts.screens.window.shapes import SHAPES
from noughts.screens.window.theme import Theme, current_theme, round_pen

ROW_HEIGHT, NARROW_ITEM = 26, 140
ICON = 48  # pixels drawn, for a sharp icon on any screen


class MoveList(QListWidget):
    """Two moves to a row or, as a `strip`, all in one row."""

    chosen = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Moves")
        self.setFlow(QListWidget.Flow.LeftToRight)
        self.setIconSize(QSize(12, 12))
        self.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.itemClicked.connect(lambda item: self.chosen.emit(self.row(item) + 1))
        self.itemActivated.connect(lambda item: self.chosen.emit(self.row(item) + 1))
        self._shown: object = None

    def lay_out(self, *, strip: bool) -> None:
        self.setWrapping(not strip)
        self.setMinimumHeight(ROW_HEIGHT + 9)
        self.setMaximumHeight(ROW_HEIGHT + 9 if strip else 10_000)
        self._size_items()

    def display(self, moves: tuple[ListedMove, ...], current: int | None) -> None:
        theme = current_theme()
        if (moves, theme) != self._shown:
            self._shown = moves, theme
            self.clear()
            icons = {mark: _icon(mark, theme) for mark in Mark}
            for move in moves:
                item = QListWidgetItem(icons[move.mark], f"{move.number}. {move.place} {move.flag}")
                spoken = f"Move {move.number}, {move.mark.upper()}, {move.place}"
                if move.flag:
                    spoken += ", a mistake"
                    item.setForeground(QColor(theme.bad))
                item.setData(Qt.ItemDataRole.AccessibleTextRole, spoken)
                self.addItem(item)
            self._size_items()
        self.setCurrentRow(current - 1 if current else -1)
        if moves:
            self.scrollToItem(self.item((current or len(moves)) - 1))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._size_items()

    def _size_items(self) -> None:
        """Give every move the same room, leaving some for a scroll bar."""
        size = QSize((self.width() - 16) // 2 if self.isWrapping() else NARROW_ITEM, ROW_HEIGHT)
        for row in range(self.count()):
            self.item(row).setSizeHint(size)


@cache
def _icon(mark: Mark, theme: Theme) -> QIcon:
    pixmap = QPixmap(ICON, ICON)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(round_pen(theme.of(mark), ICON / 5))
        SHAPES[mark].draw(painter, QRectF(ICON / 8, ICON / 8, ICON * 0.75, ICON * 0.75))
    icon = QIcon(pixmap)
    icon.addPixmap(pixmap, QIcon.Mode.Selected)
    return icon
