"""A best move, and the reason for it."""

from typing import NamedTuple

from noughts.coach import words
from noughts.engine.analysis import Move, analyse, is_small
from noughts.engine.board import Board, first, several
from noughts.engine.choice import best_moves
from noughts.grid import grid_of, members
from noughts.position import Position, cell_sets
from noughts.text import counted, listed


class Hint(NamedTuple):
    """A move, and the sentences that recommend it."""

    cell: str
    text: str


def hint(position: Position, seconds: float) -> Hint:
    """Recommend a move in an unfinished position, and say how far the advice is proven."""
    move = best_moves(position, seconds)[0]
    square = words.square(position, move.cell)
    if is_small(position.rules) and all(m.value == "draw" for m in analyse(position).moves):
        return Hint(move.cell, f"Play {square}, or anywhere: with best play every move draws.")
    advice = f"Play {square}: {tactic(position, move.cell) or _placing(position, move.cell)}."
    if position.play(move.cell).winner:
        return Hint(move.cell, advice)
    return Hint(move.cell, f"{advice} {_outlook(position, move)}")


def tactic(position: Position, cell: str) -> str | None:
    """Say what a move does at once, as in 'it wins, on the top row'; None if it is quiet."""
    board = Board.of(position)
    grid, rival = board.layout.grid, position.turn.other.upper()
    index = grid.indexes[cell]

    def open_lines(own: int, other: int, missing: int) -> str:
        """Name the lines through the cell on which `own` misses so many marks."""
        through = (line for line in grid.lines_through[index] if not line & other)
        return words.lines(grid, (line for line in through if (line & ~own).bit_count() == missing))

    if board.wins() >> index & 1:
        return f"it wins, on {open_lines(board.mine, board.theirs, 1)}"
    after, deeds = board.play(index), []
    if board.blocks() >> index & 1:
        deeds.append(f"blocks {rival}'s threat on {open_lines(board.theirs, board.mine, 1)}")
    replies = 0 if after.wins() else after.blocks()
    if several(replies):
        count = "two" if replies.bit_count() == 2 else "several"
        deeds.append(f"makes {count} threats at once, on {open_lines(board.mine, board.theirs, 2)}")
    if deeds:
        return f"it {listed(deeds, 'and')}"
    if after.wins():  # it ignores a threat, so nothing else about it matters
        return None
    if (forks := board.passed().forks()) and not after.forks():
        squares = words.any_of(position, (grid.names[fork] for fork in members(forks)))
        return f"it stops a fork, as {rival} could have made two threats at once on {squares}"
    if replies:
        reply = words.square(position, grid.names[first(replies)])
        threat = open_lines(board.mine, board.theirs, 2)
        return f"it threatens {threat}, which forces {rival} to reply on {reply}"
    return None


def _placing(position: Position, cell: str) -> str:
    """Say what a quiet move does to the open lines."""
    grid = grid_of(position.rules)
    own, other = cell_sets(position)
    through = grid.lines_through[grid.indexes[cell]]
    built = counted(sum(not line & other for line in through), "line")
    spoilt = sum(not line & own for line in through)
    rival = position.turn.other.upper()
    return f"it lies on {built} still open to you, and closes {spoilt} to {rival}"


def _outlook(position: Position, move: Move) -> str:
    """Say where best play leads, or that this is not known."""
    match move.value:
        case "win":
            return f"That is a proven {words.worth(move)}."
        case "draw":
            return "That holds the draw, and no move does better."
        case "loss":
            return f"Even so, {position.turn.other.upper()} can force a win."
        case "unknown" if Board.of(position).blocks():
            return "Any other move loses at once."
        case "unknown":
            return "That is my opinion: there was no time to prove it best."
