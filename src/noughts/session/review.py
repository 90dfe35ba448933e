"""The coach's review of one game, as far as it has got. The store keeps what it finds."""

from collections.abc import Sequence

from noughts.coach.findings import Finding, inferred
from noughts.coach.puzzles import Puzzle, lessons_in
from noughts.coach.review import Plan, questions
from noughts.coach.steps import Step, key_moments, losing_step, steps_of
from noughts.engine.api import ANALYSE_SECONDS
from noughts.record import Record
from noughts.rules import Mark
from noughts.session.archive import Archive
from noughts.session.jobs import ReviewGame
from noughts.session.tasks import Task
from noughts.store.game_rows import SavedGame
from noughts.store.lessons import teach

VERDICT = Plan(ANALYSE_SECONDS, verdict_only=True)
WHOLE = Plan(ANALYSE_SECONDS)
BRIEF = Plan(3.0)  # for lessons from a game that was not lost: there may be a hundred of those
PAUSE_SECONDS = 0.3  # of work between two looks at what has been found


class Review:
    """The line after a game, the review, Retry and the puzzles all ask this, and so agree."""

    def __init__(self, record: Record, archive: Archive, game: SavedGame | None = None) -> None:
        """If the record is a saved `game`, its mistakes become its players' lessons."""
        self.record, self._archive, self._game = record, archive, game
        self.found = [Finding()] * len(record.positions)
        self.steps: Sequence[Step] = ()
        self._task: Task[list[Finding]] | None = None
        self._plan: Plan | None = None
        self._taught: tuple[list[Puzzle], bool] | None = None
        self._news_seen = archive.store.news
        self._open: dict[Plan, float] = {}
        self.add(self.found)

    def add(self, findings: Sequence[Finding]) -> None:
        """Take in findings for the first positions, and whatever the store now has."""
        record, kept = self.record, self._archive.findings(self.record.positions)
        known = list(map(Finding.merged, kept, self.found))
        known[: len(findings)] = map(Finding.merged, known, findings)
        self.found, self._open = inferred(record, known), {}
        self.steps = steps_of(record, self.found)
        for position, finding, old in zip(record.positions, self.found, kept, strict=True):
            if finding != old and position.status == "playing":
                self._archive.keep_finding(position, finding)

    def is_done(self, plan: Plan) -> bool:
        """Tell whether a plan has no question left."""
        return not self.seconds_left(plan)

    def seconds_left(self, plan: Plan) -> float:
        """Return about how long the open questions will take."""
        if plan not in self._open:
            asked = questions(self.record, self.found, plan)
            self._open[plan] = sum(question.seconds or 0.001 for question in asked)
        return self._open[plan]

    def task(self, plan: Plan) -> Task[list[Finding]] | None:
        """Return the next piece of work. It stays the same while only its `focus` wanders."""
        if self._news_seen != self._archive.store.news:
            self._news_seen = self._archive.store.news
            self.add(())
        if self.seconds_left(plan) == self.seconds_left(unfocused := plan._replace(focus=None)):
            plan = unfocused
        if self.is_done(plan):
            return None
        if self._task is None or self._task.done or plan != self._plan:
            pause = PAUSE_SECONDS if plan.focus is None else 0
            job = ReviewGame(self.record.start, plan.seconds, self.record, self.found, plan, pause)
            self._task, self._plan = Task(job, self._take), plan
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
        step = losing_step(self.steps, self.record.loser)
        return self.record.after(step.number - 1) if step else None

    def lessons(self, marks: tuple[Mark, ...]) -> list[Puzzle]:
        """Return these sides' mistakes as puzzles, once the losing move has been looked for."""
        origin = self._game.id if self._game else None
        found = lessons_in(self.record, self.steps, origin) if self.is_done(VERDICT) else []
        return [lesson for lesson in found if lesson.position.turn in marks]

    def teach(self) -> None:
        """Store the lessons of a saved game, if they have changed."""
        lessons, whole = self.lessons(self.record.seats.people), self.is_done(self.for_lessons)
        if self._game and (lessons or whole) and (lessons, whole) != self._taught:
            self._taught = lessons, whole
            teach(self._archive.store, self._game, lessons, whole=whole)

    def _take(self, findings: list[Finding]) -> None:
        """Keep what a job found."""
        self.add(findings)
        self.teach()
