"""Analyses and solutions, for people."""

import sys
from itertools import groupby

from noughts.coach import values
from noughts.common.errors import AnswerError
from noughts.common.text import counted
from noughts.engine.analysis import Analysis, Move, Solution
from noughts.position import Position, grid_of
from noughts.rules.game_type import GameType
from noughts.screens.console.drawing import draw
from noughts.screens.console.terminal import say

MOST_LISTED = 12
TREE_IN_A_PIPE, AROUND_THE_TREE = 70, 8  # lines


def show_analysis(position: Position, analysis: Analysis) -> None:
    """Draw each move's value on the board, and list the moves, best first."""
    print(f"{position}  ({GameType.of(position).title})")
    if analysis.value is None:
        print(draw(position), _ending(position), sep="\n")
        return
    marked = values.values_that_matter(analysis.moves)
    print(draw(position, notes={move.cell: values.badge(move) for move in marked}))
    print(_verdict(position, Move("", analysis.value, analysis.plies)))
    for worth, group in groupby(analysis.moves, key=values.worth):
        moves = list(group)
        squares = " ".join(grid_of(position).label(move.cell) for move in moves[:MOST_LISTED])
        more = f" and {len(moves) - MOST_LISTED} more" if len(moves) > MOST_LISTED else ""
        opinion = ", in order of opinion" if worth == "unknown" else ""
        say(f"{values.badge(moves[0]):3} {worth}{opinion}: {squares}{more}", indent="  ")


def show_tree(position: Position) -> None:
    """Draw as much of the minimax tree as fits the screen, and count the whole of it."""
    from shutil import get_terminal_size

    from noughts.coach import tree

    if not (board := GameType.of(position)).has_a_tree:
        raise AnswerError(f"--tree is for the normal 3x3 game only, and this is {board.title}.")
    room = get_terminal_size().lines - AROUND_THE_TREE if sys.stdout.isatty() else TREE_IN_A_PIPE
    depth, whole = tree.depth_that_fits(position, room), tree.size(position)
    print(*tree.drawn(position, grid_of(position).label, depth=depth), sep="\n")
    say(tree.KEY)
    if tree.size(position, depth) < whole:
        say(f"The tree is cut after {counted(depth, 'move')}: give one of its boards to see more.")
    say(
        f"Plain minimax visits {counted(whole, 'position')}, counting this one. Alpha-beta, trying"
        f" the squares in order, visits {tree.pruned_size(position):,}."
    )


def show_solution(position: Position, solution: Solution, seconds: float) -> None:
    """Draw the position, and give its value and a move that keeps it."""
    print(GameType.of(position).title)
    print(draw(position, notes={solution.move: "*"} if solution.move else {}))
    if solution.value is None:
        print(_ending(position))
        return
    print(_verdict(position, Move("", solution.value, None)))
    if solution.move is None:
        print(f"Gave up after {seconds:.3g} s; --time allows longer.")
        return
    square = grid_of(position).label(solution.move)
    advice = f"Every move loses, {square} too" if solution.value == "loss" else f"Play {square}"
    print(f"{advice} (*). Proven in {seconds:.3f} s.")


def _verdict(position: Position, best: Move) -> str:
    """Give the value for the side to move."""
    outlook = "unknown" if best.value == "unknown" else f"a {values.worth(best)} with best play"
    return f"{position.turn.upper()} to move: {outlook}."


def _ending(position: Position) -> str:
    result = f"{position.winner.upper()} won" if position.winner else "a draw"
    return f"The game is over: {result}."
