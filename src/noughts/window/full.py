"""The full window: it draws the view of a session, and passes on what is pressed."""

from functools import partial
from random import Random

from PySide6.QtCore import QSize
from PySide6.QtGui import QAction, QCloseEvent, QKeyEvent, QKeySequence, QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QMenu, QPushButton, QVBoxLayout, QWidget

from noughts.errors import IllegalMoveError, NoughtsError
from noughts.rules import Mark, Rules
from noughts.session import listing
from noughts.session.activity import Activity
from noughts.session.archive import Archive
from noughts.session.commands import HOST, Action, Change, Command, NewRound, Open, Play
from noughts.session.play import Session, chosen
from noughts.session.puzzles import PuzzleSession
from noughts.settings import HUMAN, Choices, Settings
from noughts.store.games import SavedGame
from noughts.window.bare import BareWindow, status_of
from noughts.window.board import CONFIRM
from noughts.window.header import Header, Page, PuzzleSource
from noughts.window.history import HistoryPage
from noughts.window.label import Label
from noughts.window.menus import add_action
from noughts.window.panel import Panel
from noughts.window.scoreboard import Scoreboard
from noughts.window.worker import Worker

OPENING_SIZE, NARROWEST = QSize(900, 660), 420
WIDE = 720  # pixels, from which the panel goes beside the board
USABLE_SQUARE = 38  # pixels
AROUND_THE_BOARD, TITLE_BAR = QSize(380, 190), 40


class FullWindow(BareWindow):
    """`games` is the session of the Play page, and `session` that of the page that is open."""

    def __init__(
        self, choices: Choices, resumed: SavedGame | None, rng: Random, archive: Archive
    ) -> None:
        """Open ready for two people with O to start, unless asked otherwise."""
        super().__init__()
        self._rng, self._archive = rng, archive
        usual = Settings(name=archive.last_settings().name, opponent=HUMAN, opponent_name="Friend")
        self.games = Session(chosen(usual, choices), archive, rng, NewRound(choices.starter or "o"))
        self.games.starter = choices.starter or Mark.X.value
        if resumed:
            self.games.apply(HOST, Open(resumed))
        else:
            self.games.offer_to_resume()
        self.session: Activity = self.games
        self._puzzles: PuzzleSession | None = None
        self._page: Page = "Play"
        self._source: PuzzleSource = "by level"
        self._fitted = Rules()

        self._worker = Worker(self)
        self._worker.delivered.connect(self.refresh)
        self._build_page()
        self._build_menus()
        self.resize(OPENING_SIZE)
        self.refresh()

    def send(self, command: Command) -> None:
        """Pass a command to the open page's session. A taken square is the label's business."""
        refusal = ""
        try:
            self.session.apply(HOST, command)
        except IllegalMoveError:
            raise
        except NoughtsError as error:
            refusal = str(error)
        self.refresh()
        if refusal:
            self.panel.note.setText(refusal)

    def play(self, cell: str) -> None:
        """Make a person's move."""
        self.send(Play(cell))

    def reset(self) -> None:
        """Start another game."""
        self.games.apply(HOST, Action.NEW_GAME)
        self.turn_to("Play")

    def turn_to(self, page: Page) -> None:
        """Open one of the three pages."""
        self._page, self.session = page, self.games
        if page == "Puzzles":
            rules = self._source if isinstance(self._source, Rules) else None
            mine = self._source == "mine"
            self._puzzles = self._puzzles or PuzzleSession(
                rules, self._archive, self._rng, mine=mine
            )
            self.session = self._puzzles
        elif page == "History":
            self.history.display(listing.history(self._archive))
        self.refresh()
        (self.history.games if page == "History" else self.board).setFocus()

    def refresh(self) -> None:
        """Show the view, and set the worker on what the session wants next."""
        view, on_the_board = self.session.view(HOST), self._page != "History"
        self.header.display(self._page, view, self._source)
        self._body.setVisible(on_the_board)
        self.history.setVisible(not on_the_board)
        self.board.display(view.scene)
        plain_game = self.session is self.games and not view.review
        self.status.announce(status_of(view.scene.position) if plain_game else view.headline)
        self.scoreboard.setVisible(bool(view.sides) and not (view.review and self.width() < WIDE))
        self.scoreboard.display(view.sides, view.ties)
        self.panel.display(view)
        self.warning.setText("\n".join(view.warnings[-3:]))
        self.warning.setVisible(bool(view.warnings))
        for action, item in self._items.items():
            item.setEnabled(on_the_board and action in view.actions)
        for item in self._review_keys:
            item.setEnabled(on_the_board and view.review is not None)
        for item in self._line_keys:
            item.setEnabled(on_the_board and bool(view.line))
        self.setWindowTitle(f"Noughts: {view.settings.rules}")
        self._make_room(view.scene.position.rules)
        self._worker.follow(self.session)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter presses the button that has the focus, or else the one that stands out."""
        default, focused = self.session.view(HOST).default_action, self.focusWidget()
        if event.key() in CONFIRM and isinstance(focused, QPushButton):
            focused.click()
        elif event.key() in CONFIRM and default and self._page != "History":
            self.send(default)

    def resizeEvent(self, _event: QResizeEvent) -> None:
        """Put the panel beside the board if there is room, and else below it."""
        wide, directions = self.width() >= WIDE, QBoxLayout.Direction
        self._halves.setDirection(directions.LeftToRight if wide else directions.TopToBottom)
        self.header.lay_out(wide=wide)
        self.panel.lay_out(beside=wide)

    def closeEvent(self, _event: QCloseEvent) -> None:
        """Stop every thread and process."""
        self._worker.close()

    def _build_page(self) -> None:
        """Lay out the header above either the board and its panel, or the history."""
        self.header = Header(self.turn_to, lambda to: self.send(Change(to)), self._set_puzzles)
        self.scoreboard, self.panel, self.history = Scoreboard(), Panel(self.send), HistoryPage()
        self.history.chosen.connect(self._open)
        self.warning = Label(role="warning")
        self.board.show_numbers = True
        table = QVBoxLayout()
        table.setSpacing(8)
        table.addWidget(self.status)
        table.addWidget(self.board, stretch=1)
        table.addWidget(self.scoreboard)
        self._body = QWidget()
        self._halves = QBoxLayout(QBoxLayout.Direction.LeftToRight, self._body)
        self._halves.setContentsMargins(0, 0, 0, 0)
        self._halves.setSpacing(14)
        self._halves.addLayout(table, stretch=1)
        self._halves.addWidget(self.panel)
        column = QVBoxLayout(self.page)
        column.setContentsMargins(16, 4, 16, 16)
        column.setSpacing(10)
        column.addWidget(self.header)
        column.addWidget(self._body, stretch=1)
        column.addWidget(self.history, stretch=1)
        column.addWidget(self.warning)
        self.setMinimumWidth(NARROWEST)  # or the wide layout would stop it getting narrow
        self.board.setFocus()

    def _build_menus(self) -> None:
        """Give each action a menu item, for its key."""
        self._items: dict[Action, QAction] = {}

        def add(menu: QMenu, action: Action, *keys: QKeySequence.StandardKey | str) -> None:
            self._items[action] = add_action(menu, action, partial(self.send, action), *keys)

        add(self.game_menu, Action.UNDO, QKeySequence.StandardKey.Undo)
        add(self.game_menu, Action.RESUME)
        self.game_menu.addSeparator()
        self.game_menu.addAction(self.exit_action)  # moves it to the end
        coach = self.menuBar().addMenu("&Coach")
        for action, key in (
            (Action.HINT, "H"),
            (Action.VALUES, "V"),
            (Action.REVIEW, "R"),
            (Action.RETRY, "T"),
        ):
            add(coach, action, key)
        coach.addSeparator()
        self._review_keys = [
            add_action(coach, "Previous move", partial(self.panel.step_move, -1), "Left"),
            add_action(coach, "Next move", partial(self.panel.step_move, +1), "Right"),
        ]
        self._line_keys = [
            add_action(coach, "Less of the line", partial(self.panel.step_line, -1), "Shift+Left"),
            add_action(coach, "More of the line", partial(self.panel.step_line, +1), "Shift+Right"),
        ]
        add(coach, Action.END_REVIEW, "Esc")

    def _set_puzzles(self, source: PuzzleSource) -> None:
        """Start a run of puzzles of another kind."""
        self._source, self._puzzles = source, None
        self.turn_to("Puzzles")

    def _open(self, game: SavedGame) -> None:
        """Take up a saved game."""
        self.games.apply(HOST, Open(game))
        self.turn_to("Play")

    def _make_room(self, rules: Rules) -> None:
        """For a larger board, grow until its squares are usable, as far as the screen allows."""
        larger = rules.width * rules.height > self._fitted.width * self._fitted.height
        self._fitted = rules
        if not larger or self.isMaximized():
            return
        board = QSize(rules.width + 2, rules.height + 2) * USABLE_SQUARE
        wanted = self.size().expandedTo(board + AROUND_THE_BOARD)
        screen = self.screen().availableSize() - QSize(0, TITLE_BAR)
        self.resize(wanted.boundedTo(screen).expandedTo(self.size()))
