"""Arguments, and the commands that answer positions."""

import doctest
import re
import signal
import sys
from pathlib import Path

import pytest

import noughts
from tests.conftest import NOUGHTS, ROOT, posix_only, spawn


def test_analyse_as_json(run):
    (answer,) = run("analyse", "xx./oo./...", "--json").json
    assert answer.pop("moves")[:3] == [
        {"cell": "c1", "value": "win", "plies": 1},
        {"cell": "c2", "value": "draw", "plies": None},
        {"cell": "a3", "value": "loss", "plies": 2},
    ]
    assert answer == {
        "position": "xx./oo./... x 3",
        "status": "playing",
        "value": "win",
        "plies": 1,
    }


def test_analyse_for_people(run):
    out = run("analyze", "--", "-x-/-o-/-x-", "o").out
    assert "W3 | X |W3" in out
    assert "O to move: a win in 3 with best play." in out
    assert "win in 3: 1 3 4 6 7 9" in out


def test_a_finished_position(run):
    common = {"position": "xxx/oo./... o 3", "status": "x", "value": None}
    assert run("analyse", "xxx/oo./...", "--json").json == [common | {"plies": None, "moves": []}]
    assert (
        run("solve", "xxx/oo./...", "--json").json[0].items() >= (common | {"move": None}).items()
    )
    assert "X won" in run("analyse", "xxx/oo./...").out
    assert "a draw" in run("solve", "xox/xxo/oxo").out


@pytest.mark.parametrize("command", ["analyse", "solve"])
def test_a_stream_goes_on_after_a_bad_line(run, command):
    typed = b"\xef\xbb\xbfXX./OO./...\r\n\r\nxxx/.../...\n" + b"." * 9000 + b"\n\xff\n.../.../..."
    result = run(command, "-", "--json", typed=typed)
    assert [answer.get("value") for answer in result.json] == ["win", None, None, None, "draw"]
    assert [list(answer) for answer in result.json[1:4]] == [["error"]] * 3
    code, out, err = run(command, "-", typed=typed)
    assert (code, out.count("to move"), re.findall(r"line (\d):", err)) == (2, 2, ["3", "4", "5"])


def test_solve(run):
    (answer,) = run("solve", "--board", "4x4", "--line", 3, "--json").json
    assert (answer["position"], answer["value"]) == ("..../..../..../.... x 3", "win")
    assert 0 <= answer["seconds"] < 60
    assert run("solve", "..../..../..../....", "--line", 3, "--json").json[0]["value"] == "win"
    assert "a draw with best play" in run("solve", "--board", "4x4").out


def test_what_is_not_proven_is_called_unknown(run):
    flags = "--board", "15x15", "--time", 0.02
    (answer,) = run("solve", *flags, "--json").json
    assert (answer["value"], answer["move"]) == ("unknown", None)
    assert "X to move: unknown." in run("solve", *flags).out
    assert "unknown, in order of opinion: h8" in run("analyse", *flags).out


def test_bot_answers_each_line_before_the_next_comes():
    with spawn("bot") as bot:
        for position, cell in ("xx./oo./... x 3", "c1"), ("x.../x.../x.o./..o. o 4", "a4"):
            print(position, file=bot.stdin, flush=True)
            assert bot.stdout.readline() == f"{cell}\n"
        out, err = bot.communicate("xxx/oo./...\n")
    assert (bot.returncode, out) == (2, "")
    assert "line 3: The game is over" in err


@pytest.mark.parametrize(
    ("argv", "cause"),
    [
        (["analyse", "xx./.../..."], "take turns"),
        (["analyse", ".../.../...", "--board", "4x4"], "unlike --board"),
        (["--board", "21x21"], "3 to 20"),
        (["--board", "big"], "such as 6x6"),
        (["--line", "4"], "3 long"),
        (["--time", "nan"], "above 0"),
        (["--name", "x" * 41], "1 to 40"),
        (["--name", "Ann", "--friend", "ANN"], "must differ"),
        (["--friend", "Bob", "--vs", "easy"], "--vs human only"),
        (["analyse", "-x-/---/---"], "put -- before"),
        (["--vs", "wizard"], "not a player"),
        (["--vs", 'run:"'], "cannot be split"),
        (["match", "easy", "human"], "not a player"),
        (["match", "easy", "easy", "--games", "0"], "from 1"),
        (["review", "--moves", "5 5"], "Move 2: Square 5 is taken"),
        (["review", "--moves", " "], "no moves"),
        (["review"], "No games are saved"),
        (["review", "7"], "no game 7"),
        (["review", "--moves", "h8 i9"], "--board 15x15"),
        (["review", "missing.psq"], "Cannot read missing.psq"),
        (["solve", "x../.../...", "--moves", "5"], "not both"),
        (["match", "easy"], "two players"),
        (["match", "easy", f"gomocup:{Path(sys.executable).as_posix()}"], "five in a row only"),
        (["check", "easy", "--python", "no-such-python"], "no program"),
        (["check", "no-such-folder/*.py"], "No .py file or folder matches"),
        (["window", "--classic", "--vs", "easy"], "no settings"),
        (["dance\x1b"], "not a command"),
    ],
)
def test_a_bad_argument_gets_one_line_and_code_2(run, argv, cause):
    code, out, err = run(*argv)
    assert (code, out) == (2, "")
    assert cause in err
    assert err.removesuffix("\n").isprintable()


def test_help_and_version(run):
    assert run("--version") == (0, f"noughts {noughts.__version__}\n", "")
    commands = re.findall(r"\n  (\w+)", run("--help").out.partition("options:")[0])
    assert len(commands) == 13
    for command in commands:
        assert f"example: noughts {command}" in run(command, "--help").out


@posix_only
def test_a_long_search_shows_progress_and_stops_on_ctrl_c():
    import pexpect

    search = pexpect.spawn(NOUGHTS[0], [*NOUGHTS[1:], "solve", "--board", "15x15"], timeout=20)
    search.expect(r"Searching: \d+ steps")
    search.kill(signal.SIGINT)
    search.expect(pexpect.EOF)
    search.close()
    assert (search.exitstatus, b"Traceback" in search.before) == (130, False)


@pytest.mark.parametrize(
    "page", ["README.md", "docs/programmers/library.md", "docs/programmers/commands.md"]
)
def test_the_examples_in_the_docs(page):
    examples = "\n".join(re.findall("```pycon\n(.*?)```", (ROOT / page).read_text("utf-8"), re.S))
    test = doctest.DocTestParser().get_doctest(examples, {}, page, page, 0)
    failed, attempted = doctest.DocTestRunner().run(test)
    assert (failed, attempted > 3) == (0, True)


def test_every_link_in_the_manual_leads_somewhere():
    def anchors(page):
        headings = re.findall(r"(?m)^#+ (.*)", page.read_text("utf-8"))
        return {re.sub(r"[^\w -]", "", text).lower().replace(" ", "-") for text in headings}

    for page in *ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md"):
        for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?(.*?)\)", page.read_text("utf-8")):
            target = page.parent / path if path else page
            assert target.exists(), (page, path)
            assert not anchor or anchor in anchors(target), (page, path, anchor)


def test_the_design_note_is_one_page_of_ascii():
    lines = (ROOT / "docs/Design.txt").read_text("ascii").splitlines()
    assert len(lines) <= 66
    assert max(map(len, lines)) <= 80


@pytest.mark.parametrize("command", ["analyse", "solve"])
def test_moves_in_place_of_a_position(run, command):
    (answer,) = run(command, "--moves", "b2a1", "--board", "4x3", "--first", "o", "--json").json
    assert answer["position"] == "x.../.o../.... o 3"


def test_a_stream_keeps_the_spaces_that_are_squares_and_explains_a_row_on_its_own(run):
    answers = run("solve", "-", "--json", typed=b"  X/ O /   \r\nx..\n").json
    assert answers[0]["position"] == "..x/.o./... x 3"
    assert "on one line" in answers[1]["error"]


def test_analyse_marks_only_a_few_squares_of_a_large_board(run):
    assert run("analyse", "--board", "15x15", "--moves", "h8", "--time", 0.05).out.count("?") <= 5
