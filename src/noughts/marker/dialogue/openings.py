"""Getting past a program's opening questions, to each game that it offers against the computer."""

from collections.abc import AsyncIterator
from typing import NamedTuple

from noughts.marker.dialogue.boards import MARKS, drawing_in
from noughts.marker.dialogue.controls import MOST_CRASHES, MOST_HANGS, Controls, find_controls
from noughts.marker.dialogue.offers import ASKS_A_NAME, ENTER, NAMES, guesses, is_offered
from noughts.marker.dialogue.program import ALWAYS_BUGS, MOSTLY_BUGS, Program, Reply
from noughts.marker.evidence import Run

MOST_ANSWERS = 24  # in one opening
MOST_QUESTIONS = 60  # that are looked at, in all openings together
NONSENSE = "Zq"


class Start(NamedTuple):
    """The person's `mark`, and the square on which the computer has begun, if it has.

    In a game for two people, the `second` has a mark too.
    """

    mark: str
    begun_on: int | None
    second: str = ""

    @property
    def kind(self) -> tuple[str, bool]:
        """The mark, and whether the person starts."""
        return self.mark, self.begun_on is None


class Opening(NamedTuple):
    run: Run
    controls: Controls
    side: Start


class OpeningSearch:
    """A depth-first search of answers. Where it finds no game, it keeps the nearest that it came.

    That is a run in which a move was `made` though no computer replied, or else the `furthest`.
    """

    def __init__(self, program: Program, known: Controls | None = None) -> None:
        """Any `known` controls are tried before others are looked for."""
        self._program, self._known, self._questions = program, known, 0
        self.made: Run | None = None
        self.furthest: Run | None = None
        self.for_two: Opening | None = None
        self.crash: Run | None = None  # that cannot be put down to a wrong guess

    async def openings(self, run: Run) -> list[Opening]:
        """Return the games that follow some answers, those that sound harder first."""
        steps = [await self._program.step(first) for first in run.steps[:1]]
        for each in run.steps[1:]:
            if steps[-1].asks:
                steps.append(await self._program.step(each))
        return (
            await self._after(run, [step.question for step in steps[:-1]]) if steps[-1].asks else []
        )

    async def _after(self, run: Run, asked: list[object]) -> list[Opening]:
        """Search from one question. To come back to one that was `asked` is to be refused."""
        program, step = self._program, await self._program.step(run)
        if not _is_new(step, asked) or len(run.answers) > MOST_ANSWERS:
            return []
        self._questions += 1
        if self._questions > MOST_QUESTIONS or program.hangs >= MOST_HANGS:
            return []
        if not self.furthest or len(run.answers) > len(self.furthest.answers):
            self.furthest = run
        if self._known and (side := await side_in(program, run, self._known)):
            return [Opening(run, self._known, side)]
        asked = [*asked, step.question]
        nonsense = await program.step(run.then(NONSENSE))
        takes_anything = _is_new(nonsense, asked)
        # If any answer starts the game, each that is tried may cost the computer's slowest search.
        new_lines = drawing_in(nonsense.printed) - drawing_in(await program.printed(run))
        starts_the_game = takes_anything and bool(new_lines)
        if controls := await find_controls(program, run, two_questions=starts_the_game):
            return await self._game(run, controls)
        tried, made = set[str](), self.made
        for group in guesses(step.printed, sum(answer in NAMES for answer in run.answers)):
            accepted = self._accepted(run, group, asked, takes_anything=takes_anything)
            answers = [answer async for answer in accepted]
            found = [
                opening
                for new in answers
                if new not in tried
                for opening in await self._after(run.then(new), asked)
            ]
            is_exhausted = takes_anything or (self.for_two and len(group) > 1)
            if found or (is_exhausted and self.made is not made):
                return found
            tried.update(answers)
        return []

    async def _accepted(
        self, run: Run, group: list[str], asked: list[object], *, takes_anything: bool
    ) -> AsyncIterator[str]:
        """Yield each answer in a letter case that the program takes.

        One that takes anything may know only one case, so it gets both. A mark is left as it is.
        """
        for answer in group:
            is_exact = answer in (*MARKS, *NAMES, ENTER)
            for spelling in dict.fromkeys([answer, answer.lower(), answer.upper()]):
                if self._program.hangs >= MOST_HANGS:
                    return
                step = await self._program.step(run.then(spelling))
                was_offered = is_offered(spelling, (await self._program.step(run)).printed)
                if step.raised in ALWAYS_BUGS or (was_offered and step.raised in MOSTLY_BUGS):
                    self.crash = self.crash or run.then(spelling)
                if _is_new(step, asked):
                    yield spelling
                    if is_exact or not takes_anything or spelling.islower():
                        break

    async def _game(self, run: Run, controls: Controls) -> list[Opening]:
        """Take a question at which a move can be made."""
        if not (side := await side_in(self._program, run, controls)):
            self.made = (await controls.move(self._program, run, 0)).run
            self.for_two = self.for_two or await game_for_two(self._program, run, controls)
            return []
        if side.mark in run.answers and side.mark not in MARKS:
            return []  # it has taken a wrong guess for a mark, which no person would choose
        self._known = controls
        return [Opening(run, controls, side)]


def _is_new(step: Reply, asked: list[object]) -> bool:
    """Tell whether a question is a new one. Each of two people may be asked for their name."""
    if not step.asks or step.question not in asked:
        return step.asks
    is_for_a_name = ASKS_A_NAME.search(step.printed.rstrip().rpartition("\n")[2])
    return bool(is_for_a_name) and asked.count(step.question) == 1 and asked[-1] != step.question


async def marks_at_the_start(program: Program, run: Run, controls: Controls) -> dict[int, str]:
    """Return the computer's first mark, by its square, if one of the last two boards shows it."""
    for board in controls.layout.read(await program.printed(run))[:-3:-1]:
        marks = {square: mark for square, mark in enumerate(board) if mark in controls.marks}
        if len(marks) == 1:
            return marks
    return {}


async def side_in(program: Program, run: Run, controls: Controls) -> Start | None:
    """Make a move, and see which mark appears, and whether the computer had moved before it."""
    start = await marks_at_the_start(program, run, controls)
    for square in [free for free in range(9) if free not in start][: MOST_CRASHES + 1]:
        move = await controls.move(program, run, square)
        if not move.last.fault or program.hangs >= MOST_HANGS:
            break
    for board in reversed(controls.layout.read(move.printed)):
        if (mine := board[square]) in controls.marks and board.count(mine) == 1:
            theirs = {
                at for at, mark in enumerate(board) if mark in controls.marks and mark != mine
            }
            if len(theirs) == 1:
                return Start(mine, None)
            begun = theirs.intersection(start)
            return Start(mine, begun.pop()) if len(theirs) == 2 and begun else None
    return None


async def game_for_two(program: Program, run: Run, controls: Controls) -> Opening | None:
    """Make two moves, twice over, and see whether each second square gets a second mark.

    What seemed a pause may be the second person's question, so it is first tried with none.
    """
    for pauses in dict.fromkeys([frozenset(), controls.pauses]):
        unsure = controls._replace(pauses=pauses, layout=controls.layout._replace(symbols=None))
        marks = {await _two_marks(program, run, unsure, squares) for squares in ((0, 4), (5, 7))}
        if len(marks) == 1 and (pair := marks.pop()):
            known = controls.layout.symbols
            layout = controls.layout._replace(symbols=known and known | set(pair))
            sure = unsure._replace(layout=layout, marks=frozenset(pair))
            return Opening(run, sure, Start(pair[0], None, pair[1]))
    return None


async def _two_marks(
    program: Program, run: Run, controls: Controls, squares: tuple[int, int]
) -> tuple[str, str] | None:
    first = await controls.move(program, run, squares[0])
    if not first.last.asks:
        return None
    before = controls.layout.read(first.printed)
    for board in controls.layout.read(
        (await controls.move(program, first.run, squares[1])).printed
    ):
        one, other = (board[square] for square in squares)
        is_new = not any(other in earlier for earlier in before if earlier[squares[0]] == one)
        was_made = any(earlier[squares[0]] == one for earlier in before)
        if was_made and is_new and other.strip() and board.count(one) == board.count(other) == 1:
            return one, other
    return None
