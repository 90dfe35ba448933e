"""The page of saved games, each of which opens for review or to resume, and of the record."""

from datetime import datetime

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QIcon, QPainter, QPixmap
from PySide6.QtWidgets import (
    QFrame,
    QListWidget,
    QListWidgetItem,
    QPushButton,
    QVBoxLayout,
    QWidget,
)

from noughts.play.session.commands import Action
from noughts.play.session.listing import Listing
from noughts.play.session.view import Scene
from noughts.screens.window.geometry import Geometry
from noughts.screens.window.label import Label
from noughts.screens.window.painting import BoardPainter
from noughts.screens.window.theme import current_theme

THUMBNAIL = 60


class HistoryList(QWidget):
    chosen = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self._ids: list[int] = []
        self.games, self.records = QListWidget(), QListWidget()
        self.games.setIconSize(QSize(THUMBNAIL, THUMBNAIL))
        self.games.setSpacing(3)
        self.games.setCursor(Qt.CursorShape.PointingHandCursor)
        self.records.setSelectionMode(QListWidget.SelectionMode.NoSelection)
        for signal in self.games.itemClicked, self.games.itemActivated:
            signal.connect(lambda item: self.chosen.emit(self._ids[self.games.row(item)]))
        self.notice = Label(role="muted")
        self.analyse = QPushButton(Action.ANALYSE.caption)
        self._record_card = _card("Record", self.records)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(_card("Games", self.games, self.notice), stretch=3)
        column.addWidget(self._record_card, stretch=1)
        column.addWidget(self.analyse)

    def display(self, listing: Listing) -> None:
        self._ids = [row.id for row in listing.games]
        self.games.clear()
        for row in listing.games:
            started = datetime.fromisoformat(row.started).astimezone()
            text = f"{row.title}\n{started:%Y-%m-%d %H:%M}, {row.details}\n{row.verb}"
            self.games.addItem(QListWidgetItem(_thumbnail(row.scene), text))
        self.records.clear()
        self.records.addItems([f"{who}:  {totals}" for who, totals in listing.totals])
        self.notice.setText(listing.notice)
        self.notice.setVisible(bool(listing.notice))
        self._record_card.setVisible(bool(listing.totals))


def _card(title: str, items: QListWidget, *notes: Label) -> QFrame:
    items.setAccessibleName(title)
    items.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    card = QFrame()
    card.setObjectName("card")
    column = QVBoxLayout(card)
    column.setContentsMargins(14, 12, 14, 12)
    for widget in Label(title, "title"), *notes, items:
        column.addWidget(widget)
    return card


def _thumbnail(scene: Scene) -> QIcon:
    """Draw a small board, at twice the size for a sharp screen."""
    pixmap = QPixmap(2 * THUMBNAIL, 2 * THUMBNAIL)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        geometry = Geometry(scene.position.rules, pixmap.rect())
        BoardPainter(painter, current_theme(), geometry).paint(scene)
    icon = QIcon(pixmap)
    icon.addPixmap(pixmap, QIcon.Mode.Selected)
    return icon
