"""Console programs, one for each kind of dialogue. Every transcript is replayed in plain Python."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from noughts import check
from noughts.bots import hosted
from tests.bots.test_bots import COURSE, EXAMPLES, replays_to_a_loss
from tests.conftest import ROOT
from tests.marker.console_programs import BOARDS, NAMINGS, RULES, console_program
from tests.marker.submissions.files import notebook, rows_of

TELL = "import atexit; atexit.register(lambda: print('WINNER', won(board) == you))"


@pytest.fixture
def row_of(run, bot):
    def checked(source, *flags, name="game.py"):
        (row,) = rows_of(run("check", bot(source, name), "--csv", *flags))
        return row

    return checked


def replayed(path, sentence):
    """Type what a sentence says, as a teacher would, and return all that the program prints."""
    typed, seed = re.search(r"type (.*?)(?: \(seed (\d+)\))?\.(?: |$)", sentence).groups()
    answers = [quoted or plain for quoted, plain in re.findall(r"'(.*?)'|(\w+)", typed)]
    lines = "".join(f"{'' if answer == 'Enter' else answer}\n" for answer in answers)
    script = f"import random, time; random.seed({seed}); time.sleep = int; exec(SOURCE)"
    command = [
        sys.executable,
        "-Xutf8",
        "-c",
        f"SOURCE = {Path(path).read_text('utf-8')!a}; {script}",
    ]
    done = subprocess.run(command, input=lines, capture_output=True, encoding="utf-8")
    return done.stdout + done.stderr


OPENINGS = {
    "a name and a mark": """
def opening():
    global you, me
    assert input("¿Cómo te llamas? ")
    while (you := input("¿X u O? ")) not in ("X", "O"): pass
    me = "XO".replace(you, "")""",
    "a menu": """
def opening():
    global my_turn
    input("Press Enter to begin")
    while (choice := input("1) Two players\\n2) Computer\\n3) Rules\\n4) Quit\\n> ")) == "3": pass
    if choice == "1": my_turn = lambda: board.__setitem__(square(), me)
    elif choice != "2": sys.exit()""",
    "only one of two sides is weak": """
def opening():
    global you_start, computer
    you_start = input("Do you want to start? (Y/N) ") != "n"
    computer = careless if you_start else perfect""",
    "a toss": """
def opening():
    global you_start, computer
    if you_start := random.random() > 0.9: assert input("You start. Ready? [yes/no]") == "yes"
    computer = careless if you_start else perfect""",
    "chance": "def computer(): return random.choice(free(board))",
}
DIALOGUES = NAMINGS | BOARDS | OPENINGS


@pytest.mark.parametrize("kind", DIALOGUES)
def test_its_transcript_beats_it(row_of, kind):
    row = row_of(console_program(f"{DIALOGUES[kind]}\n{TELL}"))
    assert (row["verdict"], row["tested_as"], row["faults"]) == ("beatable", "dialogue", "0"), row
    assert "WINNER True" in replayed(row["player"], row["note"])
    assert row["missing"] == ""


def test_the_transcript_is_a_shortest_one(bot):
    report = check(bot(console_program()))
    assert len(report.losing_game.moves) == 6
    assert replays_to_a_loss(report.losing_game._asdict())
    assert "To beat it, type 2, 5, 8." in str(report)


def test_unbeatable_says_what_was_covered_and_is_never_perfect(run, bot):
    path = bot(console_program("computer = perfect\nyou_start = input('First (y/n)? ') == 'y'"))
    (row,) = rows_of(result := run("check", path, "--csv"))
    assert (result.code, row["verdict"], row["blunders"]) == (0, "unbeatable", "0")
    assert (row["wins_taken"], row["blocks_made"]) == ("100", "100")
    assert "as X, going first, after answering y; and as X, going second" in row["note"]


@pytest.mark.parametrize(
    ("question", "hardest"),
    [
        ("1. Impossible\\n2. Easy\\n3. Medium\\nLevel: ", "1"),
        ("Type easy, medium or hard: ", "hard"),
        ("Vaikeustaso (1-3): ", "2"),
    ],
)
def test_it_is_judged_at_its_hardest(row_of, question, hardest):
    row = row_of(console_program(f"if input('{question}') == '{hardest}': computer = perfect"))
    assert (row["verdict"], f"after answering {hardest}." in row["note"]) == ("unbeatable", True)


def test_with_chance_it_that_is_too_wide_it_says_that_it_sampled(row_of):
    source = console_program("def computer(): random.random(); return perfect()")
    assert "sampled afresh in each game" in row_of(source, "--repeat", 2)["note"]


def test_answers_cover_an_opening_that_cannot_be_guessed(row_of):
    source = console_program("while input('Command: ') != 'start user hard': pass\ninput()")
    assert "--answers" in row_of(source)["note"]
    assert row_of(source, "--answers", " start user hard , ")["verdict"] == "beatable"


@pytest.mark.parametrize(
    ("change", "verdict", "fault"),
    [
        ("def computer(): return free(board)[0] if not board[4] else 1 // 0", "broken", "ZeroDiv"),
        ("def computer(): return 8 if board[7] else careless()", "broken", "computer overwrites"),
        ("def my_turn(): board[7] or board.__setitem__(careless(), me)", "broken", "makes no move"),
        ("def allowed(at): return 0 <= at < 9", "beatable", "lets you overwrite"),
        ("def over(): return won(board) == me or all(board)", "beatable", "goes on after three"),
        ("computer = perfect\ndef over(): return all(board)", "unbeatable", "goes on after three"),
        ("computer = perfect\ndef over(): return won(board)", "unbeatable", "board is full"),
        ("computer = perfect\ndef over(): return len(free(board)) < 5", "broken", "ends too soon"),
        (
            "def computer():\n    while board[4] and board[8]: pass\n    return careless()",
            "broken",
            "it hangs or is too slow, at game.py line",
        ),
    ],
)
def test_a_fault_comes_with_its_transcript(run, bot, change, verdict, fault):
    code, out, _ = result = run(
        "check", bot(console_program(change), "game.py"), "--json", "--time", 1
    )
    (report,) = result.json
    assert (code, report["verdict"], report["tested_as"]) == (1, verdict, "dialogue"), out
    (sentence,) = [it for it in report["faults"] if fault in it]
    assert "To see it, type " in sentence
    if fault == "ZeroDiv":
        assert "ZeroDivisionError" in replayed(report["player"], sentence)


@pytest.mark.parametrize(
    "change",
    [
        "def over():\n    last = len(free(board)) == 1 and not won(put(board, careless(), me))\n"
        "    return won(board) or last or all(board)",
        "def ending(): board[:] = [None] * 9; game()",
        "def ending(): pass",
    ],
    ids=["calls a sure draw", "starts again unasked", "shows no last board"],
)
def test_a_habit_is_no_fault(row_of, change):
    row = row_of(console_program(f"computer = perfect\n{change}"))
    assert (row["verdict"], row["faults"]) == ("unbeatable", "0"), row["note"]


@pytest.mark.parametrize(
    ("source", "seen"),
    [
        (console_program("def show(): pass"), "called input() at game.py line"),
        (
            console_program(
                "computer = perfect\n_rows = rows\n"
                "def rows(): return _rows()[:: 1 if len(free(board)) > 4 else -1]"
            ),
            "could not follow its boards after",
        ),
        ("import tkinter\ntkinter.Tk().mainloop()", "draws a window"),
        ("import no_such_library\ninput()", "--python"),
        ("def minimax(board, depth): pass\ndef winner(board): pass", "choose(board, moves)"),
        ("while True: input('More? ')", "--answers"),
    ],
)
def test_what_cannot_be_played_is_not_tested_and_not_blamed(run, row_of, source, seen):
    row = row_of(source)
    assert (row["verdict"], row["tested_as"], row["missing"]) == ("untested", "", "")
    assert (row["passed"], row["faults"], seen in row["note"]) == ("no", "0", True), row["note"]
    assert "make it run" not in run("check", row["player"]).out


@pytest.mark.parametrize("shape", ["script", "notebook", "two files"])
def test_a_slow_show_before_the_first_question_takes_no_time(row_of, bot, shape):
    show = "from time import sleep\nfor letter in 'Hello': print(letter); sleep(100)"
    bot(RULES, "rules.py")
    source, name = {
        "script": (console_program(show), "game.py"),
        "notebook": (notebook(*[show] * 5, RULES, "game()"), "game.ipynb"),
        "two files": (f"from rules import game\n{show}\ngame()", "game.py"),
    }[shape]
    assert row_of(source, name=name)["verdict"] == "beatable"


def test_a_program_that_never_stops_printing_is_ended(row_of):
    row = row_of("input()\nwhile True: print('again')", "--time", 0.3)
    assert (row["verdict"], "no answer within 0.3 s" in row["note"]) == ("untested", True)


def test_its_own_minimax_and_winner_are_not_held_to_the_course(row_of):
    own = "def minimax(board): return 0\ndef winner(board): return 7\ndef player(): pass"
    guarded = f"{RULES}\ncomputer = perfect\n{own}\nif __name__ == '__main__': game()"
    row = row_of(guarded)
    assert (row["verdict"], row["passed"], row["missing"]) == ("unbeatable", "yes", "")


def test_a_notebook_is_played_too(row_of):
    cells = "from IPython.display import clear_output", RULES, "undefined", "clear_output()\ngame()"
    assert row_of(notebook(*cells), name="game.ipynb")["verdict"] == "beatable"


WITH_NO_FORK = {
    "it swallows every error": """
def square():
    try: return int(input()) - 1
    except: return -1
def computer(): return random.choice(free(board))""",
    "its search sets variables, draws lots and is in a class": """
class Robot:
    def look(self, depth):
        global nodes
        nodes, self.best = nodes + 1, random.choice(free(board))
        return depth and self.look(depth - 1)
nodes, robot = 0, Robot()
def computer(): robot.look(3); return robot.best if nodes % 8 else free(board)[-1]""",
    "its search leaves the answer on a function": """
def look(at):
    look.best = at
    return board[at] and look(at + 1)
def computer(): look(0); return look.best""",
    "its search makes the move, or prints": """
def place(at):
    if board[at]: print("Not there."); return place(at + 1)
    board[at] = me
def my_turn(): place(0)""",
    "its slow search fills a table": """
table = {}
def look(depth):
    table[len(table)] = sum(range(8_000 * (len(table) < 100)))
    return depth and look(depth - 1)
def computer():
    look(99)
    return random.choice(free(board)[:2]) if len(table) > 300 else careless()""",
}


@pytest.mark.parametrize("changes", WITH_NO_FORK.values(), ids=WITH_NO_FORK)
def test_where_there_is_no_fork_the_result_is_the_same(row_of, monkeypatch, tmp_path, changes):
    with_forks = row_of(console_program(changes), "--trust")
    (start := tmp_path / "start.py").write_text(
        "def refuse(): raise PermissionError\n"
        "import os, runpy; os.fork = refuse\n"
        f"runpy.run_path({str(hosted.HOST)!r}, run_name='__main__')"
    )
    if hasattr(os, "fork"):
        monkeypatch.setattr(hosted, "HOST", start)
    assert row_of(console_program(changes), "--trust") == with_forks
    assert with_forks["verdict"] == "beatable"


def test_in_a_class_the_file_that_starts_the_game_is_found(run, bot, tmp_path):
    bot(RULES + "def minimax(board, depth): pass", "class/ann/rules.py")
    bot("from rules import game\ngame()", "class/ann/play.py")
    bot(console_program(), "class/bob.py")
    bot((EXAMPLES / "starter.py").read_text(), "class/cy/mine.py")
    result = run("check", tmp_path / "class", "--csv")
    tested = {row["student"]: row["tested_as"] for row in rows_of(result)}
    assert (tested, result.err) == ({"ann": "dialogue", "bob": "dialogue", "cy": "function"}, "")
    result = run("match", tmp_path / "class", "easy", "--games", 2, "--csv")
    games = {row["student"]: row["games"] for row in rows_of(result)}
    assert games == {"ann": "0", "bob": "0", "cy": "2", "easy": "2"}
    assert result.err.count("can be played only through its dialogue") == 2


def test_the_columns_tell_a_sensible_bot_from_a_random_one(run):
    rows = rows_of(run("check", "medium", "random", "--seed", 1, "--csv"))
    assert list(rows[0])[9:15] == [
        *("tested_as", "wins_taken", "blocks_made", "steps_passed", "steps_tried", "runs")
    ]
    sensible, careless = ([int(row["wins_taken"]), int(row["blocks_made"])] for row in rows)
    assert (sensible, max(careless) < 60) == ([100, 100], True)


def test_the_starter_can_be_played_as_it_is_and_is_checked_as_a_function(row_of):
    source = (EXAMPLES / "starter.py").read_text()
    row = row_of(source)
    assert (row["verdict"], row["tested_as"], row["wins_taken"]) == ("beatable", "function", "100")
    assert (row["faults"], row["missing"]) == ("0", "")
    played = row_of(source.replace("choose", "pick"), "--repeat", 1)
    assert "You win!" in replayed(played["player"], played["note"])


def test_minimax_comes_before_choose(row_of):
    assert row_of(f"{COURSE}\ndef choose(board, moves): return moves[0]")["verdict"] == "perfect"


def test_the_manuals_recipe_serves_a_minimax_that_returns_a_score(row_of):
    manual = (ROOT / "docs/programmers/bots.md").read_text("utf-8")
    recipe = re.search(r"```python\n(def choose.*?)```", manual, re.S)[1]
    scorer = """
def minimax(flat, depth, is_maximising):
    cells = tuple(None if mark == " " else mark for mark in flat)
    return value(cells, "O", "X") if is_maximising else -value(cells, "X", "O")
"""
    assert row_of(RULES + scorer + recipe)["verdict"] == "perfect"
