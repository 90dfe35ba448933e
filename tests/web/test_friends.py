"""Games by link from outside: lists, requests, names and seats."""

from tests.web.serving import game_by_link, why_closed


def friends(client, server, cookie):
    return client(server, cookie, "/history").next("history")["friends"]


def test_a_device_with_a_private_link_lists_the_game_with_its_score_and_turn(serve, client):
    server = serve()
    path, host, guest = game_by_link(server, client)
    private = client(server, host, path).send("Carry").next("private")["link"]["address"]
    page = client(server, phone := server.cookie(), path)
    page.send("Claim", secret=private.partition("#seat=")[2]).play("a1")
    (series,) = friends(client, server, phone)
    assert (series["standing"], series["removable"]) == ("0 won, 0 lost, 0 tied; Bob's turn", False)
    assert series["used"].endswith("+00:00")
    page.press("resign").view(lambda view: view["part"]["over"])
    assert friends(client, server, guest)[0]["standing"] == "1 won, 0 lost, 0 tied; game over"


def test_a_request_is_seen_in_a_review_and_outlasts_a_reload_and_a_restart(serve, client):
    server = serve()
    path, host, guest = game_by_link(server, client)
    asker, reader = client(server, host, path), client(server, guest, path)
    asker.play("a1")
    asker.press("resign").view(lambda view: view["part"]["over"])
    reader.press("review").view(lambda view: view["part"]["kind"] == "review")
    asker.press("rematch").next(when=lambda message: message["link"]["request"])
    reader.socket.close()
    shown = client(server, guest, path).next()
    assert shown["view"]["part"]["kind"] == "review"
    assert shown["link"]["request"] == "Player asks for a rematch."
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


def test_only_its_host_removes_an_invitation_and_no_game_is_cut_short(serve, client):
    server = serve(INVITATIONS_A_VISITOR=2)
    playing, host, guest = game_by_link(server, client)
    client(server, host, playing).play("a1")
    waiting = client(server, host).send("Invite").next("go")["path"]
    visitor, history = client(server, guest, waiting), client(server, host, "/history")
    assert visitor.send("Remove", link=waiting.removeprefix("/play/")).next("refused")
    assert history.send("Remove", link=playing.removeprefix("/play/")).next("refused")
    history.send("Remove", link=waiting.removeprefix("/play/"))
    assert len(history.next("history")["friends"]) == 1
    assert "no game" in why_closed(client(server, guest, waiting)).reason
    assert client(server, host).send("Invite").next("go")
