"""The coach's review of one game, as far as it has got."""

from collections.abc import Sequence

from noughts.coach.findings import Finding, inferred
from noughts.coach.puzzles import Puzzle, lessons_in
from noughts.coach.review import Depth, Plan, questions
from noughts.coach.steps import Step, key_moments, losing_step, plainest_step, steps_of
from noughts.engine.api import ANALYSE_SECONDS
from noughts.play.session.archive import Archive
from noughts.play.session.jobs import ReviewGame
from noughts.play.session.tasks import Task
from noughts.play.store.game_rows import SavedGame
from noughts.play.store.lessons import teach
from noughts.rules import Mark
from noughts.rules.record import Record

VERDICT, LESSON, WHOLE = (Plan(ANALYSE_SECONDS, depth) for depth in Depth)
BRIEF = Plan(3.0)  # for lessons from a game that was not lost: there may be a hundred of those
PAUSE_SECONDS = 0.3  # of work between two looks at what has been found


class Review:
    """A game, read in the light of all that the coach knows. Any two of one game agree."""

    def __init__(self, record: Record, archive: Archive, game: SavedGame | None = None) -> None:
        """If the record is a saved `game`, its mistakes become its players' lessons."""
        self.record, self.game, self._archive = record, game, archive
        self.found: list[Finding] = []
        self.steps: Sequence[Step] = ()
        self._keys = list(map(record.board.key, record.positions))
        self._known: list[Finding] = []  # as it was last read
        self._task: Task[list[Finding]] | None = None
        self._plan: Plan | None = None
        self._taught: tuple[list[Puzzle], bool] | None = None
        self._seconds_left: dict[Plan, float] = {}
        self.refresh()

    def refresh(self) -> None:
        """Catch up with what any search has found, and store any lessons that follow."""
        findings, record = self._archive.store.findings, self.record
        if (known := findings.of(record.positions, self._keys)) == self._known:
            return
        self.found, self._seconds_left = inferred(record, known), {}
        self.steps = steps_of(record, self.found)
        self._learn(self.found, known)
        self._known = findings.of(record.positions, self._keys)
        lessons, whole = self.lessons(record.seats.people), self.is_done(self.for_lessons)
        if self.game and (lessons or whole or self._taught) and (lessons, whole) != self._taught:
            self._taught = lessons, whole
            teach(self._archive.store, self.game, lessons, whole=whole)

    def add(self, findings: Sequence[Finding]) -> None:
        self._learn(findings, self._known)
        self.refresh()

    def is_done(self, plan: Plan) -> bool:
        return not self.seconds_left(plan)

    def seconds_left(self, plan: Plan) -> float:
        """Return about how long the open questions will take."""
        if plan not in self._seconds_left:
            asked = questions(self.record, self.found, plan)
            self._seconds_left[plan] = sum(question.seconds or 0.001 for question in asked)
        return self._seconds_left[plan]

    def task(self, plan: Plan) -> Task[list[Finding]] | None:
        """Return the next piece of work. It stays the same while only its `focus` wanders."""
        if self.seconds_left(plan) == self.seconds_left(unfocused := plan._replace(focus=None)):
            plan = unfocused
        if self.is_done(plan):
            return None
        if self._task is None or self._task.done or plan != self._plan:
            pause = PAUSE_SECONDS if plan.focus is None else 0
            job = ReviewGame(self.record.start, plan.seconds, self.record, self.found, plan, pause)
            self._task, self._plan = Task(job, self.add), plan
        return self._task

    @property
    def moments(self) -> list[Step]:
        """The moves that decided the game, the weightiest first."""
        return key_moments(self.steps, self.record.loser)

    @property
    def for_lessons(self) -> Plan:
        """How deep a look it takes to have drawn all of the game's lessons."""
        return WHOLE if self.record.loser in self.record.seats.people else BRIEF

    def retry_from(self, marks: tuple[Mark, ...]) -> Record | None:
        """Return the game just before one of these sides lost it, once that has been looked at."""
        if self.record.loser not in marks or not self.is_done(VERDICT):
            return None
        loser = self.record.loser
        step = losing_step(self.steps, loser) or plainest_step(self.steps, loser)
        return self.record.after(step.number - 1) if step else None

    def mistakes(self, marks: tuple[Mark, ...]) -> list[Puzzle]:
        """Return these sides' mistakes as puzzles, which may yet turn out to have no answer."""
        found = lessons_in(self.record, self.steps, self.game.id if self.game else None)
        return [lesson for lesson in found if lesson.position.turn in marks]

    def lessons(self, marks: tuple[Mark, ...]) -> list[Puzzle]:
        """Return those that have an answer, once the losing move has been looked for."""
        mistakes = self.mistakes(marks) if self.is_done(VERDICT) else []
        return [
            mistake
            for mistake in mistakes
            if mistake.stands(self.found[self.record.positions.index(mistake.position)])
        ]

    def _learn(self, findings: Sequence[Finding], before: Sequence[Finding]) -> None:
        for position, new, old in zip(self.record.positions, findings, before, strict=True):
            if new != old and position.status == "playing":
                self._archive.learn(position, new)
