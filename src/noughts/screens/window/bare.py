"""The window at its barest: a label, a grid and one menu."""

from pathlib import Path

from PySide6.QtCore import QEvent
from PySide6.QtGui import QIcon, QKeySequence
from PySide6.QtWidgets import QMainWindow, QVBoxLayout, QWidget

from noughts.common.errors import IllegalMoveError
from noughts.play.session.view import Scene
from noughts.position import Position
from noughts.rules import Mark
from noughts.rules.rounds import Game
from noughts.screens.window.board import BoardView
from noughts.screens.window.label import StatusLabel
from noughts.screens.window.menus import add_action
from noughts.screens.window.theme import Theme, current_theme, style_sheet

OCCUPIED = "Square already occupied--choose another"


def status_of(position: Position) -> str:
    if position.winner:
        return f"{position.winner.upper()}'s win!"
    return "It's a tie!" if position.status == "draw" else f"{position.turn.upper()}'s turn"


class BareWindow(QMainWindow):
    """A subclass lays out `status` and `board`, and says what a move and a reset do."""

    def __init__(self) -> None:
        super().__init__()
        self._theme: Theme | None = None
        self._follow_theme()
        self.setWindowTitle("Noughts")
        self.setWindowIcon(QIcon(str(Path(__file__).parent.with_name("icon.svg"))))
        self.status, self.board = StatusLabel(), BoardView()
        self.board.chosen.connect(self._choose)
        self.page = QWidget()
        self.page.setObjectName("page")
        self.setCentralWidget(self.page)

        keys = QKeySequence.StandardKey
        self.game_menu = self.menuBar().addMenu("&Game")
        add_action(self.game_menu, "Reset", self.reset, keys.New)
        self.exit_action = add_action(self.game_menu, "Exit", self.close, "Ctrl+Q", keys.Close)

    def play(self, cell: str) -> None:
        raise NotImplementedError

    def reset(self) -> None:
        raise NotImplementedError

    def refresh(self) -> None:
        raise NotImplementedError

    def event(self, event: QEvent) -> bool:
        """Follow the system from light to dark."""
        if event.type() == QEvent.Type.ApplicationPaletteChange and self._follow_theme():
            self.refresh()
        return super().event(event)

    def _follow_theme(self) -> bool:
        """Restyle the window, and tell whether that was needed."""
        before, self._theme = self._theme, current_theme()
        if self._theme != before:
            self.setStyleSheet(style_sheet(self._theme))
        return self._theme != before

    def _choose(self, cell: str) -> None:
        """Play a square, if it is a person's turn."""
        if self.board.scene.playable:
            try:
                self.play(cell)
            except IllegalMoveError:
                self.status.announce(OCCUPIED)


class ClassicWindow(BareWindow):
    """Two people over a `Game`, at a fixed size, with nothing saved."""

    def __init__(self) -> None:
        """O starts."""
        super().__init__()
        column = QVBoxLayout(self.page)
        column.setContentsMargins(14, 12, 14, 12)
        column.addWidget(self.status)
        column.addWidget(self.board, stretch=1)
        self.setFixedSize(400, 456)
        self.board.setFocus()
        self.game = Game(first=Mark.O)
        self.refresh()

    def play(self, cell: str) -> None:
        self.game.play(cell)
        self.refresh()

    def reset(self) -> None:
        self.game.restart(Mark.X)
        self.refresh()

    def refresh(self) -> None:
        position, moves = self.game.position, self.game.moves
        self.board.display(Scene(position, moves[-1] if moves else None, bool(position.moves)))
        self.status.announce(status_of(position))
