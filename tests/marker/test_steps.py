"""The steps, and the one thing to do next."""

import re
from pathlib import Path

import pytest

from noughts import Position, check
from noughts.marker.report import Picture
from noughts.marker.steps import Milestone
from tests.marker import generated
from tests.marker.console_programs import console_program
from tests.marker.games_for_two import GameForTwo, crosses_in
from tests.marker.test_dialogue import replayed

EXAMPLES = Path(__file__).parents[2] / "examples"
STEPS = list(Milestone)


@pytest.mark.parametrize("at", range(9), ids=STEPS)
def test_a_model_answer_reaches_its_own_step_and_no_further(at):
    report = check(EXAMPLES / f"steps/{at + 1}_{STEPS[at]}.py")
    own = STEPS[:5] if at < 5 else [STEPS[0], *STEPS[5:]]
    assert [report.steps[step] for step in own] == [STEPS.index(step) <= at for step in own]
    assert ("Next:" in str(report)) == (at not in (4, 8))
    assert ("Well done!" in str(report)) == (at in (3, 4, 8))
    assert "guess" not in str(report)


@pytest.mark.parametrize(
    ("fault", "words", "on_its_screen"),
    [
        ("no line (1, 4, 7)", "X has the middle column", "EOFError"),
        ("a false line", "The game ends too soon", "wins!"),
        ("the wrong winner", "it names the other player", "O wins!"),
        ("the ninth move is a tie", "what it says for a tie", "It is a tie."),
    ],
)
def test_a_fault_in_a_game_for_two_crosses_one_step_and_can_be_seen(
    bot, fault, words, on_its_screen
):
    report = check(path := bot(GameForTwo(fault).source))
    assert (report.verdict, crosses_in(report)) == ("broken", ["sees_wins"])
    assert words in report.note
    assert on_its_screen in replayed(path, report.note)[-100:]


def test_the_released_starter_is_marked_as_todays_is(bot):
    released = Path(__file__).with_name("starter-cdd153c.txt").read_text("utf-8")
    old, new = check(bot(released)), check(EXAMPLES / "starter.py")
    assert (old.verdict, old.tested_as, old.steps) == ("beatable", "function", new.steps)


def test_a_game_that_never_says_who_won_is_not_accused(bot):
    source = GameForTwo("none").source.replace('print(f"{named()}', '(f"{named()}')
    report = check(bot(source))
    assert (report.verdict, report.steps["sees_wins"]) == ("untested", None)
    assert crosses_in(report) == []


def test_a_winner_is_known_by_the_name_that_was_typed(bot):
    by_name = """names = {}
for mark in you, me:
    names[mark] = input("Your name (letters only): ")
    input(f"Press Enter, {names[mark]}.")
def move(mark):
    show()
    print(f"{names[mark]} ({mark})")
    while not allowed(at := careful()): pass
    board[at] = mark
def named(): return won(board) and names[me if won(board) == you else you]
game()"""
    report = check(bot(GameForTwo("none").source.removesuffix("game()\n") + by_name))
    assert "names the other player" in report.note


def test_a_zero_that_marks_the_last_square_is_a_slip_and_changes_no_verdict(bot):
    takes_zero = """computer = perfect
def square():
    while not (typed := input("Move: ")).isdigit() or int(typed) > 9: pass
    return (int(typed) - 1) % 9"""
    report = check(bot(console_program(takes_zero)))
    assert (report.verdict, report.passed) == ("unbeatable", True)
    assert crosses_in(report) == ["survives_typos"]
    assert "A typing slip puts a mark on the board." in str(report)


def test_what_it_printed_on_the_board_that_is_shown_is_shown(bot):
    report = check(
        bot("def choose(board, moves):\n  print('I see', len(moves))\n  return moves[0]")
    )
    (picture,) = (passage for passage in report.passages if isinstance(passage, Picture))
    assert re.findall(r"I see (\d)", str(report)) == [str(picture.squares.count("") + 1)]


def test_the_pictures_have_the_programs_own_marks(bot):
    report = check(bot(console_program("you, me = '#', '@'")))
    (picture,) = (passage for passage in report.passages if isinstance(passage, Picture))
    assert set(picture.squares) == {"", "@"}


def test_a_pupil_who_mends_only_the_board_shown_is_soon_unbeatable():
    mended = {}

    def centre_and_corners(position: Position):
        board = "".join((position[cell] or ".").upper() for cell in Position().moves)
        liked = [at for at in (4, 0, 2, 6, 8, 1, 3, 5, 7) if board[at] == "."]
        return 1 + mended.get(board, (generated.wins(board) or generated.blocks(board) or liked)[0])

    checks = 1
    while not (report := check(centre_and_corners, repeat=1)).passed and checks <= 15:
        picture = next(passage for passage in report.passages if isinstance(passage, Picture))
        before = (
            "." if at in picture.stressed else mark or "."
            for at, mark in enumerate(picture.squares)
        )
        mended["".join(before)] = picture.needed[0]
        checks += 1
    assert 1 < checks <= 15
