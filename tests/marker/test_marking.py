"""Marking a class: the course's rules, a fair clock, and the teacher's table and reports."""

import csv
import os
import re
import shutil
import signal
import sys
import time
import venv
from pathlib import Path

import psutil
import pytest

from noughts import check
from noughts.bots.commands import command_of
from noughts.rules.opponents import read_computer
from tests.bots.test_bots import CORNER, COURSE, EXAMPLES, FIRST_EMPTY, MINIMAX
from tests.conftest import command, eventually, posix_only, spawn


def test_a_course_file_is_held_to_the_courses_rules(run, bot):
    bad_habits = """
_best, _result = minimax, result
def minimax(board):
    if move := _best(board):
        board[move[0]][move[1]] = "X"
    return list(move) if move else (0, 0)
def result(board, move):
    return _result(board, move) if max(move) < 3 else exit()
"""
    (report,) = run("check", bot(COURSE + bad_habits), "--json").json
    assert (report["verdict"], report["passed"]) == ("perfect", False)
    causes = "should return None", "changed the board", "should return a tuple", "an Exception"
    for fault, cause in zip(report["faults"], causes, strict=True):
        assert cause in fault


def test_a_file_with_minimax_alone_is_not(run, bot):
    bot(COURSE, "helper.py")
    alone = "import helper\ndef minimax(board): return list(helper.minimax(board) or (0, 0))"
    (report,) = run("check", bot(alone), "--json").json
    assert report["passed"]
    assert len(report["missing"]) == 7


def test_the_library_checks_a_file_and_its_report_names_what_is_missing(bot):
    report = check(Path(bot(COURSE.replace("winner", "winer"))))
    assert report.verdict == "perfect"
    assert "Missing, so not tested: winner." in str(report)
    assert str(check(lambda position: position.moves[0])).startswith("beatable\n")


def test_a_name_that_cannot_be_called_is_not_one_of_the_courses_functions(run, bot):
    bot(COURSE, "helper.py")
    code, out, _ = run("check", bot('player = "X"\nfrom helper import minimax'))
    assert (code, ": perfect\n" in out) == (0, True)


@pytest.mark.skipif(not shutil.which("node"), reason="needs Node.js")
def test_the_javascript_example_is_perfect(run):
    (report,) = run(
        "check", "run:" + command("node", EXAMPLES / "bot.mjs"), "--json", "--repeat", 1
    ).json
    assert report["verdict"] == "perfect"


def test_a_seed_fixes_a_random_bots_answers(run, bot):
    path = bot("""import random
def minimax(board):
    empty = {f"{r}{c}" for r in range(3) for c in range(3) if not board[r][c]}
    raise Exception(random.choices(list(empty), k=9))""")
    one, same, other = (run("check", path, "--seed", seed, "--json").json for seed in (1, 1, 2))
    assert one == same != other


def test_python_runs_a_bot_in_its_own_environment(run, bot, tmp_path):
    venv.create(own := tmp_path / "env")
    packages = next(own.glob("[Ll]ib/**/site-packages"))
    (packages / "only_here.py").write_text(FIRST_EMPTY)
    python = own / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    (report,) = run("check", bot("from only_here import *"), "--python", python, "--json").json
    assert report["verdict"] == "beatable"


def test_a_childs_time_counts(run, bot):
    source = (
        MINIMAX
        + "import subprocess, sys; subprocess.run([sys.executable, '-c', 'while True: pass'])"
    )
    assert "no answer within 0.3 s" in run("check", bot(source), "--time", 0.3).out


@posix_only
@pytest.mark.parametrize("whom", ["the bot", "noughts"])
def test_time_spent_suspended_is_not_held_against_a_bot(bot, tmp_path, whom):
    pid, go = tmp_path / "pid", tmp_path / "go"
    path = bot(f"""import os, threading
wait = threading.Event().wait
def minimax(board):
    if board == [[None] * 3] * 3:
        wait(0.1)
        with open({str(pid)!r}, "w") as file: file.write(str(os.getpid()))
        while not os.path.exists({str(go)!r}): wait(0.01)
    return 0, 0""")
    with spawn("check", path, "--trust", "--time", 0.8) as referee:
        assert eventually(lambda: pid.exists() and pid.read_text())
        process = psutil.Process(int(pid.read_text()) if whom == "the bot" else referee.pid)
        process.suspend()
        time.sleep(1.2)
        go.touch()
        process.resume()
        assert "which is taken" in referee.communicate()[0]  # the second question


@pytest.mark.skipif(sys.platform != "linux", reason="pins processes to a core")
def test_on_one_busy_core_bots_go_one_at_a_time_and_waiting_is_not_held_against_them(bot, tmp_path):
    source = f"""import os, subprocess, sys, time
def minimax(board):
    if board == [[None] * 3] * 3:
        os.mkdir({str(tmp_path / "alone")!r})
        start = sum(os.times()[:2])
        while sum(os.times()[:2]) - start < 0.15: pass
        os.rmdir({str(tmp_path / "alone")!r})
    return 0, 0"""
    core = {min(os.sched_getaffinity(0))}
    pinned = {"preexec_fn": lambda: os.sched_setaffinity(0, core)}
    flags = "--trust", "--time", 0.3, "--json"
    hogs = [psutil.Popen([sys.executable, "-c", "while True: pass"], **pinned) for _ in range(3)]
    try:
        out, _ = spawn("check", *[bot(source)] * 2, *flags, **pinned).communicate()
    finally:
        for hog in hogs:
            hog.kill()
            hog.wait()
    assert out.count(f"In {CORNER}: minimax returned") == 2  # the second question


def test_one_command_marks_a_class(run, bot, tmp_path):
    bot(FIRST_EMPTY, "class/=HYPERLINK(1)/tictactoe.py")
    bot("import pygame", "class/=HYPERLINK(1)/runner.py")
    bot("1/0", "class/Zoë/project/TicTacToe.py")
    bot("def minimax(board): pass", "class/Zoë/.venv/tictactoe.py")
    bot("", "class/empty/notes.txt")
    bot("def minimax(board): pass", "class/loose.py")
    result = run("check", tmp_path / "class", "--csv", "--reports", tmp_path / "out")
    rows = {row["student"]: row for row in csv.DictReader(result.out.splitlines())}
    assert {name: row["verdict"] for name, row in rows.items()} == {
        "'=HYPERLINK(1)": "beatable",
        "Zoë": "broken",
        "empty": "broken",
        "loose": "broken",
    }
    assert "No tictactoe.py" in rows["empty"]["note"]
    assert result.code == 1
    reports = {path.name: path.read_text("utf-8") for path in (tmp_path / "out").glob("*.txt")}
    assert len(reports) == 4
    assert "ZeroDivisionError" in reports["Zoë.txt"]


@pytest.mark.parametrize("ending", ["", "*"])
def test_each_student_gets_a_row_by_name_or_else_a_warning(run, bot, tmp_path, ending):
    files = "amy/week0/tictactoe/tictactoe.py di/main.py ed.js flo.zip HAL.PY two/a.py two/b.py"
    for file in files.split():
        bot("def minimax(board): pass", f"class/{file}")
    result = run("check", tmp_path / "class" / ending, "--csv")
    students = {row["student"] for row in csv.DictReader(result.out.splitlines())}
    assert students == {"amy", "di", "flo", "HAL", "two/a", "two/b"}
    assert re.findall(r"Skipped .*class.(.*): it is not", result.err) == ["ed.js"]


def test_a_wildcard_that_no_shell_expanded(run, bot, tmp_path):
    paths = [bot("1/0", f"{name}/bot.py") for name in "ab"]
    assert [
        report["player"] for report in run("check", tmp_path / "*" / "bot.py", "--json").json
    ] == paths


@posix_only
@pytest.mark.parametrize("form", [[], ["--json"], ["--csv"]])
def test_ctrl_c_keeps_the_finished_reports(bot, tmp_path, form):
    bots = bot("1/0", "quick.py"), bot("import threading; threading.Event().wait()", "slow.py")
    with spawn("check", *bots, *form, "--reports", tmp_path / "out") as referee:
        while "quick" not in (line := referee.stdout.readline()):
            assert line
        referee.send_signal(signal.SIGINT)
        referee.communicate()
    assert referee.returncode == 130
    assert [path.name for path in (tmp_path / "out").glob("*.txt")] == ["quick.txt"]


def test_a_windows_command_is_split_as_windows_would():
    bot = read_computer(r"run:C:\Users\O" "'" r'Brien\bot.exe "a b" #1')
    words = command_of(bot, windows=True)
    assert words == ["C:\\Users\\O'Brien\\bot.exe", "a b", "#1"]
