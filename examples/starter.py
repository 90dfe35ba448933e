"""Noughts and crosses. Make the computer clever!"""

import random


def choose(board, moves):
    """Return the computer's move: one of the moves.

    A move is (row, column):  (0, 0)  (0, 1)  (0, 2)
                              (1, 0)  (1, 1)  (1, 2)
                              (2, 0)  (2, 1)  (2, 2)
    board[row][column] is "X", "O" or None.
    """
    me = whose_turn(board)

    # If I can win, I win.
    for move in moves:
        if winner(after(board, move, me)) == me:
            return move

    # Next, can you make it block?

    return random.choice(moves)


# You can use everything below. You need not change it.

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


def number(row, column):
    """Return what you type for a square: "1" to "9"."""
    return str(3 * row + column + 1)


def show(board):
    """Print the board, with numbers in the gaps."""
    print()
    for row in range(3):
        squares = []
        for column in range(3):
            mark = board[row][column]
            squares.append(mark or number(row, column))
        print(" | ".join(squares))


def ask(moves):
    """Ask you for a move, until you give a good one."""
    while True:
        answer = input("Your move: ").strip()
        for row, column in moves:
            if answer == number(row, column):
                return (row, column)
        print("Type the number of an empty square.")


def play():
    """Play one game. You are X."""
    board = [[None] * 3, [None] * 3, [None] * 3]
    while free_squares(board) and not winner(board):
        moves = free_squares(board)
        mark = whose_turn(board)
        if mark == "X":
            show(board)
            move = ask(moves)
        else:
            move = choose(board, moves)
        board = after(board, move, mark)
    show(board)
    if winner(board) == "X":
        print("You win!")
    elif winner(board) == "O":
        print("The computer wins!")
    else:
        print("It's a tie!")


if __name__ == "__main__":
    play()
