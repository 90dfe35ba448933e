"""Finding out, by trying, how a program's squares are named and which marks it uses."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from noughts.bots.hosted import Effort
from noughts.marker.dialogue.boards import (
    MARKS,
    MOST_SYMBOLS,
    Board,
    BoardPattern,
    drawing_in,
    layouts,
)
from noughts.marker.dialogue.offers import squares_offered
from noughts.marker.dialogue.program import Program, Reply
from noughts.marker.evidence import Run
from noughts.rules import STANDARD
from noughts.rules.grid import grid_for

Naming = Sequence[tuple[str, ...]]  # what to type for each square, at one question or at two
Sites = frozenset[tuple[str, ...] | None]

MOST_PAUSES = 3  # such as "Press Enter", after one move
MOST_CRASHES = 3  # of nine first moves; the other six still show how the squares are named
MOST_HANGS = 2  # before the search for a way to play is given up


def _namings() -> Iterator[Naming]:
    """Yield the usual ways of naming squares. Which corner comes first is found out later.

    Counting from 1 comes first, as Python would take the 0 that is counted back to -1 as a square.
    """
    for names in "123456789", "012345678", "abcdefghi", "ABCDEFGHI", "qweasdzxc":
        yield [(name,) for name in names]
    for columns in "LMR", "lmr":
        yield [(f"{row}-{column}",) for row, column in product(("top", "mid", "low"), columns)]
    for digits in "123", "012":
        pairs = [
            (digits, digits),
            ("abc", digits),
            ("ABC", digits),
            (digits, "abc"),
            (digits, "ABC"),
        ]
        for firsts, seconds in pairs:
            yield list(product(firsts, seconds))
            for between in (" ", ",", "", ", ", "-") if firsts == seconds else ("", " ", ","):
                yield [(between.join(pair),) for pair in product(firsts, seconds)]


NAMINGS = list(_namings())


class TypedMove(NamedTuple):
    """A move that has been typed: the whole `run`, all that it `printed`, and the `last` step.

    It is one of the ways in which chance can fall, and has a `share` of them.
    """

    run: Run
    printed: str
    last: Reply
    share: float = 1
    is_sampled: bool = False


class Controls(NamedTuple):
    """How a program is played. `names` are in reading order, and Enter is pressed at `pauses`.

    `marks` has only the person's if no other was seen.
    """

    names: Naming
    pauses: Sites
    layout: BoardPattern
    marks: frozenset[str]

    async def move(self, program: Program, run: Run, square: int) -> TypedMove:
        return await _typed(program, run, self.names[square], self.pauses)

    async def each_way(
        self, program: Program, run: Run, square: int, effort: Effort
    ) -> list[TypedMove]:
        start = TypedMove(run, "", Reply(""))
        return await _each_way(program, start, self.names[square], self.pauses, effort)


async def find_controls(
    program: Program, run: Run, *, two_questions: bool = False
) -> Controls | None:
    """Try each naming at a question, until each name puts one mark on a square of its own."""
    shown = [(name,) for name in squares_offered((await program.step(run)).printed)]
    for naming in filter(None, [*NAMINGS, shown]):
        if program.hangs >= MOST_HANGS:
            break
        is_in_two_parts = len(naming[0]) == 2
        if await _asks_again(program, run, naming[4][0]) if is_in_two_parts else two_questions:
            continue
        pauses = await _pauses(program, run, naming)
        if screens := await _first_moves(program, run, naming, pauses):
            for layout in layouts(list(filter(None, screens))):
                if found := _marks_and_order(list(map(layout.read, screens))):
                    marks, squares = found
                    names = [naming[squares.index(square)] for square in range(9)]
                    return Controls(names, pauses, layout, marks)
    return None


async def _asks_again(program: Program, run: Run, answer: str) -> bool:
    """Tell whether an answer leads to no second question."""
    step = await program.step(run.then(answer))
    return not step.asks or step.question == (await program.step(run)).question


async def _typed(program: Program, run: Run, answers: Sequence[str], pauses: Sites) -> TypedMove:
    start = TypedMove(run, "", Reply(""))
    return (await _each_way(program, start, answers, pauses, Effort()))[0]


async def _each_way(
    program: Program,
    so_far: TypedMove,
    answers: Sequence[str],
    pauses: Sites,
    effort: Effort,
    pauses_left: int = MOST_PAUSES,
) -> list[TypedMove]:
    """Type some answers, and then Enter at any pause."""
    ways = []
    for run, share, reply in await program.each_way(so_far.run.then(answers[0]), effort):
        printed = f"{so_far.printed}\n{reply.printed}"
        is_sampled = so_far.is_sampled or reply.is_sampled
        move = TypedMove(run, printed, reply, so_far.share * share, is_sampled)
        if reply.asks and answers[1:]:
            ways += await _each_way(program, move, answers[1:], pauses, effort)
        elif reply.asks and reply.site in pauses and pauses_left:
            ways += await _each_way(program, move, [""], pauses, effort, pauses_left - 1)
        else:
            ways.append(move)
    return ways


async def _pauses(program: Program, run: Run, naming: Naming) -> Sites:
    """Find the questions that come between two moves, and that Enter gets past."""
    for name in naming[1], naming[7]:  # the computer may have begun on one
        after, _, step, *_ = await _typed(program, run, name, frozenset())
        sites: list[tuple[str, ...] | None] = []
        while step.asks and step.site not in sites and len(sites) <= MOST_PAUSES:
            if step.site == (await program.step(run)).site:
                if sites:
                    return frozenset(sites)
                break
            sites.append(step.site)
            step = await program.step(after := after.then(""))
    return frozenset()


async def _first_moves(
    program: Program, run: Run, naming: Naming, pauses: Sites
) -> list[str] | None:
    """Return the screen after each name, or None as soon as too many were refused.

    One may be, as the computer may have begun there. After a crash there may be nothing to see.
    """
    screens, refused, crashed = dict[int, str](), 0, 0
    for at in 1, 7, 8, 0, 2, 3, 4, 5, 6:  # a wrong naming soon shows, and a search may be slow
        _, screen, last, *_ = await _typed(program, run, naming[at], pauses)
        if last.fault and not drawing_in(screen):
            crashed, screen = crashed + 1, ""
        else:
            refused += screen in screens.values()
        screens[at] = screen
        is_hopeless = len(screens) == 2 and (refused or crashed == 2)
        if is_hopeless or refused > 1 or crashed > MOST_CRASHES or program.hangs >= MOST_HANGS:
            return None
    return [screens[at] for at in range(9)]


def _marks_and_order(shown: list[list[Board]]) -> tuple[frozenset[str], Sequence[int]] | None:
    """Find the mark that moves with the names, the square of each name, and any second mark."""
    symbols = {symbol for boards in shown for board in boards for symbol in board if symbol.strip()}
    for mine in sorted(symbols):
        boards = [
            next((board for board in own[::-1] if board.count(mine) == 1), None) for own in shown
        ]
        if boards.count(None) > MOST_CRASHES:
            continue
        for squares in grid_for(STANDARD).symmetries:
            if all(
                not board or board[square] == mine
                for board, square in zip(boards, squares, strict=True)
            ):
                return frozenset({mine, *_others(list(filter(None, boards)), mine)}), squares
    return None


def _others(boards: list[Board], mine: str) -> list[str]:
    """Find the computer's mark. It is rare, unlike a blank, and is not one square's own name."""
    squares = defaultdict(set)
    for board in boards:
        for square, symbol in enumerate(board):
            squares[symbol].add(square)
    have_no_names = len(squares) <= MOST_SYMBOLS
    marks = [
        symbol
        for symbol, places in squares.items()
        if symbol != mine and (len(places) > 1 or have_no_names or symbol in tuple(MARKS))
    ]
    return [mark for mark in marks if all(board.count(mark) <= 2 for board in boards)][:1]
