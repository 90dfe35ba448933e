"""A game for two, who take turns to mark a square."""

board = ["1", "2", "3", "4", "5", "6", "7", "8", "9"]
player = "X"


def show():
    print(board[0], board[1], board[2])
    print(board[3], board[4], board[5])
    print(board[6], board[7], board[8])


show()
while True:
    answer = input(player + ", your square: ")
    square = int(answer) - 1
    board[square] = player
    show()
    player = "O" if player == "X" else "X"
