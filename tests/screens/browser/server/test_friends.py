"""Games by link from outside: lists, requests, names and seats."""

from tests.screens.browser.server.serving import (
    game_by_link,
    has_replied,
    history,
    seated_as,
    why_closed,
)


def friends(client, server, secret):
    return history(client, server, secret)["friends"]


def finished(server, client, host=None):
    """A game by link that its host has resigned, after one move."""
    path, host, guest = game_by_link(server, client, host)
    (page := client(server, host, path)).play("a1")
    page.press("resign").view(lambda view: view["part"]["over"])
    return path, host, guest


def test_a_device_with_a_private_link_is_the_same_person(serve, client):
    server = serve()
    path, host, _ = finished(server, client)
    phone = server.visitor()
    for page in client(server, host).choose("name", "Ann"), client(server, phone):
        page.play("b2")
        has_replied(page)  # or that move could come between the two lists below
    private = client(server, host, path).send("Carry").next("private")["link"]["address"]
    client(server, phone, path).send("Claim", secret=private.partition("#seat=")[2]).next("go")
    theirs = history(client, server, phone)
    assert (len(theirs["listing"]["games"]), theirs["friends"][0]["standing"]) == (
        3,
        "0 won, 1 lost, 0 tied. Game over.",
    )
    assert theirs == history(client, server, host) | {"can_sign_out": True}
    assert client(server, phone).next()["settings"]["name"] == "Ann"


def test_somebody_who_plays_alone_can_move_too(serve, client):
    server = serve()
    client(server, laptop := server.visitor()).play("b2")
    private = client(server, laptop, "/history").send("Carry").next("private")["link"]["address"]
    page = client(server, phone := server.visitor(), "/history")
    page.send("Claim", secret=private.partition("#seat=")[2]).next("go")
    assert client(server, phone).view()["scene"]["position"]["rows"][1][1] == "X"


def test_history_is_live_and_the_home_page_says_who_waits(serve, client):
    def news(page, kind):
        return [
            it["awaited"]
            for it in page.next(
                kind, lambda it: it["friends"] and it["friends"][0]["awaited"] not in told
            )["friends"]
        ]

    server, told = serve(), [""]
    path, host, guest = game_by_link(server, client)
    reading, at_home = client(server, guest, "/history"), client(server, guest)
    mover = client(server, host, path).choose("name", "Ann")
    mover.play("a1")
    assert news(reading, "history") == news(at_home, "waiting") == ["Ann is waiting for your move."]
    told.append("Ann is waiting for your move.")
    mover.press("resign").press("rematch")
    assert news(reading, "history") == news(at_home, "waiting") == ["Ann asks for a rematch."]


def test_a_friends_game_is_reviewed_where_the_way_back_leads_to_it(serve, client):
    server = serve()
    path, _, guest = finished(server, client)
    review = client(server, guest, "/history").send("Open", id=1).next("go")["path"]
    assert review.startswith(f"{path}?review=")
    page = client(server, guest, review)
    assert page.view()["part"]["kind"] == "review"
    game = page.press("end_review").turn().view(lambda view: view["part"]["kind"] != "review")
    assert game["headline"] == "You win by resignation"


def test_a_seat_stays_when_its_browser_becomes_the_owners_and_is_signed_out(serve, client):
    server = serve()
    path, owner, guest = game_by_link(server, client, server.owner())
    server.owner(guest)
    why_closed(client(server, guest, "/history").send("SignOut"))
    for secret, role in (owner, "host"), (guest, "guest"):
        assert client(server, secret, path).next(when=seated_as(role))


def test_a_request_is_seen_in_a_review_and_outlasts_a_reload_and_a_restart(serve, client):
    server = serve()
    path, host, guest = game_by_link(server, client)
    asker, reader = client(server, host, path), client(server, guest, path)
    asker.play("a1")
    asker.press("resign").view(lambda view: view["part"]["over"])
    reader.view(lambda view: view["part"]["over"])
    reader.press("review").turn().view(lambda view: view["part"]["kind"] == "review")
    asker.press("rematch").next(when=lambda message: message["link"]["request"])
    reader.socket.close()
    shown = client(server, guest, f"{path}?{reader.cover}").next()
    assert shown["view"]["part"]["kind"] == "review"
    assert shown["link"]["request"] == "Your friend asks for a rematch."
    server.stop("kill")
    server.start()
    assert client(server, guest, path).press("accept").after_move(0)


def test_a_name_given_by_link_is_remembered(serve, client):
    server = serve()
    path, host, guest = game_by_link(server, client)
    page = client(server, host, path).choose("name", "Ann")
    page.next(when=lambda message: message["link"]["name"] == "Ann")
    assert client(server, host).next()["settings"]["name"] == "Ann"
    another = client(server, host).send("Invite").next("go")["path"]
    assert client(server, guest, another).next()["link"]["name"] == "Bob"


def test_removing_tidies_one_list_ends_nothing_and_can_be_undone(serve, client):
    def remove(secret, path, undo=False):
        page = client(server, secret, "/history")
        page.send("Remove", link=path.removeprefix("/play/"), undo=undo)
        page.next("history", lambda it: it["friends"][0]["removed"] != undo)

    server = serve(INVITATIONS_A_VISITOR=1)
    path, host, guest = game_by_link(server, client)
    stranger = client(server, server.visitor(), "/history")
    assert stranger.send("Remove", link=path.removeprefix("/play/"), undo=False).next("refused")
    remove(guest, path)
    assert not friends(client, server, host)[0]["removed"]
    remove(guest, path, undo=True)
    remove(guest, path)
    client(server, host, path).play("a1")
    assert not friends(client, server, guest)[0]["removed"]  # as it is their move
    assert client(server, host).send("Invite").next("refused")
    remove(host, path)
    assert client(server, host).send("Invite").next("go")
    client(server, guest, path).play("b1")


def test_a_shared_tablet_that_changes_hands_takes_nothing_from_its_last_person(serve, client):
    server = serve()
    path, ann, _ = finished(server, client)
    client(server, cat := server.visitor()).play("b2")
    tablet = server.visitor()
    for person in ann, cat:
        private = (
            client(server, person, "/history").send("Carry").next("private")["link"]["address"]
        )
        page = client(server, tablet, "/history")
        page.send("Claim", secret=private.partition("#seat=")[2]).next("go")
    assert [len(history(client, server, it)["listing"]["games"]) for it in (ann, cat)] == [1, 1]
    assert [client(server, it, path).next()["link"]["role"] for it in (ann, tablet)] == [
        "host",
        "watcher",
    ]


def test_a_name_given_by_link_does_not_make_the_owner_somebody_else(serve, client):
    server = serve()
    client(server, owner := server.owner()).choose("name", "Ann").play("b2")
    path = client(server, server.visitor()).send("Invite").next("go")["path"]
    client(server, owner, path).send("Join", name="Nan").next(when=seated_as("guest"))
    assert client(server, owner).next()["settings"]["name"] == "Ann"


def test_a_request_for_a_rematch_brings_a_removed_series_back(serve, client):
    server = serve()
    path, host, guest = finished(server, client)
    page = client(server, host, "/history").send("Remove", link=path[6:], undo=False)
    page.next("history", lambda it: it["friends"][0]["removed"])
    client(server, guest, path).press("rematch")
    assert page.next("history", lambda it: not it["friends"][0]["removed"])


def private_link_of(server, client, person):
    private = client(server, person, "/history").send("Carry").next("private")
    return private["link"]["address"].partition("#seat=")[2]


def test_a_link_never_merges_two_who_have_played_and_can_be_undone(serve, client):
    server = serve()
    _, host, guest = finished(server, client)
    client(server, host).choose("name", "Ann").play("b2")
    has_replied(client(server, host))
    before = [history(client, server, person)["listing"] for person in (host, guest)]
    secret, page = private_link_of(server, client, host), client(server, guest, "/history")
    whose = page.send("Inspect", secret=secret).next("whose")
    assert ("Ann's" in whose["title"], "somebody else's" in whose["text"]) == (True, True)
    why_closed(page.send("Claim", secret=secret))
    assert history(client, server, guest)["listing"] == before[0]
    why_closed(client(server, guest, "/history").send("SignOut"))
    assert [history(client, server, person)["listing"] for person in (host, guest)] == before


def test_signing_out_gives_a_browser_the_games_that_it_brought(serve, client):
    def games(person):
        return len(history(client, server, person)["listing"]["games"])

    server = serve()
    first, second = server.visitor(), server.visitor()
    for person in first, second:
        client(server, person).play("b2")
    secret = private_link_of(server, client, first)
    why_closed(client(server, second, "/history").send("Claim", secret=secret))
    assert [games(first), games(second)] == [2, 2]
    why_closed(client(server, second, "/history").send("SignOut"))
    assert [games(first), games(second)] == [1, 1]
    assert client(server, first, "/history").send("SignOut").next("refused")


def test_the_home_page_tells_of_a_game_that_ended_while_you_were_away(serve, client):
    server = serve()
    path, host, guest = game_by_link(server, client)
    server.stop("kill")  # so that neither is present
    server.start()
    client(server, guest, path).press("resign").view(lambda view: view["part"]["over"])
    assert client(server, host).next("waiting")["friends"][0]["awaited"] == "Bob has resigned."
    client(server, host, path).next()
    assert client(server, host).next("waiting")["friends"] == []
