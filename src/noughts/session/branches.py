"""A game and the branches beside it. Each branch is a whole record, and never touches the game."""

from collections.abc import Sequence

from noughts.errors import RefusedError
from noughts.formats.study import MOST_BRANCHES, TOO_MANY_BRANCHES
from noughts.record import Record


class Branches:
    """`lines[0]` is the game. The reader is on the line `index`, after `number` of its moves."""

    def __init__(self, lines: Sequence[Record]) -> None:
        """Start at the end of the game. One that has no moves yet grows as moves are made."""
        self.lines = list(lines)
        self.index, self.number = 0, len(lines[0].moves)
        self._is_a_game = bool(lines[0].moves or lines[0].resigned)

    @property
    def line(self) -> Record:
        """The line that the reader is on."""
        return self.lines[self.index]

    @property
    def here(self) -> Record:
        """That line, up to where the reader is."""
        return self.line.after(self.number)

    def fork(self, index: int) -> int:
        """Count the moves that a line shares with those before it."""
        moves = self.lines[index].moves
        return max((shared(moves, other.moves) for other in self.lines[:index]), default=0)

    def go_to(self, number: int) -> None:
        """Go to a move of this line; 0 is before the first."""
        self.number = max(0, min(number, len(self.line.moves)))

    def switch_to(self, index: int) -> None:
        """Go to a branch's first move, or back to the game where this line left it."""
        if not 0 <= index < len(self.lines):
            raise RefusedError("There is no such branch.")
        in_the_game = min(self.number, shared(self.line.moves, self.lines[0].moves))
        self.index, self.number = index, self.fork(index) + 1 if index else in_the_game
        self.go_to(self.number)

    def play(self, move: str) -> None:
        """Follow a move along a line that has it, or else add it, as a new branch if need be."""
        after = self.here.play(move)
        count = len(after.moves)
        having_it = [at for at, line in enumerate(self.lines) if line.moves[:count] == after.moves]
        if having_it:
            self.index = self.index if self.index in having_it else having_it[0]
        elif self.number == len(self.line.moves) and (self.index or not self._is_a_game):
            self.lines[self.index] = after
        elif len(self.lines) > MOST_BRANCHES:
            raise RefusedError(f"{TOO_MANY_BRANCHES} Delete one first.")
        else:
            self.index = len(self.lines)
            self.lines.append(after)
        self.number = count

    def delete(self) -> None:
        """Delete the branch that the reader is on, and go back to the game."""
        if not (index := self.index):
            raise RefusedError("Only a branch can be deleted, and this is the game.")
        self.switch_to(0)
        del self.lines[index]


def shared(moves: Sequence[str], others: Sequence[str]) -> int:
    """Count the moves with which two lines both begin."""
    pairs = enumerate(zip(moves, others, strict=False))
    return next((at for at, (one, two) in pairs if one != two), min(len(moves), len(others)))
