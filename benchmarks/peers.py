"""The peers' side of each race. Run as a script, so that it has a process and a time cap."""

import sys
from time import perf_counter


def openspiel_solve(width: int, height: int, line: int) -> float:
    """Solve an empty board with OpenSpiel's alpha-beta, and return the seconds taken."""
    import pyspiel
    from open_spiel.python.algorithms import minimax

    if (width, height, line) == (3, 3, 3):
        game = pyspiel.load_game("tic_tac_toe")
    else:
        game = pyspiel.load_game("mnk", {"m": width, "n": height, "k": line})
    start = perf_counter()
    minimax.alpha_beta_search(game, maximum_depth=width * height)
    return perf_counter() - start


def easyai_solve(width: int, height: int, line: int) -> float:
    """Solve an empty board with easyAI's Negamax and a table, and return the seconds taken."""
    from easyAI import Negamax, TranspositionTable, TwoPlayerGame

    from noughts import Rules
    from noughts.rules.grid import Grid

    grid = Grid(Rules(width, height, line))
    busiest_first = sorted(range(width * height), key=lambda at: -len(grid.lines_through[at]))

    class Bitboards(TwoPlayerGame):
        """A fair game class: it unmakes moves, and tests only the last for a win."""

        def __init__(self) -> None:
            """Start with an empty board."""
            self.current_player, self.cells, self.won = 1, [0, 0, 0], False

        def possible_moves(self) -> list[int]:
            """List the empty cells."""
            taken = self.cells[1] | self.cells[2]
            return [cell for cell in busiest_first if not taken >> cell & 1]

        def make_move(self, cell: int) -> None:
            """Mark a cell."""
            own = self.cells[self.current_player] = self.cells[self.current_player] | 1 << cell
            self.won = any(own & mask == mask for mask in grid.lines_through[cell])

        def unmake_move(self, cell: int) -> None:
            """Unmark it."""
            self.cells[self.current_player] ^= 1 << cell
            self.won = False

        def is_over(self) -> bool:
            """Tell whether there is a line or a full board."""
            return self.won or self.cells[1] | self.cells[2] == grid.all_cells

        def scoring(self) -> int:
            """Score for the side to move."""
            return -100 if self.won else 0

        def ttentry(self) -> tuple[int, int]:
            """Give the table's key."""
            return self.cells[1], self.cells[2]

    start = perf_counter()
    Negamax(width * height, win_score=100, tt=TranspositionTable())(Bitboards())
    return perf_counter() - start


if __name__ == "__main__":
    print(globals()[sys.argv[1]](*map(int, sys.argv[2:])))
