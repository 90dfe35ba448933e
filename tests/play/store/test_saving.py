"""Saved games: nothing is lost, and nothing is overwritten."""

import os
import sqlite3
import subprocess
import sys
import time
import tracemalloc
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from noughts import Position
from noughts.play.score import Result
from noughts.play.store import people, rooms, studies
from noughts.play.store.database import OWNER, Database
from noughts.play.store.games import Games
from noughts.play.store.schema import VERSION
from noughts.play.store.store import Store
from noughts.rules.record import Record
from tests.conftest import against, eventually, posix_only, spawn, two_people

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
    return seen


def move(game, text):
    print(text, file=game.stdin, flush=True)
    return wait_for_prompt(game)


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
        "start": None,
        "variant": "normal",
    }
    assert ["Sam", "expert", "3x3", "0", "1", "0"] in map(
        str.split, run("history").out.splitlines()
    )
    assert "Move 2, O on square 2, lost the game." in run("review", 1).out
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
    assert ["Ann", "Bob", "3x3", "1", "0", "0"] in map(str.split, run("history").out.splitlines())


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


def test_two_that_resume_one_game_see_each_others_moves(run, saved):
    run(*two_people(), typed="5")
    one, two = spawn("--resume"), spawn("--resume")
    for game in one, two:
        wait_for_prompt(game)
    move(one, 1)
    assert "moved on in another program" in move(two, 9)
    move(two, 9)
    assert [game.communicate()[1] for game in (one, two)] == ["", ""]
    assert [game["moves"] for game in saved()] == [["b2", "a1", "c3"]]


def garbage(home):
    home.mkdir()
    (home / "games.sqlite3").write_bytes(b"not a database" * 100)


def truncated(home):
    version_1(home)
    os.truncate(home / "games.sqlite3", 5000)


def newer(home):
    version_1(home)
    execute(home, f"PRAGMA user_version = {VERSION + 1}")


def foreign(home):
    execute(home, "CREATE TABLE recipes (name)")


@pytest.mark.parametrize("spoil", [garbage, truncated, newer, foreign])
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


@pytest.mark.parametrize(
    "damage",
    [
        "moves = 'a1 a1'",
        "moves = '5 1'",
        "moves = x'ff'",
        "width = 'wide'",
        "name = CAST(x'ff' AS TEXT)",
        "opponent_name = CAST(x'ff' AS TEXT)",
        "opponent = x'0102'",
        "started = '0001-01-01T00:00:00+00:00'",
        "started = 7",
        "seconds = 'soon'",
        "seconds = -1",
        "first = 'z'",
    ],
)
def test_a_damaged_game_is_named_once_and_holds_back_nothing(run, home, damage):
    version_1(home)
    execute(home, f"UPDATE games SET {damage} WHERE id = 3")
    played = run(*two_people(), typed=X_WINS)
    assert played.code == 0
    assert played.err.count("game 3") == played.err.count("\n") == 1
    exported, listed = run("history", "--json"), run("history")
    assert [game["id"] for game in exported.json] == [1, 2, 4]
    assert "Bob" in listed.out
    for result in exported, listed, run("review", 3), run("--resume", 3):
        assert result.code == 1
        assert "game 3 is damaged" in result.err
    assert run("--resume").code == 0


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


def test_resume_takes_the_game_that_was_played_last(run):
    for moves in "1", "2":
        run(*two_people(), typed=moves)
    run("--resume", 1, typed="5")
    assert "Resuming game 1:" in run("--resume").out


def test_a_game_resumed_with_no_save_is_left_as_it_was(run, saved):
    run(*two_people(), typed="1|4")
    assert "Ann wins!" in run("--resume", "--no-save", typed="2|5|3").out
    assert saved()[0]["moves"] == ["a1", "a2"]


def query(home, statement):
    with closing(sqlite3.connect(home / "games.sqlite3")) as database:
        return database.execute(statement).fetchall()


def layout(home):
    columns = "SELECT m.name, c.* FROM sqlite_master m LEFT JOIN pragma_table_info(m.name) c"
    return sorted(query(home, columns), key=str)


def test_a_version_2_store_opens_whole_before_and_after_it_migrates(run, home, saved, tmp_path):
    execute(home, Path(__file__).with_name("store-v2.sql").read_text("utf-8"))
    execute(home, "UPDATE games SET token = '00000000000000a3' WHERE id = 2")  # as a copy had
    for version in 2, VERSION:
        assert [(game["id"], game["result"]) for game in saved()][:3] == [
            (1, "x"),
            (2, "o"),
            (4, "playing"),
        ]
        assert "X resigned" in run("history").out
        assert "level 4" in run("puzzle").out
        assert "no unfinished game" in run("--resume").err
        with closing(Database(home / "games.sqlite3")) as database:
            room = rooms.read_room(database, "sample-invitation-link")
            assert (room.guest, [(it.status, n) for it, n in room.score.older]) == (
                "c0ffee",
                [("o", 1)],
            )
            assert Games(database, OWNER, print).with_token(room.token).id == 4
            assert Games(database, "c0ffee", print).with_id(3).record.moves == ("t20",)
            assert rooms.read_holders(database, "sample-invitation-link") == {"decade": "guest"}
        with closing(Store(home / "games.sqlite3")) as store:
            assert people.read_person(store, "facade") == OWNER
        assert query(home, "PRAGMA user_version") == [(version,)]
        run(*two_people(), typed=X_WINS)
    version_1(migrated := tmp_path / "migrated")
    with closing(Database(migrated / "games.sqlite3")) as database, database.writing():
        pass
    assert layout(migrated) == layout(home)


def sample(home, version):
    execute(home, Path(__file__).with_name(f"store-v{version}.sql").read_text("utf-8"))
    return home / "games.sqlite3"


@pytest.mark.parametrize("version", [1, 2, 3, 4])
def test_an_old_file_reads_the_same_whether_or_not_it_can_be_migrated(run, home, saved, version):
    file = sample(home, version)
    file.chmod(0o444)
    before, games = file.read_bytes(), saved()
    assert games
    assert run("review", games[0]["id"]).code == 0
    assert file.read_bytes() == before
    file.chmod(0o644)
    run(*two_people(), typed="5")
    assert query(home, "PRAGMA user_version") == [(VERSION,)]
    assert saved()[:-1] == games


def test_a_version_4_store_opens_whole_before_and_after_it_migrates(run, home, saved):
    file = sample(home, 4)
    ((visitor,),) = query(home, "SELECT owner FROM studies")
    links = [link for (link,) in query(home, "SELECT link FROM rooms")]
    lost = Position.parse("/".join(["." * 9] * 9))
    for move in "e5", "a1", "d5", "a2":
        lost = lost.play(move)
    for version in 4, VERSION:
        assert query(home, "PRAGMA user_version") == [(version,)]
        assert [game["id"] for game in saved()][:2] == [1, 5]
        with closing(Store(file)) as store:
            assert all(rooms.read_room(store.database, link) for link in links)
            assert len(studies.listed_studies(store, visitor)) == 1
            assert store.findings.of([lost], [str(lost)])[0].value == "win"
        assert "level 2" in run("puzzle").out
        run(*two_people(), typed=X_WINS)


@pytest.mark.parametrize("opponent", ["ladder", "human", "link"])
@pytest.mark.parametrize("game", ["mark = 'x'", "mark = 'o', variant = 'misere'"])
def test_a_score_from_before_format_4_is_still_that_of_its_pair(home, opponent, game):
    file = sample(home, 4)
    counts = f"x_wins = 2, ties = 1, name = 'Zoë', opponent = '{opponent}', {game}"
    execute(home, f"UPDATE rooms SET {counts} WHERE link = 'home '")
    with closing(Database(file)) as database:
        room = rooms.read_room(database, "home ")
    pair = Result.of(Record.begin(room.settings.board.start(), room.settings.seats))
    assert room.score.older == ((pair._replace(status="x"), 2), (pair._replace(status="draw"), 1))


def test_an_old_file_is_read_afresh_when_an_old_release_writes_to_it(home):
    with closing(Database(sample(home, 4))) as database:
        assert Games(database, OWNER, print).with_id(5)
        execute(home, "DELETE FROM games WHERE id = 5")
        assert not Games(database, OWNER, print).with_id(5)


def test_reading_leaves_version_1_alone_and_the_first_save_migrates_it(run, home, saved):
    version_1(home)
    execute(home, "UPDATE sqlite_sequence SET seq = 7")
    before = saved()
    assert query(home, "PRAGMA user_version") == [(1,)]
    run(*two_people(), typed="5")
    assert query(home, "PRAGMA user_version") == [(VERSION,)]
    assert saved()[:3] == before
    assert saved()[3]["id"] == 8


@pytest.mark.parametrize("statements", [1, 4, 9, 13, 17])
def test_a_kill_during_the_migration_loses_nothing(run, home, saved, statements):
    version_1(home)
    before = saved()
    dies = f"""import itertools, os
from noughts.play.store import database as d, schema
def migrate(database, version, real=schema.migrate, made=itertools.count()):
    database.execute("PRAGMA cache_size = 0")
    database.set_trace_callback(lambda _: next(made) == {statements} and os._exit(9))
    real(database, version)
    os._exit(9)
schema.migrate = migrate
with d.Database(d.default_path()).writing(): pass"""
    assert subprocess.run([sys.executable, "-c", dies], check=False).returncode == 9
    assert saved() == before
    assert query(home, "PRAGMA user_version") == [(1,)]
    run(*two_people(), typed="5")
    assert len(saved()) == 4


def test_programs_that_migrate_at_once_all_save(home, saved):
    version_1(home)
    games = [spawn(*two_people("--name", f"P{number}")) for number in range(4)]
    for game in games:
        wait_for_prompt(game)
    for game in games:
        print(5, file=game.stdin, flush=True)
    assert [game.communicate()[1] for game in games] == [""] * 4
    assert [game["id"] for game in saved()] == [1, 2, 3, 4, 5, 6, 7]


@pytest.mark.parametrize("lock", ["BEGIN; SELECT * FROM games", "BEGIN EXCLUSIVE"])
def test_play_goes_on_under_a_lock_and_saving_catches_up_by_itself(home, saved, lock):
    version_1(home)
    with spawn(*two_people()) as game:
        wait_for_prompt(game)
        with closing(sqlite3.connect(home / "games.sqlite3", isolation_level=None)) as other:
            for statement in lock.split(";"):
                other.execute(statement).fetchall()
            for cell in 1, 2, 3:
                assert "[unsaved]" in move(game, cell)
        assert eventually(lambda: saved()[-1]["moves"] == ["a1", "b1", "c1"])
        assert "Saving has caught up." in move(game, 5)
        assert game.communicate()[1] == ""


def test_a_folder_that_cannot_be_read_is_named_with_the_cause(run, home, monkeypatch):
    def denied(path, **_):
        raise PermissionError(13, "Permission denied", str(path))

    with monkeypatch.context() as patch:
        patch.setattr(Path, "stat", denied)
        code, _, err = run("history")
    assert code == 1
    assert f"{home / 'games.sqlite3'}: permission denied" in err


def test_a_bot_that_has_gone_is_not_offered(run, tmp_path):
    (bot := tmp_path / "gone.py").write_text("def minimax(board): return 0, 0")
    run(*against(bot), typed="5")
    bot.unlink()
    out = run(typed="||").out
    assert "gone.py" not in out
    assert "[Ann]" in out
    assert "no unfinished game" in run("--resume").err


def test_the_record_tells_apart_what_differs_and_joins_what_does_not(run, home):
    version_1(home)
    for flags in ["--name", "Sam"], ["--name", "sam"], ["--name", "Sam", "--board", "4x3"]:
        run(*two_people("--friend", "expert", *flags), typed="a1|a2|b1|b2|c1")
    records = run("history").out.partition("Ties\n")[2].partition("\n\n")[0].splitlines()
    assert [" ".join(record.split()) for record in records] == [
        "Sam expert 3x3 0 1 0",
        "Sam expert (person) 3x3 2 0 0",
        "Sam expert (person) 4x3 1 0 0",
    ]


def test_the_export_holds_only_a_page_of_games_at_a_time(home, monkeypatch):
    monkeypatch.setattr("noughts.play.store.games.PAGE", 200)
    version_1(home)

    def peak_after_doubling(times):
        execute(
            home,
            (
                "INSERT INTO games SELECT NULL, started, width, height, line, name, mark, opponent,"
                " opponent_name, seconds, first, retry, 'a1 b1', result FROM games;"
            )
            * times,
        )
        tracemalloc.start()
        with closing(Database(home / "games.sqlite3")) as database:
            count = sum(1 for _ in Games(database, OWNER, print).oldest_first())
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return count, peak

    (few, small), (many, large) = peak_after_doubling(8), peak_after_doubling(2)
    assert many == 4 * few
    assert large < 1.5 * small
