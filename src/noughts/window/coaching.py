"""The coach in the window: hints, values on the squares, the review and the retry."""

from functools import partial

from PySide6.QtWidgets import QMenu

from noughts.coach.hints import Hint, hint
from noughts.coach.review import Step, losing_step, review, why_lost
from noughts.engine.analysis import Analysis, analyse
from noughts.sitting import Sitting
from noughts.window.bare import BareWindow
from noughts.window.label import Label
from noughts.window.menus import add_action
from noughts.window.painting import Scene
from noughts.window.worker import Worker


class Coach:
    """Owns its menu's actions, and writes in `note`. While it reviews, the board shows the past."""

    _sitting: Sitting

    def __init__(self, window: BareWindow, menu: QMenu, note: Label) -> None:
        """Fill the menu."""
        self._window, self._board, self._note = window, window.board, note
        self._adviser, self._valuer = Worker(window), Worker(window)
        self._steps: list[Step] = []  # the review of the moves so far, once there is one
        self._shown: Step | None = None  # the step on the board, during a review

        self.hint = add_action(menu, "Hint", self._ask_for_hint, "H")
        self.values = add_action(menu, "Show values", self._show_values, "V")
        self.values.setCheckable(True)
        menu.addSeparator()
        self.review = add_action(menu, "Review", self._begin_review, "R")
        self.back = add_action(menu, "Previous move", lambda: self._step(-1), "Left")
        self.forward = add_action(menu, "Next move", lambda: self._step(+1), "Right")
        self.done = add_action(menu, "End review", window.refresh, "Esc")
        self.retry = add_action(menu, "Retry the losing move", self._retry, "T")
        short_names = {self.back: "Previous", self.forward: "Next", self.done: "Done"}
        for action, name in {**short_names, self.retry: "Retry"}.items():
            action.setIconText(name)  # for its button

    @property
    def reviewing(self) -> bool:
        """Whether the board shows a step of the review."""
        return self._shown is not None

    @property
    def _mistake(self) -> Step | None:
        """The move with which a person lost, once the review has found it."""
        loser = self._sitting.beaten_person
        return losing_step(self._steps, loser) if loser else None

    def follow(self, sitting: Sitting) -> None:
        """Drop all advice, as the game has moved on, and explain a loss."""
        self.stop()
        self._sitting = sitting
        self._steps, self._shown = [], None
        self._note.announce("")
        self._enable_actions()
        self._show_values()
        if sitting.beaten_person:
            self._adviser.start(self._reviewer(), self._explain_loss)

    def stop(self) -> None:
        """Stop thinking."""
        self._adviser.cancel()
        self._valuer.cancel()

    def _enable_actions(self) -> None:
        """Offer only what makes sense now."""
        number = self._shown.number if self._shown else 0
        self.hint.setEnabled(self._board.scene.playable)
        self.review.setEnabled(bool(self._sitting.moves) and not (number or self._sitting.computer))
        self.back.setEnabled(number > 1)
        self.forward.setEnabled(0 < number < len(self._steps))
        self.done.setEnabled(self.reviewing)
        self.retry.setEnabled(self._mistake is not None)

    def _ask_for_hint(self) -> None:
        """Ring a best move, and give its reason."""

        def show(advice: Hint) -> None:
            """Show the hint."""
            self._board.display(self._board.scene._replace(suggested=(advice.cell,)))
            self._note.announce(advice.text)

        self._note.announce("Thinking...")
        job = partial(hint, self._sitting.position, self._sitting.coaching_seconds)
        self._adviser.start(job, show)

    def _show_values(self) -> None:
        """Put each move's value on its square, or take them off."""

        def show(analysis: Analysis) -> None:
            """Show the values."""
            self._board.display(self._board.scene._replace(values=analysis.moves))

        self._valuer.cancel()
        scene = self._board.scene
        if not self.values.isChecked():
            self._board.display(scene._replace(values=()))
        elif scene.playable:
            job = partial(analyse, scene.position, seconds=self._sitting.coaching_seconds)
            self._valuer.start(job, show)

    def _reviewer(self) -> partial[list[Step]]:
        """Return the job of reviewing the moves so far."""
        sitting = self._sitting
        return partial(review, sitting.start, sitting.moves, sitting.coaching_seconds)

    def _explain_loss(self, steps: list[Step]) -> None:
        """Name the losing move, and offer to go back to it."""
        self._steps = steps
        self._note.announce(why_lost(self._mistake))
        self._enable_actions()

    def _begin_review(self) -> None:
        """Open the review at the first mistake, or else at the first move."""

        def begin(steps: list[Step]) -> None:
            """Show it."""
            self._steps = steps
            self._show_step(next((step for step in steps if step.went_wrong), steps[0]))

        if self._steps:
            begin(self._steps)
        else:
            self._note.announce("Thinking...")
            self._adviser.start(self._reviewer(), begin)

    def _step(self, direction: int) -> None:
        """Go one move back or on."""
        assert self._shown
        self._show_step(self._steps[self._shown.number - 1 + direction])

    def _show_step(self, step: Step) -> None:
        """Show a move, with a ring on each square that was better."""
        self._shown = step
        self._window.show_scene(
            Scene(step.reached, step.cell, suggested=step.better, reviewing=True)
        )
        self._note.announce(f"{step.title}: {step.comment}")
        self._enable_actions()
        self._show_values()

    def _retry(self) -> None:
        """Go back to just before the losing move."""
        assert self._mistake
        self._sitting.retry(self._mistake.number - 1)
        self._window.refresh()
        self._note.announce("Try again from here. This game does not count in the tally.")
