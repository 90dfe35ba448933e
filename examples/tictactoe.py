"""A bot in the layout of the CS50 AI course. Try: noughts check examples/tictactoe.py

It wins when it can and blocks when it must, which is not enough. The report shows why.
"""

ROWS = [[(row, column) for column in range(3)] for row in range(3)]
COLUMNS = [[(row, column) for row in range(3)] for column in range(3)]
DIAGONALS = [[(0, 0), (1, 1), (2, 2)], [(0, 2), (1, 1), (2, 0)]]
LINES = ROWS + COLUMNS + DIAGONALS
CENTRE_CORNERS_EDGES = [(1, 1), (0, 0), (0, 2), (2, 0), (2, 2), (0, 1), (1, 0), (1, 2), (2, 1)]


def player(board):
    """Return the mark that moves next. X starts."""
    marks = [mark for row in board for mark in row]
    return "X" if marks.count("X") == marks.count("O") else "O"


def lines_with(board, mark, count):
    """Return the lines that hold exactly `count` of a mark."""
    return [line for line in LINES if [board[r][c] for r, c in line].count(mark) == count]


def minimax(board):
    """Return a move as (row, column), or None if the game is over."""
    empty = [(row, column) for row, column in CENTRE_CORNERS_EDGES if board[row][column] is None]
    if not empty or lines_with(board, "X", 3) or lines_with(board, "O", 3):
        return None
    me = player(board)
    for mark in me, "O" if me == "X" else "X":
        for square in empty:
            if any(square in line for line in lines_with(board, mark, 2)):
                return square
    return empty[0]
