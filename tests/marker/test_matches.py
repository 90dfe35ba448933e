"""Matches that can be seen, and both ends of the Gomocup protocol."""

import csv
import re
import shlex
import sys
from functools import reduce
from itertools import count
from types import SimpleNamespace
from unittest.mock import Mock

import psutil
import pytest

from noughts import Position, Rules
from noughts.bots import process_tree
from noughts.engine.budget import Budget
from noughts.marker.tournament import all_play_all
from tests.bots.test_bots import EXAMPLES, FIRST_EMPTY
from tests.conftest import NOUGHTS, against, command

# Plays the first empty square, and notes all that it is told.
FAKE_ENGINE = """
import sys
log, taken = open(sys.argv[0] + ".log", "a", buffering=1), set()
def move():
    x, y = next((x, y) for y in range(size) for x in range(size) if f"{x},{y}" not in taken)
    taken.add(f"{x},{y}")
    print("MESSAGE thinking", "DEBUG 1,1", ANSWER.format(x, y), sep="\\r\\n", flush=True)
for line in sys.stdin:
    print(line.strip(), file=log)
    word, _, rest = line.strip().partition(" ")
    if word == "START": size = int(rest); print("OK" if size < 20 else "ERROR too big", flush=True)
    elif word == "RESTART": print("UNKNOWN", flush=True)
    elif word == "TURN": taken.add(rest); move()
    elif word == "PLAY": print(rest, flush=True)
    elif word in ("BEGIN", "DONE"): move()
    elif word == "END": break
    elif "," in word: taken.add(word.rpartition(",")[0])
"""
FIVE = "--board", "9x9"


def engine(program, answer="{},{}"):
    return program(f"ANSWER = {answer!r}{FAKE_ENGINE}", "gomocup")


def test_list_gives_each_game_before_the_summary(run):
    *games, score = run("match", "expert", "random", "--games", 4, "--list", "--json").json
    assert [game["first"] for game in games] == list("xoxo")
    for game in games:
        assert (game["x"], game["o"]) == ("expert", "random")
        assert (
            reduce(Position.play, game["moves"], Position(turn=game["first"])).status
            == game["result"]
        )
    assert score["wins"] == [sum(game["result"] == "x" for game in games), 0]


def test_the_summary_gives_a_command_that_reviews_a_loss(run):
    out = run("match", "expert", "expert", "--board", "4x3", "--games", 2, "--list").out
    commands = re.findall("  noughts (review .*)", out)
    assert "2. expert (X) against expert (O): O won, O first: " in out
    assert [re.search("(.) won after", run(*shlex.split(line)).out)[1] for line in commands] == [
        "O",
        "X",
    ]


def test_a_fault_is_told_once_whatever_the_board_and_the_opponent(run, bot):
    out = run("match", bot("def minimax(board): return 9, 9"), "easy", "medium", "--games", 4).out
    assert re.findall("forfeited [0-9].*", out) == ["forfeited 8 games:"]
    assert re.search("To see where .*bot.py forfeited a game as X", out)


def test_three_players_all_play_all(run):
    flags = "random", "expert", "easy", "--games", 10, "--seed", 1
    scores = run("match", *flags, "--json").json
    assert [score["players"] for score in scores] == [
        ["random", "expert"],
        ["random", "easy"],
        ["expert", "easy"],
    ]
    top = run("match", *flags).out.splitlines()[1].split()
    assert top[:4] == ["1", "expert", str(scores[0]["wins"][1] + scores[2]["wins"][0]), "0"]
    large = run("match", "random", "expert", "easy", *FIVE, "--games", 1, "--time", 0.02, "--json")
    assert large.json[0]["wins"] == [0, 1]


def test_each_opening_is_played_with_both_colours(run, tmp_path):
    (book := tmp_path / "book.txt").write_bytes(b"\xef\xbb\xbfE5 f6\r\n\r\n1. a1 b2 2. c3\r\n")
    *games, _ = run("match", "easy", "random", *FIVE, "--openings", book, "--list", "--json").json
    assert [(game["x"], game["moves"][0]) for game in games] == [
        ("easy", "e5"),
        ("random", "e5"),
        ("easy", "a1"),
        ("random", "a1"),
    ]
    assert "line 1: Move 1" in run("match", "easy", "easy", "--openings", book).err


def test_a_program_that_counts_marks_is_always_shown_a_game_that_x_started(run, program):
    counter = program("""import sys, noughts
for line in sys.stdin:
    print(noughts.solve(noughts.Position.parse(line.split()[0])).move, flush=True)""")
    (score,) = run("match", "expert", counter, "--games", 4, "--json").json
    assert score["draws"] == 4


def test_deadline_is_for_bots_and_time_for_the_expert(run, program):
    out = run(
        "match",
        "expert",
        program("input(); input()"),
        "--games",
        1,
        "--time",
        500,
        "--deadline",
        0.05,
    ).out
    assert "within 0.05 s" in out
    assert "--deadline sets the limit" in out


@pytest.mark.parametrize("answer", ["{},{}", "SUGGEST {},{}"])
def test_a_gomocup_engine_is_managed_by_the_protocol(run, program, tmp_path, answer):
    flags = *FIVE, "--games", 2, "--time", 10, "--list", "--json"
    first, _, score = run("match", engine(program, answer), "medium", *flags).json
    assert first["moves"][0:3:2] == ["a1", "b1"]
    assert score["forfeits"] == [0, 0]
    told = (tmp_path / "program.txt.log").read_text()
    reply = first["moves"][1]
    assert re.match(r"START 9\n(INFO .*\n)*INFO timeout_turn 9000\n(INFO .*\n)*BEGIN", told)
    assert f"TURN {ord(reply[0]) - ord('a')},{int(reply[1]) - 1}\n" in told
    assert re.search(r"RESTART\nEND\nSTART 9\n(INFO .*\n)*BOARD\n\d,\d,2\nDONE", told)
    assert told.endswith("END\n")


@pytest.mark.parametrize(
    ("answer", "board", "reason"),
    [
        ("{},{}", "20x20", "refused a 20x20 board: ERROR too big"),
        ("ERROR no memory", "9x9", "no memory"),
        ("9,0", "9x9", "off the board"),
        ("0,0", "9x9", "taken"),
        ("e5", "9x9", "unreadable"),
        ("", "9x9", "no answer within 0.3 s"),
    ],
)
def test_a_gomocup_engine_that_misbehaves(run, program, answer, board, reason):
    flags = "--board", board, "--games", 1, "--time", 0.3, "--json"
    (score,) = run("match", engine(program, answer), "medium", *flags).json
    assert reason in score["forfeit_reasons"][0][0]


def test_a_gomocup_engine_in_the_console_follows_an_undo(run, program):
    out = run(*against(engine(program), *FIVE), typed="a1|undo|e5").out
    assert re.findall(r"plays (\w+)", out) == ["b1", "a1"]


def test_our_brain_plays_our_manager_on_a_rectangle(run):
    brain = "gomocup:" + command(*NOUGHTS, "bot", "medium", "--gomocup")
    *games, score = run(
        "match", brain, "random", "--board", "12x7", "--games", 2, "--list", "--json"
    ).json
    assert score["wins"] == [2, 0]
    assert reduce(Position.play, games[0]["moves"], Position(Rules(12, 7))).winner == "x"


def test_the_brain_answers_as_the_protocol_asks(run):
    four = "|".join(f"{x},3,1|{x},9,2" for x in (0, 1, 2, 3))
    dialogue = [
        ("BEGIN", "ERROR START must"),
        ("START 21", "ERROR"),
        ("about", 'name="Noughts"'),
        ("INFO timeout_turn 0|INFO folder C:\\x||start 20\r", "OK"),
        ("BEGIN", r"(9|10),(9|10)"),
        ("TURN 20,0", "ERROR"),
        ("RESTART", "OK"),
        (f"BOARD|{four}|DONE", "4,3"),
        ("TAKEBACK 4,3", "OK"),
        ("BOARD|1,1,3|DONE", "ERROR"),
        ("SWAP2BOARD", "UNKNOWN"),
        ("INFO rule 1|BEGIN", "ERROR Rule 1"),
    ]
    result = run(
        "bot", "--gomocup", typed="|".join([*(asked for asked, _ in dialogue), "END", "ABOUT"])
    )
    for answer, (_, expected) in zip(result.out.splitlines(), dialogue, strict=True):
        assert re.match(expected, answer)


def test_an_engine_that_is_deaf_just_after_its_move_is_not_faulted(run, program, bot):
    deaf = """
import sys, time
moves, moved = iter(range(5)), -1
for line in sys.stdin:
    if time.perf_counter() - moved < 0.005: print("ERROR too soon", flush=True)
    elif line.startswith("START"): print("OK", flush=True)
    elif line.startswith(("BEGIN", "DONE", "TURN")):
        moved = time.perf_counter()
        print(next(moves), 0, sep=",", flush=True)
"""
    hasty = bot("for square in 'i1', 'i2', 'i3', 'i4': input(); print(square, flush=True)", "hasty")
    players = program(deaf, "gomocup"), f"run:{command(sys.executable, hasty)}"
    game = run("match", *players, *FIVE, "--games", 1, "--list", "--json").json[0]
    assert " ".join(game["moves"]) == "a1 i1 b1 i2 c1 i3 d1 i4 e1"


@pytest.mark.parametrize("source", ["1/0", "def minimax(board): raise NotImplementedError"])
def test_bots_that_never_move_gain_nothing_from_each_other(run, bot, source):
    bots = [bot(source, f"{name}.py") for name in "abc"]
    scores = run("match", *bots, "--games", 4, "--json").json
    assert [(score["wins"], score["draws"]) for score in scores] == [([0, 0], 0)] * 3


def test_a_bot_that_never_loads_plays_no_game(run, bot):
    players = bot("1/0", "a.py"), bot(FIRST_EMPTY, "b.py"), "expert"
    result = run("match", *players, "--games", 4, "--csv")
    games = {row["student"]: row["games"] for row in csv.DictReader(result.out.splitlines())}
    assert games == {"a": "0", "b": "4", "expert": "4"}
    assert re.search(r"a\.py does not play\..*ZeroDivisionError", result.err)


def test_a_large_class_is_not_all_running_at_once(run, bot, monkeypatch):
    monkeypatch.setattr(all_play_all, "GROUP", 2)
    running, play = [], all_play_all.play_match

    async def counted(*arguments):
        async for game in play(*arguments):
            yield game
        running.append(len(set(psutil.Process().children()) - before))

    monkeypatch.setattr(all_play_all, "play_match", counted)
    before = set(psutil.Process().children())
    bots = [bot(FIRST_EMPTY, f"{name}.py") for name in "abcdef"]
    scores = run("match", *bots, "--games", 2, "--json").json
    assert [sum(score["wins"]) for score in scores] == [2] * 15
    assert max(running) == 4


def test_on_3x3_only_its_own_moves_count_against_a_bot_and_those_who_cannot_play_are_apart(
    run, bot
):
    rules = (EXAMPLES / "steps/9_never_loses.py").read_text("utf-8")
    players = bot(rules, "a/rules.py"), bot(FIRST_EMPTY, "b/first.py"), bot("1/0", "c/bad.py")
    rows = list(csv.DictReader(run("match", *players, "--csv", "--seed", 2).out.splitlines()))
    assert [row["losses"] for row in rows if row["player"] == players[0]] == ["0"]
    table, _, apart = run("match", *players).out.partition("Not ranked, as they could not play:")
    assert ("bad.py" in table, "bad.py" in apart) == (False, True)


def test_bots_that_never_vary_get_level_openings_with_both_colours(run, bot):
    first = "def choose(board, moves): return moves[0]"
    match = "match", bot(first, "a.py"), bot(first, "b.py"), "--board", "4x4"
    *games, _ = run(*match, "--seed", 1, "--list", "--json").json
    assert len({tuple(game["moves"]) for game in games}) > 5
    for one, other in zip(games[2::2], games[3::2], strict=True):
        assert (one["moves"], one["x"]) == (other["moves"], other["o"])
    assert "never varied" in run(*match).out


@pytest.mark.parametrize(
    "change",
    [
        ('print("UNKNOWN", flush=True)', "pass"),
        ("for line in", "import time; time.sleep(2.7)\nfor line in"),
        ("import sys", "import sys; sys.stdout.reconfigure(newline='\\r')"),
    ],
    ids=["silent on RESTART", "slow to start", "lone CR"],
)
def test_an_engine_with_a_quirk_forfeits_nothing(run, program, change):
    source = "ANSWER = '{},{}'" + FAKE_ENGINE.replace(*change)
    flags = *FIVE, "--games", 1 if "sleep" in source else 3, "--time", 0.5, "--json"
    (score,) = run("match", program(source, "gomocup"), "medium", *flags).json
    assert score["forfeits"] == [0, 0]


@pytest.mark.parametrize(("cores_are_free", "charged"), [(False, 4), (True, 1)])
def test_only_an_engine_is_charged_by_the_wall_for_several_threads(
    monkeypatch, cores_are_free, charged
):
    now = [0.0]
    monkeypatch.setattr(process_tree, "monotonic", lambda: now[0])
    monkeypatch.setattr(process_tree, "cpu_seconds", lambda _: 4 * now[0])
    watch = process_tree.Stopwatch(SimpleNamespace(members=set), cores_are_free=cores_are_free)
    now[0] = 1
    assert watch.read() == charged


def test_where_a_waiting_process_seems_asleep_a_wait_for_a_core_is_forgiven(monkeypatch):
    now, cpu, asleep = [0.0], [0.0], Mock(**{"status.return_value": "sleeping"})
    monkeypatch.setattr(process_tree, "WAITING_SHOWS", False)
    monkeypatch.setattr(process_tree, "monotonic", lambda: now[0])
    monkeypatch.setattr(process_tree, "cpu_seconds", lambda _: cpu[0])
    watch = process_tree.Stopwatch(SimpleNamespace(members=lambda: {asleep}), cores_are_free=False)
    for look in range(1, 41):
        now[0], cpu[0] = look / 4, look // 4 / 8
        charged = watch.read()
    assert charged == cpu[0]


def test_the_brain_answers_swap2_once_and_explains_an_impossible_board(run):
    typed = "START 15|SWAP2BOARD|7,7|8,7|9,9|DONE|BOARD|1,1,1|2,2,1|DONE|ABOUT"
    _, swap, board, about = run("bot", "--gomocup", typed=typed).out.splitlines()
    assert (swap[:7], about[:4]) == ("UNKNOWN", "name")
    assert board.startswith("ERROR No game has 2 marks of the side to move and 0 of the other")


def test_with_little_memory_the_brain_searches_only_what_fits(run, monkeypatch):
    steps = count()
    monkeypatch.setattr(Budget, "__init__", counting(Budget.__init__, steps))
    typed = "START 20|INFO max_memory 52400000|INFO timeout_turn 600000|TURN 9,9|TURN 0,0"
    assert re.fullmatch(r"OK\n(\d+,\d+\n){2}", run("bot", "--gomocup", typed=typed).out)
    assert next(steps) < 1000


def counting(init, steps):
    def counted(self, seconds, on_step=None, now=None):
        init(self, seconds, on_step or steps.__next__, now)

    return counted
