"""The server from outside: who gets in, its limits, and what survives."""

import json
import re
import signal
import socket
import sqlite3
import sys
import time
from contextlib import closing

import psutil
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from noughts.screens.browser.server import limits
from noughts.screens.cli import web
from tests.bots.test_bots import is_running
from tests.conftest import against, eventually, posix_only, spawn, two_people
from tests.play.session.test_two_programs import locked
from tests.play.store.test_saving import execute, query
from tests.screens.browser.server.serving import (
    Client,
    Server,
    against_the_expert,
    game_by_link,
    has_replied,
    listed,
    thinking_for_ever,
    why_closed,
)


def test_the_first_page_is_small_strict_and_changes_nothing(serve, home):
    server = serve()
    page = server.get("/")
    assert "default-src 'none'" in page.headers["Content-Security-Policy"]
    assert "Set-Cookie" not in page.headers
    files, waiting = {}, set(re.findall(r'"/static/([\w.]+)"', page.body.decode()))
    while waiting:
        files[name] = server.get(f"/static/{(name := waiting.pop())}").body.decode()
        waiting |= set(re.findall(r'^import .* from "\./(.*)"', files[name], re.M)) - set(files)
    assert "socket.js" in files
    assert len(page.body) + sum(map(len, files.values())) < 110_000
    for path in (
        "/static/../server.py",
        "/static/%2e%2e%2fserver.py",
        "/review/3x3-3/x/a1a1",
        "/play/x",
    ):
        assert server.get(path).status == 404
    assert not home.exists()


def test_only_the_printed_address_makes_the_owner(serve, client, run, home):
    run(*two_people(), typed="1|4|2|5|3")
    server = serve()
    owner = server.owner()
    for visitor in server.visitor(), server.owner(key="wrong"), server.owner(key="%ff"):
        history = client(server, visitor, "/history")
        assert listed(history) == []
        assert history.send("Open", id=1).next("refused")
    client(server, visitor).choose("name", "Eve").play("b2")
    assert [game["x"] for game in run("history", "--json").json] == ["Ann"]
    assert "Eve" not in run("--resume", typed="||").out
    server.stop("kill")
    server.start()
    assert len(listed(client(server, owner, "/history"))) == 1
    stored = (home / "games.sqlite3").read_bytes()
    assert [secret for secret in (owner, visitor) if secret.encode() in stored] == []


def test_the_owner_shares_games_with_the_console(serve, client, run):
    run(*two_people(), typed="1|4")
    server = serve()
    page = client(server, server.owner())
    assert "resume" in page.view()["actions"]
    page.press("resume").play("b1")
    assert "Bob (O), your move" in run("--resume").out


def test_after_a_restart_a_page_has_its_own_copy_of_a_game_that_two_moved_in(serve, client, home):
    server = serve()
    page = client(server, owner := server.owner()).choose("opponent", "human")
    page.next(when=lambda message: message["settings"]["opponent"] == "human")
    page.send("Play", move="a1").after_move(1)
    with closing(sqlite3.connect(home / "games.sqlite3", isolation_level=None)) as other:
        other.execute("BEGIN EXCLUSIVE")
        assert page.send("Play", move="b1").after_move(2)["warnings"]
        other.execute("UPDATE games SET moves = 'a1 c3', revision = revision + 1")
        other.execute("COMMIT")
    page.view(lambda view: not view["warnings"])
    server.stop("kill")
    server.start()
    assert client(server, owner).view()["scene"]["last"] == "b1"
    assert query(home, "SELECT moves, retry FROM games") == [("a1 c3", 0), ("a1 b1", 1)]


def test_looking_at_an_old_game_leaves_the_live_one_even_through_a_restart(serve, client, run):
    run(*two_people("--board", "7x7"), typed="a1|a2|b1|b2|c1|c2|d1|d2|e1")
    server = serve()
    client(server, owner := server.owner()).play("b2")
    review = client(server, owner, "/history").send("Open", id=1).next("go")["path"]
    assert "not among those" in why_closed(client(server, server.visitor(), review)).reason
    assert client(server, owner).view()["part"]["kind"] == "game"
    shown = client(server, owner, review).next()
    assert (shown["view"]["part"]["kind"], shown["game"]["code"]) == ("review", "7x7-5")
    server.stop("kill")
    server.start()
    page = client(server, owner)
    assert page.view()["scene"]["position"]["rows"][1][1] == "X"
    assert page.choose("board", "7x7-5").view(lambda at: len(at["scene"]["position"]["rows"]) == 7)


def test_the_history_says_that_the_file_is_busy_and_fills_in_later(serve, client, run, home):
    run(*two_people(), typed="5")
    server = serve()
    owner = server.owner()
    with closing(sqlite3.connect(home / "games.sqlite3", isolation_level=None)) as other:
        other.execute("BEGIN EXCLUSIVE")
        history = client(server, owner, "/history")
        assert "busy" in history.next("history")["listing"]["notice"]
    assert history.next("history", lambda message: message["listing"]["games"])


def test_a_visitor_who_opens_the_owners_address_keeps_seats_and_games(serve, client):
    server = serve()
    with_a_stranger, visitor, _ = game_by_link(server, client)
    client(server, visitor).play("b2")
    owner = server.owner(visitor)
    assert client(server, owner, with_a_stranger).next()["link"]["role"] == "host"
    history = client(server, owner, "/history").next("history")
    assert (len(history["listing"]["games"]), len(history["friends"])) == (1, 1)


def test_a_key_that_meets_a_lock_is_asked_to_come_again(serve, client, home):
    server = serve()
    path, visitor, guest = game_by_link(server, client)
    (page := client(server, guest, path)).view()
    with locked(home / "games.sqlite3"):
        key = server.owners_address.partition("?")[2]
        assert why_closed(client(server, visitor, query=f"&{key}")).code == 1013
    server.owner(visitor)
    why_closed(page)  # so that it loads the game anew
    assert client(server, visitor, path).next()["link"]["role"] == "host"


@pytest.mark.skipif(sys.platform != "linux", reason="sets another process's limits")
@pytest.mark.parametrize("limit", ["RLIMIT_FSIZE", "RLIMIT_NOFILE"])
def test_saving_catches_up_after_the_disk_or_the_descriptors_ran_out(serve, client, home, limit):
    server = serve()
    path, host, guest = game_by_link(server, client)
    pages = client(server, host, path), client(server, guest, path)
    pages[0].play("a1")
    process, which = psutil.Process(server.process.pid), getattr(psutil, limit)
    usual = process.rlimit(which)
    process.rlimit(which, (3, usual[1]))
    assert pages[1].play("b1")["warnings"]
    process.rlimit(which, usual)
    assert pages[1].view(lambda view: not view["warnings"])
    assert query(home, "SELECT moves FROM games") == [("a1 b1",)]


def test_no_request_can_name_resume_or_start_a_bot(serve, client, run, bot, program, tmp_path):
    path = program(f"open({str(tmp_path / 'ran')!r}, 'w')")
    run(*against(path), typed="5")
    (tmp_path / "ran").unlink()
    server = serve()
    owner = server.owner()
    page = client(server, owner)
    assert "resume" not in page.view()["actions"]
    for opponent in path, bot(""), "run:true", "link":
        assert page.choose("opponent", opponent).next("refused")
    review = client(server, owner, "/history").send("Open", id=1).next("go")["path"]
    assert client(server, owner, review).view()["part"]["kind"] == "review"
    page.choose("starter", "o").view(
        lambda view: view["scene"]["playable"] and view["scene"]["last"]
    )
    assert not (tmp_path / "ran").exists()


def test_a_socket_from_another_site_is_refused(serve, client):
    with closing(socket.create_server(("127.0.0.1", 0))) as probe:
        port = probe.getsockname()[1]
    server = serve("--url", "HTTPS://Noughts.example:443/", port=port)
    assert server.owners_address.startswith("https://noughts.example/#key=")
    assert client(server, server.visitor(), origin="https://noughts.example").next()
    for origin in "https://other.example", "null", "http://127.0.0.1:1":
        with pytest.raises(InvalidStatus, match="403"):
            Client(server, server.visitor(), origin=origin)


def test_nonsense_is_refused_and_the_game_goes_on(serve, client):
    server = serve()
    page = client(server, server.visitor())
    requests = [
        *("", "[]", "{", "[" * 2000, '{"do": []}', '{"do": "Open", "id": 1' + "0" * 999 + "}"),
        *(json.dumps({"do": do}) for do in ("Play", "ShowMove", "Join", "Claim", "Choose", "Look")),
        *(
            json.dumps({"do": "Choose", "setting": setting, "value": value})
            for setting in ("name", "board", "mark", "starter", "seconds")
            for value in ("\ud800", "x" * 41, "a\x1b", 7)
        ),
        json.dumps({"do": "Press", "action": "Undo"}),
        json.dumps({"do": "Play", "move": "a1", "seen": "stale"}),
    ]
    for request in requests:
        page.socket.send(request)
        assert page.next("refused")["text"].isprintable()
    page.play("b2")
    assert page.after_move(2)


def test_each_limit_refuses_and_other_games_go_on(serve, client):
    server = serve(CONNECTIONS_AN_ADDRESS=6, INVITATIONS_A_VISITOR=2)
    bystander, secret = client(server, server.visitor()), server.visitor()
    large = client(server, secret).choose("name", "x" * limits.MESSAGE_BYTES)
    assert why_closed(large).code == 1009
    chatty = client(server, secret)
    with pytest.raises(ConnectionClosed, match="too much at once"):
        for _ in range(50 * limits.MESSAGE_BURST):
            chatty.send("Ping")
        chatty.next("nothing")
    inviter = client(server, secret)
    for board in "4x4-3", "5x5-4":
        paths = {inviter.send("Invite").next("go")["path"] for _ in range(2)}
        assert len(paths) == 1
        inviter.choose("board", board)
    assert "which is the limit" in inviter.send("Invite").next("refused")["text"]
    for _ in range(4):
        client(server, secret).next()
    assert "Too many pages" in why_closed(client(server, secret)).reason
    bystander.play("b2")
    assert bystander.after_move(2)


def test_a_full_server_and_a_full_queue_say_so(serve, client):
    server = serve(ROOMS=1, WAITING_JOBS=0)
    page = client(server, server.visitor())
    page.play("b2")
    assert "too busy" in page.view(lambda view: view["failure"])["failure"]
    assert "full" in why_closed(client(server, server.visitor())).reason


def test_an_idle_room_leaves_memory_and_comes_back_from_the_file(serve, client, home):
    server = serve(IDLE_SECONDS=0, TIDY_SECONDS=1)
    secret = server.visitor()
    page = client(server, secret).choose("opponent", "human")
    page.next(when=lambda view: view["settings"]["opponent"] == "human")
    page.socket.close()
    execute(
        home,
        """UPDATE rooms SET
        score = '[[["3x3-3", "person player", "person friend", "x", 7]], []]'""",
    )

    def reloaded():
        time.sleep(1.2)
        again = Client(server, secret)
        wins = again.view()["part"]["sides"][0]["wins"]
        again.socket.close()
        return wins == 7

    assert eventually(reloaded)


def test_a_move_that_was_seen_survives_kill_9_and_no_worker_does(serve, client):
    server = serve()
    client(server, server.visitor()).press("hint").view(lambda view: view["remark"]["text"])
    path, host, guest = game_by_link(server, client)
    workers = server.workers()
    for number, (secret, cell) in enumerate([(host, "a1"), (guest, "b2")], start=1):
        client(server, secret, path).play(cell)
        server.stop("kill")
        server.start()
        shown = client(server, guest, path).next()
        assert (shown["link"]["role"], len(shown["view"]["part"]["moves"])) == ("guest", number)
    assert workers
    assert eventually(lambda: not any(is_running(worker.pid) for worker in workers))


def test_a_3x3_reply_does_not_wait_behind_large_boards_and_a_signal_stops_all(serve, client):
    server = serve("--time", 3600)
    for _ in range(6):
        thinking_for_ever(client(server, server.visitor()))
    assert has_replied(against_the_expert(client(server, server.visitor()), "3x3-3", "b2"))
    # Windows can only kill the server, and a worker that has not settled in would then complain.
    assert eventually(lambda: all(it.num_threads() > 1 for it in server.thinkers()))
    workers = server.workers()
    assert server.stop() == ""
    assert eventually(lambda: not any(is_running(worker.pid) for worker in workers))


def test_thought_that_nobody_waits_for_gives_way(serve, client):
    server = serve("--time", 3600, WORKERS=1)
    leavers = [thinking_for_ever(client(server, server.visitor())) for _ in range(2)]
    stayer = against_the_expert(client(server, server.visitor()), "4x4-4", "b2")
    for page in leavers:
        page.socket.close()
    assert has_replied(stayer)


def test_a_killed_thinker_costs_only_the_job_that_it_had(serve, client):
    server = serve("--time", 3600, WORKERS=1)
    unlucky, *leavers = (thinking_for_ever(client(server, server.visitor())) for _ in range(5))
    queued = against_the_expert(client(server, server.visitor()), "4x4-4", "b2")
    for page in leavers:
        page.socket.close()
    for thinker in server.thinkers():
        thinker.kill()
    assert "was stopped" in unlucky.view(lambda view: view["failure"])["failure"]
    assert has_replied(queued)


@posix_only
def test_ctrl_c_is_quiet(client):
    with spawn("web", "--no-open", "--port", 0) as process:
        server = Server.at(process.stdout.readline().split()[-1])
        try:
            client(server, "c" * 22).play("b2")
        finally:
            process.send_signal(signal.SIGINT)
        assert process.communicate(timeout=60)[1].strip() == ""
    assert process.returncode == 130


@posix_only
def test_ctrl_c_is_left_to_the_server_even_by_a_thinker_that_is_starting(serve, client):
    server = serve()
    page = client(server, server.visitor())
    page.play("b2")
    assert eventually(server.thinkers)
    for thinker in server.thinkers():  # a terminal signals every process of a command
        thinker.send_signal(signal.SIGINT)
    assert has_replied(page)


def test_a_watcher_cannot_move_and_only_a_private_link_carries_a_seat(serve, client):
    server = serve()
    path, host, _ = game_by_link(server, client)
    other = client(server, phone := server.visitor(), path)
    for do, fields in (
        ("Play", {"move": "a1"}),
        ("Join", {"name": ""}),
        ("Carry", {}),
        ("Claim", {"secret": "x" * 22}),
    ):
        assert other.send(do, **fields).next("refused")
    private = client(server, host, path).send("Carry").next("private")["link"]["address"]
    secret = private.partition("#seat=")[2]
    other.send("Claim", secret=secret).next("go")
    client(server, phone, path).play("a1")
    server.stop("kill")
    server.start()
    assert client(server, phone, path).next()["link"]["role"] == "host"


def test_a_store_that_fails_gives_one_warning_and_play_goes_on(serve, client, home):
    home.mkdir()
    (home / "games.sqlite3").write_text("garbage" * 100)
    server = serve()
    path, host, _ = game_by_link(server, client)
    (warning,) = client(server, host, path).play("b2")["warnings"]
    assert "unsaved" in warning
    assert str(home) not in warning
    assert server.stop().count("games.sqlite3") == 1


def test_a_lock_stops_no_game(serve, client, home):
    server = serve()
    path, host, guest = game_by_link(server, client)
    pages = client(server, host, path), client(server, guest, path)
    with closing(sqlite3.connect(home / "games.sqlite3", isolation_level=None)) as other:
        other.execute("BEGIN EXCLUSIVE")
        pages[0].play("a1")
        assert pages[1].play("b1")["warnings"]
        assert why_closed(client(server, guest, f"/play/{'x' * 22}")).code == 1013
    assert pages[1].view(lambda view: not view["warnings"])
    assert eventually(lambda: query(home, "SELECT moves FROM games") == [("a1 b1",)])


def test_visitors_old_games_expire_and_the_owners_never_do(serve, client, home):
    server = serve()
    for host in server.visitor(), server.owner():
        path, host, _ = game_by_link(server, client, host)
        client(server, host, path).play("a1")
    server.stop()
    execute(
        home,
        "UPDATE games SET started = '2020-01-01T00:00:00+00:00'; UPDATE rooms SET used = '2020'",
    )
    server.start()
    assert eventually(lambda: query(home, "SELECT owner FROM games") == [("",)])
    assert query(home, "SELECT owner FROM rooms") == [("",)]


def test_a_port_that_is_taken_and_a_missing_extra_each_get_their_cure(run, monkeypatch):
    with closing(socket.create_server(("127.0.0.1", 0))) as taken:
        code, _, err = run("web", "--port", taken.getsockname()[1])
    assert (code, err.count("\n")) == (1, 1)
    assert "--port" in err
    monkeypatch.setattr(web, "find_spec", lambda _: None)
    code, _, err = run("web")
    assert (code, err.count("\n")) == (1, 1)
    assert "make web" in err
