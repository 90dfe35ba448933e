"""The server from outside: who gets in, its limits, and what survives."""

import json
import re
import signal
import socket
import sqlite3
import time
from contextlib import closing

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from noughts.cli import browsing
from noughts.web import limits
from tests.conftest import against, eventually, posix_only, two_people
from tests.serving import Client, Server
from tests.test_bots import is_running
from tests.test_saving import execute, query


@pytest.fixture
def serve():
    servers = []

    def serve(*flags, **limits):
        servers.append(Server(*flags, **limits))
        return servers[-1]

    yield serve
    for errors in [server.stop() for server in servers]:
        assert "Traceback" not in errors, errors


@pytest.fixture
def client():
    clients = []

    def client(*arguments, **options):
        clients.append(Client(*arguments, **options))
        return clients[-1]

    yield client
    for each in clients:
        each.socket.close()


def game_by_link(server, client, host=None):
    host, guest = host or server.cookie(), server.cookie()
    path = client(server, host).send("invite").next("go")["to"]
    client(server, guest, path).send("join", value="Bob").next(
        when=lambda view: view["role"] == "guest"
    )
    return path, host, guest


def against_the_expert(page, board, cell):
    """Open a game with one move, which leaves the expert to think."""
    page.send("opponent", value="expert").send("board", value=board)
    seen = page.next(when=lambda view: view["settings"]["board"] == board)["scene"]["position"]
    page.send("play", cell=cell, seen=seen).next(when=lambda view: view["moves"])
    return page


def thinking_for_ever(page):
    """Nothing can be proven in this game, so the expert takes all the time that it is given."""
    return against_the_expert(page, "15x15-5", "h8")


def has_replied(page):
    return page.next(when=lambda view: len(view["moves"]) == 2)


def why_closed(client):
    with pytest.raises(ConnectionClosed) as closed:
        client.next("nothing")
    return closed.value.rcvd


def test_the_first_page_is_small_strict_and_changes_nothing(serve, home):
    server = serve()
    page = server.get("/")
    assert "default-src 'none'" in page.headers["Content-Security-Policy"]
    assert "HttpOnly" in page.headers["Set-Cookie"]
    files, waiting = {}, set(re.findall(r'"/static/([\w.]+)"', page.body.decode()))
    while waiting:
        files[name] = server.get(f"/static/{(name := waiting.pop())}").body.decode()
        waiting |= set(re.findall(r'^import .* from "\./(.*)"', files[name], re.M)) - set(files)
    assert "socket.js" in files
    assert len(page.body) + sum(map(len, files.values())) < 100_000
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
    for visitor in server.cookie(), server.cookie("/?key=wrong"), server.cookie("/?key=%ff"):
        history = client(server, visitor, "/history")
        assert history.next("history")["games"] == []
        assert history.send("open", id=1).next("refused")
    client(server, visitor).send("name", value="Eve").play("b2")
    assert [game["x"] for game in run("history", "--json").json] == ["Ann"]
    assert "Eve" not in run("--resume", typed="||").out
    server.stop("kill")
    server.start()
    assert len(client(server, owner, "/history").next("history")["games"]) == 1
    stored = (home / "games.sqlite3").read_bytes()
    assert [secret for secret in (owner, visitor) if secret.encode() in stored] == []


def test_the_owner_shares_games_with_the_console(serve, client, run):
    run(*two_people(), typed="1|4")
    server = serve()
    page = client(server, server.owner())
    assert "Resume" in page.next()["actions"]
    page.send("action", name="Resume").play("b1")
    assert "Bob (O), your move" in run("--resume").out


def test_no_request_can_name_resume_or_start_a_bot(serve, client, run, bot, tmp_path):
    path = bot(f"open({str(tmp_path / 'ran')!r}, 'w')")
    run(*against(path), typed="5")
    (tmp_path / "ran").unlink()
    server = serve()
    owner = server.owner()
    page = client(server, owner)
    assert "Resume" not in page.next()["actions"]
    for opponent in path, "run:true", "link":
        assert page.send("opponent", value=opponent).next("refused")
    client(server, owner, "/history").send("open", id=1).next("go")
    page.next(when=lambda view: view["review"])
    page.send("starter", value="o").next(
        when=lambda view: view["scene"]["playable"] and view["moves"]
    )
    assert not (tmp_path / "ran").exists()


def test_a_socket_from_another_site_is_refused(serve, client):
    with closing(socket.create_server(("127.0.0.1", 0))) as probe:
        port = probe.getsockname()[1]
    server = serve("--url", "HTTPS://Noughts.example:443/", port=port)
    assert server.owners_address.startswith("https://noughts.example/?key=")
    assert "Secure" in server.get("/").headers["Set-Cookie"]
    assert client(server, server.cookie(), origin="https://noughts.example").next()
    for origin in "https://other.example", "null", "http://127.0.0.1:1":
        with pytest.raises(InvalidStatus, match="403"):
            Client(server, server.cookie(), origin=origin)


def test_nonsense_is_refused_and_the_game_goes_on(serve, client):
    server = serve()
    page = client(server, server.cookie())
    requests = [
        *("", "[]", "{", "[" * 2000, '{"do": []}', '{"do": "open", "id": 1' + "0" * 999 + "}"),
        *(json.dumps({"do": do}) for do in ("play", "move", "join", "carry", "board", "claim")),
        *(json.dumps({"do": "name", "value": name}) for name in ("\ud800", "x" * 41, "a\x1b")),
        json.dumps({"do": "play", "cell": "a1", "seen": "stale"}),
    ]
    for request in requests:
        page.socket.send(request)
        assert page.next("refused")["text"].isprintable()
    page.play("b2")
    assert page.next(when=lambda view: len(view["moves"]) == 2)


def test_each_limit_refuses_and_other_games_go_on(serve, client):
    server = serve(CONNECTIONS_AN_ADDRESS=6, INVITATIONS_A_VISITOR=2)
    bystander, cookie = client(server, server.cookie()), server.cookie()
    large = client(server, cookie).send("name", value="x" * limits.MESSAGE_BYTES)
    assert why_closed(large).code == 1009
    chatty = client(server, cookie)
    with pytest.raises(ConnectionClosed, match="too much at once"):
        for _ in range(50 * limits.MESSAGE_BURST):
            chatty.send("ping")
        chatty.next("nothing")
    inviter = client(server, cookie)
    for _ in range(2):
        inviter.send("invite").next("go")
    assert "which is the limit" in inviter.send("invite").next("refused")["text"]
    for _ in range(4):
        client(server, cookie).next()
    assert "Too many pages" in why_closed(client(server, cookie)).reason
    bystander.play("b2")
    assert bystander.next(when=lambda view: len(view["moves"]) == 2)


def test_a_full_server_and_a_full_queue_say_so(serve, client):
    server = serve(ROOMS=1, WAITING_JOBS=0)
    page = client(server, server.cookie())
    page.play("b2")
    assert "too busy" in page.next(when=lambda view: "Ask again" in view["actions"])["note"]
    assert "full" in why_closed(client(server, server.cookie())).reason


def test_an_idle_room_leaves_memory_and_comes_back_from_the_file(serve, client, home):
    server = serve(IDLE_SECONDS=0, TIDY_SECONDS=1)
    cookie = server.cookie()
    page = client(server, cookie).send("opponent", value="human")
    page.next(when=lambda view: view["settings"]["opponent"] == "human")
    page.socket.close()
    execute(home, "UPDATE rooms SET x_wins = 7")

    def reloaded():
        time.sleep(1.2)
        again = Client(server, cookie)
        wins = again.next()["sides"][0][3]
        again.socket.close()
        return wins == 7

    assert eventually(reloaded)


def test_a_move_that_was_seen_survives_kill_9_and_no_worker_does(serve, client):
    server = serve()
    client(server, server.cookie()).send("action", name="Hint").next(when=lambda view: view["note"])
    path, host, guest = game_by_link(server, client)
    workers = server.workers()
    for number, (cookie, cell) in enumerate([(host, "a1"), (guest, "b2")], start=1):
        client(server, cookie, path).play(cell)
        server.stop("kill")
        server.start()
        view = client(server, guest, path).next()
        assert (view["role"], len(view["moves"])) == ("guest", number)
    assert workers
    assert eventually(lambda: not any(is_running(worker.pid) for worker in workers))


def test_a_3x3_reply_does_not_wait_behind_large_boards_and_a_signal_stops_all(serve, client):
    server = serve("--time", 3600)
    for _ in range(6):
        thinking_for_ever(client(server, server.cookie()))
    assert has_replied(against_the_expert(client(server, server.cookie()), "3x3-3", "b2"))
    workers = server.workers()
    assert server.stop() == ""
    assert eventually(lambda: not any(is_running(worker.pid) for worker in workers))


def test_thought_that_nobody_waits_for_gives_way(serve, client):
    server = serve("--time", 3600, THINKERS=1)
    leavers = [thinking_for_ever(client(server, server.cookie())) for _ in range(2)]
    stayer = against_the_expert(client(server, server.cookie()), "4x4-4", "b2")
    for page in leavers:
        page.socket.close()
    assert has_replied(stayer)


def test_a_killed_thinker_costs_only_the_job_that_it_had(serve, client):
    server = serve("--time", 3600, THINKERS=1)
    unlucky, *leavers = (thinking_for_ever(client(server, server.cookie())) for _ in range(5))
    queued = against_the_expert(client(server, server.cookie()), "4x4-4", "b2")
    for page in leavers:
        page.socket.close()
    for thinker in server.thinkers():
        thinker.kill()
    assert "was stopped" in unlucky.next(when=lambda view: "Ask again" in view["actions"])["note"]
    assert has_replied(queued)


@posix_only
def test_ctrl_c_is_quiet(serve, client):
    server = serve()
    client(server, server.cookie()).play("b2")
    assert server.stop(signal.SIGINT).strip() == ""
    assert server.process.returncode == 130


@posix_only
def test_ctrl_c_is_left_to_the_server_even_by_a_thinker_that_is_starting(serve, client):
    server = serve()
    page = client(server, server.cookie())
    page.play("b2")
    assert eventually(server.thinkers)
    for thinker in server.thinkers():  # a terminal signals every process of a command
        thinker.send_signal(signal.SIGINT)
    assert has_replied(page)


def test_a_watcher_cannot_move_and_only_a_private_link_carries_a_seat(serve, client):
    server = serve()
    path, host, _ = game_by_link(server, client)
    other = client(server, phone := server.cookie(), path)
    seen = other.next()["scene"]["position"]
    for do, fields in (
        ("play", {"cell": "a1", "seen": seen}),
        ("join", {"value": ""}),
        ("carry", {}),
        ("claim", {"secret": "x" * 22}),
    ):
        assert other.send(do, **fields).next("refused")
    secret = client(server, host, path).send("carry").next("private")["link"].partition("#seat=")[2]
    other.send("claim", secret=secret).play("a1")
    server.stop("kill")
    server.start()
    assert client(server, phone, path).next()["role"] == "host"


def test_a_store_that_fails_gives_one_warning_and_play_goes_on(serve, client, home):
    home.mkdir()
    (home / "games.sqlite3").write_text("garbage" * 100)
    server = serve()
    path, host, _ = game_by_link(server, client)
    warning = client(server, host, path).play("b2")["warning"]
    assert "cannot be saved" in warning
    assert str(home) not in warning
    assert server.stop().count("games.sqlite3") == 1


def test_a_lock_stops_no_game(serve, client, home):
    server = serve()
    path, host, guest = game_by_link(server, client)
    pages = client(server, host, path), client(server, guest, path)
    with closing(sqlite3.connect(home / "games.sqlite3", isolation_level=None)) as other:
        other.execute("BEGIN EXCLUSIVE")
        pages[0].play("a1")
        pages[1].play("b1")
    assert eventually(lambda: query(home, "SELECT moves FROM games") == [("a1 b1",)])


def test_visitors_old_games_expire_and_the_owners_never_do(serve, client, home):
    server = serve()
    for host in server.cookie(), server.owner():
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
    monkeypatch.setattr(browsing, "find_spec", lambda _: None)
    code, _, err = run("web")
    assert (code, err.count("\n")) == (1, 1)
    assert "make web" in err
