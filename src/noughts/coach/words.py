"""Squares, lines and facts in a player's words."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from noughts.coach.facts import OVERSIGHTS, Fact
from noughts.position import Position, grid_of
from noughts.text import listed
from noughts.variants import NORMAL, part_of

_LINES_3X3 = {
    "a1-c1": "the top row",
    "a2-c2": "the middle row",
    "a3-c3": "the bottom row",
    "a1-a3": "the left column",
    "b1-b3": "the middle column",
    "c1-c3": "the right column",
}
_MOST_SQUARES = 6

# Each follows "it". Five in a row has names of its own for these; other boards go without.
_PLAIN = {
    "win": "wins, on {lines}",
    "missed win": "misses a win in one, on {squares}",
    "block": "blocks {rival}'s threat on {lines}",
    "ignored threat": "ignores {rival}'s threat on {lines}",
    "threat": "threatens {lines}, so {rival} must reply on {squares}",
    "fork": "makes {count} threats at once, on {lines}",
    "open four": "makes two threats at once, at both ends of {lines}",
    "four and three": "threatens to win on {squares}, and prepares a fork as well",
    "open three": "prepares a fork on {lines}",
    "double three": "prepares a fork on each of {lines}",
    "open two": "starts to build on {lines}",
    "blocked open three": "stops the fork that {rival} had prepared on {lines}",
    "ignored open three": "lets {rival} make a fork on {squares}",
    "stopped fork": "stops {rival} from making two threats at once on {squares}",
}
_FIVE_IN_A_ROW = _PLAIN | {
    "win": "makes five, on {lines}",
    "block": "blocks {rival}'s four on {lines}",
    "ignored threat": "ignores {rival}'s threat, the four on {lines}",
    "threat": "makes a four, so {rival} must reply on {squares}",
    "fork": "makes a double four, on {lines}",
    "open four": "makes an open four, and {rival} cannot block both ends",
    "four and three": "makes a four and three, so blocking on {squares} leaves an open three",
    "open three": "makes an open three on {lines}",
    "double three": "makes a double three, on {lines}",
    "open two": "makes {twos}, ready for an open three",
    "blocked open three": "blocks {rival}'s open three on {lines}",
    "ignored open three": "leaves {rival}'s open three on {lines} unanswered",
    "stopped fork": "stops {rival}'s double four on {squares}",
}


class Words(NamedTuple):
    """One screen's way of speaking. With `numbers`, the squares of 3x3 are 1 to 9, not a1 to c3.

    The board, the list of moves and the coach all go by it, so that a square has one name there.
    """

    numbers: bool = True

    def label(self, position: Position, cell: str) -> str:
        """Name a square: `5` or `h8`."""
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

    def describe(self, position: Position, facts: Sequence[Fact]) -> str:
        """Say what a move from a position does, as in 'wins, on the top row'; nothing if quiet."""
        return " and ".join(self._phrase(position, fact) for fact in telling(facts))

    def reasons(self, position: Position, facts: Sequence[Fact]) -> str:
        """Go on from a good move's name, as in ': it wins a board, though it gives a free move'."""
        gains = self.describe(position, [fact for fact in facts if not fact.is_a_price])
        prices = self.describe(position, [fact for fact in facts if fact.is_a_price])
        return (f": it {gains}" if gains else "") + (f", though it {prices}" if prices else "")

    def _counts(self, position: Position) -> bool:
        """Tell whether this board's squares go by numbers."""
        return self.numbers and grid_of(position).numbered

    def _phrase(self, position: Position, fact: Fact) -> str:
        """Word one fact."""
        phrases = _FIVE_IN_A_ROW if position.rules.line == 5 else _PLAIN
        if position.variant != NORMAL:
            phrases = phrases | part_of(position.variant, "coach").PHRASES
        return phrases[fact.kind].format(
            place=fact.place,
            mover=position.turn.upper(),
            rival=position.turn.other.upper(),
            lines=listed([self._line(position, line) for line in fact.lines] or [""], "and"),
            squares=self.squares(position, fact.cells) if fact.cells else "",
            count="two" if len(fact.cells) == 2 else "several",
            twos="an open two" if len(fact.lines) == 1 else "open twos that cross",
        )

    def _line(self, position: Position, cells: Sequence[str]) -> str:
        """Name a line, as in 'the top row' and 'h8-l8'."""
        ends = f"{cells[0]}-{cells[-1]}"
        if not grid_of(position).numbered:
            return ends
        diagonal = "-".join(self.label(position, cell) for cell in cells)
        return _LINES_3X3.get(ends, f"the diagonal {diagonal}")


BY_NUMBER, BY_LETTER = Words(numbers=True), Words(numbers=False)


def telling(facts: Sequence[Fact]) -> Sequence[Fact]:
    """Keep the facts worth telling: an oversight hides the rest, and anything hides a two."""
    if facts and facts[0].kind in OVERSIGHTS:
        return [fact for fact in facts if fact.kind in OVERSIGHTS]
    return [fact for fact in facts if fact.kind != "open two"] or facts
