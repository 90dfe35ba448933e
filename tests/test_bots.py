"""`check` and `match`, with a small bot for each verdict and each way to misbehave."""

import os
import shlex
import shutil
import signal
import sys
import time
from itertools import cycle
from pathlib import Path
from random import Random

import pytest

from noughts import Position, Rules, check, easy, expert
from tests import reference
from tests.conftest import against, posix_only, spawn

EXAMPLES = Path(__file__).parent.parent / "examples"

FIRST_EMPTY = """
def minimax(board):
    return next((r, c) for r in range(3) for c in range(3) if board[r][c] is None)
"""

COURSE = """
import noughts

def _position(board):
    return noughts.Position.parse("/".join("".join(m or "." for m in row) for row in board))
def initial_state():
    return [[None] * 3 for _ in range(3)]
def player(board):
    marks = sum(board, [])
    return "X" if marks.count("X") == marks.count("O") else "O"
def actions(board):
    return {(r, c) for r in range(3) for c in range(3) if board[r][c] is None}
def result(board, move):
    if move not in actions(board):
        raise ValueError(move)
    board = [row[:] for row in board]
    board[move[0]][move[1]] = player(board)
    return board
def winner(board):
    return (_position(board).winner or "").upper() or None
def terminal(board):
    return not _position(board).moves
def utility(board):
    if terminal(board):
        return {"X": 1, "O": -1, None: 0}[winner(board)]
def minimax(board):
    if cell := noughts.solve(_position(board)).move:
        return int(cell[1]) - 1, "abc".index(cell[0])
"""


@pytest.fixture
def bot(tmp_path):
    def write(source, name="bot.py"):
        (tmp_path / name).write_text(source, encoding="utf-8")
        return str(tmp_path / name)

    return write


@pytest.fixture
def program(bot):
    return lambda source: "run:" + shlex.join([sys.executable, "-E", bot(source, "program.txt")])


def replays_to_a_loss(game, player=None):
    position = Position()
    for move in game["moves"]:
        assert not player or position.turn != game["bot"] or player(position) == move
        position = position.play(move)
    return position.winner not in (None, game["bot"])


def quickest_loss(player, mark, position):
    """The naive length of a shortest lost game."""
    if not position.moves:
        return 0 if position.winner not in (None, mark) else 99
    moves = [player(position)] if position.turn == mark else position.moves
    return 1 + min(quickest_loss(player, mark, position.play(move)) for move in moves)


def test_counts_and_the_losing_game_agree_with_minimax():
    for seed in range(3):
        rng = Random(seed)
        table = {at: easy(at, rng=rng) for at in reference.unfinished(Rules())}
        report, blunders, slow_wins = check(table.get), 0, 0
        for position, move in table.items():
            worths = reference.minimax(position)
            best = max(worths.values(), key=reference.preference)
            blunders += worths[move][0] != best[0]
            slow_wins += worths[move][0] == "win" and worths[move] != best
        assert (report.verdict, report.positions) == ("beatable", 4520)
        assert (len(report.blunders), len(report.slow_wins)) == (blunders, slow_wins)
        assert replays_to_a_loss(report.losing_game._asdict(), table.get)
        shortest = min(quickest_loss(table.get, mark, Position()) for mark in "xo")
        assert len(report.losing_game.moves) == shortest


def expert_except(text, move):
    odd = Position.parse(text)
    return lambda position: move() if position == odd else expert(position)


@pytest.mark.parametrize(
    ("position", "move", "verdict", "blunders", "slow_wins"),
    [
        ("xx./oo./...", "c1", "perfect", 0, 0),
        ("xx./o../o..", "b2", "perfect", 0, 1),
        ("xx./oo./...", "c2", "unbeatable", 1, 0),
        ("x../.../...", "c3", "beatable", 1, 0),
        ("x../.../...", "a1", "broken", 0, 0),
        ("x../.../...", None, "broken", 0, 0),
    ],
)
def test_each_verdict(position, move, verdict, blunders, slow_wins):
    report = check(expert_except(position, lambda: move))
    assert report.verdict == verdict
    assert (len(report.blunders), len(report.slow_wins)) == (blunders, slow_wins)
    assert bool(report.faults) == (verdict == "broken")


def test_a_function_that_raises_is_broken():
    assert "ZeroDivisionError" in check(lambda _: 1 / 0).faults[0]


def test_repeat_judges_by_the_worst():
    for repeat, verdict in (1, "perfect"), (2, "beatable"):
        player = expert_except("x../.../...", cycle(["b2", "c3"]).__next__)
        assert check(player, repeat=repeat).verdict == verdict


def test_a_right_course_file_is_perfect_whatever_it_prints(run, bot):
    bot(COURSE, "helper.py")
    chatty = """import os, sys, helper
from helper import *
sys.setrecursionlimit(200)
print("loading")
def minimax(board):
    print("a1", board), os.write(1, b"\\xff\\n"), print("b2", file=sys.stderr)
    return helper.minimax(board)
"""
    result = run("check", path := bot(chatty), "--json")
    expected = {"player": path, "verdict": "perfect", "positions": 4520, "blunders": 0}
    assert result.json == [expected | {"slow_wins": 0, "losing_game": None, "faults": []}]
    assert result.code == 0
    assert not list(Path(path).parent.glob("__pycache__"))


def test_each_kind_of_fault_in_the_other_functions_is_reported_once(run, bot):
    faulty = """
def initial_state(): return [[0] * 3] * 3
def player(board): return "X"
_actions = actions
def actions(board): return list(_actions(board))
def result(board, move):
    board[move[0]][move[1]] = _position(board).turn.upper()
    return board
def winner(board): return board[0][0] if board[0][0] == board[0][1] == board[0][2] else None
def terminal(board): raise NotImplementedError
def utility(board): return 0
del minimax
"""
    (report,) = run("check", bot(COURSE + faulty), "--json").json
    expected = [
        "defines no minimax",
        "initial_state() returned [[0, 0, 0]",
        "player(x../.../...) returned 'X', but should return 'O'",
        "should return a set",
        "result(.../.../..., (0, 0)) changed its argument",
        "result(.../.../..., (-1, 0)) accepted a negative square",
        "result(x../.../..., (0, 0)) accepted a taken square",
        "returned None, but should return 'X'",
        "terminal(.../.../...) reached code that is not written yet at bot.py line 38",
        "returned 0, but should return 1",
    ]
    assert report["verdict"] == "broken"
    for fault, cause in zip(report["faults"], expected, strict=True):
        assert cause in fault


def test_the_python_example_gets_a_report_to_mend_it_by(run):
    code, out, _ = run("check", EXAMPLES / "tictactoe.py")
    assert (code, out.splitlines()[0].endswith(": beatable")) == (1, True)
    assert "3. X on 8     4. O on 3?" in out
    assert "at move 4, in x../.o./.x. o, where it played 3 (0, 2)" in out
    assert "should have played one of 4 (1, 0), 6 (1, 2), 7 (2, 0), 9 (2, 2)" in out
    assert "Blunders (a win or a draw thrown away): 215" in out


@pytest.mark.skipif(not shutil.which("javac"), reason="needs a JDK")
def test_the_java_example_is_perfect(run):
    code, out, _ = run("check", "run:" + shlex.join(["java", str(EXAMPLES / "Bot.java")]))
    assert (code, out.splitlines()[0].endswith(": perfect")) == (0, True)
    assert "A pass covers the answers given" in out


MINIMAX = "def minimax(board):\n    "


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("x = 1\ndef minimax(board:\n", "syntax error, '(' was never closed, at bot.py line 2"),
        ("import no_such_thing", "No module named 'no_such_thing' at bot.py line 1"),
        (MINIMAX + "import json; json.loads('')", "at bot.py line 2 (import json;"),
        (MINIMAX + "raise ValueError('\\x1b[2J')", "ValueError: \\x1b[2J"),
        (MINIMAX + "return minimax(board)", "RecursionError"),
        ("while True:\n  try: input()\n  except: pass", "called input() at bot.py line 2"),
        ("while True: pass", "While loading: It gave no answer"),
        ("import sys\nsys.exit(3)", "called sys.exit at bot.py line 2"),
        (MINIMAX + "import os; os._exit(7)", "exited with code 7"),
        (MINIMAX + "return 0, 0", "In x../.../... o 3: minimax returned (0, 0), which is taken"),
        (MINIMAX + "return -1, 0", "off the board"),
        (MINIMAX + "pass", "returned None, which is not a (row, column) pair"),
        (MINIMAX + "while True: pass", "no answer within 0.3 s: it hangs"),
        (MINIMAX + "while True: print('x' * 9999)", "flooded its output"),
    ],
)
def test_a_file_that_misbehaves(run, bot, source, cause):
    code, out, err = run("check", bot(source), "--time", 0.3)
    assert (code, err, ": broken\n" in out, "\x1b" in out) == (1, "", True, False)
    assert cause in out


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("import sys\nfor line in sys.stdin: print('b2')", "a missing flush"),
        ("while input(): print('middle')", "unreadable"),
        ("while input(): print('z9')", "off the board"),
        ("while True: print(end='x' * 999)", "flooded"),
        ("while True: print()", "no answer within"),
        ("input(); print('b2\\nthinking', flush=True); input(); input()", "thinking"),
        ("raise SystemExit('out of \\x1b[31mideas')", "code 1 without answering, and said: out of"),
    ],
)
def test_a_program_that_misbehaves(run, program, source, cause):
    (report,) = run("check", program(source), "--time", 0.1, "--json").json
    assert (report["verdict"], report["positions"] <= 1) == ("broken", True)
    assert cause in report["faults"][0]
    assert report["faults"][0].isprintable()


def test_a_class_gets_a_row_each_and_one_bad_bot_stops_none(run, bot):
    served = "run:" + shlex.join([sys.executable, "-m", "noughts", "bot", "medium"])
    players = [bot("1/0", "bad.py"), "missing.py", "run:no-such-program", served, "EXPERT"]
    result = run("check", *players, "--json")
    verdicts = [report["verdict"] for report in result.json]
    assert (result.code, verdicts) == (1, ["broken"] * 3 + ["beatable", "perfect"])
    assert replays_to_a_loss(result.json[3]["losing_game"])
    rows = run("check", players[0], "random").out.splitlines()
    assert ("ZeroDivisionError" in rows[1], "Loses as" in rows[2]) == (True, True)


def is_running(pid):
    try:
        os.kill(pid, 0)
    except ProcessLookupError:
        return False
    status = Path(f"/proc/{pid}/stat")
    return not (status.exists() and ") Z" in status.read_text())


def eventually(condition):
    deadline = time.monotonic() + 20
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.02)
    return condition()


@posix_only
@pytest.mark.parametrize(
    ("command", "ending"),
    [("check", None), ("check", "SIGINT"), ("check", "SIGTERM"), ("match", "SIGINT")],
)
def test_no_process_outlives_the_command(bot, tmp_path, command, ending):
    pids = tmp_path / "pids"
    path = bot(f"""import os, subprocess, time
def minimax(board):
    child = subprocess.Popen(["sleep", "100"])
    with open({str(pids)!r}, "w") as file: file.write(f"{{os.getpid()}} {{child.pid}}")
    time.sleep(100)
""")
    with spawn(command, path, "expert", "--time", 60 if ending else 0.5) as referee:
        assert eventually(lambda: pids.exists() and pids.read_text())
        if ending:
            referee.send_signal(getattr(signal, ending))
        assert referee.communicate(timeout=20)[1].strip() == ""
    assert referee.returncode == {None: 1, "SIGINT": 130, "SIGTERM": 143}[ending]
    assert eventually(lambda: not any(is_running(int(pid)) for pid in pids.read_text().split()))


def test_match_alternates_the_start(run):
    flags = "--board", "4x3", "--games", 6, "--json"
    (score,) = run("match", "expert", "expert", *flags).json
    assert (score["wins"], score["draws"], score["forfeits"]) == ([3, 3], 0, [0, 0])


def test_a_file_sees_its_marks_swapped_when_o_starts(run, bot):
    strict = COURSE + "_best = minimax\ndef minimax(board):\n"
    strict += "    assert sum(board, []).count('X') >= sum(board, []).count('O')\n"
    strict += "    return _best(board)"
    (score,) = run("match", "expert", bot(strict), "--games", 4, "--json").json
    assert (score["draws"], score["forfeits"]) == (4, [0, 0])


def test_match_shows_each_forfeit_and_gives_up_on_a_hanging_bot(run, bot):
    illegal = bot(MINIMAX + "return 9, 9", "illegal.py")
    (score,) = run("match", "easy", illegal, "--games", 4, "--json").json
    assert (score["wins"], score["forfeits"]) == ([4, 0], [0, 4])
    assert all("off the board" in reason for reason in score["forfeit_reasons"][1])
    out = run(
        "match", bot(MINIMAX + "while True: pass"), "easy", "--games", 999, "--time", 0.05
    ).out
    assert "It gave no answer within 0.05 s" in out
    assert "forfeited 996 games" in out
    assert run("match", "missing.py", "easy") == (1, "", "noughts: There is no file missing.py.\n")


def test_playing_your_own_bot(run, bot, monkeypatch, tmp_path):
    bot(FIRST_EMPTY)
    monkeypatch.chdir(tmp_path)
    assert "bot.py plays 1." in run(*against("bot.py"), typed="5").out
    monkeypatch.chdir("..")
    assert "bot.py plays 2." in run("--resume", typed="9").out
    code, _, err = run(*against(bot("1/0")), typed="5")
    assert (code, "bot.py cannot go on" in err, "ZeroDivisionError" in err) == (1, True, True)


def test_rows_that_are_one_list_are_a_fault(run, bot):
    code, out, _ = run("check", bot("def initial_state(): return [[None] * 3] * 3", "UPPER.PY"))
    assert (code, "initial_state() uses one list for several rows" in out) == (1, True)


@pytest.mark.skipif(sys.platform != "linux", reason="lists processes through /proc")
def test_a_crash_is_seen_and_cleaned_up_though_a_child_in_its_own_group_lives(
    run, program, tmp_path
):
    source = f"""import subprocess
child = subprocess.Popen(["sleep", "100"], process_group=0)
open({str(tmp_path / "pid")!r}, "w").write(str(child.pid))
raise SystemExit("oops")
"""
    assert (
        "exited with code 1 without answering, and said: oops" in run("check", program(source)).out
    )
    assert eventually(lambda: not is_running(int((tmp_path / "pid").read_text())))
