"""Squares, lines and facts in a player's words."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from noughts.coach.facts import Fact, Shared
from noughts.common.text import listed
from noughts.position import Position, grid_of
from noughts.rules.game_type import GameType

_LINES_3X3 = {
    "a1-c1": "the top row",
    "a2-c2": "the middle row",
    "a3-c3": "the bottom row",
    "a1-a3": "the left column",
    "b1-b3": "the middle column",
    "c1-c3": "the right column",
}
_MOST_SQUARES = 6
NO_FACT = Fact(Shared.WIN)  # for a sentence that names no line, square or place


class Words(NamedTuple):
    """One screen's way of speaking. With `numbers`, the squares of 3x3 are 1 to 9, not a1 to c3.

    The board, the list of moves and the coach all go by it, so that a square has one name there.
    On a board that is `flipped`, row 1 is at the bottom. A `brief` screen has little room.
    """

    numbers: bool = True
    flipped: bool = False
    brief: bool = False

    def goal(self, game: GameType) -> str:
        return game.aim if self.brief else game.goal

    def as_drawn(self, text: str) -> str:
        """Make the top and the bottom in some text those of the picture."""
        other = {"top": "bottom", "bottom": "top"}
        return (
            re.sub(r"\b(top|bottom)\b", lambda word: other[word[0]], text) if self.flipped else text
        )

    def label(self, position: Position, cell: str) -> str:
        return grid_of(position).label(cell) if self.numbers else cell

    def places(self, position: Position, cells: Sequence[str]) -> Sequence[str]:
        """Name squares for a numbered list, where a bare number would be confusing."""
        return [self.squares(position, [at]) for at in cells] if self._counts(position) else cells

    def squares(self, position: Position, cells: Iterable[str]) -> str:
        """Name a square or a few alternatives, as in 'square 2, 4 or 6' and 'g7 or k11'."""
        in_order = sorted(cells, key=grid_of(position).read)[:_MOST_SQUARES]
        labels = listed([self.label(position, cell) for cell in in_order])
        return f"square {labels}" if self._counts(position) else labels

    def sequence(self, position: Position, moves: Sequence[str]) -> str:
        """Spell out both sides' moves, as in 'X on 1, O on 9, X on 7' and 'X h8, O i9'."""
        joiner = " on " if self._counts(position) else " "
        marks = position.turn.upper(), position.turn.other.upper()
        return ", ".join(
            marks[at % 2] + joiner + self.label(position, cell) for at, cell in enumerate(moves)
        )

    def filled(self, template: str, position: Position, fact: Fact = NO_FACT) -> str:
        """Complete one of a game's wordings, for a move from a position."""
        return template.format(
            place=fact.place,
            mover=position.turn.upper(),
            rival=position.turn.other.upper(),
            lines=listed([self._line(position, line) for line in fact.lines] or [""], "and"),
            squares=self.squares(position, fact.cells) if fact.cells else "",
            count="two" if len(fact.cells) == 2 else "several",
        )

    def _counts(self, position: Position) -> bool:
        return self.numbers and grid_of(position).numbered

    def _line(self, position: Position, cells: Sequence[str]) -> str:
        """Name a line, as in 'the top row' and 'h8-l8'."""
        ends = f"{cells[0]}-{cells[-1]}"
        if not grid_of(position).numbered:
            return ends
        diagonal = "-".join(self.label(position, cell) for cell in cells)
        return _LINES_3X3.get(ends, f"the diagonal {diagonal}")


BY_NUMBER, BY_LETTER = Words(numbers=True), Words(numbers=False)
