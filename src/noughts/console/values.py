"""Analyses and solutions, for people."""

from itertools import groupby

from noughts.coach import values
from noughts.console.drawing import draw
from noughts.console.terminal import say
from noughts.engine.analysis import Analysis, Move, Solution
from noughts.game_type import GameType
from noughts.position import Position, grid_of

MOST_LISTED = 12


def show_analysis(position: Position, analysis: Analysis) -> None:
    """Draw each move's value on the board, and list the moves, best first."""
    print(f"{position}  ({GameType.of(position).title})")
    if analysis.value is None:
        print(draw(position), _ending(position), sep="\n")
        return
    marked = values.values_that_matter(analysis, position)
    print(draw(position, notes={move.cell: values.badge(move) for move in marked}))
    print(_verdict(position, Move("", analysis.value, analysis.plies)))
    for worth, group in groupby(analysis.moves, key=values.worth):
        moves = list(group)
        squares = " ".join(grid_of(position).label(move.cell) for move in moves[:MOST_LISTED])
        more = f" and {len(moves) - MOST_LISTED} more" if len(moves) > MOST_LISTED else ""
        opinion = ", in order of opinion" if worth == "unknown" else ""
        say(f"{values.badge(moves[0]):3} {worth}{opinion}: {squares}{more}", indent="  ")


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
    """Give a finished game's result."""
    result = f"{position.winner.upper()} won" if position.winner else "a draw"
    return f"The game is over: {result}."
