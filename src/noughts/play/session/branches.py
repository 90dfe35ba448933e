"""A game, the branches beside it, and a reader's place among them."""

from bisect import bisect
from collections.abc import Sequence
from contextlib import suppress

from noughts.common.errors import NoughtsError, RefusedError
from noughts.play.formats.study import MOST_BRANCHES, TOO_MANY_BRANCHES, Study
from noughts.play.store.studies import SavedStudy
from noughts.rules.record import Record

Moves = tuple[str, ...]


class Branches:
    """`lines[0]` is the game's moves. The reader is on the line `index`, after `number` of them.

    Only that one `line` is replayed, as fifty long ones would keep everybody else waiting.
    """

    def __init__(self, saved: SavedStudy) -> None:
        self.game = self.line = saved.study.game
        self.lines = [self.game.moves, *saved.study.branches]
        self.deleted, self._grows = list(saved.deleted), saved.grows
        self.index = self.number = 0
        self.forks = _forks(self.lines)  # the moves that each line shares with those before it
        with suppress(NoughtsError, IndexError):  # a damaged branch leaves the reader on the game
            self._go_along(max(0, saved.line))
        self.go_to(saved.number)

    @property
    def here(self) -> Record:
        return self.line.after(self.number)

    @property
    def study(self) -> Study:
        return Study(self.game, tuple(self.lines[1:]))

    def go_to(self, number: int) -> None:
        self.number = max(0, min(number, len(self.line.moves)))

    def switch_to(self, index: int) -> None:
        """Go to a branch's first move, or back to the game where this line left it."""
        if not 0 <= index < len(self.lines):
            raise RefusedError("There is no such branch.")
        in_the_game = min(self.number, shared(self.line.moves, self.game.moves))
        self._go_along(index)
        self.go_to(self.forks[index] + 1 if index else in_the_game)

    def play(self, move: str) -> None:
        """Follow a move along a line that has it, or else add it, as a new branch if need be."""
        after = self.here.play(move)
        count = len(after.moves)
        having_it = [at for at, line in enumerate(self.lines) if line[:count] == after.moves]
        if having_it:
            self._go_along(self.index if self.index in having_it else having_it[0])
        elif self.number == len(self.line.moves) and (self.index or self._grows):
            self.lines[self.index], self.line = after.moves, after
            self.game = self.game if self.index else after
        else:
            self._add(after.moves)
        self.number = count

    @property
    def can_take_back(self) -> bool:
        """Whether the reader is at the end of a line that they have made themselves."""
        is_at_the_end = 0 < self.number == len(self.line.moves)
        return is_at_the_end and bool(self.index or self._grows)

    def take_back(self) -> None:
        """Remove the last move. A branch that is left with none of its own goes too."""
        self.number -= 1
        self.line = self.here
        self.lines[self.index] = moves = self.line.moves
        holders = [at for at, line in enumerate(self.lines) if line[: len(moves)] == moves]
        if not self.index:
            self.game = self.line
        elif len(holders) > 1:
            del self.lines[self.index]
            self.index, self.line = 0, self.game
            self._go_along(
                next(at for at, line in enumerate(self.lines) if shared(line, moves) == len(moves))
            )
        self.forks = _forks(self.lines)

    def delete(self) -> None:
        """Put away the branch that the reader is on, and go back to the game."""
        if not (index := self.index):
            raise RefusedError("Only a branch can be deleted, and this is the game.")
        self.switch_to(0)
        self.deleted = [*self.deleted, self.lines.pop(index)][-MOST_BRANCHES:]
        self.forks = _forks(self.lines)

    def undelete(self) -> None:
        self._add(self.deleted[-1])
        self.deleted.pop()
        self.go_to(len(self.line.moves))

    def _add(self, moves: Moves) -> None:
        if len(self.lines) > MOST_BRANCHES:
            raise RefusedError(f"{TOO_MANY_BRANCHES} Delete one first.")
        self.line = self._replayed(moves)
        self.index, self.lines = len(self.lines), [*self.lines, moves]
        self.forks = _forks(self.lines)

    def _go_along(self, index: int) -> None:
        if index != self.index:
            self.line = self._replayed(self.lines[index]) if index else self.game
            self.index = index

    def _replayed(self, moves: Moves) -> Record:
        """Play a branch out from where it leaves the game."""
        count = shared(moves, self.game.moves)
        return self.game.after(count).play(*moves[count:])


def shared(moves: Sequence[str], others: Sequence[str]) -> int:
    """Count the moves with which two lines both begin."""
    pairs = enumerate(zip(moves, others, strict=False))
    return next((at for at, (one, two) in pairs if one != two), min(len(moves), len(others)))


def _forks(lines: Sequence[Moves]) -> list[int]:
    """Count what each line shares with any before it. In sorted order, that is with a neighbour."""
    earlier: list[Moves] = []
    counts = []
    for line in lines:
        at = bisect(earlier, line)
        counts.append(
            max((shared(line, other) for other in earlier[max(0, at - 1) : at + 1]), default=0)
        )
        earlier.insert(at, line)
    return counts
