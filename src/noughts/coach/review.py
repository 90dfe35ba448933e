"""Where a game was won and lost."""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from noughts.coach import words
from noughts.coach.hints import tactic
from noughts.engine.analysis import OPPOSITE, Solution, Value, analyse, is_small, solve
from noughts.engine.choice import best_moves
from noughts.engine.clock import Clock
from noughts.position import Position
from noughts.rules import Mark

_KEPT = {"win": "kept the win", "draw": "held the draw"}


class Step(NamedTuple):
    """One move. `before` and `after` are values for the side that made it.

    `better` and `punishment` are filled in where it went wrong: the moves to play instead, and a
    sentence on what the other side could then force.
    """

    number: int
    position: Position
    cell: str
    before: Value
    after: Value
    better: tuple[str, ...] = ()
    punishment: str = ""

    @property
    def reached(self) -> Position:
        """The position after the move."""
        return self.position.play(self.cell)

    @property
    def went_wrong(self) -> bool:
        """Whether it lowered the value, or led from the unknown to a proven loss."""
        return self.before != self.after and (self.before == "win" or self.after == "loss")

    @property
    def proven(self) -> bool:
        """Whether both values are known."""
        return "unknown" not in (self.before, self.after)

    @property
    def title(self) -> str:
        """The move, as in 'Move 2, O on 5'."""
        square = words.square(self.position, self.cell)
        return f"Move {self.number}, {self.position.turn.upper()} on {square}"

    @property
    def advice(self) -> str:
        """What should have been played, if that is known."""
        if not self.better:
            return ""
        squares = words.any_of(self.position, self.better)
        if self.before == "unknown":
            return f"In my opinion {squares} was better."
        return f"Playing {squares} would have {_KEPT[self.before]}."

    @property
    def comment(self) -> str:
        """What the move did to the game."""
        mover, rival = self.position.turn.upper(), self.position.turn.other.upper()
        if (status := self.reached.status) != "playing":
            return "The game is a tie." if status == "draw" else f"{mover} wins."
        if not self.went_wrong:
            return {
                "win": f"{mover} can force a win.",
                "draw": "A draw with best play.",
                "loss": f"{rival} can force a win.",
                "unknown": "Nothing is proven here.",
            }[self.after]
        if self.before == "unknown":
            verdict = "This loses; whether any move held is not proven."
        elif self.after == "unknown":
            verdict = "This passed over a proven win; whether it still wins is not proven."
        else:
            verdict = f"This gave away the {self.before}."
        return " ".join(filter(None, (verdict, self.punishment, self.advice)))


def review(start: Position, moves: Sequence[str], seconds: float) -> list[Step]:
    """Judge every move of a game, within `seconds` in all."""
    clock = Clock(0.95 * seconds)
    positions = list(accumulate(moves, Position.play, initial=start))
    solutions = _solve_backwards(positions, moves, clock.share(0.7))
    _carry_forwards(solutions, moves)
    steps = []
    for index, (own, reply) in reversed(list(enumerate(pairwise(solutions)))):
        before, after = own.value or "unknown", OPPOSITE[reply.value or "unknown"]
        step = Step(index + 1, positions[index], moves[index], before, after)
        if step.went_wrong:
            step = step._replace(
                better=_better_moves(step, own, clock.share(0.4)),
                punishment=refutation(positions[index + 1], reply, clock.share(0.4)),
            )
        steps.append(step)
    return steps[::-1]


def losing_step(steps: Sequence[Step], loser: Mark) -> Step | None:
    """Return the last move that took the loser into a lost position; None if it began in one."""
    own = (step for step in reversed(steps) if step.position.turn == loser)
    return next((step for step in own if step.went_wrong and step.after == "loss"), None)


def why_lost(step: Step | None) -> str:
    """Name the losing move in one line."""
    if step is None:
        return "No one move lost it: on this board, whoever starts can force a win."
    verdict = {
        "win": "turned a win into a loss",
        "draw": "lost the game",
        "unknown": "loses by force; it is not proven that any move held",
    }[step.before]
    return f"{step.title}, {verdict}. {step.advice}".strip()


def refutation(position: Position, solution: Solution, clock: Clock) -> str:
    """Say what the side to move can force, given a proven win or draw; else nothing."""
    if solution.move is None:
        return ""
    goal = "force a win" if solution.value == "win" else "hold the draw"
    square, why = words.square(position, solution.move), tactic(position, solution.move)
    text = f"{position.turn.upper()} could then {goal} with {square}{f': {why}' if why else ''}."
    line, end = [square], position.play(solution.move)
    while solution.value == "win" and (move := solve(end, seconds=clock.left).move):
        line.append(words.square(end, move))
        end = end.play(move)
    return f"{text} Play might go {', '.join(line)}." if end.winner and len(line) > 1 else text


def _solve_backwards(
    positions: Sequence[Position], moves: Sequence[str], clock: Clock
) -> list[Solution]:
    """Solve from the end, where proofs are quick and help with the positions before."""
    end = positions[-1]
    if end.status == "playing":
        solutions = [solve(end, seconds=clock.left / 3)]
    else:
        solutions = [Solution("loss" if end.winner else "draw", None)]
    for position, move in zip(positions[-2::-1], reversed(moves), strict=True):
        if solutions[-1].value == "loss" and not is_small(position.rules):
            solutions.append(Solution("win", move))
        else:
            solutions.append(solve(position, seconds=clock.left / 3))
    return solutions[::-1]


def _carry_forwards(solutions: list[Solution], moves: Sequence[str]) -> None:
    """Fill in the values that follow from an earlier proof: any move keeps a loss."""
    for index, move in enumerate(moves):
        value, best = solutions[index]
        if value and solutions[index + 1].value == "unknown" and (value == "loss" or move == best):
            solutions[index + 1] = Solution(OPPOSITE[value], None)


def _better_moves(step: Step, solution: Solution, clock: Clock) -> tuple[str, ...]:
    """Return moves that keep the value or, where that is unknown, the engine's choice."""
    if is_small(step.position.rules):
        return tuple(m.cell for m in analyse(step.position).moves if m.value == step.before)
    if solution.move:
        return (solution.move,)
    choice = best_moves(step.position, clock.left)[0]
    holds = choice.value != "loss" if step.before == "unknown" else choice.value == step.before
    return (choice.cell,) if holds and choice.cell != step.cell else ()
