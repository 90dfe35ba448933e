"""The bar across the top: the three pages, and the settings of the page that is open."""

from collections.abc import Callable
from functools import partial
from typing import Literal

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QBoxLayout, QHBoxLayout, QPushButton, QWidget

from noughts.rules import Mark, Rules
from noughts.session import listing
from noughts.session.view import View
from noughts.settings import Choices, Starter
from noughts.window.menus import Picker

Page = Literal["Play", "Puzzles", "History"]
PAGES: tuple[Page, ...] = ("Play", "Puzzles", "History")
PuzzleSource = Rules | Literal["by level", "mine"]


class Header(QWidget):
    """It reports what is picked, and shows only what a view says."""

    def __init__(
        self,
        turn_to: Callable[[Page], None],
        change: Callable[[Choices], None],
        set_puzzles: Callable[[PuzzleSource], None],
    ) -> None:
        """Each callback hears of one kind of pick."""
        super().__init__()
        self.tabs = {page: QPushButton(page) for page in PAGES}
        self.opponent: Picker[str] = Picker(
            "Opponent", "vs {}", lambda to: change(Choices(opponent=to))
        )
        self.board: Picker[Rules] = Picker("Board", "{}", lambda to: change(Choices(rules=to)))
        self.mark: Picker[Mark] = Picker(
            "Your mark", "You: {}", lambda to: change(Choices(mark=to))
        )
        self.starter: Picker[Starter] = Picker(
            "First move", "{}", lambda to: change(Choices(starter=to))
        )
        self.puzzles: Picker[PuzzleSource] = Picker("Puzzles", "{}", set_puzzles)

        self._layout = QBoxLayout(QBoxLayout.Direction.LeftToRight, self)
        self._layout.setContentsMargins(0, 0, 0, 0)
        tabs, pickers = QHBoxLayout(), QHBoxLayout()
        for page, tab in self.tabs.items():
            tab.setObjectName("tab")
            tab.setCheckable(True)
            tab.clicked.connect(partial(turn_to, page))
            tabs.addWidget(tab)
        tabs.addStretch()
        for picker in self.opponent, self.board, self.mark, self.starter, self.puzzles:
            pickers.addWidget(picker)
        self._layout.addLayout(tabs, stretch=1)
        self._layout.addLayout(pickers)
        for button in self.findChildren(QPushButton):  # a click leaves the focus on the board
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def lay_out(self, *, wide: bool) -> None:
        """Take one row, or two."""
        directions = QBoxLayout.Direction
        self._layout.setDirection(directions.LeftToRight if wide else directions.TopToBottom)

    def display(self, page: Page, view: View, source: PuzzleSource) -> None:
        """Show which page is open, and its settings."""
        for name, tab in self.tabs.items():
            tab.setChecked(name == page)
        settings = view.settings
        for picker in self.opponent, self.board, self.starter:
            picker.setVisible(page == "Play")
        self.mark.setVisible(page == "Play" and settings.computer is not None)
        self.puzzles.setVisible(page == "Puzzles")
        if page == "Play":
            self.opponent.offer(listing.opponents(settings), settings.opponent)
            self.board.offer(listing.boards(settings.rules), settings.rules)
            self.mark.offer({mark: mark.upper() for mark in Mark}, settings.mark)
            self.starter.offer(listing.STARTERS, view.starter)
        sources: dict[PuzzleSource, str] = {"by level": "By level", "mine": "From my games"}
        self.puzzles.offer(sources | {rules: str(rules) for rules in listing.BOARDS}, source)
