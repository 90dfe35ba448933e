"""A first tic-tac-toe program. Play it with: python starter.py

The computer is not clever yet. Improve `choose`, and test it with: noughts check starter.py
"""

import random

ROWS = [[(row, column) for column in range(3)] for row in range(3)]
COLUMNS = [[(row, column) for row in range(3)] for column in range(3)]
DIAGONALS = [[(0, 0), (1, 1), (2, 2)], [(0, 2), (1, 1), (2, 0)]]


def choose(board, moves):
    """Return the computer's move, which is one of `moves`.

    `board` is three rows of "X", "O" or None. A move is (row, column), counting from 0.
    """
    me = whose_turn(board)
    for move in moves:
        if winner(after(board, move, me)) == me:
            return move
    # Next, can you make it block?
    return random.choice(moves)


def whose_turn(board):
    """Return "X" or "O". X starts."""
    return "X" if len(free_squares(board)) % 2 == 1 else "O"


def free_squares(board):
    """List the moves that can be made."""
    return [(row, column) for line in ROWS for row, column in line if board[row][column] is None]


def after(board, move, mark):
    """Return a new board, with one more mark on it."""
    row, column = move
    new_board = [list(each_row) for each_row in board]
    new_board[row][column] = mark
    return new_board


def winner(board):
    """Return the mark that has three in a row, or None."""
    for line in ROWS + COLUMNS + DIAGONALS:
        first, second, third = [board[row][column] for row, column in line]
        if first is not None and first == second == third:
            return first
    return None


def show(board):
    """Print the board. An empty square shows its number."""
    print()
    for line in ROWS:
        print(" | ".join(board[row][column] or str(3 * row + column + 1) for row, column in line))


def ask(moves):
    """Ask the person for a move, until they give one that can be made."""
    numbered = {str(3 * row + column + 1): (row, column) for row, column in moves}
    while True:
        answer = input("Your move: ").strip()
        if answer in numbered:
            return numbered[answer]
        print("Type the number of an empty square.")


def play():
    """Play one game, in which the person is X."""
    board = [[None, None, None], [None, None, None], [None, None, None]]
    while winner(board) is None and free_squares(board):
        if whose_turn(board) == "X":
            show(board)
            board = after(board, ask(free_squares(board)), "X")
        else:
            board = after(board, choose(board, free_squares(board)), "O")
    show(board)
    print({"X": "You win!", "O": "The computer wins!", None: "It's a tie!"}[winner(board)])


if __name__ == "__main__":
    play()
