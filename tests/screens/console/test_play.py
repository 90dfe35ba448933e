"""The console game."""

import os
import re
import subprocess
import sys

import pytest

from tests.conftest import NOUGHTS, against, posix_only, spawn, two_people

X_WINS = "1|4|2|5|3"
TIE = "1|5|9|2|8|7|3|6|4"


def test_a_whole_evening(run):
    code, out, err = run("--seed", 1, typed=f"Ann|O|HUMAN|ann|Bob|h|{X_WINS}|YES|tails|{TIE}|No")
    assert (code, err) == (0, "")
    assert " 4 | 5 | 6" in out
    assert "Ann is playing already" in out
    assert "The coin shows heads. Ann starts." in out
    assert "Ann wins!" in out
    assert "It's a tie!" in out
    assert re.findall("Ann: .*Ties.*", out) == [
        "Ann: 1  Bob: 0  Ties: 0",
        "Ann: 1  Bob: 0  Ties: 1",
    ]
    assert out.count("Your name") == 1
    assert out.count("Call the toss") == 2
    assert out.isascii()
    assert "\x1b" not in out


def test_enter_takes_every_default(run):
    out = run(typed="||||quit").out
    assert re.findall(r"\[(\w+)\]:", out) == ["Player", "x", "random", "heads"]
    assert "Player (X), your move" in out


def test_flags_skip_every_question(run):
    flags = "--name", "Ann", "--mark", "O", "--friend", "Bob", "--call", "tails", "--games", 2
    code, out, _ = run(*flags, typed=f"{TIE}|{TIE}|1")
    assert (code, "]:" in out) == (0, False)
    assert out.endswith("Ties: 2\n")


def test_the_toss_is_obeyed_and_goes_both_ways(run):
    flags = "--name", "Ann", "--mark", "o", "--vs", "easy", "--no-save"
    tosses = {
        re.search("The coin.*", run(*flags, "--seed", n, typed="t").out)[0] for n in range(12)
    }
    assert tosses == {"The coin shows tails. Ann starts.", "The coin shows heads. Computer starts."}


def test_first_can_ask(run):
    out = run(*against("expert", "--first", "ask"), typed="opponent").out
    assert re.search(r"Computer starts.*Computer plays \d", out, re.DOTALL)


def test_the_same_seed_gives_the_same_game(run):
    def game(seed):
        return run(*against("expert", "--no-save", "--seed", seed), typed="5|2|4|6|8|1|3|7|9").out

    assert game(1) == game(1)
    assert len({game(seed) for seed in range(8)}) > 1


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (b"5", "5 is taken"),
        (b"99", "off the board"),
        (b"-1", "off the board"),
        (b"abc", "not a move"),
        ("²".encode(), "not a move"),
        (b"", "No move"),
        (b"\xff\xfe\x00\x1b[2J", "not a move"),
        (b"1" * 100_000, "4,096"),
    ],
    ids=lambda value: repr(value[:8]),
)
def test_a_bad_move_gets_one_line_and_costs_no_turn(run, line, cause):
    lines = run(*two_people(), typed=b"5\n" + line + b"\n1\n").out.splitlines()
    asked = [number for number, text in enumerate(lines) if text.startswith("Bob (O), your move")]
    assert asked == [asked[0], asked[0] + 2]
    assert cause in lines[asked[0] + 1]
    assert all(text.isprintable() for text in lines)


def test_bad_answers_to_the_questions(run):
    out = run(typed=f"{'n' * 41}|a\x07b|Ann|z|x|wizard|missing.py|easy|edge|quit").out
    for cause in (
        "1 to 40",
        "printable",
        "type x or o",
        "not a player",
        "no file",
        "heads or tails.",
    ):
        assert out.count(cause) == 1


def test_input_as_windows_saves_it(run):
    clean = run(*two_people("--no-save"), typed=f"{X_WINS}|n")
    saved = b"\xef\xbb\xbf" + f" {X_WINS}|n |".replace("|", " \r\n").encode()
    assert run(*two_people("--no-save"), typed=saved) == clean


def test_input_may_end_or_quit_at_any_prompt(run):
    answers = f"Ann|x|human|Bob|heads|{X_WINS}".split("|")
    for count in range(len(answers) + 1):
        for ending in [], ["QUIT", "unread"]:
            code, out, err = run("--no-save", typed="|".join(answers[:count] + ending))
            assert (code, err) == (0, "")
            assert len(re.findall(r"(\]|your move): ", out)) == count + 1


def test_undo_takes_back_the_computers_reply(run):
    out = run(*against("expert"), typed="undo|5|undo").out
    assert "There is no move to undo." in out
    assert not re.search("[XO] ", out.rpartition("undo\n")[2])
    assert out.endswith("Ann (X), your move: \n")


def test_help_and_hint_cost_no_turn(run):
    out = run(*two_people(), typed="1|5|2|help|HINT").out
    assert out.count("3 in a row wins") == 2
    assert "Play square 3: it blocks X's threat on the top row." in out
    assert out.count("Bob (O), your move") == 4


def test_the_tally_against_the_computer_and_a_retry(run):
    flags = against("expert", "--seed", 0)
    lost = run(*flags, "--no-save", typed="2|8|4|6|1|3|7|9").out
    moves = "|".join(re.findall(r"your move: (\d)\n\n", lost))
    out = run(*flags, typed=f"{moves}|retry|quit").out
    assert "Computer wins!\nWins: 0  Losses: 1  Ties: 0\nMove 3, X on square 8, lost the" in out
    assert "Back to move 3." in out


def test_a_retried_game_does_not_count(run):
    out = run(*two_people(), typed=f"{X_WINS}|retry|5|9|2|8|7|3|6|4|n").out
    assert "Move 2, O on square 4, lost the game. Playing square 5 would have held the draw." in out
    assert re.findall("Ann: .*Ties.*", out) == ["Ann: 1  Bob: 0  Ties: 0"] * 2
    assert "It's a tie!" in out


def test_a_larger_board(run):
    out = run(*two_people("--board", "5X4", "--line", 3), typed="b1|a1|C2|2 1|f1|d3|n").out
    assert "3 in a row wins" in out
    assert "a  b  c  d  e\n" in out
    assert "   3  .  .  .  X  .\n" in out
    assert "'f1' is off the board: choose a square from a1 to e4." in out
    assert "\nNo one move lost it" in out


@posix_only
@pytest.mark.parametrize("colour", [True, False])
def test_a_game_in_a_real_terminal(colour):
    import pexpect

    environment = os.environ | {"TERM": "xterm", "NO_COLOR": "" if colour else "1"}
    game = pexpect.spawn(NOUGHTS[0], NOUGHTS[1:] + two_people(), env=environment, encoding="utf-8")
    screen = ""
    for move in X_WINS.split("|"):
        game.expect("your move: ")
        screen += game.before
        game.sendline(move)
    game.expect("Play again")
    screen += game.before
    for _ in range(30):  # Python misses a Ctrl-C between printing a prompt and waiting for a key
        game.sendintr()
        if game.expect([pexpect.EOF, pexpect.TIMEOUT], timeout=1) == 0:
            break
    game.close()
    assert (game.exitstatus, "Traceback" in game.before) == (130, False)
    assert "[O]" in screen
    if colour:
        assert screen.count("\x1b[1;36;7m X ") == 3
        assert "\x1b[2m 9 " in screen
    else:
        assert screen.count("*X*") == 3
        assert "\x1b" not in screen


@pytest.mark.parametrize("argv", [[], ["classic"], ["analyse", "-"], ["puzzle"], ["--help"]])
def test_a_closed_output_pipe_is_quiet(argv):
    reader, writer = os.pipe()
    os.close(reader)
    with spawn(*argv, stdout=writer) as program:
        os.close(writer)
        assert program.communicate(".../.../...\n" * 50)[1] == ""
    assert program.returncode == 0


def test_the_console_loads_no_qt_and_the_library_nothing_heavy():
    script = (
        "import sys, noughts; assert not {'sqlite3', 'subprocess', 'argparse'} & set(sys.modules);"
        "from noughts.screens.cli import main; main([]); assert 'PySide6' not in sys.modules"
    )
    done = subprocess.run([sys.executable, "-c", script], input=b"", capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")
    assert done.stdout.startswith(b"Noughts")


def test_review_and_undo_at_play_again(run):
    out = run(*two_people(), typed=f"{X_WINS}|review|undo|9|6|n").out
    assert "Move 2, O on square 4: a mistake." in out
    assert re.findall("Ann: .*Ties.*", out) == [
        "Ann: 1  Bob: 0  Ties: 0",
        "Ann: 0  Bob: 1  Ties: 0",
    ]


def in_a_terminal(argv, keys, columns=80):
    """Type each line when the program has asked, and return the screen without its codes."""
    import pexpect

    environment = {name: value for name, value in os.environ.items() if name != "COLUMNS"}
    options = {
        "env": environment | {"TERM": "xterm"},
        "encoding": "utf-8",
        "dimensions": (50, columns),
    }
    program, screen = pexpect.spawn(NOUGHTS[0], NOUGHTS[1:] + argv, **options), ""
    for line in keys:
        program.expect(r"(move|\]): (\x1b\[0m)?$|> (\x1b\[0m)?$")
        screen += program.before + program.after
        program.sendline(line)
    program.expect(pexpect.EOF)
    program.close()
    return re.sub(r"\x1b\[[0-9;?]*[a-zA-Z]", "", screen + program.before)


@posix_only
def test_the_arrow_keys_edit_a_line(run):
    up, left = "\x1b[A", "\x1b[D"
    screen = in_a_terminal(two_people(), ["5", "undo", up + up, f"1{left}a", "quit"])
    assert "not a move" not in screen
    assert run("history", "--json").json[0]["moves"] == ["b2", "a1"]


@posix_only
def test_everything_fits_fifty_columns_and_a_large_board_is_drawn_once_a_turn():
    keys = ["Annabel Lee of the Kingdom by the Sea", "x", "easy", "a1", "hint", "s1", "quit"]
    game = in_a_terminal(["--board", "20x20", "--first", "me", "--time", "0.05"], keys, columns=50)
    history = in_a_terminal(["history"], [], columns=50)
    assert game.count("a b c d") == 3
    assert "Annabel" in history
    assert [
        line for line in (game + history).splitlines() if len(line) > 50 and "Your name" not in line
    ] == []
