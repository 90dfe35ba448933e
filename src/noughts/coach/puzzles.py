"""Finding puzzles, in careless games or in a person's own, and judging the answers."""

from collections.abc import Callable, Iterator, Sequence
from random import Random
from typing import Literal, NamedTuple

from noughts.coach.facts import Fact, facts_of
from noughts.coach.hints import LINE_SECONDS
from noughts.coach.review import review
from noughts.engine.analysis import OPPOSITE, Value
from noughts.engine.budget import Budget
from noughts.engine.solver import Solver
from noughts.engine.solvers import is_small
from noughts.game_type import GameType
from noughts.grid import mirrored
from noughts.players.levels import easy, medium, random
from noughts.position import Position, canonical, cell_sets, grid_of
from noughts.record import Record
from noughts.rules import STANDARD, Mark

LOOK_SECONDS = 0.02  # at each position of a careless game, as most hold no win
FIRST_FIND_SECONDS = 15  # on a slow machine, a late puzzle is better than none
SMALL_BOARD_TRIES = 1500  # positions; a count and not a time, so that a seed gives the same puzzles
NEAR_TWINS = 2  # marks added or taken away
EXACT_PLIES = 5  # a played-out win that is no longer than this is a quickest one
OWN_GAME_SECONDS = 0.5


class Puzzle(NamedTuple):
    """A position, and the value to reach. `level` is how many plies one must see ahead."""

    position: Position
    goal: Literal["win", "draw"]
    level: int
    origin: int | None = None  # the saved game that it comes from

    @property
    def moves_to_win(self) -> int | None:
        """The length of the quickest win, where that is certain."""
        exact = is_small(self.position.rules) or self.level <= EXACT_PLIES
        return (self.level + 1) // 2 if self.goal == "win" and exact else None


class Attempt(NamedTuple):
    """A move in a puzzle, with its value for the solver.

    If it wins, `line` is the best defence and how the win goes on. If not, it is the refutation.
    """

    position: Position
    cell: str
    value: Value
    facts: tuple[Fact, ...]
    line: tuple[str, ...]


class OwnGame(NamedTuple):
    """A saved game, told from the side of the person whose missed chances are wanted."""

    id: int | None
    record: Record


def find_puzzle(
    solver: Solver,
    board: GameType,
    level: int,
    seen: Sequence[Position],
    rng: Random,
    budget: Budget,
) -> Puzzle | None:
    """Return a puzzle as near the level as can be found, and unlike those `seen`."""
    twins, nearest = set(map(canonical, seen)), None
    if is_small(board.rules):
        puzzles = _small_puzzles(solver, board, rng, budget)
    else:
        if level % 2 == 0:  # these puzzles are all wins, which take an odd number of plies
            level += 1
        puzzles = _large_puzzles(solver, board, level, rng, budget)
    for puzzle in puzzles:
        if nearest and abs(nearest.level - level) <= abs(puzzle.level - level):
            continue
        if canonical(puzzle.position) in twins or (seen and alike(puzzle.position, seen[-1])):
            continue
        nearest = puzzle
        if puzzle.level == level:
            break
    return nearest


def missed_chances(solver: Solver, game: OwnGame, budget: Budget) -> list[Puzzle]:
    """Return the wins that a side let go in a game, and then the draws that it threw away."""
    puzzles = []
    for step in review(solver, game.record, budget.within(OWN_GAME_SECONDS)):
        if step.position.turn not in game.record.seats.here or not step.mistake:
            continue
        if step.missed:
            puzzles.append(Puzzle(step.position, "win", len(step.missed), game.id))
        elif step.before == "draw":
            puzzles.append(Puzzle(step.position, "draw", len(step.line) + 1, game.id))
    return sorted(puzzles, key=lambda puzzle: (puzzle.goal != "win", puzzle.level))


def judge(solver: Solver, position: Position, cell: str, budget: Budget) -> Attempt:
    """Find what a move is worth, and what follows it."""
    after, facts = position.play(cell), facts_of(position, cell)
    if after.status != "playing":
        return Attempt(position, cell, "win" if after.winner else "draw", facts, ())
    reply = solver.solve(after, budget)
    value, spare = OPPOSITE[reply.value or "unknown"], budget.extended(LINE_SECONDS)
    line: tuple[str, ...] = (reply.move,) if reply.move else ()
    if value == "win":
        defence = solver.stubborn_move(after, spare)
        line = defence, *solver.winning_line(after.play(defence), spare)
    elif value == "loss":
        line = solver.winning_line(after, spare)
    return Attempt(position, cell, value, facts, line)


def alike(one: Position, other: Position) -> bool:
    """Tell whether two positions nearly match, once rotated, reflected or with marks swapped."""
    if one.rules != other.rules:
        return False
    for symmetry in grid_of(one).symmetries:
        pairs = zip(cell_sets(one), cell_sets(other), strict=True)
        if sum((mirrored(a, symmetry) ^ b).bit_count() for a, b in pairs) <= NEAR_TWINS:
            return True
    return False


def _careless_game(
    board: GameType, rng: Random, players: Sequence[Callable[..., str]]
) -> Iterator[Position]:
    """Yield the unfinished positions of a game between weak players."""
    position = board.start(rng.choice(list(Mark)))
    while position.moves:
        yield position
        position = position.play(rng.choice(players)(position, rng=rng))


def _small_puzzles(
    solver: Solver, board: GameType, rng: Random, budget: Budget
) -> Iterator[Puzzle]:
    """Yield the positions with a win that can be missed, or just one move that does not lose."""
    tried = 0
    while tried < SMALL_BOARD_TRIES and (budget.left or board.rules == STANDARD):
        for position in _careless_game(board, rng, (easy, random)):
            tried += 1
            value, plies, moves = solver.analyse(position, budget)
            if value == "win" and plies and moves[-1].value != "win":
                yield Puzzle(position, "win", plies)
            elif value == "draw" and len(moves) > 1 and moves[1].plies:
                yield Puzzle(position, "draw", moves[1].plies)  # the slowest loss is hardest to see


def _large_puzzles(
    solver: Solver, board: GameType, level: int, rng: Random, budget: Budget
) -> Iterator[Puzzle]:
    """Yield one proven win from each game. One that is too long is joined part of the way in."""
    players = (medium,) if board.rules.line >= 5 else (easy, medium)
    at_the_latest = budget.extended(FIRST_FIND_SECONDS)  # until one is found
    while at_the_latest.left:
        for ply, position in enumerate(_careless_game(board, rng, players)):
            if not at_the_latest.left:
                return
            if (
                ply < board.rules.line
                or solver.solve(position, budget.extended(LOOK_SECONDS)).value != "win"
            ):
                continue
            if line := solver.winning_line(position, budget.extended(LINE_SECONDS)):
                skipped = max(0, len(line) - level)
                start = Record.begin(position).play(*line[:skipped]).position
                yield Puzzle(start, "win", len(line) - skipped)
                at_the_latest = budget
                break
