"""Finding out where a game was won and lost, one question at a time, the most useful first.

Which questions are open follows from the findings alone. So the work can stop at any moment, go on
in another program, and is not done again for a game that has been reviewed.
"""

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

from noughts.coach.findings import Finding, inferred
from noughts.coach.hints import LINE_SECONDS, advised_move
from noughts.coach.steps import Step, bare_steps, losing_step
from noughts.engine.budget import Budget
from noughts.engine.solver import Solver
from noughts.engine.solvers import is_small
from noughts.record import Record

GLANCE = 0.003  # at every position, before anything else
LONGEST_LOOK = 1.6  # a longer search is made in several, so that a screen can show each result
TURNING_POINT_SECONDS = 1.5  # for the position before the losing move, which matters most
SOLVING, FEWEST_SHARES = 0.3, 32  # the part of a review's time that all positions share equally
LAST_CHANCES, LAST_CHANCE_SHARE = (
    3,
    0.16,
)  # the loser's turns before the last, where wins are missed
ADVICE_SECONDS, FIRST_WORD_SECONDS, OPINION_SECONDS = 0.4, 0.15, 0.01


class Ask(Enum):
    """What can be found out about a position."""

    VALUE = auto()
    LOST_ALREADY = auto()  # its value too, but most of the time goes on that answer
    EXPLANATION = auto()
    OPINION = auto()


class Question(NamedTuple):
    """One look at the position after so many moves."""

    ask: Ask
    at: int
    seconds: float


class Plan(NamedTuple):
    """A whole review would take about `seconds`. With `verdict_only`, it stops at the losing move.

    `focus` is the position that somebody is looking at, which comes first.
    """

    seconds: float
    verdict_only: bool = False
    focus: int | None = None


def review(
    solver: Solver,
    record: Record,
    findings: Sequence[Finding],
    plan: Plan,
    budget: Budget,
    pause: Budget | None = None,
) -> list[Finding]:
    """Answer questions until none is left, or the `budget` is spent, or it is time to `pause`."""
    found, is_exact = inferred(record, findings), is_small(record.start.rules)
    for at in reversed(range(len(found))):  # from the end, where proofs are quick and help others
        if not (found[at].is_proven or found[at].effort) or (is_exact and not found[at].explained):
            glance = Question(Ask.EXPLANATION if is_exact else Ask.VALUE, at, GLANCE)
            found[at] = found[at].merged(_answer(solver, record, found, glance, budget))
    found = inferred(record, found)
    while budget.left and (question := next(questions(record, found, plan), None)):
        answer = _answer(solver, record, found, question, budget)
        found[question.at] = found[question.at].merged(answer)
        found = inferred(record, found)
        if pause and not pause.left:
            break
    return found


def questions(record: Record, found: Sequence[Finding], plan: Plan) -> Iterator[Question]:
    """Yield what is still to be asked. An answer may change those that follow it."""
    backwards = range(len(found) - 1, -1, -1)
    if is_small(record.start.rules):
        yield from (Question(Ask.EXPLANATION, at, 0) for at in backwards if not found[at].explained)
        return
    if plan.focus is not None:
        yield from _opinions(found, [plan.focus])
        yield from _explanations(found, [plan.focus], FIRST_WORD_SECONDS)
    yield from _looks(found, backwards, GLANCE)
    steps = bare_steps(record, found)
    turn = record.position.turn
    doomed = record.loser or {"loss": turn, "win": turn.other}.get(found[-1].value)
    if decisive := losing_step(steps, doomed):
        effort = max(plan.seconds / 10, min(plan.seconds / 3, TURNING_POINT_SECONDS))
        yield from _looks(found, [decisive.number - 1], effort, Ask.LOST_ALREADY)
        yield from _explanations(found, _to_explain([decisive]), ADVICE_SECONDS)
    if not plan.verdict_only:
        yield from _explanations(found, _to_explain(steps), min(plan.seconds / 25, ADVICE_SECONDS))
        yield from _opinions(found, backwards)
        yield from _looks(found, backwards[:1], plan.seconds / 20)  # where the game was left
        yield from _looks(found, backwards, plan.seconds * SOLVING / max(len(found), FEWEST_SHARES))
        last_chances = range(decisive.number - 3, -1, -2)[:LAST_CHANCES] if decisive else ()
        yield from _looks(found, last_chances, plan.seconds * LAST_CHANCE_SHARE)


def _looks(
    found: Sequence[Finding], places: Sequence[int], effort: float, ask: Ask = Ask.VALUE
) -> Iterator[Question]:
    """Ask for each value that is unknown, and has had less than this effort."""
    for at in places:
        if not found[at].is_proven and (seconds := effort - found[at].effort) > GLANCE / 2:
            yield Question(ask, at, min(seconds, LONGEST_LOOK))


def _explanations(found: Sequence[Finding], places: list[int], time: float) -> Iterator[Question]:
    """Ask for each best move that has not been looked for."""
    return (Question(Ask.EXPLANATION, at, time) for at in places if not found[at].explained)


def _opinions(found: Sequence[Finding], places: Sequence[int]) -> Iterator[Question]:
    """Ask for an opinion wherever there is neither that nor a proof."""
    blank = (at for at in places if found[at].opinion is None and not found[at].is_proven)
    return (Question(Ask.OPINION, at, OPINION_SECONDS) for at in blank)


def _to_explain(steps: Sequence[Step]) -> list[int]:
    """List the positions that a note will speak of: after each mistake, and before it."""
    places = []
    for step in reversed(steps):
        places += [step.number] if step.mistake and step.after != "unknown" else []
        places += [step.number - 1] if step.mistake or step.slide else []
    return places


def _answer(
    solver: Solver, record: Record, found: Sequence[Finding], question: Question, budget: Budget
) -> Finding:
    """Look at one position."""
    position, known = record.positions[question.at], found[question.at]
    time = budget.within(question.seconds)
    if question.ask == Ask.OPINION:
        return Finding(opinion=round(solver.opinion(position, time), 2))
    if question.ask in (Ask.VALUE, Ask.LOST_ALREADY):
        effort = known.effort + max(time.left, GLANCE)
        if question.ask == Ask.LOST_ALREADY and solver.must_lose(position, time.share(0.8)):
            return Finding("loss", effort=effort)
        value, move = solver.solve(position, time)
        return Finding(value or "unknown", (move,) if move else (), effort=effort)
    if is_small(position.rules):
        moves = solver.analyse(position, budget).moves
        best = tuple(move.cell for move in moves if move.value == moves[0].value)
        known = Finding(moves[0].value, best)
    elif known.value == "unknown":
        known = _advice(solver, record, question.at, time)
    if known.value != "win":
        return known._replace(explained=True)
    proven = () if is_small(position.rules) else zip(record.positions, found, strict=True)
    wins = {at: it.best[0] for at, it in proven if it.value == "win" and it.best}
    line = solver.winning_line(position, budget.within(LINE_SECONDS), wins)
    best = tuple(dict.fromkeys(line[:1] + known.best))
    return Finding("win", best, line, explained=bool(line or budget.left))


def _advice(solver: Solver, record: Record, at: int, time: Budget) -> Finding:
    """Choose a move where the value is unknown. The attempt may well prove the value."""
    position = record.positions[at]
    move = advised_move(solver, position, time.share(0.9))
    if move.value != "loss":
        return Finding(move.value, (move.cell,))
    is_lost = solver.must_lose(position, time)  # or only that move is known to lose
    return Finding("loss" if is_lost else "unknown")
