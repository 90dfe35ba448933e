"""The moves as a beginner sees them: wins, blocks, and the squares on the most promising lines."""

from noughts.engine.board import Board
from noughts.engine.solver import Glance
from noughts.position import Position
from noughts.rules.cells import CellSet


def glance(position: Position) -> Glance:
    board = Board.of(position)

    def hottest_first(cells: CellSet) -> list[str]:
        return [board.layout.grid.names[cell] for cell in board.ranked(cells)] if cells else []

    return Glance(*map(hottest_first, (board.wins(), board.blocks(), board.empty)))
