"""What the coach has been asked about the game as it stands, and what it has found."""

from typing import Any

from noughts.coach import notes
from noughts.coach.notes import Note
from noughts.coach.steps import Step, key_moments
from noughts.engine.analysis import Move
from noughts.engine.api import ANALYSE_SECONDS
from noughts.engine.solver import is_small
from noughts.rules import Mark
from noughts.session import jobs
from noughts.session.commands import Seat
from noughts.session.jobs import Job
from noughts.session.round import Round
from noughts.session.view import ReviewView, Scene, annotated, badges, entries

VERDICT_SECONDS = 1.0  # at most, for the line after a game: the next game should not wait for it


class Coaching:
    """It lasts until the next move, so nothing in it can be stale."""

    def __init__(self, round_: Round, seconds: float) -> None:
        """`seconds` is the time for a hint or for the values."""
        self._round, self._seconds = round_, seconds
        self.wants_hint = False
        self.note = Note()  # a hint, or word from the session
        self.steps: tuple[Step, ...] = ()
        self.move_list = entries(round_.start, round_.game.moves)
        self.lines_shown: dict[Seat, int] = {}  # for those who are stepping through a line
        self._reviewers: dict[Seat, int | None] = {}  # the move on each screen; None if not chosen
        self._reviewed_for = 0.0  # the seconds of the longest review that has been tried
        self._values: tuple[Move, ...] | None = None

    def pending(self, *, values: bool) -> Job | None:
        """Return the most urgent work. A review shows a quick answer first, and then a deep one."""
        game, rules = self._round.game, self._round.settings.rules
        if self.wants_hint:
            return Job(jobs.find_hint, rules, self._seconds, (game.position,))
        seconds = 0.0
        if game.moves and (self._reviewers or not self._round.to_move):
            seconds = min(self._seconds, VERDICT_SECONDS)
        if self._reviewers and self._reviewed_for and not is_small(rules):
            seconds = ANALYSE_SECONDS
        if seconds > self._reviewed_for:
            return Job(jobs.review_game, rules, seconds, (self._round.start, game.moves))
        if values and self._values is None:
            return Job(jobs.find_values, rules, self._seconds, (game.position,))
        return None

    def take(self, job: Job, result: Any) -> None:
        """Keep what a job found."""
        if job.task is jobs.find_hint:
            self.wants_hint, self.note = False, notes.hint_note(result)
            self.lines_shown.clear()
        elif job.task is jobs.find_values:
            self._values = result
        else:
            suspected = {step.number for step in self.steps if step.mistake}
            self.steps, self._reviewed_for = tuple(result), job.seconds
            flagged = zip(self.move_list, map(notes.step_flag, self.steps), strict=True)
            self.move_list = tuple(entry._replace(flag=flag) for entry, flag in flagged)
            cleared = suspected - {step.number for step in self.steps if step.mistake}
            for seat, number in self._reviewers.items():  # a deeper look may move the blame
                self.show_move(seat, None if number in cleared else number)

    def give_up(self, job: Job, reason: str) -> None:
        """Say why a job failed, and do without it."""
        self.wants_hint, self.note = False, Note(reason)
        if job.task is jobs.find_values:
            self._values = ()
        elif job.task is jobs.review_game:
            self._reviewed_for = ANALYSE_SECONDS

    def forget_failure(self) -> None:
        """Let a review that gave no result be tried again."""
        if not self.steps:
            self._reviewed_for, self.note = 0, Note()

    @property
    def has_reviewers(self) -> bool:
        """Whether any screen shows the past."""
        return bool(self._reviewers)

    def is_reviewing(self, seat: Seat) -> bool:
        """Tell whether a screen shows the past."""
        return seat in self._reviewers

    def show_move(self, seat: Seat, number: int | None) -> None:
        """Put a move on a screen: by default the first that mattered, once that is known."""
        last = len(self._round.game.moves)
        if number is None and self.steps:
            number = next((step.number for step in key_moments(self.steps)), last)
        self._reviewers[seat] = number and max(1, min(number, last))
        self.lines_shown.pop(seat, None)

    def end_review(self, seat: Seat) -> None:
        """Bring a screen back to the present."""
        self._reviewers.pop(seat, None)
        self.lines_shown.pop(seat, None)

    def review(self, seat: Seat) -> ReviewView | None:
        """Return a screen's review, if it is showing one."""
        if seat not in self._reviewers:
            return None
        number = self._reviewers[seat] or len(self._round.game.moves)
        return ReviewView(number, self.steps, tuple(s.number for s in key_moments(self.steps)))

    def picture(
        self, seat: Seat, now: Scene, mark: Mark | None, *, values: bool
    ) -> tuple[Scene, Note]:
        """Return the scene and the note for a screen, whose person plays `mark` if just one."""
        scene, note = now, self.note
        if review := self.review(seat):
            scene = self._past(review.number)
            note = notes.step_note(self.steps[review.number - 1]) if self.steps else note
        elif self.steps and not self._round.to_move and not note.text:
            note = notes.verdict(self.steps, mark)
        elif values and now.playable:
            scene = scene._replace(badges=badges(self._values or ()))
        return annotated(scene, note, self.lines_shown.get(seat)), note

    def _past(self, number: int) -> Scene:
        """Show the board after a move, with the mistakes so far."""
        moves = self._round.game.moves[:number]
        position = self._round.start
        for move in moves:
            position = position.play(move)
        flags = ((step.cell, notes.step_flag(step)) for step in self.steps[:number])
        return Scene(position, moves[-1], flags=tuple((cell, flag) for cell, flag in flags if flag))
