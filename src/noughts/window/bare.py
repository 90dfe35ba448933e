"""The window at its barest: a label, a grid and one menu, over a `Game`."""

from pathlib import Path

from PySide6.QtGui import QIcon, QKeySequence
from PySide6.QtWidgets import QMainWindow, QVBoxLayout, QWidget

from noughts.errors import IllegalMoveError
from noughts.game import Game
from noughts.position import Position
from noughts.rules import Mark
from noughts.window.board import BoardView
from noughts.window.label import Label
from noughts.window.menus import add_action
from noughts.window.painting import Scene

OCCUPIED = "Square already occupied--choose another"


def status_of(position: Position) -> str:
    """Return the label's message."""
    if position.winner:
        return f"{position.winner.upper()}'s win!"
    return "It's a tie!" if position.status == "draw" else f"{position.turn.upper()}'s turn"


class BareWindow(QMainWindow):
    """Passes chosen squares to `game`, and repaints from it."""

    game: Game

    def __init__(self) -> None:
        """Build the widgets. A subclass sets `game`, and then calls `refresh`."""
        super().__init__()
        self.setWindowTitle("Noughts")
        self.setWindowIcon(QIcon(str(Path(__file__).with_name("icon.svg"))))
        self.status = Label("Status", lines=1, headline=True)
        self.board = BoardView()
        self.board.chosen.connect(self.choose)
        page = QWidget()
        self.setCentralWidget(page)
        self.column = QVBoxLayout(page)
        self.column.setContentsMargins(14, 12, 14, 12)
        self.column.setSpacing(8)
        self.column.addWidget(self.status)
        self.column.addWidget(self.board, stretch=1)
        self.board.setFocus()

        keys = QKeySequence.StandardKey
        self.game_menu = self.menuBar().addMenu("&Game")
        self.reset_action = add_action(self.game_menu, "Reset", self.reset, keys.New)
        self.exit_action = add_action(self.game_menu, "Exit", self.close, "Ctrl+Q", keys.Close)

    def choose(self, cell: str) -> None:
        """Play a square, if it is a person's turn."""
        if not self.board.scene.playable:
            return
        try:
            self.game.play(cell)
        except IllegalMoveError:
            self.status.announce(OCCUPIED)
        else:
            self.refresh()

    def reset(self) -> None:
        """Start another round."""
        self.game.restart(Mark.X)
        self.refresh()

    def refresh(self) -> None:
        """Show the game as it stands."""
        position, moves = self.game.position, self.game.moves
        playable = position.status == "playing" and not self.game.computer
        self.show_scene(Scene(position, moves[-1] if moves else None, playable))

    def show_scene(self, scene: Scene) -> None:
        """Show a position on the board and in the label."""
        self.board.display(scene)
        self.status.announce(status_of(scene.position))


class ClassicWindow(BareWindow):
    """Two people, at a fixed size, with nothing saved."""

    def __init__(self) -> None:
        """O starts."""
        super().__init__()
        self.setFixedSize(400, 456)
        self.game = Game(first=Mark.O)
        self.refresh()
