"""Puzzles, found by analysing the positions of random games."""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from noughts import players
from noughts.coach import words
from noughts.coach.hints import tactic
from noughts.coach.review import refutation
from noughts.engine.analysis import Move, analyse, merit, solve
from noughts.engine.clock import Clock
from noughts.errors import RulesError
from noughts.position import Position, canonical
from noughts.rules import STANDARD, Mark, Rules

MAX_SQUARES = 36  # every move must be proven, for any right answer to be accepted
LARGER_BOARD = Rules(5, 5)
TOP_3X3_LEVEL = 6  # the longest that a 3x3 win or loss lasts, once there is a choice to get wrong
SECONDS_A_POSITION = 0.1
SECONDS_A_PUZZLE = 2.0  # to look for the level wanted; after that the nearest will do
TRIES = 2000


class Puzzle(NamedTuple):
    """A position with its moves, best first. `level` is how many plies one must see ahead."""

    position: Position
    moves: tuple[Move, ...]
    level: int

    @property
    def task(self) -> str:
        """What is asked."""
        best = self.moves[0]
        goal = (
            f"the {words.worth(best)}"
            if best.value == "win"
            else "the only move that saves the game"
        )
        return f"{self.position.turn.upper()} to move: find {goal}."

    @property
    def answers(self) -> list[str]:
        """Every move that keeps the position's value."""
        return [move.cell for move in self.moves if move.value == self.moves[0].value]

    def response(self, cell: str) -> str:
        """Say why a move is right, or refute it."""
        move, best = next(move for move in self.moves if move.cell == cell), self.moves[0]
        if cell not in self.answers:
            after = self.position.play(cell)
            punishment = refutation(after, solve(after), Clock(SECONDS_A_PUZZLE))
            quickest = (move.cell for move in self.moves if merit(move) == merit(best))
            return f"No. {punishment} The answer is {words.any_of(after, quickest)}."
        if move.plies and move.plies != best.plies:
            return f"Right, that wins, though {words.square(self.position, best.cell)} is quicker."
        why = tactic(self.position, cell)
        return f"Right: {why}." if why else f"Right: that is a {words.worth(move)}."


class Course:
    """Puzzles that never repeat, and that get harder with each success."""

    def __init__(self, rules: Rules | None, rng: Random) -> None:
        """With no rules given, begin on 3x3 and move on to a larger board."""
        if rules and rules.width * rules.height > MAX_SQUARES:
            raise RulesError(f"Puzzles need a board of at most {MAX_SQUARES} squares, such as 6x6.")
        self._rules = rules or STANDARD
        self._moves_on = rules is None
        self._rng = rng
        self._level = 1
        self._seen: set[Position] = set()
        self._spare: list[Puzzle] = []

    def next_puzzle(self) -> Puzzle | None:
        """Return a puzzle as near the current level as can be found, or None if none can."""
        clock, positions = Clock(SECONDS_A_PUZZLE), self._positions()
        for _ in range(TRIES):
            if self._spare and not clock.left:
                break
            if any(puzzle.level == self._level for puzzle in self._spare):
                break
            position = next(positions)
            if (shape := canonical(position)) not in self._seen:
                self._seen.add(shape)
                if found := _as_puzzle(position):
                    self._spare.append(found)
        if not self._spare:
            return None
        nearest = min(self._spare, key=lambda puzzle: abs(puzzle.level - self._level))
        self._spare.remove(nearest)
        return nearest

    def solved(self) -> None:
        """Go up a level."""
        self._level += 1
        if self._moves_on and self._level > TOP_3X3_LEVEL:
            self._rules, self._level, self._moves_on = LARGER_BOARD, 3, False
            self._spare.clear()

    def _positions(self) -> Iterator[Position]:
        """Yield positions from careless games, past the openings that are slow to analyse."""
        opening = max(1, (self._rules.width * self._rules.height - 4) // 3)
        while True:
            position, made = Position(self._rules, self._rng.choice(list(Mark))), 0
            while position.moves:
                if made >= opening:
                    yield position
                player = self._rng.choice((players.random, players.easy))
                position, made = position.play(player(position, rng=self._rng)), made + 1


def _as_puzzle(position: Position) -> Puzzle | None:
    """Make a puzzle if there is a win that can be missed, or just one move that does not lose."""
    value, plies, moves = analyse(position, seconds=SECONDS_A_POSITION)
    if moves[-1].value == value or any(move.value == "unknown" for move in moves):
        return None
    if value == "draw" and moves[1].value == "loss":
        plies = moves[1].plies  # the slowest loss is the hardest to see
    return Puzzle(position, moves, plies) if plies else None
