"""The analysis board from outside: what an address shows, and what is kept."""

from tests.screens.browser.server.serving import history


def at(page):
    part = page.view()["part"]
    return part["number"], len(part["moves"]), len(part["branches"])


def test_a_link_shows_the_move_that_its_sender_saw(serve, client):
    server = serve()
    for path in "/review/3x3-3/x/b2b1a1c3a3c1a2", "/analysis/vanishing/x/b2b1a1c3a3c1":
        page = client(server, server.visitor(), path).send("ShowMove", number=4)
        link = page.next(when=lambda it: it["view"]["part"]["number"] == 4)["address"]
        assert link == f"{path}?at=4"
        assert at(client(server, server.visitor(), link))[0] == 4


def test_an_address_shows_what_it_says_and_keeps_its_branches(serve, client):
    server, path = serve(), "/analysis/3x3-3/x/b2a1"
    page = client(server, own := server.visitor(), path).send("ShowMove", number=1)
    page.send("Play", move="c3").view(lambda view: view["part"]["branch"])
    assert server.load(own, b"ultimate", path) == {"path": "/analysis", "type": "go"}
    assert client(server, own, path, query="&again").view()["part"]["branch"] == 1
    server.stop("kill")
    server.start()
    assert at(client(server, own, path)) == (2, 2, 2)
    assert client(server, own, "/analysis").next()["game"]["code"] == "ultimate"
    studies = history(client, server, own)["studies"]
    (old,) = (study["name"] for study in studies if study["title"] == "Tic-tac-toe")
    assert client(server, own, "/history").send("Reopen", name=old).next("go")
    assert at(client(server, own, "/analysis")) == (2, 2, 2)


def test_a_record_is_read_by_a_worker_and_only_for_its_own_browser(serve, client):
    server = serve()
    client(server, own := server.visitor(), "/analysis").view()
    assert "not connected" in server.load(server.visitor(), b"b2")["text"]
    assert "Impossible" in server.load(own, b"xxx/.../...")["text"]
    assert "too large" in server.load(own, b" " * 1_000_010)["text"]
    assert server.load(own, b"(;GM[4]CA[punycode]C[" + b"a" * 999_000 + b"];B[hh])") is None
    assert client(server, own, "/analysis").view()["scene"]["last"] == "h8"


def test_what_a_load_has_left_out_is_told_on_the_page_that_it_leads_to(serve, client):
    server, path = serve(), "/analysis/15x15-5/x/h8"
    client(server, own := server.visitor(), path).view()
    server.load(own, b"(;GM[4];B[hh]C[Good])", path)
    assert "comments" in client(server, own, "/analysis").view()["remark"]["footnote"]
