"""Looking at a game, move by move. It has only a record, so it can change no game."""

from typing import Any

from noughts.coach import notes
from noughts.coach.notes import Note
from noughts.coach.steps import key_moments
from noughts.coach.words import Words
from noughts.errors import RefusedError
from noughts.session import presenting
from noughts.session.activity import offered, refusal
from noughts.session.commands import Action, Command, Look, Play, PlayOn, ShowLine, ShowMove
from noughts.session.tasks import Task
from noughts.session.view import Flag, ReviewPart, Scene, View


class Analysing:
    """One reader's place in a review."""

    def __init__(self, look: Look, words: Words) -> None:
        """Open where the command says."""
        self.record, self.review, self._own, self._chosen = look
        self._words = words
        self._line_shown: int | None = None

    @property
    def subject(self) -> object:
        """The game that is looked at."""
        return self.record

    def view(self) -> View:
        """Return what the screen shows: the board after a move, with the mistakes so far."""
        record, steps, words = self.record, self.review.steps, self._words
        moments = tuple(step.number for step in key_moments(steps))
        last = len(record.moves)
        wanted = next(iter(moments), last) if self._chosen is None else self._chosen
        number = min(last, max(1, wanted))
        past, title = record.after(number), ""
        if past.last:
            title = notes.move_title(past.positions[-2], past.last, words)
        note = notes.step_note(steps[number - 1], words) if steps else Note()
        flags = tuple(Flag(at.cell, sign) for at in steps[:number] if (sign := notes.step_flag(at)))
        prompt = presenting.THINKING if self.task() else "Nothing to remark on here."
        you = self._own[0] if len(self._own) == 1 else None
        scene = Scene(past.position, past.last, flags=flags)
        return View(
            ReviewPart(
                presenting.sides(record, you, None, None),
                presenting.move_list(record, words, steps),
                number,
                tuple(round(step.lead, 2) for step in steps),
                moments,
            ),
            presenting.annotated(scene, note, self._line_shown),
            f"Move {number} of {last}" + (f": {record.outcome}" if record.resigned else ""),
            presenting.remark(note, words, title=title, prompt=prompt),
            self.actions(),
        )

    def actions(self) -> tuple[Action, ...]:
        """Return what may be done now."""
        return offered((Action.RETRY, self.review.retry_from(self._own)))

    def apply(self, command: Command) -> Command | None:
        """Carry out a command."""
        match command:
            case ShowMove(number):
                self._chosen, self._line_shown = number, None
            case ShowLine(moves):
                self._line_shown = max(0, moves)
            case Action.RETRY if before := self.review.retry_from(self._own):
                return PlayOn(before)
            case Play():
                raise RefusedError("Go back to the game to move.")
            case _:
                raise refusal(command)
        return None

    def task(self) -> Task[Any] | None:
        """Return the review's work."""
        return self.review.task(deep=True)
