"""The full window: the bare one, with opponents, boards, undo, the tally and the coach."""

from functools import partial
from random import Random

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QCloseEvent, QKeySequence
from PySide6.QtWidgets import QHBoxLayout, QToolButton, QWidget

from noughts.engine.analysis import is_small
from noughts.errors import NoughtsError
from noughts.players import LEVELS
from noughts.rules import Mark, Rules
from noughts.settings import HUMAN, Settings, Wishes
from noughts.sitting import Autosave, Sitting, against
from noughts.store import SavedGame, Store
from noughts.window.bare import BareWindow
from noughts.window.coaching import Coach
from noughts.window.label import Label
from noughts.window.menus import Choice, add_action
from noughts.window.worker import Worker

PAUSE_SECONDS = 0.45  # so that the computer's reply is seen as a move of its own
COIN = "coin"
BOARDS = [Rules(), Rules(4, 4), Rules(5, 5), Rules(6, 6), Rules(9, 9), Rules(15, 15), Rules(19, 19)]


class FullWindow(BareWindow):
    """Drives a `Sitting`. Other settings start a new one, with a new tally."""

    game: Sitting

    def __init__(
        self, wishes: Wishes, resumed: SavedGame | None, rng: Random, autosave: Autosave
    ) -> None:
        """Open ready for two people with O to start, unless asked otherwise."""
        super().__init__()
        self._rng, self._autosave, self._friend = rng, autosave, wishes.friend
        self._opponent = Worker(self)
        self._opponent.failed.connect(self._opponent_failed)
        self.tally, self.note = Label("Tally", lines=2), Label("Coach", lines=4)
        self.warning = Label("Warning", lines=3)
        autosave.warn = self._warn
        self.board.show_numbers = True
        self._build_menus()
        self._build_footer()
        self.resize(480, 660)

        name, mark = wishes.name or autosave.last_settings().name, wishes.mark or Mark.X
        settings = Settings(wishes.rules, name, mark, seconds=wishes.seconds)
        settings = against(settings, wishes.opponent or HUMAN, self._friend)
        starters: dict[str | None, str] = {"me": mark, "opponent": mark.other, COIN: COIN}
        self._starter = starters.get(wishes.first, Mark.X)
        self._starters.tick(self._starter)
        self._unfinished = None if resumed else autosave.attempt(Store.last_unfinished)
        self.resume_action.setVisible(self._unfinished is not None)
        if resumed:
            self._adopt(Sitting.resume(resumed, rng, autosave))
        else:
            self._adopt(Sitting(settings, self._first() if wishes.first else Mark.O, rng, autosave))
        if self._unfinished:
            rival = self._unfinished.settings.opponent_name
            self.note.announce(f"You have an unfinished game against {rival}: see Game > Resume.")

    def reset(self) -> None:
        """Start another round, with the chosen starter."""
        self.game.restart(self._first())
        self.refresh()

    def refresh(self) -> None:
        """Show the game, drop any stale thinking, and let the computer think if it is to move."""
        self._opponent.cancel()
        super().refresh()
        self.tally.announce(self._tally_text())
        self.undo_action.setEnabled(self.game.can_undo)
        self.coach.follow(self.game)
        self._show_buttons()
        if computer := self.game.computer:
            if not is_small(self.game.settings.rules):
                self.note.announce("Thinking...")
            job = partial(computer, self.game.position)
            self._opponent.start(job, self._opponent_moved, PAUSE_SECONDS)

    def closeEvent(self, _event: QCloseEvent) -> None:
        """Stop every thread and process."""
        self._opponent.cancel()
        self.coach.stop()
        self.game.close()

    def _build_menus(self) -> None:
        """Add to the Game menu, and make the others."""
        menu, bar = self.game_menu, self.menuBar()
        self.undo_action = add_action(menu, "Undo", self._undo, QKeySequence.StandardKey.Undo)
        self.resume_action = add_action(menu, "Resume the unfinished game", self._resume)
        menu.addSeparator()
        menu.addAction(self.exit_action)  # moves it to the end

        players = bar.addMenu("&Players")
        self._opponents = Choice[str](players.addMenu("Opponent"), self._change_opponent)
        self._opponents.add(HUMAN, "A second person")
        for level in LEVELS:
            self._opponents.add(level, level.title())
        self._marks = Choice[Mark](players.addMenu("Your mark"), self._change_mark)
        self._starters = Choice[str](players.addMenu("First move"), self._change_starter)
        for mark in Mark:
            self._marks.add(mark, mark.upper())
            self._starters.add(mark, mark.upper())
        self._starters.add(COIN, "Toss a coin")
        self._boards = Choice[Rules](bar.addMenu("&Board"), self._change_board)
        for rules in BOARDS:
            self._boards.add(rules, str(rules))
        self.coach = Coach(self, bar.addMenu("&Coach"), self.note)

    def _build_footer(self) -> None:
        """Put the tally above the board, and the coach's note and a few buttons below."""
        self.column.insertWidget(1, self.tally)
        self.column.addWidget(self.note)
        bar, coach = QWidget(), self.coach
        bar.setMinimumWidth(290)  # whichever buttons show, so that the window never jumps
        bar.setFixedHeight(32)
        row = QHBoxLayout(bar)
        row.setContentsMargins(0, 0, 0, 0)
        row.addStretch()
        self._buttons: dict[QAction, QToolButton] = {}
        playing = self.reset_action, self.undo_action, coach.hint, coach.retry, coach.review
        for action in *playing, coach.back, coach.forward, coach.done:
            button = self._buttons[action] = QToolButton()
            button.setDefaultAction(action)
            # Each has a key, and the arrows should stay on the board.
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            button.setMinimumSize(76, 30)
            action.enabledChanged.connect(lambda: self._show_buttons())
            row.addWidget(button)
        row.addStretch()
        self.column.addWidget(bar)
        self.column.addWidget(self.warning)
        self.warning.hide()

    def _show_buttons(self) -> None:
        """Show the few buttons that suit the moment."""
        coach = self.coach
        if coach.reviewing:
            wanted = [coach.back, coach.forward, coach.done]
        elif self.game.position.status == "playing":
            wanted = [self.reset_action, self.undo_action, coach.hint]
        else:
            second = coach.retry if coach.retry.isEnabled() else self.undo_action
            wanted = [self.reset_action, second, coach.review]
        for action, button in self._buttons.items():
            button.setVisible(action in wanted)

    def _tally_text(self) -> str:
        """Say who plays which mark, what wins, and how it has gone."""
        settings = self.game.settings
        return f"{settings.sides}, {settings.rules.line} in a row\n{self.game.tally_line}"

    def _adopt(self, sitting: Sitting) -> None:
        """Switch to a sitting, and tick its settings in the menus."""
        self.game, settings = sitting, sitting.settings
        self._opponents.add(settings.opponent, settings.opponent_name)
        self._opponents.tick(settings.opponent)
        self._boards.add(settings.rules, str(settings.rules))
        self._boards.tick(settings.rules)
        self._marks.tick(settings.mark)
        self.setWindowTitle(f"Noughts: {settings.rules}")
        self.refresh()

    def _replace_sitting(self, make: "partial[Sitting]") -> None:
        """End this sitting for another, unless the other's bot has gone missing."""
        self._opponent.cancel()
        self.game.close()
        try:
            self._adopt(make(self._rng, self._autosave))
        except NoughtsError as error:
            self._adopt(self.game)
            self.note.announce(str(error))

    def _change(self, settings: Settings) -> None:
        """Start afresh with other settings."""
        self._replace_sitting(partial(Sitting, settings, self._first()))

    def _change_opponent(self, opponent: str) -> None:
        """Play someone else."""
        self._change(against(self.game.settings, opponent, self._friend))

    def _change_mark(self, mark: Mark) -> None:
        """Swap sides."""
        self._change(self.game.settings._replace(mark=mark))

    def _change_board(self, rules: Rules) -> None:
        """Play on another board."""
        self._change(self.game.settings._replace(rules=rules))

    def _change_starter(self, starter: str) -> None:
        """Start again with another starter. The tally stays."""
        self._starter = starter
        self.reset()

    def _resume(self) -> None:
        """Carry on the game that was unfinished when the window opened."""
        assert self._unfinished
        self.resume_action.setVisible(False)
        self._replace_sitting(partial(Sitting.resume, self._unfinished))

    def _first(self) -> Mark:
        """Return who starts the next round."""
        return self._rng.choice(list(Mark)) if self._starter == COIN else Mark(self._starter)

    def _undo(self) -> None:
        """Take back a turn."""
        self.game.undo()
        self.refresh()

    def _opponent_moved(self, move: str | int) -> None:
        """Play the computer's reply."""
        self.game.play(move)
        self.refresh()

    def _opponent_failed(self, reason: str) -> None:
        """Say why a bot gave no move. Undo or Reset starts it again."""
        self.note.announce(f"{self.game.settings.opponent_name} cannot go on. {reason}")

    def _warn(self, message: str) -> None:
        """Keep a warning in sight."""
        self.warning.announce(message)
        self.warning.show()
