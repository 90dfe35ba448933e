"""Finding puzzles, in careless games or in a person's own, and judging the answers."""

from collections.abc import Callable, Iterator, Sequence
from enum import StrEnum
from random import Random
from typing import NamedTuple

from noughts.coach import advice
from noughts.coach.advice import ADVICE_SECONDS, LINE_SECONDS
from noughts.coach.findings import Finding
from noughts.coach.steps import Step, losing_step
from noughts.engine.analysis import OPPOSITE, Value
from noughts.engine.budget import Budget
from noughts.engine.levels import easy, medium, random
from noughts.engine.solver import Solver
from noughts.position import Position, canonical, cell_sets, grid_of
from noughts.rules import Mark
from noughts.rules.game_type import GameType
from noughts.rules.grid import mirrored
from noughts.rules.record import Record

LOOK_SECONDS = 0.02  # at each position of a careless game, as most hold no win
FIRST_FIND_SECONDS = 15  # on a slow machine, a late puzzle is better than none
MOST_TRIED = 1500  # positions of a solved game, which is as many as are worth trying
NEAR_TWINS = 2  # marks added or taken away
EXACT_PLIES = 5  # a played-out win that is no longer than this is a quickest one
UNMEASURED = 99  # the level of a win that is proven, but has not been played out


class Goal(StrEnum):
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
        exact = GameType.of(self.position).is_solved or self.level <= EXACT_PLIES
        return (self.level + 1) // 2 if self.goal == Goal.WIN and exact else None

    def stands(self, found: Finding) -> bool:
        """Tell whether it has an answer, given what is known of its position by now."""
        if self.goal != Goal.HOLD_ON:
            return True
        is_tested = bool(found.advice) and not advice.needs_advice(found, ADVICE_SECONDS)
        return is_tested and not found.is_proven


class Attempt(NamedTuple):
    """A move in a puzzle, with its value for the solver.

    If it wins, `line` is the best defence and how the win goes on. If not, it is the refutation.
    One that `is_too_slow` is proven not to win as soon as the puzzle asks.
    """

    position: Position
    cell: str
    value: Value
    line: tuple[str, ...] = ()
    is_too_slow: bool = False

    @property
    def finding(self) -> Finding:
        """What it proves of the position."""
        if self.value == "win":
            is_played_out = len(self.line) > 1
            return Finding("win", (self.cell,), (self.cell, *self.line) if is_played_out else ())
        return Finding(refuted=((self.cell, *self.line),) if self.value == "loss" else ())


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
    if board.is_solved:
        puzzles = _solved_puzzles(solver, board, rng, budget)
    else:
        if level % 2 == 0:  # these puzzles are all wins, which take an odd number of plies
            level += 1
        puzzles = _proven_wins(solver, board, level, rng, budget)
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
    for step in sorted(steps, key=lambda step: (step != decisive, step.before != "win")):
        if step.mistake and step.before == "win":
            lessons.append(Puzzle(step.position, Goal.WIN, len(step.missed) or UNMEASURED, origin))
        elif step == decisive or (step.mistake and step.before == "draw"):
            goal = Goal.DRAW if step.before == "draw" else Goal.HOLD_ON
            lessons.append(Puzzle(step.position, goal, len(step.line) + 1, origin))
    return lessons


def judge(solver: Solver, puzzle: Puzzle, tried: Record, known: Finding, budget: Budget) -> Attempt:
    """Judge the last move that was `tried`, given what is `known` of the position before it.

    A move that is being advised is right. Where there is no proof, others get the test that it had.
    """
    position, cell, after = tried.positions[-2], tried.moves[-1], tried.position
    if after.status != "playing":
        result: Value = "win" if after.winner == position.turn else "loss"
        return Attempt(position, cell, result if after.winner else "draw")
    if puzzle.goal == Goal.HOLD_ON and cell not in known.to_play and known.refutation(cell) is None:
        known = known.merged(advice.find_refutation(solver, position, cell, budget))
    reply, spare = known.after(cell), LINE_SECONDS
    if puzzle.goal != Goal.HOLD_ON and not reply.is_proven:
        value, move = solver.solve(after, budget)
        reply = Finding(value or "unknown", (move,) if move else ())
    if reply.value == "unknown":
        plies = puzzle.level - len(tried.moves)
        is_timed = bool(puzzle.moves_to_win) and len(tried.moves) == 1
        is_slow = is_timed and solver.can_last(after, plies, budget.extended(spare))
        return Attempt(position, cell, "unknown", is_too_slow=is_slow)
    reply = advice.explain(solver, after, reply, budget.extended(spare))
    line = reply.line if reply.value == "win" else reply.best[:1]
    if reply.value == "loss":
        line += reply.refutation(line[0]) or ()
    return Attempt(position, cell, OPPOSITE[reply.value], line)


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


def _solved_puzzles(
    solver: Solver, board: GameType, rng: Random, budget: Budget
) -> Iterator[Puzzle]:
    """Yield the positions with a win that can be missed, or just one move that does not lose."""
    tried = 0
    while tried < MOST_TRIED and budget.left:
        for position in _careless_game(board, rng, (easy, random)):
            tried += 1
            value, plies, moves = solver.analyse(position, budget)
            if value == "win" and plies and moves[-1].value != "win":
                yield Puzzle(position, Goal.WIN, plies)
            elif value == "draw" and len(moves) > 1 and moves[1].plies:
                yield Puzzle(position, Goal.DRAW, moves[1].plies)  # the slowest loss is the hardest


def _proven_wins(
    solver: Solver, board: GameType, level: int, rng: Random, budget: Budget
) -> Iterator[Puzzle]:
    """Yield one proven win from each game. One that is too long is joined part of the way in."""
    players = (medium,) if board.is_gomoku else (easy, medium)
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
