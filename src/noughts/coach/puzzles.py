"""Finding puzzles, in careless games or in a person's own, and judging the answers."""

from collections.abc import Callable, Iterator, Sequence
from enum import StrEnum
from random import Random
from typing import NamedTuple

from noughts.coach.facts import Fact, facts_of
from noughts.coach.findings import Finding
from noughts.coach.hints import LINE_SECONDS
from noughts.coach.steps import Step, losing_step
from noughts.engine.analysis import OPPOSITE, Solution, Value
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
UNMEASURED = 99  # the level of a win that is proven, but has not been played out


class Goal(StrEnum):
    """What a puzzle asks for."""

    WIN = "win"
    DRAW = "draw"
    HOLD_ON = "hold on"  # no saving move is proven, so any that is not refuted will do


class Puzzle(NamedTuple):
    """A position, and the value to reach. `level` is how many plies one must see ahead."""

    position: Position
    goal: Goal
    level: int
    origin: int | None = None  # the saved game that it comes from

    @property
    def moves_to_win(self) -> int | None:
        """The length of the quickest win, where that is certain."""
        exact = is_small(self.position.rules) or self.level <= EXACT_PLIES
        return (self.level + 1) // 2 if self.goal == Goal.WIN and exact else None


class Attempt(NamedTuple):
    """A move in a puzzle, with its value for the solver.

    If it wins, `line` is the best defence and how the win goes on. If not, it is the refutation.
    """

    position: Position
    cell: str
    value: Value
    facts: tuple[Fact, ...]
    line: tuple[str, ...]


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


def lessons_in(record: Record, steps: Sequence[Step], origin: int | None) -> list[Puzzle]:
    """Return the position before the losing move, and then each one in which a win was missed."""
    decisive, lessons = losing_step(steps, record.loser), []
    for step in sorted(steps, key=lambda step: (step is not decisive, step.before != "win")):
        if step.mistake and step.before == "win":
            lessons.append(Puzzle(step.position, Goal.WIN, len(step.missed) or UNMEASURED, origin))
        elif step is decisive or (step.mistake and step.before == "draw"):
            goal = Goal.DRAW if step.before == "draw" else Goal.HOLD_ON
            lessons.append(Puzzle(step.position, goal, len(step.line) + 1, origin))
    return lessons


def judge(solver: Solver, position: Position, cell: str, known: Finding, budget: Budget) -> Attempt:
    """Find what a move is worth and what follows, given what is `known` of where it leads."""
    after, facts = position.play(cell), facts_of(position, cell)
    if after.status != "playing":
        result: Value = "win" if after.winner == position.turn else "loss"
        return Attempt(position, cell, result if after.winner else "draw", facts, ())
    if known.line:
        return Attempt(position, cell, "loss", facts, known.line)
    reply = solver.solve(after, budget)
    if reply.value == "unknown":
        reply = Solution(known.value, next(iter(known.best), None))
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
    if GameType.of(one) != GameType.of(other):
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
                yield Puzzle(position, Goal.WIN, plies)
            elif value == "draw" and len(moves) > 1 and moves[1].plies:
                yield Puzzle(position, Goal.DRAW, moves[1].plies)  # the slowest loss is the hardest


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
                yield Puzzle(start, Goal.WIN, len(line) - skipped)
                at_the_latest = budget
                break
