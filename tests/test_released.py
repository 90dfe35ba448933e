"""What programs rely on. Each name, flag, key and code here keeps working in every release."""

import inspect
import pickle
import re

import pytest

import noughts
from noughts import Game, Mark, Position, Rules
from tests.conftest import two_people

PARAMETERS = {
    "Game": "rules first x o",
    "Position": "rules turn",
    "Rules": "width height line",
    "analyse": "position seconds",
    "solve": "position seconds",
    "check": "player repeat",
    "random": "position rng",
    "easy": "position rng",
    "medium": "position rng",
    "expert": "position rng seconds",
}
MEMBERS = {
    Position: "parse rules turn winner status moves winning_lines play",
    Game: "position moves first computer play undo can_undo restart retry tally",
    Rules: "width height line _replace _asdict _make",
    Mark: "X O",
    Mark.X: "other",
}
GAME_FLAGS = "--name --mark --vs --friend --first --board --line --time --seed --no-save --resume"
FLAGS = {
    "play": f"{GAME_FLAGS} --call --games",
    "window": f"{GAME_FLAGS} --classic",
    "classic": "--seed",
    "analyse": "--board --line --time --json",
    "analyze": "--board --line --time --json",
    "solve": "--board --line --time --json",
    "review": "--moves --first --board --line --time",
    "puzzle": "--board --line --seed",
    "history": "--json",
    "check": "--repeat --time --seed --json",
    "match": "--games --board --line --time --seed --json",
    "bot": "--time --seed",
}
# (Position.parse("x../.o./..."), Rules(5, 4, 3), Mark.O), as release 1.0.0 pickled them.
PICKLES = [
    b"(c__builtin__\ngetattr\np0\n(cnoughts.position\nPosition\np1\nVparse\np2\ntp3\nRp4\n"
    b"(Vx../.o./... x 3\np5\ntp6\nRp7\nccopy_reg\n_reconstructor\np8\n(cnoughts.rules\nRules\n"
    b"p9\nc__builtin__\ntuple\np10\n(I5\nI4\nI3\ntp11\ntp12\nRp13\ncnoughts.rules\nMark\np14\n"
    b"(Vo\np15\ntp16\nRp17\ntp18\n.",
    b"\x80\x04\x95v\x00\x00\x00\x00\x00\x00\x00\x8c\x10noughts.position\x94\x8c\x0ePosition.parse"
    b"\x94\x93\x94\x8c\x0fx../.o./... x 3\x94\x85\x94R\x94\x8c\rnoughts.rules\x94\x8c\x05Rules"
    b"\x94\x93\x94K\x05K\x04K\x03\x87\x94\x81\x94h\x06\x8c\x04Mark\x94\x93\x94\x8c\x01o\x94\x85"
    b"\x94R\x94\x87\x94.",
]


@pytest.mark.parametrize("name", PARAMETERS)
def test_functions_keep_their_parameters(name):
    released = PARAMETERS[name].split()
    assert name in noughts.__all__
    assert list(inspect.signature(getattr(noughts, name)).parameters)[: len(released)] == released


@pytest.mark.parametrize("kind", MEMBERS)
def test_classes_keep_their_members(kind):
    assert [name for name in MEMBERS[kind].split() if not hasattr(kind, name)] == []


@pytest.mark.parametrize("name", ["IllegalMove", "UnreadableMove", "Position", "Rules"])
def test_errors_keep_their_bases(name):
    error = getattr(noughts, f"{name}Error")
    assert issubclass(error, noughts.NoughtsError)
    assert issubclass(error, ValueError)


def test_results_keep_their_fields():
    analysis, report = noughts.analyse(Position()), noughts.check(lambda at: at.moves[0])
    assert analysis._fields == ("value", "plies", "moves")
    assert analysis.moves[0]._fields == ("cell", "value", "plies")
    assert noughts.solve(Position())._fields == ("value", "move")
    released = {"verdict", "positions", "blunders", "slow_wins", "losing_game", "faults"}
    assert released <= vars(report).keys()
    assert report.losing_game._fields == ("bot", "moves")
    assert report.blunders[0]._fields == ("position", "played", "best")


@pytest.mark.parametrize("data", PICKLES, ids=["protocol 0", "protocol 4"])
def test_old_pickles_load(data):
    position, rules, mark = pickle.loads(data)
    assert {position: "found"}[Position().play("a1").play("b2")] == "found"
    assert rules.line == Rules(5, 4, 3).line
    assert mark is Mark.O


@pytest.mark.parametrize("command", FLAGS)
def test_commands_keep_their_flags(run, command):
    assert set(FLAGS[command].split()) <= set(re.findall(r"--[\w-]+", run(command, "--help").out))


@pytest.mark.parametrize(
    ("argv", "keys"),
    [
        ("analyse", "position status value plies moves"),
        ("solve", "position status value move seconds"),
        ("history", "id started x o first board line moves result retry"),
        ("check easy", "player verdict positions blunders slow_wins losing_game faults"),
        ("match easy easy", "players wins draws forfeits forfeit_reasons"),
    ],
)
def test_json_keeps_its_keys(run, argv, keys):
    run(*two_people(), typed="5")
    (answer,) = run(*argv.split(), "--json").json
    assert set(keys.split()) <= set(answer)


@pytest.mark.parametrize(
    ("argv", "code"),
    [
        ("play", 0),
        ("check expert", 0),
        ("check random --seed 1", 1),
        ("match easy missing.py", 1),
        ("analyse xxx/.../...", 2),
        ("--no-such-flag", 2),
    ],
)
def test_exit_codes(run, argv, code):
    assert run(*argv.split()).code == code
