"""Where a game was won and lost."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import accumulate
from math import tanh
from typing import NamedTuple

from noughts.coach.facts import Fact, facts_of
from noughts.coach.hints import LINE_SECONDS, advised_move
from noughts.engine.analysis import OPPOSITE, Solution, Value
from noughts.engine.board import Board
from noughts.engine.budget import Budget, OutOfTimeError
from noughts.engine.library import ANALYSE_SECONDS
from noughts.engine.opinion import Opinion
from noughts.engine.playout import winning_line
from noughts.engine.solver import Solver, is_small
from noughts.position import Position
from noughts.rules import Mark

REVIEW_SECONDS = ANALYSE_SECONDS
# Every position gets a glance, then a little over a tenth of a second, then ever longer. Sixty of
# the second look fit in the solving share of the usual time.
GLANCE, SECOND_LOOK = 0.003, 0.125
SOLVING = 0.8
ADVICE_SECONDS = 0.1  # with less than this, a move cannot be tested well enough to be advised
OPINION_REACH = 0.85  # how near the edge of the graph an opinion may go; a proof goes all the way
MOMENTS = 3


class Step(NamedTuple):
    """One move. `before` and `after` are proven values for the side that made it, or `unknown`.

    `lead` is who is ahead after it, from 1 (X wins) to -1 (O wins).
    Where it went wrong, `better` holds moves to play instead, `missed` the win that it let go, from
    the position before, and `line` how the other side takes advantage, from the position after.
    """

    number: int
    position: Position
    cell: str
    before: Value
    after: Value
    lead: float
    facts: tuple[Fact, ...]
    better: tuple[str, ...] = ()
    missed: tuple[str, ...] = ()
    line: tuple[str, ...] = ()

    @property
    def reached(self) -> Position:
        """The position after the move."""
        return self.position.play(self.cell)

    @property
    def mistake(self) -> bool:
        """Whether it lowered the value, let a proven win go, or walked into a proven loss."""
        return self.before != self.after and (self.before == "win" or self.after == "loss")

    @property
    def proven(self) -> bool:
        """Whether both values are known."""
        return "unknown" not in (self.before, self.after)

    @property
    def overlooked(self) -> Fact | None:
        """A win in one or a threat that it passed over, whatever that did to the value."""
        return next((f for f in self.facts if f.kind in ("missed win", "ignored threat")), None)


def review(solver: Solver, start: Position, moves: Sequence[str], budget: Budget) -> list[Step]:
    """Judge every move of a game."""
    positions = list(accumulate(moves, Position.play, initial=start))
    solutions = _solve_all(solver, positions, moves, budget.share(SOLVING))
    winning_moves = {
        position: solution.move
        for position, solution in zip(positions, solutions, strict=True)
        if solution.value == "win" and solution.move
    }

    def win_from(position: Position) -> tuple[str, ...]:
        """Play out a proven win."""
        return winning_line(solver, position, budget.extended(LINE_SECONDS), winning_moves)

    steps = []
    for index in reversed(range(len(moves))):  # the last mistake matters most, so it gets most time
        position, cell = positions[index], moves[index]
        own, reply = solutions[index], solutions[index + 1]
        before, after = own.value or "unknown", OPPOSITE[reply.value or "unknown"]
        lead = _lead(solver, positions[index + 1], reply.value or "unknown", budget)
        step = Step(index + 1, position, cell, before, after, lead, facts_of(position, cell))
        if step.mistake:
            missed = win_from(position) if before == "win" else ()
            answer = (reply.move,) if reply.move else ()
            step = step._replace(
                better=_better_moves(solver, step, missed[0] if missed else own.move, budget),
                missed=missed,
                line=win_from(step.reached) if after == "loss" else answer,
            )
        elif step.overlooked:
            step = step._replace(better=step.overlooked.cells if before == "win" else ())
        steps.append(step)
    return steps[::-1]


def losing_step(steps: Sequence[Step], loser: Mark) -> Step | None:
    """Return the last move that took the loser into a lost position; None if it began in one."""
    own = (step for step in reversed(steps) if step.position.turn == loser)
    return next((step for step in own if step.mistake and step.after == "loss"), None)


def key_moments(steps: Sequence[Step]) -> list[Step]:
    """Return the few moves that decided the game, in the order in which they were made."""
    winner = steps[-1].reached.winner if steps else None
    decisive = winner and losing_step(steps, winner.other)

    def weight(step: Step) -> tuple[bool, ...]:
        """Rank the losing move first, then plain oversights, then what is proven."""
        return step is decisive, step.mistake, bool(step.overlooked), step.proven

    flawed = [step for step in reversed(steps) if step.mistake or step.overlooked]
    weightiest = sorted(flawed, key=weight, reverse=True)[:MOMENTS]
    return sorted(weightiest, key=lambda step: step.number)


def _solve_all(
    solver: Solver, positions: Sequence[Position], moves: Sequence[str], budget: Budget
) -> list[Solution]:
    """Solve from the end, where proofs are quick and help with the positions before."""
    solutions = [Solution("unknown", None)] * len(positions)
    if positions[-1].status != "playing":
        solutions[-1] = Solution("loss" if positions[-1].winner else "draw", None)
    for seconds in _looks(budget):
        unknown = [at for at in range(len(positions)) if solutions[at].value == "unknown"]
        if not unknown:
            break
        for at in reversed(unknown):
            solutions[at] = solver.solve(positions[at], budget.within(seconds))
            leads_to_a_win = at < len(moves) and solutions[at + 1].value == "loss"
            if solutions[at].value == "unknown" and leads_to_a_win:
                solutions[at] = Solution("win", moves[at])
        _carry_forwards(solutions, moves)
    return solutions


def _looks(budget: Budget) -> Iterator[float]:
    """Yield the time for each position in each pass."""
    yield GLANCE
    seconds = SECOND_LOOK
    while budget.left:
        yield seconds
        seconds *= 3


def _carry_forwards(solutions: list[Solution], moves: Sequence[str]) -> None:
    """Fill in what follows from an earlier proof: the proven move keeps a win or a draw."""
    for index, move in enumerate(moves):
        value, best = solutions[index]
        if value and solutions[index + 1].value == "unknown" and (value == "loss" or move == best):
            solutions[index + 1] = Solution(OPPOSITE[value], None)


def _better_moves(
    solver: Solver, step: Step, proven: str | None, budget: Budget
) -> tuple[str, ...]:
    """Return moves that keep the value or, where that is unknown, one that seems to hold."""
    if is_small(step.position.rules):
        moves = solver.analyse(step.position, budget).moves
        return tuple(move.cell for move in moves if move.value == step.before)
    if proven:
        return (proven,)
    if step.before != "unknown" or budget.left < ADVICE_SECONDS:
        return ()
    advice = advised_move(solver, step.position, budget.share(0.6))
    return (advice.cell,) if advice.value != "loss" and advice.cell != step.cell else ()


def _lead(solver: Solver, position: Position, value: Value, budget: Budget) -> float:
    """Say how far X is ahead, given the value for the side to move."""
    lead = {"win": 1.0, "loss": -1.0}.get(value, 0.0)
    if value == "unknown":
        opinion, board = (
            Opinion(solver.prover.tables, budget.extended(GLANCE * 3)),
            Board.of(position),
        )
        with suppress(OutOfTimeError):
            # One ply and two flatter opposite sides, so their mean does not zigzag.
            log_odds = (opinion.score(board, 1) + opinion.score(board, 2)) / 2
            lead = OPINION_REACH * tanh(log_odds / 4)
    return lead if position.turn == Mark.X else -lead
