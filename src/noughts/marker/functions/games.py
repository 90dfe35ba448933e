"""Playing every game against a function, from a fresh start, and then asking it everywhere else."""

from collections.abc import Callable
from itertools import count

from noughts.bots.hosted import Effort
from noughts.bots.python_bot import Answer, Memory, Query
from noughts.common.errors import BotError, NoMoveError, UntestableError
from noughts.marker.evidence import Event, Evidence, Point, Shares, Sides, Sighting
from noughts.marker.functions.askers import Asker
from noughts.marker.positions import Solved, unfinished
from noughts.marker.steps import has_more_to_show
from noughts.marker.verdict import verdict_on
from noughts.rules import MARKS, Mark

QUICK = Effort(widest=9)  # enough to beat most bots, and all that most others need
SAMPLES_ONCE_BEATEN = 4
MOST_POINTS = 1_600  # after one number of moves; past that, one state stands for all in a position
CHEAP_FROM = 3  # marks, from which it costs little to ask again

Level = dict[object, tuple[Point, Memory]]


class Interview:
    """The games of one player. It may keep state, so each is played in order, a move at a time."""

    def __init__(self, asker: Asker, seed: int, on_question: Callable[[], None]) -> None:
        self._asker, self._on_question = asker, on_question
        self._seeds = count(seed % 2**31)
        self.evidence, self.effort = Evidence(), QUICK
        self.survey: Shares | None = None
        self.elsewhere: BotError | None = None  # its first fault on a board that no game reaches
        self.depends_on_its_past = False
        self._states: set[str | None] = set()  # in which it has been asked
        self._starts: list[Answer] = []
        self._most_marks = 9  # less, once a fault has been too slow to meet again

    @property
    def gave_none(self) -> bool:
        crash = self.evidence.sightings.get(Event.CRASH)
        return isinstance(crash.error if crash else self.elsewhere, NoMoveError)

    async def run(self, samples: int | None) -> None:
        await self._play_every_game(samples)
        if verdict_on(self.evidence) in ("beatable", "unbeatable") and self._most_marks == 9:
            await self._ask_everywhere()

    async def _play_every_game(self, samples: int | None) -> None:
        """Play quickly. If chance was only sampled, play again with more `samples`."""
        evidence, thorough = self.evidence, self._asker.thorough
        if samples:
            await self._play(thorough._replace(samples=samples))
            return
        await self._play(QUICK)
        if evidence.is_sampled and self._most_marks == 9 and has_more_to_show(evidence):
            evidence.is_sampled, before = False, len(evidence.starts)
            fewer = thorough._replace(samples=SAMPLES_ONCE_BEATEN)
            await self._play(fewer if evidence.loss else thorough, while_there_is_more=True)
            if not has_more_to_show(evidence):
                evidence.is_sampled, self.effort = True, QUICK
                del evidence.starts[before:]

    async def _ask_everywhere(self) -> None:
        """Survey all 4,520 positions, unless its answers depend on how a game came to them."""
        fresh, reached = self._starts[0].memory, self.evidence.shares
        has_state = fresh.state is None or self._states != {fresh.state}
        effort = self.effort._replace(samples=min(self.effort.samples, SAMPLES_ONCE_BEATEN))
        again = [board for board in reached if has_state and board.marks >= CHEAP_FROM]
        boards = [*again, *(board for board in unfinished() if board not in reached)]
        survey = dict(reached)
        asked = await self._answers([(fresh, board) for board in boards], effort)
        for board, answers in zip(boards, asked, strict=False):
            error = next((answer.error for answer in answers if answer.error), None)
            shares: dict[str, float] = {}
            for answer in answers:
                shares[answer.move] = shares.get(answer.move, 0) + answer.share
            if board in reached:
                is_right = board.right.issuperset
                if error or (is_right(reached[board]) and not is_right(shares)):
                    self.depends_on_its_past = True
                    return
            elif error:
                self.elsewhere = self.elsewhere or error
            else:
                survey[board] = shares
        self.survey = survey

    async def _play(self, effort: Effort, *, while_there_is_more: bool = False) -> None:
        self.effort = effort
        self._starts = await self._asker.starts(effort)
        self._note_chance(self._starts)
        levels = [self._first_level(computer) for computer in MARKS]
        for level in levels:
            while level and (not while_there_is_more or has_more_to_show(self.evidence)):
                level = await self._next_level(level)

    def _first_level(self, computer: Mark) -> Level:
        level: Level = {}
        for way in self._starts:
            point = self.evidence.start(Sides(computer))
            if way.error:
                self._note(point, way)
            else:
                level[point] = point, way.memory
        return level

    async def _next_level(self, level: Level) -> Level:
        """Make one more move in each game. Games that leave it in the same state are one."""
        evidence, following = self.evidence, Level()
        points = [(point, memory) for point, memory in level.values() if point.board.after]
        if not points or points[0][0].board.marks >= self._most_marks:
            return {}
        is_crowded = len(points) > MOST_POINTS
        evidence.is_sampled |= is_crowded

        def follow(point: Point, answer: Answer) -> None:
            board, memory = point.board.after[answer.move], answer.memory
            key = (
                board
                if is_crowded
                else (board, len(following) if memory.state is None else memory.state)
            )
            if key not in following:
                after = evidence.reach(point, answer.move, printed=answer.printed)
                after.is_over = not board.after
                following[key] = after, memory
            evidence.link(
                point, answer.move, following[key][0], answer.share, printed=answer.printed
            )

        if not points[0][0].is_the_computers_turn:
            for point, memory in points:
                for move in point.board.after:
                    follow(point, Answer(move, memory))
            return following
        asked = await self._answers(
            [(memory, point.board) for point, memory in points], self.effort
        )
        for (point, _), answers in zip(points, asked, strict=False):
            self._note_chance(answers)
            for answer in answers:
                (self._note if answer.error else follow)(point, answer)
        return following

    async def _answers(
        self, asked: list[tuple[Memory, Solved]], effort: Effort
    ) -> list[list[Answer]]:
        """Return the answers to each question, up to any fault that is too slow to go on from."""
        questions = [
            Query(memory, board.position, board.text, next(self._seeds)) for memory, board in asked
        ]
        given = await self._asker.answers(questions, effort)
        for (memory, board), answers in zip(asked, given, strict=False):
            self._on_question()
            self._states.add(memory.state)
            if answers[-1].is_final:
                self._most_marks = board.marks
        return given

    def _note_chance(self, answers: list[Answer]) -> None:
        is_sampled = any(answer.is_sampled for answer in answers)
        self.evidence.is_sampled |= is_sampled
        self.evidence.uses_chance |= is_sampled or len(answers) > 1

    def _note(self, point: Point, answer: Answer) -> None:
        event = Event.NOT_FOLLOWED if isinstance(answer.error, UntestableError) else Event.CRASH
        point.is_cut = True
        self.evidence.note(event, Sighting(point, None, answer.error, answer.printed))
