"""Saved games: nothing is lost, and nothing is overwritten."""

import os
import sqlite3
import time
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from tests.conftest import against, posix_only, spawn, two_people

X_WINS = "1|4|2|5|3"


@pytest.fixture
def saved(run):
    return lambda: run("history", "--json").json


def execute(home, script):
    home.mkdir(exist_ok=True)
    with closing(sqlite3.connect(home / "games.sqlite3")) as database:
        database.executescript(script)


def version_1(home):
    execute(home, Path(__file__).with_name("store-v1.sql").read_text("utf-8"))


def wait_for_prompt(game):
    seen = ""
    while not seen.endswith("your move: "):
        seen += (char := game.stdout.read(1))
        assert char, seen


def move(game, text):
    print(text, file=game.stdin, flush=True)
    wait_for_prompt(game)


def test_a_version_1_store_opens_whole(run, home, saved):
    version_1(home)
    games = saved()
    assert [(game["result"], game["retry"], len(game["moves"])) for game in games] == [
        ("x", False, 7),
        ("draw", True, 9),
        ("playing", False, 2),
    ]
    assert games[2] == {
        "id": 3,
        "started": "2026-12-25T10:02:00+00:00",
        "x": "Zoë",
        "o": "O'Neil",
        "first": "o",
        "board": "5x4",
        "line": 4,
        "moves": ["c2", "e4"],
        "result": "playing",
        "retry": False,
    }
    assert ["Sam", "expert", "0", "1", "0"] in map(str.split, run("history").out.splitlines())
    assert "Move 2, O on 2, lost the game." in run("review", 1).out
    assert "O'Neil (O), your move" in run("--resume", typed="a1").out
    assert [game["moves"] for game in saved()[2:]] == [["c2", "e4", "a1"]]


def test_resume_undo_and_the_next_start(run, saved):
    assert "no unfinished game" in run("--resume", *two_people(), typed="1|4|9|undo").err
    assert saved()[0]["moves"] == ["a1", "a2"]
    out = run(typed="||").out
    assert "unfinished game against Bob: noughts --resume" in out
    assert "Ann wins!" in run("--resume", typed="2|5|3").out
    assert [(game["id"], game["result"]) for game in saved()] == [(1, "x")]
    assert "unfinished" not in run().out
    assert run("review").out.startswith("Game 1: Ann (X) against Bob (O)")


def test_the_last_answers_become_the_defaults(run):
    run(typed="Zed|o|medium|heads|5|1")
    out = run(typed="||").out
    assert all(f"[{default}]:" in out for default in ("Zed", "o", "medium"))


def test_a_retry_is_saved_beside_the_loss_and_left_out_of_the_record(run, saved):
    run(*two_people(), typed=f"{X_WINS}|retry|5")
    assert "Ann: 0  Bob: 0  Ties: 1" not in run("--resume", typed="9|2|8|7|3|6|4").out
    assert [(game["result"], game["retry"]) for game in saved()] == [("x", False), ("draw", True)]
    assert ["Ann", "Bob", "1", "0", "0"] in map(str.split, run("history").out.splitlines())


def test_no_save_and_reading_write_nothing(run, home):
    run(*two_people("--no-save"), typed=X_WINS)
    assert run("history") == (0, "No games are saved yet.\n", "")
    assert not home.exists()


def test_deleting_the_file_that_history_names_deletes_the_games(run, saved):
    run(*two_people(), typed=X_WINS)
    Path(run("history").out.rpartition("delete ")[2].strip()).unlink()
    assert saved() == []


@pytest.mark.parametrize(
    "name", ["'); DROP TABLE games;--", '<b>"[red]{0}%s', "李 Мир", "می\u200cر"]
)
def test_names_come_back_as_typed(run, saved, name):
    run("--mark", "x", "--vs", "easy", "--first", "me", typed=f"{name}|5")
    assert saved()[0]["x"] == name
    assert name in run("history").out
    assert f"{name} (X), your move" in run("--resume").out


@posix_only
def test_kill_9_loses_at_most_the_move_being_made(saved):
    rng, cells = Random(0), [f"{column}{row}" for row in range(1, 4) for column in "abcdefghi"]
    for number in range(1, 7):
        with spawn(*two_people("--board", "9x9", "--line", 9)) as game:
            wait_for_prompt(game)
            for cell in cells[:number]:
                move(game, cell)
            print(cells[number], file=game.stdin, flush=True)
            time.sleep(rng.random() / 500)
            game.kill()
        games = saved()
        assert len(games) == number
        assert games[-1]["moves"] in (cells[:number], cells[: number + 1])


def test_eight_programs_on_a_new_store_lose_no_game(saved):
    games = [spawn(*two_people("--name", f"P{number}", "--games", 3)) for number in range(8)]
    for game in games:
        wait_for_prompt(game)
    for game in games:
        print(f"{X_WINS}|{X_WINS}|{X_WINS}".replace("|", "\n"), file=game.stdin, flush=True)
    assert [game.communicate()[1] for game in games] == [""] * 8
    stored = sorted((game["x"], game["result"]) for game in saved())
    assert stored == [(f"P{number}", "x") for number in range(8) for _ in range(3)]


def test_two_that_resume_one_game_do_not_mix_their_moves(run, saved):
    run(*two_people(), typed="5")
    one, two = spawn("--resume"), spawn("--resume")
    for game in one, two:
        wait_for_prompt(game)
    for game, cell in (one, 1), (two, 9), (one, 2), (two, 8):
        move(game, cell)
    assert [game.communicate()[1] for game in (one, two)] == ["", ""]
    assert [game["moves"] for game in saved()] == [["b2", "a1", "b1"], ["b2", "c3", "b3"]]


def garbage(home):
    home.mkdir()
    (home / "games.sqlite3").write_bytes(b"not a database" * 100)


def truncated(home):
    version_1(home)
    os.truncate(home / "games.sqlite3", 5000)


def newer(home):
    version_1(home)
    execute(home, "PRAGMA user_version = 2")


def foreign(home):
    execute(home, "CREATE TABLE recipes (name)")


def illegal_moves(home):
    version_1(home)
    execute(home, "UPDATE games SET moves = 'a1 a1' WHERE id = 3")


@pytest.mark.parametrize("spoil", [garbage, truncated, newer, foreign, illegal_moves])
def test_an_unusable_store_gives_one_warning_and_is_left_alone(run, home, spoil):
    spoil(home)
    file = home / "games.sqlite3"
    before = file.read_bytes()
    code, out, err = run(*two_people(), typed=f"{X_WINS}|y|{X_WINS}")
    assert (code, out.count("Ann wins!"), err.count("\n"), str(file) in err) == (0, 2, 1, True)
    for argv in ["history"], ["review"], ["--resume"]:
        code, _, err = run(*argv)
        assert (code, str(file) in err) == (1, True)
    assert file.read_bytes() == before


def test_one_damaged_game_does_not_hold_back_the_others(run, home):
    version_1(home)
    execute(home, "UPDATE games SET width = 'wide' WHERE id = 1")
    result = run("history", "--json")
    assert (result.code, [game["id"] for game in result.json]) == (1, [2, 3])
    assert "game 1 is damaged" in result.err
    assert "O'Neil" in run("history").out


@posix_only
def test_a_read_only_folder(run, tmp_path, monkeypatch):
    tmp_path.chmod(0o500)
    if os.access(tmp_path, os.W_OK):  # root writes anywhere but here
        monkeypatch.setenv("NOUGHTS_HOME", "/proc/self")
    code, out, err = run(*against("easy"), typed="5|undo|5")
    tmp_path.chmod(0o700)
    assert (code, out.count("Computer plays"), err.count("\n")) == (0, 2, 1)
    assert "games.sqlite3" in err


@posix_only
def test_a_full_disk(home, saved):
    import resource

    version_1(home)
    before = saved()

    def no_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))

    out, err = spawn(*two_people(), preexec_fn=no_room).communicate(X_WINS.replace("|", "\n"))
    assert ("Ann wins!" in out, err.count("\n"), "games.sqlite3" in err) == (True, 1, True)
    assert saved() == before


def test_resume_skips_an_empty_game_and_takes_a_number(run):
    for moves in "1", "2", "3|undo", X_WINS:
        run(*two_people(), typed=moves)
    assert "Resuming game 2:" in run("--resume").out
    _, out, err = run("--resume", 1, "--board", "4x4")
    assert ("Resuming game 1:" in out, "keeps its own" in err) == (True, True)
    assert [run("--resume", number).code for number in (4, 5)] == [2, 2]
