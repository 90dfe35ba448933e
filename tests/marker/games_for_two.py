"""Games for two people, made from parts, each with at most one fault.

The suite checks a few. To check them all: python -m tests.marker.games_for_two
"""

import sys
from collections import Counter
from itertools import cycle, product
from random import Random
from typing import NamedTuple

from noughts.marker.parallel import as_finished
from tests.marker.console_programs import BOARDS, NAMINGS, RULES
from tests.marker.generated import LINES, checked

FOR_TWO = """
def careful():
    try:
        return square()
    except (ValueError, TypeError, SyntaxError, NameError):
        return None
def move(mark):
    show()
    print(f"It is the turn of {mark}.")
    while not allowed(at := careful()):
        print("Try again.")
    board[at] = mark
def named(): return won(board)
def game():
    mark = you
    while not over():
        move(mark)
        mark = me if mark == you else you
    show()
    print(f"{named()} wins!" if named() else "It is a tie.")
"""
# Each fault, and the one step that it fails.
FAULTS = {
    "none": ("", None),
    **{f"no line {line}": (f"LINES.remove({line})", "sees_wins") for line in LINES},
    "a false line": ("LINES.append((0, 4, 5))", "sees_wins"),
    "the wrong winner": ("def named(): return {you: me, me: you}.get(won(board))", "sees_wins"),
    "always the first": ("def named(): return won(board) and you", "sees_wins"),
    "the ninth move is a tie": ("def named(): return not all(board) and won(board)", "sees_wins"),
    "a tie is a win": ("def named(): return won(board) or you", "sees_wins"),
    "no tie": ("def over(): return won(board)", "sees_ties"),
    "overwrites": ("def allowed(at): return at in range(9)", "refuses_taken"),
    "a word is a crash": ("careful = square", "survives_typos"),
    "a late crash": ("def over(): return won(board) or 0 / (len(free(board)) - 1) or 0", "runs"),
}
# The others take a square off the board for one that is on it.
STRICT_NAMINGS = "1 to 9", "0 to 8", "the keypad", "from stdin"


class GameForTwo(NamedTuple):
    fault: str
    naming: str = "1 to 9"
    drawing: str = "numbers in the empty squares"

    @property
    def source(self):
        dialogue = f"{NAMINGS[self.naming]}\n{BOARDS[self.drawing]}"
        return f"{RULES}{dialogue}\n{FOR_TWO}{FAULTS[self.fault][0]}\ngame()\n"

    @property
    def crosses(self):
        step = FAULTS[self.fault][1]
        is_harmless = step == "survives_typos" and self.naming == "the keypad"
        return [step] if step and not is_harmless else []


def crosses_in(report):
    return [step for step, holds in report.steps.items() if holds is False]


def main():
    """Print each game that gets other crosses than its own, and the totals."""
    drawings = [name for name in BOARDS if "pause" not in name and "another game" not in name]
    Random(1).shuffle(drawings)
    pairs = zip(product(FAULTS, STRICT_NAMINGS), cycle([*drawings, drawings[0]]))
    games, totals = [GameForTwo(*parts, drawing) for parts, drawing in pairs], Counter()
    for at, report in as_finished(checked, games):
        is_right = crosses_in(report) == games[at].crosses
        is_silent = report.verdict == "untested" and not crosses_in(report)
        totals["untested" if is_silent else "right" if is_right else "WRONG"] += 1
        if is_silent or not is_right:
            print(games[at], crosses_in(report), report.note, flush=True)
    print(dict(totals))
    return "WRONG" in totals


if __name__ == "__main__":
    sys.exit(main())
