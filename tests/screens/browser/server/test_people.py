"""Who a browser is: nothing that another user or another port can see lets them in."""

import os
import sys
from hashlib import sha256
from pathlib import Path

import pytest

from noughts.play.store.schema import VERSION
from tests.conftest import ROOT, eventually, posix_only, spawn
from tests.play.store.test_saving import execute, query
from tests.screens.browser.server.serving import Server, history

COOKIES = {name: name.ljust(22, "_") for name in ("owner", "ann", "bob", "anns-phone")}


@posix_only
@pytest.mark.parametrize("is_the_owners_already", [False, True])
def test_the_address_on_the_browsers_command_line_works_once(
    client, bot, tmp_path, is_the_owners_already
):
    seen = tmp_path / "seen"
    browser = bot(f"#!{sys.executable}\nimport sys\nopen({str(seen)!r}, 'w').write(sys.argv[1])")
    Path(browser).chmod(0o700)
    with spawn("web", "--port", 0, env=os.environ | {"BROWSER": browser}) as process:
        try:
            printed = process.stdout.readline().split()[-1]
            assert eventually(lambda: seen.exists() and seen.read_text())
            server, key = Server.at(printed), seen.read_text().partition("#key=")[2]
            first = server.owner(server.owner() if is_the_owners_already else None, key)
            second = server.owner(key=key)
            owners = [
                history(client, server, it)["is_owner"] for it in (first, second, server.owner())
            ]
        finally:
            process.terminate()
    assert (owners, key in printed) == ([True, False, True], False)


@pytest.fixture
def old_server(serve, home):
    execute(home, (ROOT / "tests/play/store/store-v3.sql").read_text("utf-8"))
    return serve(EXPIRY_DAYS=100_000)


def with_cookie(client, server, name, page="/", secret=None):
    """Open a page in a browser that holds a cookie from format 3."""
    path = os.fsencode(Path(server.home, "games.sqlite3").resolve())
    called = f"noughts-{sha256(path).hexdigest()[:8]}"
    return client(server, secret or server.visitor(), page, cookie=f"{called}={COOKIES[name]}")


def test_a_version_3_store_opens_whole_in_the_browsers_that_held_it(old_server, client, home):
    server = old_server
    ((link,),) = query(home, "SELECT link FROM rooms WHERE opponent = 'link'")
    games = query(home, "SELECT id, moves FROM games")
    secrets = {name: server.visitor() for name in COOKIES}
    for name, role in (
        ("ann", "host"),
        ("bob", "guest"),
        ("anns-phone", "host"),
        ("owner", "watcher"),
    ):
        shown = with_cookie(client, server, name, f"/play/{link}", secrets[name]).next()
        assert shown["link"]["role"] == role
        assert [side["wins"] for side in shown["view"]["part"]["sides"]] == [1, 0]
    owner, ann = secrets["owner"], secrets["ann"]
    assert history(client, server, owner)["is_owner"]
    assert client(server, owner).view()["part"]["sides"][1]["title"] == "Level 2"
    for secret in owner, ann:
        puzzle = client(server, secret, "/puzzles").view(lambda view: view["remark"]["title"])
        assert puzzle["remark"]["title"] == "Puzzle 1, level 2"
    lesson = client(server, owner, "/puzzles/mine").view(lambda view: view["remark"]["title"])
    assert lesson["scene"]["playable"]
    assert query(home, "SELECT id, moves FROM games") == games
    assert query(home, "PRAGMA user_version") == [(VERSION,)]


def test_an_old_cookie_lets_nobody_in_once_its_own_browser_has_called(old_server, client):
    def is_owner(secret):
        return with_cookie(client, old_server, "owner", "/history", secret).next("history")[
            "is_owner"
        ]

    assert not history(client, old_server, COOKIES["owner"])["is_owner"]
    own = old_server.visitor()
    assert [is_owner(it) for it in (own, None, own)] == [True, False, True]


def test_a_planted_cookie_takes_nobodys_games_away(old_server, client):
    client(old_server, own := old_server.visitor()).play("c3")
    assert with_cookie(client, old_server, "ann", secret=own).view()["scene"]["position"]["rows"][
        2
    ][2]
