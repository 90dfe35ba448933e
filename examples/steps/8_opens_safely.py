"""A computer whose first move is safe, too."""

import random


def choose(board, moves):
    me = whose_turn(board)

    # If I can win, I win.
    for move in moves:
        if winner(after(board, move, me)) == me:
            return move

    # If you can win, I block.
    you = other(me)
    for move in moves:
        if winner(after(board, move, you)) == you:
            return move

    # My first move is the centre, or else a corner.
    if len(moves) >= 8:
        if (1, 1) in moves:
            return (1, 1)
        return (0, 0)

    return random.choice(moves)


# The rest is from the starter.

LINES = [
    [(0, 0), (0, 1), (0, 2)],  # the rows
    [(1, 0), (1, 1), (1, 2)],
    [(2, 0), (2, 1), (2, 2)],
    [(0, 0), (1, 0), (2, 0)],  # the columns
    [(0, 1), (1, 1), (2, 1)],
    [(0, 2), (1, 2), (2, 2)],
    [(0, 0), (1, 1), (2, 2)],  # the diagonals
    [(0, 2), (1, 1), (2, 0)],
]


def whose_turn(board):
    """Return "X" or "O". X starts."""
    if len(free_squares(board)) % 2 == 1:
        return "X"
    return "O"


def other(mark):
    """Return "O" for "X", and "X" for "O"."""
    if mark == "X":
        return "O"
    return "X"


def free_squares(board):
    """List the moves that can be made."""
    moves = []
    for row in range(3):
        for column in range(3):
            if board[row][column] is None:
                moves.append((row, column))
    return moves


def after(board, move, mark):
    """Return a new board, with one more mark."""
    new_board = [list(row) for row in board]
    row, column = move
    new_board[row][column] = mark
    return new_board


def winner(board):
    """Return the mark with three in a row, or None."""
    for line in LINES:
        marks = [board[row][col] for row, col in line]
        if marks == ["X", "X", "X"]:
            return "X"
        if marks == ["O", "O", "O"]:
            return "O"
    return None
