"""A verdict says only what was seen, and is the same every time."""

import os
import subprocess
import sys
from random import Random

import pytest

from noughts import Position, check, expert
from noughts.bots import hosted, starting
from noughts.marker.evidence import Evidence, Sides
from noughts.marker.verdict import verdict_on
from noughts.rules import Mark
from tests.bots.test_bots import EXAMPLES, replays_to_a_loss
from tests.conftest import against, command
from tests.marker import generated
from tests.marker.console_programs import RULES, console_program
from tests.marker.submissions.files import rows_of, says
from tests.marker.test_dialogue import TELL, replayed

STARTER = (EXAMPLES / "starter.py").read_text("utf-8")
SOUND = f"""{RULES}
def best(rows, me=None):
    cells = tuple(sum(rows, []))
    me = me or "OX"[len(free(cells)) % 2]
    you = "XO"[me == "X"]
    return divmod(min(free(cells), key=lambda at: value(put(cells, at, me), you, me)), 3)
"""
# Chance together with a slip or a state makes many times as many games.
QUICK = [
    parts
    for parts in generated.programs(60)
    if "its" not in parts.slip
    and (
        parts.choice == "first"
        or (parts.choice, parts.slip, parts.state) == ("choice", "none", "none")
    )
]


@pytest.fixture
def row_of(run, bot):
    def checked(source, *flags, name="bot.py"):
        (row,) = rows_of(run("check", bot(source, name), "--csv", *flags))
        return row

    return checked


@pytest.mark.parametrize("parts", QUICK[:8], ids=str)
def test_a_generated_program_gets_its_true_verdict(parts):
    assert generated.checked(parts).verdict in parts.true_verdicts()


def test_a_pass_needs_every_move_that_a_person_could_make():
    evidence, points = Evidence(), []

    def play(point):
        points.append(point)
        point.is_over = not point.board.after
        is_ours = point.board.after and point.is_the_computers_turn
        for move in [point.board.best.cell] if is_ours else point.board.after:
            evidence.link(point, move, after := evidence.reach(point, move))
            play(after)

    assert verdict_on(evidence) == "untested"
    play(evidence.start(Sides(Mark.X)))
    assert verdict_on(evidence) == "unbeatable"
    for point in (point for point in points if point.branches):
        dropped = point.branches.pop()
        assert verdict_on(evidence) == "untested"
        point.branches.append(dropped)
        point.is_cut = True
        assert verdict_on(evidence) == "untested"
        point.is_cut = False


def test_a_hang_hides_no_loss_and_never_passes(run, bot):
    hangs = """you_start = True
def over(): return won(board)
def computer():
    while board[at := random.randrange(9)]: pass
    return at"""
    (report,) = run("check", bot(console_program(hangs)), "--json", "--time", 0.3).json
    assert (report["verdict"], "it hangs" in report["faults"][0]) == ("broken", True)
    assert replays_to_a_loss(report["losing_game"])


def test_past_its_limit_in_all_it_is_untested(row_of, monkeypatch):
    monkeypatch.setattr("noughts.screens.cli.marking.SECONDS_IN_ALL", 0.3)
    row = row_of(SOUND + "def choose(board, moves): sum(range(10**5)); return best(board)")
    assert (row["verdict"], row["faults"], "limit of 0.3 s" in row["note"]) == (
        "untested",
        "0",
        True,
    )


def test_a_search_that_is_too_slow_is_our_limit(row_of):
    slow = "def deep(n): return n and sum(deep(n - 1 - at % 3 * (n > 3)) for at in range(9))\n"
    row = row_of(slow + "def choose(board, moves): deep(99)", "--time", 1.5)
    assert (row["verdict"], "search is too slow" in row["note"]) == ("untested", True)


@pytest.mark.parametrize("slip", ["random.randint(1, 50) == 9", "random.random() < 0.01"])
def test_a_rare_slip_is_found_and_its_transcript_replays(row_of, slip):
    rarely = f"def computer(): return random.choice(free(board)) if {slip} else perfect()"
    row = row_of(console_program(f"{rarely}\n{TELL}"))
    assert row["verdict"] == "beatable"
    assert "WINNER True" in replayed(row["player"], row["note"])


def test_few_outcomes_are_all_tried_so_that_a_pass_is_a_proof(row_of):
    opens_anywhere = "def choose(board, moves):\n"
    opens_anywhere += "    return random.choice(moves) if len(moves) == 9 else best(board)"
    row = row_of(SOUND + opens_anywhere)
    assert (row["verdict"], "each way that it can fall" in row["note"]) == ("perfect", True)


def test_a_player_whose_chance_is_out_of_reach_is_asked_many_times():
    corner, rng = Position().play("a1"), Random(1)

    def player(position):
        return (
            "b1" if position == corner and rng.random() < 0.2 else expert(position, rng=Random(0))
        )

    assert check(player).verdict == "beatable"


KEEPS_STATE = {
    "opens anywhere, by a flag": (
        """is_first = True
def choose(board, moves):
    global is_first
    was_first, is_first = is_first, False
    return moves[-1] if was_first else best(board)""",
        "beatable",
    ),
    "remembers its side": (
        """def choose(board, moves, *, side=[]):
    side += ["XO"[9 - len(moves)]] if len(moves) >= 8 else []
    return best(board, side[-1])""",
        "unbeatable",
    ),
    "counts in an object": (
        """class Robot:
    calls = 0
    def choose(self, board, moves):
        self.calls += 1
        return moves[0] if self.calls == 2 else best(board)
choose = Robot().choose""",
        "beatable",
    ),
    "only keeps a log": (
        "log = []\ndef choose(board, moves): log.append(moves); return best(board)",
        "perfect",
    ),
    "keeps what it drew in a cache": (
        """@cache
def is_careless(): return random.randrange(9) == 7
def choose(board, moves): return moves[0] if len(moves) == 8 and is_careless() else moves[9]""",
        "broken",
    ),
    "goes by the order of a set": (
        """def choose(board, moves):
    if len(moves) == 8 and board[1][1]: return {"a": (0, 0), "b": (0, 1)}[next(iter({"a", "b"}))]
    return best(board)""",
        "beatable",
    ),
    "goes by the clock": (
        """def choose(board, moves):
    return moves[0] if len(moves) == 8 and int(time.time()) % 3 == 0 else best(board)""",
        "beatable",
    ),
    "sleeps": ("def choose(board, moves): time.sleep(100); return best(board)", "perfect"),
}


@pytest.mark.parametrize("habit", KEEPS_STATE)
def test_it_is_judged_on_games_as_they_are_really_played(row_of, habit):
    source, verdict = KEEPS_STATE[habit]
    assert row_of(SOUND + source)["verdict"] == verdict


def test_one_file_gets_one_row_alone_or_in_a_class(run, bot, row_of, tmp_path):
    source = "import random\ndef choose(board, moves): random.shuffle(moves); return moves[0]"
    for name in "ann", "bob":
        bot(source, f"class/{name}.py")
    rows = [*rows_of(run("check", tmp_path / "class", "--csv")), row_of(source)]
    assert len({tuple(row.values())[2:] for row in rows}) == 1
    assert run("check", "easy", "--json").out == run("check", "easy", "--json").out


def test_checks_that_begin_together_in_a_new_program_each_count_a_position_once():
    script = """
from concurrent.futures import ThreadPoolExecutor
from noughts import check
reports = ThreadPoolExecutor(3).map(check, [lambda position: position.moves[0]] * 3)
print({report.positions for report in reports})"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "{4520}\n"


def test_to_win_later_is_not_to_miss_a_win(row_of):
    slowest = """
def choose(board, moves):
    cells, me, you = tuple(sum(board, [])), *("XO" if len(moves) % 2 else "OX")
    return divmod(min(free(cells), key=lambda at: max(-1, value(put(cells, at, me), you, me))), 3)
"""
    row = row_of(RULES + slowest)
    assert (row["verdict"], row["wins_taken"], row["blocks_made"]) == ("perfect", "100", "100")


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        ("return (0, 2)", "choose returned (0, 2), which is taken"),
        ("pass", "choose returned None"),
        ("return moves[0] if me == 'O' else 1 / 0", "ZeroDivisionError"),
    ],
)
def test_a_fault_in_choose_is_not_put_down_to_the_starters_loop(row_of, change, fault):
    row = row_of(STARTER.replace("return random.choice(moves)", change))
    assert (row["verdict"], row["tested_as"], fault in row["note"]) == ("broken", "function", True)


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        (
            "if input('1 for a friend, 2 for me: ') == '2': game(2)\nmy_turn = your_turn",
            "TypeError",
        ),
        ("you_start = True\ndef computer(): return unknown", "NameError"),
        ("input('Ready? (y/n)')\ndef computer(): return unknown", "NameError"),
        ("you_start = True\ndef my_turn(): board[4] = board[4] or me", "makes no move"),
        (
            "you_start, at = True, random.choice([0, 2, 9])\n"
            "def computer(): return careless() if board[at] else at",
            "IndexError",
        ),
    ],
)
def test_a_crash_is_its_fault(row_of, change, fault):
    row = row_of(console_program(change))
    assert (row["verdict"], fault in row["note"]) == ("broken", True), row["note"]


@pytest.mark.parametrize(
    "change",
    [
        "print('For example: start user hard')\nwhile input('> ') != 'start user hard': pass",
        "input('Type P to begin, anything else to leave: ') == 'P' or sys.exit()",
        "NAMES = [f'{a} {b}' for a in ('up', 'mid', 'down') for b in ('west', 'mid', 'east')]\n"
        "you_start = True\n"
        "def square(): return NAMES.index(input('Go to ' + ', '.join(NAMES) + ': '))",
        "# import pygame\ninput  ('Press Enter')",
        "from IPython.display import HTML, display\nfrom IPython import get_ipython\n"
        "from google.colab import output\nimport getpass, subprocess\n"
        "display(HTML('Hello')), get_ipython(), output.clear(), getpass.getuser()\n"
        "os.get_terminal_size().columns, sys.stdout.fileno(), subprocess.run('clear').returncode",
    ],
    ids=["a command", "a letter", "named squares", "comments and spaces", "a terminal"],
)
def test_it_is_played_by_what_its_screen_shows(row_of, change):
    row = row_of(console_program(change))
    assert row["verdict"] == "beatable", row["note"]


def test_a_transcript_that_no_seed_can_repeat_says_why(row_of):
    row = row_of(
        console_program("random.seed()\ndef computer(): return random.choice(free(board))")
    )
    assert "as it uses a seed of its own" in row["note"]


@pytest.mark.parametrize(
    ("content", "remedy"),
    [
        (says("").encode("utf-16"), "Save it as UTF-8"),
        (b"print 'Hello'", "Python 2"),
        (b"raw_input()", "Python 2"),
        ("def choose(board, moves): return \u201cX\u201d".encode(), "curly quotes"),
        (b"def choose(board, moves):\n    if moves:\n\tpass\n        pass", "Use spaces"),
        (
            b"import sys\nsys.setrecursionlimit(10**6)\n"
            b"def choose(board, moves): return max(choose(board, moves) for _ in moves)",
            "calls itself without end",
        ),
    ],
)
def test_the_row_names_the_cause_and_the_remedy(run, tmp_path, content, remedy):
    (path := tmp_path / "class/ann/mine.py").parent.mkdir(parents=True)
    path.write_bytes(content)
    (row,) = rows_of(run("check", tmp_path / "class", "--csv"))
    assert (row["verdict"], remedy in row["note"]) == ("broken", True), row["note"]


def test_in_a_class_a_bot_cannot_import_noughts(run, bot, tmp_path):
    path = bot(f"from noughts import analyse\n{says('imported')}", "class/ann/bot.py")
    assert "Exception: imported" in run("check", path).out
    assert "Exception: imported" in run("check", tmp_path / "class", "--trust").out
    assert ("cannot import Noughts" in run("check", tmp_path / "class").out) == (os.name != "nt")


def test_a_stray_file_changes_nobodys_row(run, bot, tmp_path):
    bot("print('Not the one')", "class/copy.py")
    for name in "ann", "bob":
        bot(f"from copy import deepcopy\n{says('fine')}", f"class/{name}.py")
    notes = {
        row["student"]: row["note"] for row in rows_of(run("check", tmp_path / "class", "--csv"))
    }
    assert list(notes) == ["ann", "bob", "copy"]
    assert ("fine" in notes["ann"]) == (os.name != "nt")


def test_if_python_cannot_start_that_is_said_once_and_is_nobodys_mark(
    run, bot, monkeypatch, tmp_path
):
    monkeypatch.setattr(hosted, "HOST", tmp_path / "nowhere.py")
    monkeypatch.setattr(starting, "_trial", starting._trial.__wrapped__)
    code, out, err = run("check", bot(says(""), "a.py"), bot(says(""), "b.py"), "--csv")
    assert (code, out, err.count("\n"), "--python" in err) == (2, "", 1, True)


def test_a_stored_command_runs_only_if_it_is_typed_again(run, program, tmp_path):
    ran = tmp_path / "ran"
    stored = program(
        f"open({str(ran)!r}, 'w')\nfor _ in range(9): input(); print('a1', flush=True)"
    )
    run(*against(stored), typed="5")
    ran.unlink()
    for flags in ["--resume"], ["--resume", 1], ["--resume", "--vs", "run:" + command("echo")]:
        code, _, err = run(*flags, typed="9")
        assert (code, "type it again" in err) == (2, True)
    run("--first", "opponent", typed="|||5")
    assert not ran.exists()
    run("--resume", 1, "--vs", stored, typed="9")
    assert ran.exists()
