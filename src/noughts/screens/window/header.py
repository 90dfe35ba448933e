"""The bar across the top: the three pages, and the settings of the page that is open."""

from collections.abc import Callable
from enum import Enum, auto
from functools import partial
from typing import Literal

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QBoxLayout, QHBoxLayout, QPushButton, QWidget

from noughts.play.session import choosing
from noughts.play.settings import Choices, Settings, Starter
from noughts.rules import Mark
from noughts.rules.game_type import GameType
from noughts.rules.opponents import Friend, Opponent
from noughts.rules.record import Record
from noughts.screens.window.menus import Picker

PuzzleSource = GameType | Literal["by level", "mine"]


class Section(Enum):
    PLAY = auto()
    PUZZLES = auto()
    HISTORY = auto()


class Header(QWidget):
    """The row of pickers. It reports what is picked, and shows only what the session says."""

    def __init__(
        self,
        turn_to: Callable[[Section], None],
        change: Callable[[Choices], None],
        set_puzzles: Callable[[PuzzleSource], None],
    ) -> None:
        super().__init__()
        # A bot or a board that a flag or a saved game has brought stays on offer.
        self._opponents = dict(choosing.OPPONENTS)
        self._boards = {board: board.title for board in choosing.boards()}
        self.tabs = {tab: QPushButton(tab.name.title()) for tab in Section}
        self.opponent: Picker[Opponent] = Picker(
            "Opponent", "vs {}", lambda to: change(Choices(opponent=to))
        )
        self.board: Picker[GameType] = Picker("Board", "{}", lambda to: change(Choices(board=to)))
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
        directions = QBoxLayout.Direction
        self._layout.setDirection(directions.LeftToRight if wide else directions.TopToBottom)

    def display(
        self, open_tab: Section, settings: Settings, game: Record, source: PuzzleSource
    ) -> None:
        for tab, button in self.tabs.items():
            button.setChecked(tab == open_tab)
        seats, playing = settings.seats, open_tab == Section.PLAY
        for picker in self.opponent, self.board, self.starter:
            picker.setVisible(playing)
        self.mark.setVisible(playing and not isinstance(seats.opponent, Friend))
        self.puzzles.setVisible(open_tab == Section.PUZZLES)
        self._opponents.setdefault(seats.opponent, choosing.opponent_shown(seats))
        self._boards.setdefault(settings.board, settings.board.title)
        self.opponent.offer(dict(self._opponents), seats.opponent)
        self.board.offer(dict(self._boards), settings.board)
        self.mark.offer({mark: mark.upper() for mark in Mark}, seats.mark)
        self.starter.offer(choosing.STARTERS, choosing.starter_shown(settings, game))
        sources: dict[PuzzleSource, str] = {"by level": "By level", "mine": "From my games"}
        self.puzzles.offer(sources | {board: board.title for board in choosing.boards()}, source)
