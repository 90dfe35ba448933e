"""A game for two that sees a tie, too."""

LINES = [
    (0, 1, 2),  # the rows
    (3, 4, 5),
    (6, 7, 8),
    (0, 3, 6),  # the columns
    (1, 4, 7),
    (2, 5, 8),
    (0, 4, 8),  # the diagonals
    (2, 4, 6),
]
board = ["1", "2", "3", "4", "5", "6", "7", "8", "9"]
player = "X"


def show():
    print(board[0], board[1], board[2])
    print(board[3], board[4], board[5])
    print(board[6], board[7], board[8])


def has_won():
    for a, b, c in LINES:
        if board[a] == board[b] == board[c]:
            return True
    return False


show()
while True:
    answer = input(player + ", your square: ")
    square = int(answer) - 1
    board[square] = player
    show()
    if has_won():
        print(player, "wins!")
        break
    if board.count("X") + board.count("O") == 9:
        print("It's a tie!")
        break
    player = "O" if player == "X" else "X"
