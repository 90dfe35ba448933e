"""Squares, lines and facts in a player's words."""

from collections.abc import Iterable, Sequence

from noughts.coach.facts import OVERSIGHTS, Fact
from noughts.position import Position, grid_of
from noughts.text import listed

_LINES_3X3 = {
    "123": "the top row",
    "456": "the middle row",
    "789": "the bottom row",
    "147": "the left column",
    "258": "the middle column",
    "369": "the right column",
    "159": "the diagonal 1-5-9",
    "357": "the diagonal 3-5-7",
}
_PLACES_3X3 = (
    *("top left", "top", "top right"),
    *("left", "centre", "right"),
    *("bottom left", "bottom", "bottom right"),
)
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


def label(position: Position, cell: str) -> str:
    """Name a square as it is typed: `5` or `h8`."""
    return grid_of(position).label(cell)


def places(position: Position, cells: Sequence[str]) -> Sequence[str]:
    """Name squares for a numbered list, where a second number would be confusing."""
    grid = grid_of(position)
    return [_PLACES_3X3[grid.cells[cell]] for cell in cells] if grid.numbered else cells


def squares(position: Position, cells: Iterable[str]) -> str:
    """Name a square or a few alternatives, as in 'square 2, 4 or 6' and 'g7 or k11'."""
    grid = grid_of(position)
    labels = listed([grid.label(cell) for cell in sorted(cells, key=grid.read)[:_MOST_SQUARES]])
    return f"square {labels}" if grid.numbered else labels


def sequence(position: Position, moves: Sequence[str]) -> str:
    """Spell out both sides' moves, as in 'X on 1, O on 9, X on 7' and 'X h8, O i9'."""
    joiner = " on " if grid_of(position).numbered else " "
    marks = position.turn.upper(), position.turn.other.upper()
    return ", ".join(
        marks[at % 2] + joiner + label(position, cell) for at, cell in enumerate(moves)
    )


def telling(facts: Sequence[Fact]) -> Sequence[Fact]:
    """Keep the facts worth telling: an oversight hides the rest, and anything hides a two."""
    if facts and facts[0].kind in OVERSIGHTS:
        return [fact for fact in facts if fact.kind in OVERSIGHTS]
    return [fact for fact in facts if fact.kind != "open two"] or facts


def deeds(position: Position, facts: Sequence[Fact]) -> str:
    """Say what a move from a position does, as in 'wins, on the top row'; nothing if quiet."""
    return " and ".join(_phrase(position, fact) for fact in telling(facts))


def _phrase(position: Position, fact: Fact) -> str:
    """Word one fact."""
    phrases = _FIVE_IN_A_ROW if position.rules.line == 5 else _PLAIN
    return phrases[fact.kind].format(
        rival=position.turn.other.upper(),
        lines=listed([_line(position, line) for line in fact.lines], "and"),
        squares=squares(position, fact.cells) if fact.cells else "",
        count="two" if len(fact.cells) == 2 else "several",
        twos="an open two" if len(fact.lines) == 1 else "open twos that cross",
    )


def _line(position: Position, cells: Sequence[str]) -> str:
    """Name a line, as in 'the top row' and 'h8-l8'."""
    if grid_of(position).numbered:
        return _LINES_3X3["".join(label(position, cell) for cell in cells)]
    return f"{cells[0]}-{cells[-1]}"
