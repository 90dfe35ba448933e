"""Finding a move to recommend, and testing it by the search that also judges a puzzle's answer."""

from collections.abc import Mapping

from noughts.coach.findings import NOTHING, Finding
from noughts.engine.budget import Budget
from noughts.engine.solver import Solver
from noughts.position import Position
from noughts.rules.game_type import GameType

ADVICE_SECONDS = 1.5  # to choose one move, and test it
TESTING_SHARE = 0.8  # of that time
LINE_SECONDS = 0.5  # to play out a win that is proven already, which seldom takes a tenth of it
GIVING_UP_SECONDS = 0.1  # after a refutation, to see if it has shown that every move loses
MOST_TRIES = 12  # a position that needs more is as good as lost, and to prove that could take hours


def needs_advice(found: Finding, seconds: float = 0) -> bool:
    """Tell whether there is a move to look for, or advice that was tested too briefly."""
    if found.best or found.value == "loss" or (found.tries >= MOST_TRIES and not found.advice):
        return False
    return not found.advice or found.tested < 0.9 * TESTING_SHARE * seconds


def needs_explaining(found: Finding) -> bool:
    """Tell whether a value is proven, but its best moves and its line have not been looked for."""
    return found.is_proven and not found.explained


def hint(solver: Solver, position: Position, known: Finding, budget: Budget) -> Finding:
    """Take the next step towards a move to recommend. If one is refuted, it takes another."""
    if needs_advice(known) and not GameType.of(position).is_solved:
        known = find_advice(solver, position, known, budget)
    if needs_explaining(known) or GameType.of(position).is_solved:
        known = explain(solver, position, known, budget.extended(LINE_SECONDS))
    return known


def find_advice(solver: Solver, position: Position, known: Finding, budget: Budget) -> Finding:
    """Choose the best move that is not refuted, and test it. This may prove the value."""
    seconds, move = budget.left, known.advice
    if move is None:
        choices = solver.best_moves(position, budget.share(1 - TESTING_SHARE), known.losing_moves)
        move, value, _ = min(choices, key=lambda move: move.cell in known.losing_moves)
        if value != "unknown":
            return known.merged(Finding(value, () if value == "loss" else (move,)))
    found = find_refutation(solver, position, move, budget.extended(TESTING_SHARE * seconds))
    if not found.refuted:
        return known.merged(Finding(advice=move, tested=TESTING_SHARE * seconds))
    is_lost = solver.must_lose(position, budget.extended(GIVING_UP_SECONDS))
    return known.merged(
        found._replace(value="loss" if is_lost else "unknown", tries=known.tries + 1)
    )


def find_refutation(solver: Solver, position: Position, move: str, budget: Budget) -> Finding:
    """Look for a way to beat a move, and return what that shows of the position before it."""
    after = position.play(move)
    if not after.moves or not solver.can_win(after, budget):
        return NOTHING
    return Finding(refuted=((move, *solver.winning_line(after, budget.extended(LINE_SECONDS))),))


def explain(
    solver: Solver,
    position: Position,
    known: Finding,
    budget: Budget,
    wins: Mapping[Position, str] = {},
) -> Finding:
    """Find the best moves, and play a win or a loss out. `wins` are winning moves proven before."""
    if GameType.of(position).is_solved:
        found = Finding.of(solver.analyse(position, budget))
        choice = solver.best_moves(position, budget)[0].cell
        known = found._replace(best=tuple(dict.fromkeys([choice, *found.best])))
    elif known.value == "loss":
        known = known._replace(best=(solver.stubborn_move(position, budget.share(0.5)),))
    if known.value == "win":
        line = known.line or solver.winning_line(position, budget, wins)
        known = known._replace(best=tuple(dict.fromkeys(line[:1] + known.best)), line=line)
    elif known.value == "loss" and not known.refutation(defence := known.best[0]):
        line = solver.winning_line(position.play(defence), budget, wins)
        known = known.merged(Finding(refuted=((defence, *line),)))
    return known._replace(explained=True)
