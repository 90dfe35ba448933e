"""What a move does in misère, where what counts is who has safe squares left."""

from noughts.cells import ONLY, Cell, CellSet, members, set_of
from noughts.coach.facts import Fact
from noughts.engine.proof.minimax import LINES, winning_squares
from noughts.position import Position, cell_sets, grid_of

PHRASES = {
    "own line": "makes three in a row, on {lines}, and so loses",
    "no safe square": "leaves {rival} no square that does not make a line",
    "one safe square": "leaves {rival} nothing safe but {squares}",
    "spoils a square": "makes two in a row, so {mover} must keep off {squares}",
    "keeps apart": "makes no two in a row that {mover} could be forced to finish",
    "mirror": "lets {mover} answer each move on the opposite square, which is always safe",
}
CLUES = {
    "no safe square": "Leave the other side no safe square.",
    "one safe square": "Leave the other side just one safe square.",
    "keeps apart": "Make no two in a row that you could be forced to finish.",
}
CENTRE = ONLY[4]


def facts_of(position: Position, move: str) -> tuple[Fact, ...]:
    """Return what a move does to each side's safe squares."""
    grid, after, (before, _) = grid_of(position), position.play(move), cell_sets(position)
    if after.winner:
        return (Fact("own line", after.winning_lines),)
    theirs, mine = cell_sets(after)
    empty = grid.all_cells ^ mine ^ theirs
    safe = grid.names_in(empty & ~winning_squares(theirs))
    if not empty:
        return ()
    if not safe:
        return (Fact("no safe square", ()),)
    if mine & CENTRE and _half_turned(theirs) == mine ^ CENTRE:
        return (Fact("mirror", ()),)
    spoilt = winning_squares(mine) & ~winning_squares(before) & empty
    through = [line for line in LINES if line & spoilt and line & ONLY[grid.cells[move]]]
    lines = tuple(grid.names_in(line) for line in through if (line & mine).bit_count() == 2)
    own = (
        Fact("spoils a square", lines, grid.names_in(spoilt)) if spoilt else Fact("keeps apart", ())
    )
    is_cornered = len(safe) == 1 < len(after.moves)
    return (own, Fact("one safe square", (), safe)) if is_cornered else (own,)


def _half_turned(cells: CellSet) -> CellSet:
    """Return the squares opposite these. A line of them would follow a line of these."""
    return set_of(Cell(8 - cell) for cell in members(cells))
