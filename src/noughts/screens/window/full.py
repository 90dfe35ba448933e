"""The full window: it draws the view of a session, and passes on what is pressed."""

from functools import partial
from random import Random

from PySide6.QtCore import QSize, QTimer
from PySide6.QtGui import QAction, QCloseEvent, QKeyEvent, QKeySequence, QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QInputDialog, QMenu, QPushButton, QVBoxLayout, QWidget

from noughts.coach.words import BY_NUMBER
from noughts.common.errors import IllegalMoveError, NoughtsError
from noughts.common.text import read_name
from noughts.play.session import listing
from noughts.play.session.activity import Context
from noughts.play.session.archive import Archive
from noughts.play.session.choosing import chosen
from noughts.play.session.commands import Action, Change, Command, NewGame, Open, Play
from noughts.play.session.errands import Dispatcher
from noughts.play.session.jobs import JobRunner
from noughts.play.session.puzzling import Puzzling
from noughts.play.session.session import Session
from noughts.play.session.starting import start_playing
from noughts.play.session.view import GamePart, ReviewPart
from noughts.play.settings import Choices, Settings
from noughts.play.store.game_rows import SavedGame
from noughts.play.store.store import Store
from noughts.rules import Mark, Rules
from noughts.rules.game_type import GameType
from noughts.rules.opponents import Friend
from noughts.rules.record import Record, Seats
from noughts.screens.window.analysis import AnalysisTools
from noughts.screens.window.bare import BareWindow, status_of
from noughts.screens.window.board import CONFIRM
from noughts.screens.window.header import Header, PuzzleSource, Section
from noughts.screens.window.history import HistoryList
from noughts.screens.window.job_thread import JobThread
from noughts.screens.window.label import Label
from noughts.screens.window.menus import add_action
from noughts.screens.window.panel import Panel
from noughts.screens.window.scoreboard import Scoreboard

OPENING_SIZE, NARROWEST = QSize(960, 680), 420
WIDE = 760  # pixels, from which the panel goes beside the board
USABLE_SQUARE = 38  # pixels
AROUND_THE_BOARD, TITLE_BAR = QSize(410, 190), 40
SYNC_MS = 250  # how often it looks for other programs' moves, and tries again to save


class FullWindow(BareWindow):
    """`games` is the session of the Play page, and `session` that of the page that is open."""

    def __init__(
        self,
        choices: Choices,
        start: SavedGame | Record | None,
        rng: Random,
        store: Store,
        runner: JobRunner | None = None,
    ) -> None:
        """Open as it was last set, or else for two people with O to start. Flags come first."""
        super().__init__()
        self._store, archive = store, Archive(store)
        self._context = Context(archive, rng, BY_NUMBER)
        remembered = archive.remembered_settings()
        usual = Settings(seats=Seats(archive.last_seats().name, Mark.X, Friend.HERE, "Friend"))
        if isinstance(start, SavedGame):  # so that --time is read as meant for its opponent
            record = start.record
            choices = choices._replace(opponent=record.seats.opponent, board=record.board)
        settings = chosen(remembered or usual, choices)
        if isinstance(start, Record) and not choices.mark:
            settings = chosen(settings, Choices(mark=start.position.turn))
        first = NewGame(settings.starter if remembered or choices.starter else "o")
        self.games, self._series = start_playing(settings, start or first, self._context)
        self.session = self.games
        self._puzzles: Session | None = None
        self._tab = Section.PLAY
        self._source: PuzzleSource = "by level"
        self._fitted, self._is_closed = Rules(), False

        self._runner = runner or JobRunner()
        self._jobs = Dispatcher(JobThread(self, self._runner).start, self.refresh)
        self._timer = QTimer(self, interval=SYNC_MS)
        self._timer.timeout.connect(self._sync)
        self._timer.start()
        self._build_page()
        self._build_menus()
        self.resize(OPENING_SIZE)
        self.refresh()

    def send(self, command: Command) -> None:
        """Pass a command to the open page's session. A taken square is the label's business."""
        refusal = ""
        try:
            if practise := self.session.apply(command):
                self._set_puzzles("mine")
                self.session.apply(practise)
        except NoughtsError as error:
            is_taken = isinstance(command, Play) and self.board.scene.position[command.move]
            if is_taken and isinstance(error, IllegalMoveError):
                raise
            refusal = str(error)
        self.refresh(refusal)

    def play(self, cell: str) -> None:
        self.send(Play(cell, str(self.board.scene.position)))

    def reset(self) -> None:
        self.turn_to(Section.PLAY)
        self.send(Action.NEW_GAME)

    def turn_to(self, tab: Section) -> None:
        """Open one of the three pages. Play always opens at the game that is on."""
        self._tab, self.session = tab, self.games
        if self.games.look:
            self.games.apply(Action.END_REVIEW)
        if tab == Section.PUZZLES:
            self._puzzles = self.session = self._puzzles or self._new_puzzles()
        self.refresh()
        (self.history.games if tab == Section.HISTORY else self.board).setFocus()

    def refresh(self, refusal: str = "") -> None:
        on_the_board = self._tab != Section.HISTORY
        if not on_the_board:
            self.history.display(listing.history(self._context.archive))
        self.session.refresh()
        view, self._changes_shown = self.session.view(), self._store.changes
        part, position = view.part, view.scene.position
        self.header.display(self._tab, self._series.settings, self._series.record, self._source)
        self._body.setVisible(on_the_board)
        self.history.setVisible(not on_the_board)
        self.board.display(view.scene)
        self.status.announce(status_of(position) if isinstance(part, GamePart) else view.headline)
        self.scoreboard.setVisible(isinstance(part, GamePart))
        if isinstance(part, GamePart):
            self.scoreboard.display(part.sides, part.ties)
        self.panel.display(view, refusal)
        self.warning.setText("\n".join(view.warnings[-3:]))
        self.warning.setVisible(on_the_board and bool(view.warnings))
        for action, item in self._items.items():
            item.setEnabled(on_the_board and action in view.actions)
        for item in self._review_keys:
            item.setEnabled(on_the_board and isinstance(part, ReviewPart))
        for item in self._line_keys:
            item.setEnabled(on_the_board and bool(view.remark.line_length))
        self.setWindowTitle(f"Noughts: {GameType.of(position).title}")
        self._make_room(position.rules)
        if not self._is_closed:  # it is still told of a change of theme
            self._jobs.follow(self.session)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter presses the button that has the focus, or else the one that stands out."""
        default, focused = self.session.view().default_action, self.focusWidget()
        if event.isAutoRepeat() or focused is self.tools.pasted:
            return
        if event.key() in CONFIRM and isinstance(focused, QPushButton):
            focused.click()
        elif event.key() in CONFIRM and default and self._tab != Section.HISTORY:
            self.send(default)

    def resizeEvent(self, _event: QResizeEvent) -> None:
        """Put the panel beside the board if there is room, and else below it."""
        wide, directions = self.width() >= WIDE, QBoxLayout.Direction
        self._halves.setDirection(directions.LeftToRight if wide else directions.TopToBottom)
        self.header.lay_out(wide=wide)
        self.panel.lay_out(beside=wide)

    def closeEvent(self, _event: QCloseEvent) -> None:
        self._is_closed = True
        self._timer.stop()
        self._jobs.cancel()
        self._runner.close()

    def _build_page(self) -> None:
        self.header = Header(self.turn_to, self._change, self._set_puzzles)
        self.tools = AnalysisTools(self.send, lambda: self.session.analysis, self.refresh)
        self.panel = Panel(self.send, self.tools)
        self.scoreboard, self.history = Scoreboard(), HistoryList()
        self.history.analyse.clicked.connect(self._analyse)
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
            respond = partial(self.send, action)
            self._items[action] = add_action(menu, action.caption, respond, *keys)

        add(self.game_menu, Action.UNDO, QKeySequence.StandardKey.Undo)
        add(self.game_menu, Action.RESUME)
        add_action(self.game_menu, "Your name...", partial(self._rename, own=True))
        add_action(self.game_menu, "Second player's name...", partial(self._rename, own=False))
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
        add_action(coach, Action.ANALYSE.caption, self._analyse, "A")
        self.menuBar().addMenu(self.tools.menu)

    def _change(self, choices: Choices) -> None:
        self.send(Change(choices))
        self._context.archive.remember(self._series.bookmark())

    def _rename(self, *, own: bool) -> None:
        seats = self._series.settings.seats
        asked = ("Your name", seats.name) if own else ("Second player's name", seats.opponent_name)
        text, is_given = QInputDialog.getText(self, "Noughts", asked[0], text=asked[1])
        if self._tab != Section.PLAY:
            self.turn_to(Section.PLAY)
        try:
            if is_given:
                name = read_name(text)
                self._change(Choices(name=name) if own else Choices(friend=name))
        except NoughtsError as error:
            self.refresh(str(error))

    def _analyse(self) -> None:
        self.turn_to(Section.PLAY)
        self.send(Action.ANALYSE)

    def _sync(self) -> None:
        self._store.sync()
        if self._store.changes != self._changes_shown:
            self.refresh()

    def _new_puzzles(self) -> Session:
        board = self._source if isinstance(self._source, GameType) else None
        return Session(Puzzling(board, self._context, mine=self._source == "mine"), self._context)

    def _set_puzzles(self, source: PuzzleSource) -> None:
        self._source, self._puzzles = source, None
        self.turn_to(Section.PUZZLES)

    def _open(self, game_id: int) -> None:
        self.turn_to(Section.PLAY)
        self.send(Open(game_id))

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
