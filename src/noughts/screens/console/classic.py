"""Two people in a fixed dialogue. Its output is exact, down to the spaces."""

import unicodedata
from random import Random

from noughts.common.errors import AnswerError, IllegalMoveError
from noughts.common.text import JOINERS, MAX_NAME, same_name
from noughts.position import Position
from noughts.rules import Mark
from noughts.rules.rounds import Game
from noughts.screens.console.terminal import read_line

RULE = "-------------"


def run(rng: Random) -> None:
    """Play rounds until the answer is no. The end of input raises EOFError."""
    print("Let's play tic tac toe")
    while True:
        first = get_name("first")
        while same_name(first, second := get_name("second")):
            print("You cannot play against yourself")
        names = dict(zip(Mark, choose_first_player(first, second, rng), strict=True))
        game = Game()
        print_board(game.position)
        for mark, name in names.items():
            print(f"{name}, you will be '{mark}'")
        while game.position.status == "playing":
            do_user_move(game, names[game.position.turn])
            print_board(game.position)
        if winner := game.position.winner:
            print(f"Congratulations {names[winner]}, you are the winner!!!!!!!!!!!")
        else:
            print("Cat's game")
        if not yes_to("Want to play again? "):
            return


def get_name(which: str) -> str:
    """Ask for the `first` or `second` name until it is all letters, with any accents they carry."""
    while True:
        name = _answer(f"Enter the {which} Player's name--> ")
        spelt = all(unicodedata.category(char)[0] in "LM" or char in JOINERS for char in name)
        if name[:1].isalpha() and spelt and len(name) <= MAX_NAME:
            return name


def flip_coin(rng: Random) -> bool:
    """Toss a fair coin, once Enter is pressed."""
    print("Wait, flipping the coin to see who goes first")
    _answer("Hit enter to see the result\n")
    return rng.random() < 0.5


def choose_first_player(first: str, second: str, rng: Random) -> tuple[str, str]:
    """Announce the starter, and return both names with the starter's first."""
    order = (first, second) if flip_coin(rng) else (second, first)
    print(f"The player {order[0]} will start the game")
    return order


def do_user_move(game: Game, name: str) -> None:
    """Ask for a square until an empty one is given, and play it."""
    while True:
        try:
            return game.play(f"{get_pos(name, 'row')} {get_pos(name, 'column')}")
        except IllegalMoveError:
            print("That position is taken, try again")


def get_pos(name: str, axis: str) -> int:
    """Ask for a `row` or a `column` from 1 to 3."""
    prompt = question = f"{name} enter the {axis}--> "
    while True:
        try:
            number = int(_answer(prompt))
        except ValueError:
            prompt = f"enter a valid {axis} number "
            continue
        if 1 <= number <= 3:
            return number
        prompt = question


def print_board(position: Position) -> None:
    """Draw the board."""
    print(RULE)
    for row in position.to_rows():
        print(f"| {' | '.join(mark or ' ' for mark in row).lower()} |")
        print(RULE)


def yes_to(question: str) -> bool:
    """Ask until the answer is y or n."""
    while (answer := _answer(question).lower()) not in ("y", "n"):
        print("Please answer y or n.")
    return answer == "y"


def _answer(prompt: str) -> str:
    """Prompt and read. The dialogue has no message for a line too long, so it counts as empty."""
    print(prompt, end="", flush=True)
    try:
        return read_line().strip()
    except AnswerError:
        return ""
