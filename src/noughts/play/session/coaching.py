"""What a person has asked the coach about one position: a hint, the values, or a forcing line."""

from functools import partial
from itertools import count, cycle
from typing import Any

from noughts.coach import advice, values
from noughts.coach.findings import Finding
from noughts.coach.notes import Note
from noughts.engine.analysis import Analysis
from noughts.engine.api import THINKING_SECONDS
from noughts.play.session import jobs, presenting
from noughts.play.session.archive import Archive
from noughts.play.session.commands import Action, Command, Play, ShowLine
from noughts.play.session.tasks import Task
from noughts.play.session.view import Ghost, Scene
from noughts.position import Position
from noughts.rules.game_type import GameType
from noughts.rules.record import Record


class Coaching:
    """What has been asked for. What the coach knows is in the archive, so all screens agree."""

    def __init__(
        self, position: Position, archive: Archive, seconds: float = THINKING_SECONDS
    ) -> None:
        """`seconds` is the time for the values. A hint's time is in proportion."""
        self.position, self._archive, self._seconds = position, archive, seconds
        self.wants_a_hint = self.showing_values = False
        self.moves_shown = 0
        self._hint: Task[Finding] | None = None
        self._values = Task(jobs.FindValues(position, seconds), self._learn_values)

    def moved_to(self, position: Position, seconds: float | None = None) -> "Coaching":
        """Go on to another position. If values were shown, they still are."""
        coaching = Coaching(position, self._archive, seconds or self._seconds)
        coaching.showing_values = self.showing_values
        return coaching

    @property
    def found(self) -> Finding:
        return self._archive.finding(self.position)

    @property
    def has_a_hint(self) -> bool:
        if not self.wants_a_hint:
            return False
        found = self.found
        if GameType.of(self.position).is_solved:
            return found.explained
        return not (advice.needs_advice(found) or advice.needs_explaining(found))

    def handles(self, command: Command) -> bool:
        """Carry out a command if it is one of the coach's, and tell whether it was."""
        match command:
            case Action.HINT:
                self.wants_a_hint, self.moves_shown = True, 0
            case Action.VALUES:
                self.showing_values = not self.showing_values
            case ShowLine(moves):
                self.moves_shown = max(0, moves)
            case Play() if self.moves_shown:  # the board shows another position than the game's
                self.moves_shown = 0
            case _:
                return False
        return True

    def task(self) -> Task[Any] | None:
        if self.wants_a_hint and not self.has_a_hint:
            if self._hint is None or self._hint.done:
                job = jobs.FindHint(
                    self.position, advice.ADVICE_SECONDS * self._seconds, self.found
                )
                self._hint = Task(job, partial(self._archive.learn, self.position))
            return self._hint
        return self._values if self.showing_values and not self._values.done else None

    def drawn(self, scene: Scene, note: Note) -> Scene:
        """Draw one idea at a time: a note and the values or, on request, the start of its line."""
        if note.line and self.moves_shown:
            start, moves = note.line.start, note.line.moves[: self.moves_shown]
            end = Record.begin(start).play(*moves).position
            ghosts = map(Ghost, moves, cycle((start.turn, start.turn.other)), count(1))
            latest = {ghost.cell: ghost for ghost in ghosts if end[ghost.cell]}  # marks may vanish
            in_order = tuple(sorted(latest.values(), key=lambda ghost: ghost.number))
            return Scene(end, playable=scene.playable, ghosts=in_order, flipped=scene.flipped)
        if self.showing_values and self._values.result:
            valued = values.values_that_matter(self.found.ranked(self._values.result.moves))
            scene = scene._replace(badges=presenting.badges(valued))
        return scene._replace(highlights=note.highlights, rings=note.rings)

    def _learn_values(self, analysis: Analysis) -> None:
        if analysis.moves:
            self._archive.learn(self.position, Finding.of(analysis))
