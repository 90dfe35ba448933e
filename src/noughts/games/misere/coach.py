"""What a move does in misère, where what counts is who has safe squares left."""

from noughts.coach.facts import Coach, Fact, Kind, Role, Wording
from noughts.engine.proof.minimax import winning_squares
from noughts.position import Position, cell_sets, grid_of
from noughts.rules.cells import ONLY, Cell, CellSet, members, set_of, union


class MisereFact(Kind):
    OWN_LINE = Wording(
        Role.MISSES,
        "makes three in a row, on {lines}, and so loses",
        "{mover} made three in a row, and loses.",
    )
    NO_SAFE_SQUARE = Wording(
        Role.MAKES,
        "leaves {rival} no square that does not make a line",
        played="Well played! {rival} has no safe square left.",
        advised="Play here, and {rival} has no safe square.",
        allowed="Now {mover} can leave {rival} no safe square.",
        clue="Leave the other side no safe square.",
    )
    ONE_SAFE_SQUARE = Wording(
        Role.MAKES,
        "leaves {rival} nothing safe but {squares}",
        played="{rival} has just one safe square left.",
        clue="Leave the other side just one safe square.",
    )
    MIRROR = Wording(
        Role.MAKES,
        "lets {mover} answer each move on the opposite square, which is always safe",
        played="Good! {mover} can always play across the middle from {rival}.",
        advised="Play here. Then always play across the middle from {rival}.",
    )
    SPOILS_A_SQUARE = Wording(Role.COSTS, "makes two in a row, so {mover} must keep off {squares}")
    KEEPS_APART = Wording(
        Role.PREPARES,
        "makes no new two in a row that {mover} could be forced to finish",
        advised="Play here, to keep your marks apart.",
        clue="Make no new two in a row that you could be forced to finish.",
    )


CENTRE = ONLY[4]


def facts_of(position: Position, move: str) -> tuple[Fact, ...]:
    """Return what a move does to each side's safe squares."""
    grid, after = grid_of(position), position.play(move)
    if after.winner:
        return (Fact(MisereFact.OWN_LINE, after.winning_lines),)
    theirs, mine = cell_sets(after)
    empty = grid.all_cells ^ mine ^ theirs
    safe = grid.names_in(empty & ~winning_squares(theirs))
    if not empty:
        return ()
    if not safe:
        return (Fact(MisereFact.NO_SAFE_SQUARE),)
    if mine & CENTRE and _half_turned(theirs) == mine ^ CENTRE:
        return (Fact(MisereFact.MIRROR),)
    through = grid.lines_through[grid.cells[move]]
    pairs = [line for line in through if line & empty and (line & mine).bit_count() == 2]
    own = Fact(MisereFact.KEEPS_APART)
    if pairs:
        lines, spoilt = tuple(map(grid.names_in, pairs)), grid.names_in(union(pairs) & empty)
        own = Fact(MisereFact.SPOILS_A_SQUARE, lines, spoilt)
    is_cornered = len(safe) == 1 < len(after.moves)
    return (Fact(MisereFact.ONE_SAFE_SQUARE, (), safe), own) if is_cornered else (own,)


def _half_turned(cells: CellSet) -> CellSet:
    """Return the squares opposite these. A line of them would follow a line of these."""
    return set_of(Cell(8 - cell) for cell in members(cells))


COACH = Coach(
    facts_of,
    losing="{mover} runs out of safe squares first.",
    now_lost="Now {mover} can be forced to make a line.",
    plain_clue="Count the safe squares. Who will run out first?",
)
