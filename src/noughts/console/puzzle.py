"""Puzzles in the console."""

from functools import partial
from itertools import count

from noughts.coach.puzzles import Course, Puzzle
from noughts.console.drawing import draw
from noughts.console.terminal import ask, say, styled
from noughts.grid import grid_of


def set_puzzles(course: Course) -> None:
    """Set puzzles until they run out. `quit` and the end of input raise EOFError."""
    say("Find the move. Each right answer brings a harder puzzle. Type quit to stop.")
    solved = 0
    for number in count(1):
        puzzle = course.next_puzzle()
        if puzzle is None:
            print("\nI can find no more puzzles on this board.")
            return
        print(styled(f"\nPuzzle {number}, level {puzzle.level}: {puzzle.position.rules}", "bold"))
        print(draw(puzzle.position))
        print(puzzle.task)
        cell = ask("Your move", partial(_read_move, puzzle))
        say(puzzle.response(cell))
        if cell in puzzle.answers:
            course.solved()
            solved += 1
        print(f"Solved: {solved} of {number}")


def _read_move(puzzle: Puzzle, text: str) -> str:
    """Accept any legal move."""
    puzzle.position.play(text)
    return grid_of(puzzle.position.rules).name(text)
