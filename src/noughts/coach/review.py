"""Finding out where a game was won and lost, one question at a time, the most useful first.

Which questions are open follows from the findings alone. So the work can stop at any moment, go on
in another program, and is not done again for a game that has been reviewed.
"""

from collections.abc import Iterator, Sequence
from enum import Enum, IntEnum, auto
from typing import NamedTuple

from noughts.coach import advice
from noughts.coach.advice import ADVICE_SECONDS, LINE_SECONDS
from noughts.coach.findings import Finding, inferred
from noughts.coach.steps import bare_steps, losing_step
from noughts.engine.budget import Budget
from noughts.engine.solver import Solver
from noughts.rules.record import Record

GLANCE = 0.003  # at every position, before anything else
LONGEST_LOOK = 1.6  # a longer search is made in several, so that a screen can show each result
TURNING_POINT_SECONDS = 1.5  # for the position before the losing move, which matters most
SOLVING_SHARE = 0.3  # of a review's time, divided equally among its positions
FEWEST_SHARES = 32  # so that a short game does not take as long as a long one
LAST_CHANCES = 3  # the loser's turns before the losing move, in which wins are often missed
OPINION_SECONDS = 0.01


class Ask(Enum):
    VALUE = auto()
    LOST_ALREADY = auto()  # like VALUE, but it first tries to prove a loss
    EXPLANATION = auto()
    ADVICE = auto()
    OPINION = auto()


class Question(NamedTuple):
    ask: Ask
    at: int
    seconds: float


class Depth(IntEnum):
    VERDICT = auto()  # to the losing move
    LESSON = auto()  # and to a move that was better
    WHOLE = auto()


class Plan(NamedTuple):
    """A whole review would take about `seconds`. The position in `focus` is being looked at."""

    seconds: float
    depth: Depth = Depth.WHOLE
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
    found, is_solved = inferred(record, findings), record.board.is_solved
    for at in reversed(range(len(found))):  # from the end, where proofs are quick and help others
        if not found[at].explained if is_solved else not (found[at].is_proven or found[at].effort):
            glance = Question(Ask.EXPLANATION if is_solved else Ask.VALUE, at, GLANCE)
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
    if record.board.is_solved:
        yield from (
            Question(Ask.EXPLANATION, at, 0)
            for at, finding in enumerate(found)
            if not finding.explained
        )
        return
    for depth, ask, places, seconds in _passes(record, found, plan):
        for at in places if depth <= plan.depth else ():
            if wanted := _seconds_wanted(ask, found[at], seconds):
                yield Question(ask, at, wanted)


def _passes(
    record: Record, found: Sequence[Finding], plan: Plan
) -> list[tuple[Depth, Ask, Sequence[int], float]]:
    """List the passes over a game, in order: what each asks, where, and for how long."""
    steps, turn, time = bare_steps(record, found), record.position.turn, plan.seconds
    everywhere = range(len(found) - 1, -1, -1)
    decisive = losing_step(
        steps, record.loser or {"loss": turn, "win": turn.other}.get(found[-1].value)
    )
    turning_point = [decisive.number - 1] if decisive else []
    last_chances = range(decisive.number - 3, -1, -2)[:LAST_CHANCES] if decisive else ()
    flawed = [step.number - 1 for step in reversed(steps) if step.mistake or step.slide]
    focus = [] if plan.focus is None else [plan.focus - (plan.focus - 1 in flawed)]
    advising = min(ADVICE_SECONDS, time / 5)

    def with_replies(places: Sequence[int]) -> list[int]:
        return [number for at in places for number in (at + 1, at) if number < len(found)]

    return [
        (Depth.VERDICT, Ask.OPINION, focus, OPINION_SECONDS),
        (Depth.VERDICT, Ask.VALUE, everywhere, GLANCE),
        (Depth.VERDICT, Ask.EXPLANATION, with_replies(focus), LINE_SECONDS),
        (Depth.VERDICT, Ask.ADVICE, [at for at in focus if record.positions[at].moves], advising),
        (
            Depth.VERDICT,
            Ask.LOST_ALREADY,
            turning_point,
            max(time / 10, min(time / 3, TURNING_POINT_SECONDS)),
        ),
        (Depth.VERDICT, Ask.EXPLANATION, with_replies(turning_point), LINE_SECONDS),
        (Depth.LESSON, Ask.ADVICE, turning_point, advising),
        (Depth.WHOLE, Ask.EXPLANATION, with_replies(flawed), LINE_SECONDS),
        (Depth.WHOLE, Ask.OPINION, everywhere, OPINION_SECONDS),
        (Depth.WHOLE, Ask.VALUE, everywhere[:1], time / 20),
        (Depth.WHOLE, Ask.VALUE, everywhere, time * SOLVING_SHARE / max(len(found), FEWEST_SHARES)),
        (Depth.WHOLE, Ask.VALUE, last_chances, time / 6),
        (Depth.WHOLE, Ask.ADVICE, flawed[:LAST_CHANCES], advising),
    ]


def _seconds_wanted(ask: Ask, found: Finding, seconds: float) -> float:
    """Return the time for a question that is still open, or else 0."""
    match ask:
        case Ask.EXPLANATION:
            return seconds * advice.needs_explaining(found)
        case Ask.ADVICE:
            return seconds * advice.needs_advice(found, seconds)
        case Ask.OPINION:
            return seconds * (found.opinion is None and not found.is_proven)
    more = seconds - found.effort
    return min(more, LONGEST_LOOK) if more > GLANCE / 2 and not found.is_proven else 0


def _answer(
    solver: Solver, record: Record, found: Sequence[Finding], question: Question, budget: Budget
) -> Finding:
    position, known = record.positions[question.at], found[question.at]
    time = budget.within(question.seconds)
    match question.ask:
        case Ask.OPINION:
            return Finding(opinion=round(solver.opinion(position, time), 2))
        case Ask.ADVICE:  # a test that is cut short would let a losing move through
            return advice.find_advice(solver, position, known, budget.extended(question.seconds))
        case Ask.EXPLANATION:
            proven = () if record.board.is_solved else zip(record.positions, found, strict=True)
            wins = {
                at: finding.best[0]
                for at, finding in proven
                if finding.value == "win" and finding.best
            }
            return advice.explain(solver, position, known, budget.extended(LINE_SECONDS), wins)
    effort = known.effort + max(time.left, GLANCE)
    if question.ask == Ask.LOST_ALREADY and solver.must_lose(position, time.share(0.8)):
        return Finding("loss", effort=effort)
    value, move = solver.solve(position, time)
    return Finding(value or "unknown", (move,) if move else (), effort=effort)
