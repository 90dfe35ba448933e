"""Where a game was won and lost."""

from collections.abc import Iterator, Sequence

from noughts.coach.facts import facts_of
from noughts.coach.hints import LINE_SECONDS, advised_move
from noughts.coach.steps import Step
from noughts.engine.analysis import OPPOSITE, Solution, Value
from noughts.engine.budget import Budget
from noughts.engine.solver import Solver
from noughts.engine.solvers import is_small
from noughts.position import Position
from noughts.record import Record
from noughts.rules import Mark

# Every position gets a glance, then a little over a tenth of a second, then ever longer. Sixty of
# the second look fit in the solving share of the usual time.
GLANCE, SECOND_LOOK = 0.003, 0.125
SOLVING = 0.8
ADVICE_SECONDS = 0.1  # with less than this, a move cannot be tested well enough to be advised
OPINION_SECONDS = 0.01  # for each point of the graph
OPINION_REACH = 0.85  # how near the edge of the graph an opinion may go; a proof goes all the way


def review(solver: Solver, record: Record, budget: Budget) -> list[Step]:
    """Judge every move of a game."""
    positions, moves = record.positions, record.moves
    solutions = _solve_all(solver, positions, moves, budget.share(SOLVING))
    winning_moves = {
        position: solution.move
        for position, solution in zip(positions, solutions, strict=True)
        if solution.value == "win" and solution.move
    }

    def win_from(position: Position) -> tuple[str, ...]:
        """Play out a proven win."""
        return solver.winning_line(position, budget.extended(LINE_SECONDS), winning_moves)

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
        lead = OPINION_REACH * solver.opinion(position, budget.extended(OPINION_SECONDS))
    return lead if position.turn == Mark.X else -lead
