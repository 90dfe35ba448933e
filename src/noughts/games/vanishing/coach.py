"""What a move does in vanishing, where only a side's two newest marks can be part of a line."""

from collections.abc import Iterator
from typing import cast

from noughts.coach.facts import Coach, Fact, Kind, Role, Shared, Wording
from noughts.games.vanishing.position import GRID, MOST_MARKS, Order, Vanishing
from noughts.position import Position
from noughts.rules.cells import Cell, CellSet, set_of

LEAVES_A_WIN = Wording(Role.IGNORES, "leaves {rival} a win on {lines}")


class VanishingFact(Kind):
    BLOCK_GOES = LEAVES_A_WIN._replace(played="{mover}'s block has vanished.")
    THREAT = Wording(
        Role.MAKES,
        "threatens to win on {squares}",
        played="{mover} needs just one more.",
        advised="Play here to make two in a row.",
        clue="Start by making two in a row.",
    )
    SURE_THREAT = Wording(
        Role.MAKES,
        "threatens {lines}, where {rival}'s mark is about to go",
        played="Well played! The mark in the way is about to go.",
        advised="Play here. The mark in your way is about to go.",
        allowed="Now {mover} can use a square that will come free.",
        clue="Aim at a square that the other side is about to give up.",
    )
    ROOM = Wording(Role.PREPARES, "has {lines} to build on")
    LETS_GO = Wording(Role.PREPARES, "lets the mark on {squares} go")


def facts_of(position: Position, move: str) -> tuple[Fact, ...]:
    """Return what a move overlooks, then what it stops, then what it makes."""
    before, after = cast(Vanishing, position), cast(Vanishing, position.play(move))
    if after.winner:
        return (Fact(Shared.WIN, after.winning_lines),)
    facts = []
    if (own := _aim(before.order[:-1])) and own[1] in before.moves:
        facts.append(Fact(Shared.MISSED_WIN, (own[0],), (own[1],)))
    if rivals := _aim(before.order):
        line, gap = rivals
        if gap in after.moves:
            kind = Shared.IGNORED_THREAT if gap in before.moves else VanishingFact.BLOCK_GOES
            return (*facts, Fact(kind, (line,), (gap,)))
        if gap == move:
            facts.append(Fact(Shared.BLOCK, (line,)))
    if made := _aim(after.order):
        line, gap = made
        if gap in after.moves:
            facts.append(Fact(VanishingFact.THREAT, (line,), (gap,)))
        elif len(after.order) == MOST_MARKS and gap == GRID.names[after.order[0]]:
            facts.append(Fact(VanishingFact.SURE_THREAT, (line,), (gap,)))
    return tuple(facts or _quiet_facts(before, GRID.cells[move]))


def _quiet_facts(before: Vanishing, cell: Cell) -> Iterator[Fact]:
    """Yield the lines that the other side's two newest marks leave open, and the mark that goes."""
    staying = set_of(before.order[::-2][:2])
    if lines := [line for line in GRID.lines_through[cell] if not line & staying]:
        yield Fact(VanishingFact.ROOM, tuple(map(GRID.names_in, lines)))
    if len(before.order) == MOST_MARKS:
        yield Fact(VanishingFact.LETS_GO, (), (GRID.names[before.order[0]],))


def _aim(order: Order) -> tuple[tuple[str, ...], str] | None:
    """Return the line through the two newest marks of the side that moved last, and its gap."""
    pair: CellSet = set_of(order[::-2][:2])
    lines = [line for line in GRID.lines if (line & pair).bit_count() == 2]
    return (GRID.names_in(lines[0]), GRID.names_in(lines[0] ^ pair)[0]) if lines else None


COACH = Coach(
    facts_of, {Shared.IGNORED_THREAT: LEAVES_A_WIN._replace(played="{rival} had two in a row.")}
)
