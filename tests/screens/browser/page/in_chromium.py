"""The page from a server, in real Chromium. `make test-page` runs this file."""

import re
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.conftest import ROOT, two_people
from tests.screens.browser.server.serving import Server

AXE = ROOT / "node_modules/axe-core/axe.min.js"
# The first is the same engine with no browser round it, which opens a page for far less.
BROWSERS = "chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"
CHROMIUM = next(filter(None, map(shutil.which, BROWSERS)), None)

PHONE = {"viewport": {"width": 320, "height": 640}, "has_touch": True, "is_mobile": True}
expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        quiet = ["--disable-background-networking", "--disable-component-update", "--disable-gpu"]
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=quiet)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """One serves all the tests, as each visit is a new person's."""
    yield (server := Server(home=tmp_path_factory.mktemp("home")))
    assert server.stop() == ""


@pytest.fixture
def visit(browser, server):
    """Opens a page as a new person, and fails the test on any error or request to another host."""
    contexts, faults = [], []
    own = f"(blob:)?http://127.0.0.1:{server.port}/|data:|blob:null"

    def visit(address=server.address, **options):
        contexts.append(browser.new_context(reduced_motion="reduce", **options))
        page = contexts[-1].new_page()
        page.on("pageerror", faults.append)
        page.on(
            "console", lambda line: "Content Security" in line.text and faults.append(line.text)
        )
        page.on("request", lambda sent: re.match(own, sent.url) or faults.append(sent.url))
        page.goto(address)
        return page

    yield visit
    for context in contexts:
        context.close()
    assert faults == [], faults


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def square(page, cell):
    return page.get_by_role("button", name=re.compile(f"^{cell},"))


def status(page, text):
    expect(page.get_by_role("status")).to_contain_text(text)


def play(page, cell):
    expect(page.locator("#board.playable")).to_be_visible()
    square(page, cell).click()
    expect(square(page, cell)).to_have_accessible_name(re.compile("[XO]$"))


def choose(page, name, value):
    page.get_by_role("combobox", name=name).select_option(value)


def press(page, name):
    """Press a button as a new choice, and not as the second half of a double tap."""
    expect(button(page, name)).to_be_visible()
    button(page, name).focus()
    page.keyboard.press("Enter")


def under_more(page):
    if button(page, "More").get_attribute("aria-expanded") != "true":
        press(page, "More")


def controls(page):
    """Count the controls that are shown, apart from the squares and the header."""
    return page.locator(
        "main :is(button, a, select, input, textarea):not(.squares *):visible"
    ).count()


def is_sound(page):
    """Nothing for axe-core to find, and nothing to scroll sideways to."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text("utf-8"))
    found = page.evaluate("axe.run({resultTypes: ['violations']}).then(it => it.violations)")
    assert [(fault["id"], fault["nodes"][0]["html"]) for fault in found] == []
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


def invited(visit, **guest_options):
    host = visit()
    button(host, "Play a friend").click()
    expect(link := host.get_by_role("textbox", name="Invite link")).to_have_value(
        re.compile("/play/")
    )
    return host, visit(link.input_value(), **guest_options)


def joined(visit, **guest_options):
    host, guest = invited(visit, **guest_options)
    button(guest, "Join").dblclick()
    status(host, "Your turn")
    status(guest, "Your friend's turn")
    return host, guest


def test_a_newcomer_plays_at_once_and_neither_reload_nor_back_loses_anything(visit):
    page = visit()
    status(page, "Your turn (X)")
    expect(button(page, "b2, empty")).to_be_visible()
    play(page, "b2")
    status(page, re.compile(r"Level 3 played ..\. Your turn"))
    page.reload()
    expect(button(page, "b2, X")).to_be_visible()
    page.get_by_role("link", name="History").click()
    expect(page.get_by_role("button", name=re.compile("unfinished Resume"))).to_be_visible()
    page.go_back()
    button(page, "Undo").click()
    expect(button(page, "b2, empty")).to_be_visible()


@pytest.mark.parametrize(
    "options",
    [{"color_scheme": "dark", **PHONE}, {"color_scheme": "light"}],
    ids=["phone", "desktop"],
)
def test_every_screen_alone(visit, options):
    page = visit(**options)
    choose(page, "Opponent", "human")
    status(page, "Player's turn")
    under_more(page)
    page.get_by_label("Name", exact=True).fill("<img src=x onerror=alert(1)>WWWWWWWWWWWW")
    page.keyboard.press("Enter")
    status(page, "<img src=x")
    for cell in "b2", "b1":
        play(page, cell)
    button(page, "Values").click()
    button(page, "Hint").click()
    expect(button(page, "a1, win in 3, recommended, empty")).to_be_visible()
    is_sound(page)
    for cell in "a1", "c3", "a3", "c1", "a2":
        play(page, cell)
    expect(page.locator("#note")).to_have_text("It went wrong at move 2.")
    is_sound(page)
    button(page, "Review").click()
    status(page, "Move 2 of 7")
    press(page, "Why?")
    expect(page.locator("#reasons")).to_contain_text("Playing a1, c1, a3 or c3 would have held")
    button(page, "Next move of the line").click()
    expect(page.locator(".ghost")).to_have_count(1)
    is_sound(page)
    under_more(page)
    is_sound(page)
    page.locator("#graph").click(position={"x": 15, "y": 20})
    status(page, "Move 0 of 7")
    press(page, "Try again")
    expect(square(page, "b1")).to_have_accessible_name(re.compile("empty$"))
    page.get_by_role("link", name="Puzzles").click()
    status(page, "find the win in 1")
    button(page, "Show answer").click()
    expect(page.locator("#note")).to_have_text("The win starts here.")
    is_sound(page)
    page.get_by_role("link", name="History").click()
    expect(opener := page.get_by_role("button", name=re.compile("X won Review"))).to_be_visible()
    is_sound(page)
    opener.click()
    status(page, "Move 2 of 7")


def test_a_game_goes_to_the_console_and_back_while_the_server_runs(visit, server, run, monkeypatch):
    monkeypatch.setenv("NOUGHTS_HOME", server.home)
    page = visit(server.owners_address)
    choose(page, "Opponent", "human")
    status(page, "Player's turn")
    play(page, "a1")
    assert "Resuming game" in run("--resume", typed="4|2").out
    expect(button(page, "b1, X")).to_be_visible()
    play(page, "b2")
    assert "Player wins!" in run("--resume", typed="3").out
    status(page, "Player wins!")
    expect(page.locator(".side.x b")).to_have_text("1")
    assert [game["result"] for game in run("history", "--json").json] == ["x"]
    run(*two_people(), typed="9")
    button(page, "Resume").click()
    expect(button(page, "c3, X")).to_be_visible()


def test_the_owners_address_of_an_earlier_run_says_what_it_is(visit, server):
    page = visit(f"{server.address}/#key={'x' * 22}")
    expect(page.get_by_text("from an earlier run")).to_be_visible()
    is_sound(page)


def test_a_whole_game_by_keyboard(visit):
    page = visit()
    choose(page, "Opponent", "human")
    status(page, "Player's turn")
    page.get_by_role("combobox", name="Opponent").focus()
    for keys, said in [
        ("Tab Space", "played b2"),
        ("ArrowUp Enter", "played b1"),
        ("ArrowLeft Space", "played a1"),
        ("3", "played c1"),
        ("9", "Player wins!"),
        ("Enter", "Player's turn"),
    ]:
        for key in keys.split():
            page.keyboard.press(key)
        status(page, said)


def test_on_small_squares_one_tap_chooses_and_a_second_confirms(visit):
    page = visit(**PHONE)
    button(page, "Five in a row").tap()
    for cell in "h7", "h8":
        square(page, cell).tap()
    expect(page.get_by_role("alert")).to_have_text("Tap it again to play there.")
    square(page, "h8").tap()
    expect(button(page, "h8, X")).to_be_visible()
    status(page, "Level 3 played")
    expect(page.get_by_role("button", name=re.compile(r"^\w+, X$"))).to_have_count(1)
    is_sound(page)


def test_an_evening_with_a_friend(visit, server):
    host, guest = invited(visit, **PHONE)
    expect(host.locator("#invitation").get_by_text("Only this computer can open")).to_be_visible()
    expect(button(host, "Join")).to_have_count(0)
    host.evaluate("Object.defineProperty(navigator, 'clipboard', {value: undefined})")
    button(host, "Copy link").click()
    expect(host.get_by_role("alert")).to_have_text(re.compile("Copied|selected"))
    watcher = visit(guest.url)
    for page in host, guest:
        is_sound(page)
    host.get_by_label("What is your name?").fill("Ann")
    host.keyboard.press("Enter")
    status(guest, "Ann invites you")
    guest.get_by_label("Your name", exact=True).fill("<b>Bob</b>")
    button(guest, "Join").click()
    play(host, "a1")
    status(guest, "Ann played a1. Your turn (O)")
    expect(host.locator("#score")).to_contain_text("<b>Bob</b> here")
    for page in host, guest, watcher:
        expect(
            page.get_by_role("button", name=re.compile("^(Hint|Values|Review|Join)$"))
        ).to_have_count(0)
    button(host, "Take back").click()
    expect(button(guest, "Accept")).to_be_in_viewport()
    expect(guest.get_by_text("Ann asks to take back 1 move.")).to_be_in_viewport()
    assert box(guest.locator("#request"))["y"] >= box(guest.locator("header"))["height"]
    is_sound(guest)
    button(guest, "Accept").click()
    expect(button(watcher, "a1, empty")).to_be_visible()
    for page, cell in zip([host, guest] * 3, ["b2", "b1", "a1", "c1", "c3"], strict=False):
        play(page, cell)
    status(guest, "Ann wins this time")
    under_more(guest)
    review = visit(guest.get_by_role("textbox", name="Review link").input_value())
    status(review, "Move 2 of 5")
    is_sound(review)
    press(host, "Rematch")
    press(host, "Withdraw")
    press(host, "Review")
    press(guest, "Rematch")
    press(host, "Decline")
    expect(guest.get_by_text("Ann said no.")).to_be_visible()
    press(guest, "Five in a row")
    expect(host.get_by_text("<b>Bob</b> asks to play Five in a row.")).to_be_visible()
    press(host, "Accept")
    status(guest, "Your turn (O)")
    button(guest, "Resign").click()
    button(guest, "Really resign?").click()
    status(host, "You win by resignation")
    expect(host.locator(".side.x b")).to_have_text("2")
    guest.close()
    expect(host.locator("#score")).to_contain_text("away")
    lost = visit(f"{server.address}/play/{'x' * 22}")
    expect(lost.get_by_text("There is no game at this address")).to_be_visible()
    is_sound(lost)


def test_a_dropped_connection_refuses_a_move_and_then_catches_up(visit):
    host, guest = joined(visit)
    line = {"up": True, "sockets": []}

    def carry(socket):
        if line["up"]:
            line["sockets"].append(socket.connect_to_server() and socket)
        else:
            socket.close()

    guest.route_web_socket("**/socket*", carry)
    guest.reload()
    status(guest, "Your friend's turn")
    line["up"] = False
    line["sockets"][0].close()
    expect(guest.get_by_role("alert")).to_have_text("Reconnecting...")
    play(host, "b2")
    square(guest, "b2").click()
    expect(guest.get_by_role("alert")).to_contain_text("offline")
    line["up"] = True
    expect(button(guest, "b2, X")).to_be_visible()
    play(guest, "a1")


def test_both_pages_carry_on_after_kill_9_and_a_private_link_carries_a_seat(visit, server):
    host, guest = joined(visit)
    play(host, "b2")
    assert server.stop("kill") == ""
    expect(guest.get_by_role("alert")).to_have_text("Reconnecting...")
    server.start()
    expect(guest.get_by_role("alert")).to_have_text("")
    play(guest, "a1")
    expect(button(host, "a1, O")).to_be_visible()
    under_more(host)
    button(host, "Move to another device").click()
    expect(link := host.get_by_role("textbox", name="Private link")).to_have_value(
        re.compile("#seat=")
    )
    expect(host.locator("#private").get_by_text("Only this computer can open")).to_be_visible()
    phone = visit(link.input_value(), **PHONE)
    button(phone, "Play from this device").click()
    play(phone, "c3")
    expect(button(guest, "c3, X")).to_be_visible()
    assert "#" not in phone.url


def test_a_move_shows_at_once_and_the_notice_stays_while_the_server_hangs(visit):
    page = visit()
    page.route_web_socket(
        "**/socket*", lambda line: line.connect_to_server() and line.on_message(id)
    )
    page.clock.install()
    page.reload()
    status(page, "Your turn")
    square(page, "b2").click()
    expect(page.locator(".pending")).to_have_count(1)
    page.route_web_socket("**/socket*", lambda line: None)
    page.clock.run_for(4100)
    square(page, "a1").click()
    page.clock.run_for(4100)
    expect(page.locator("#connection")).to_have_text("Reconnecting...")


def test_a_blocked_socket_and_an_unknown_tunnel_are_each_named(visit):
    page = visit()
    page.route_web_socket("**/socket*", lambda line: line.close())
    page.reload()
    expect(page.get_by_role("alert")).to_contain_text("blocks WebSockets")

    def as_a_tunnel(route):
        route.fulfill(response=route.fetch(headers={"Origin": "https://tunnel.example"}))

    page.route("**/reach", as_a_tunnel)
    expect(page.get_by_role("alert")).to_contain_text("start it with --url")


def box(locator):
    return locator.bounding_box()


def test_the_analysis_board_in_and_out(visit, server, tmp_path):
    page = visit(f"{server.address}/analysis?position=x../.o./...")
    expect(button(page, "b2, O")).to_be_visible()
    page.get_by_role("textbox", name="Position or moves").fill("xxx/.../...")
    button(page, "Load").click()
    expect(page.get_by_text("Impossible position")).to_be_visible()
    play(page, "c3")
    is_sound(page)
    (record := tmp_path / "a.sgf").write_text(
        f"(;GM[4]SZ[15]C[{'x' * 9000}];B[hh](;W[ii])(;W[aa]))"
    )
    page.locator("#file").set_input_files(record)
    expect(button(page, "i9, O")).to_be_visible()
    choose(page, "Branch", "1")
    under_more(page)
    expect(link := page.get_by_role("textbox", name="Review link")).to_have_value(
        re.compile("h8a1$")
    )
    with page.expect_download() as saving:
        button(page, "Save SGF").click()
    assert ";B[hh](;W[ii])(;W[aa]))" in saving.value.path().read_text()
    button(page, "Flip").click()
    expect(page.locator("#board.flipped")).to_be_visible()
    assert box(square(page, "a1"))["y"] > box(square(page, "a15"))["y"]
    page.goto(link.input_value())
    press(page, "Play from here")
    status(page, "Your turn (X)")
    expect(button(page, "a1, O")).to_be_visible()
    page.goto(f"{server.address}/analysis?position=xxx/.../...")
    expect(page.get_by_text("Impossible position")).to_be_visible()


def in_sight(page, *parts):
    boxes = [box(page.locator(part)) for part in parts]
    assert all(0 <= it["y"] <= page.viewport_size["height"] - it["height"] for it in boxes), boxes
    cut_off = "it => it.scrollHeight > it.clientHeight + 1 || it.scrollWidth > it.clientWidth + 1"
    assert not page.locator("#saying").evaluate(cut_off)
    return boxes


@pytest.mark.parametrize("size", [(320, 568), (375, 600), (667, 375)], ids=str)
def test_in_one_hand_all_is_in_sight_and_nothing_moves(visit, server, size):
    phone = PHONE | {"viewport": {"width": size[0], "height": size[1]}}
    page = visit(f"{server.address}/review/3x3-3/x/b2b1a1c3a3c1a2", **phone)
    status(page, "Move 2 of 7")
    parts = "#board", "#coach", "#move-on", "#actions"
    before = in_sight(page, *parts)
    assert controls(page) <= 6
    for number in range(3, 8):
        button(page, "Next move").tap()
        status(page, f"Move {number} of 7")
        assert in_sight(page, *parts) == before

    page.get_by_role("link", name="Play").click()
    choose(page, "Opponent", "human")
    under_more(page)
    page.get_by_label("Name", exact=True).fill("W" * 40)
    page.keyboard.press("Enter")
    status(page, "WWW")
    press(page, "More")
    page.evaluate("scrollTo(0, 0)")
    parts = "#games", "#score", "#board", "#coach", "#actions", "#ask-more"
    before = in_sight(page, *parts)
    for cell in "a1", "a2", "b1", "b2", "c1":
        play(page, cell)
        assert in_sight(page, *parts) == before
    page.get_by_role("link", name="Puzzles").click()
    press(page, "Show answer")
    expect(button(page, "Why?")).to_be_visible()
    in_sight(page, "#board", "#coach", "#actions")


def test_a_double_tap_or_a_held_key_is_one_action(visit):
    page = visit()
    choose(page, "Opponent", "human")
    under_more(page)
    page.get_by_label("Second player").fill("Bob")
    page.keyboard.press("Enter")
    for cell in "a1", "a2", "b1", "b2":
        play(page, cell)
    square(page, "c1").focus()
    page.keyboard.down("Enter")
    status(page, "Player wins!")
    page.keyboard.down("Enter")  # again, without a release, as a held key does
    page.keyboard.up("Enter")
    expect(page.locator("#score")).to_contain_text("Bob")
    button(page, "Review").dblclick()
    status(page, "Move 2 of 5")
    button(page, "Practise").dblclick()
    status(page, "save the game")
    square(page, "c3").dblclick()
    button(page, "Try again").dblclick()
    expect(page.locator("#note")).to_have_text("Have another try.")


def test_ultimate_under_a_thumb_shows_where_a_square_sends_before_it_is_played(visit):
    page = visit(**PHONE)
    choose(page, "Opponent", "human")
    button(page, "Ultimate").tap()
    press(page, "Skip")
    expect(page.get_by_text("Win three small boards in a row.")).to_be_visible()
    square(page, "d1").tap()
    expect(page.locator(".dashed")).to_have_count(1)
    expect(square(page, "d1")).to_have_accessible_name("d1, empty")
    square(page, "d1").tap()
    expect(square(page, "d1")).to_have_accessible_name("d1, X")
    expect(square(page, "e5")).to_be_disabled()
    expect(square(page, "b2")).to_be_enabled()
    is_sound(page)


def test_vanishing_names_the_marks_that_go_next(visit, server):
    page = visit(f"{server.address}/analysis/vanishing/x/a1b2c3b1b3")
    expect(square(page, "a1")).to_have_accessible_name("a1, goes next, X")
    expect(square(page, "b2")).to_have_accessible_name("b2, O")


@pytest.mark.parametrize("game", ["Ultimate", "Vanishing", "Misère"])
def test_a_variant_teaches_itself_once_and_then_on_request(visit, game):
    page = visit(**PHONE)
    button(page, game).tap()
    status(page, f"How to play {game}")
    is_sound(page)
    while not button(page, "Start playing").count():
        title = page.locator("#title").inner_text()
        if button(page, "Next").count():
            press(page, "Next")
        else:
            page.get_by_role("button", name=re.compile("recommended")).tap()
        expect(page.locator("#title")).not_to_have_text(title)
    press(page, "Start playing")
    status(page, "Your turn")
    page.reload()
    status(page, "Your turn")
    expect(button(page, game)).to_have_attribute("aria-pressed", "true")
    under_more(page)
    press(page, "How to play")
    status(page, "How to play")


def test_a_loss_is_kind_and_leads_to_why_and_to_another_try(visit):
    page = visit(**PHONE)
    choose(page, "Opponent", "expert")
    while not button(page, "See why").count():
        play(page, page.get_by_role("button", name=", empty").first.get_attribute("aria-label")[:2])
        page.wait_for_selector("#board.playable, #actions .primary")
        if "tie" in page.locator("#headline").inner_text():
            press(page, "New game")
    status(page, "Expert wins this time")
    expect(page.locator("#coach")).to_have_class("lost")
    press(page, "See why")
    expect(button(page, "Back to the game")).to_be_visible()
    page.go_back()
    status(page, "Expert wins this time")
    press(page, "Try again")
    status(page, "Your turn")


@pytest.mark.parametrize(("motion", "is_quiet"), [("no-preference", False), ("reduce", True)])
def test_a_win_is_celebrated_unless_that_is_unwanted(visit, motion, is_quiet):
    page = visit()
    page.emulate_media(reduced_motion=motion)
    page.add_init_script("""window.seen = {notes: 0, confetti: 0};
        OscillatorNode.prototype.start = OscillatorNode.prototype.stop = () => seen.notes++;
        Object.defineProperty(BaseAudioContext.prototype, "state", {value: "running"});
        const count = () => (seen.confetti ||= document.querySelectorAll("#confetti *").length);
        new MutationObserver(count).observe(document, {childList: true, subtree: true})""")
    if is_quiet:
        under_more(page)
        press(page, "Sounds")
    page.reload()
    choose(page, "Opponent", "human")
    for cell in "a1", "a2", "b1", "b2", "c1":
        play(page, cell)
    expect(page.locator("#coach")).to_have_class("won")
    assert [count == 0 for count in page.evaluate("seen").values()] == [is_quiet] * 2


def test_a_game_that_is_left_is_offered_once_by_name_and_takes_no_buttons_place(visit):
    page = visit()
    choose(page, "Opponent", "human")
    play(page, "a1")
    hint = box(button(page, "Hint"))
    press(page, "Five in a row")
    expect(page.locator("#note")).to_contain_text("Tic-tac-toe against a friend is kept in History")
    expect(button(page, "Resume")).to_be_visible()
    assert box(button(page, "Hint")) == hint
    play(page, "h8")
    expect(button(page, "Resume")).to_have_count(0)
    under_more(page)
    press(page, "Move numbers")
    expect(page.locator("#board .number")).to_have_text(["1"])


def test_a_variant_is_offered_nothing_that_it_cannot_do(visit, server):
    page = visit(f"{server.address}/analysis/misere/x/b2")
    under_more(page)
    expect(button(page, "Save picture")).to_be_visible()
    expect(page.get_by_role("button", name=re.compile("Set up|SGF|psq"))).to_have_count(0)


def test_the_home_page_leads_to_a_friend_who_waits_and_history_can_be_tidied(visit):
    host, guest = joined(visit, **PHONE)
    guest.get_by_role("link", name="Play", exact=True).click()
    play(host, "b2")
    waiting = guest.get_by_role("link", name="Your friend is waiting for your move.")
    expect(waiting).to_be_in_viewport()
    in_sight(guest, "#board", "#actions")
    is_sound(guest)
    guest.get_by_role("link", name="History").click()
    press(guest, "Remove")
    press(guest, "Put back")
    is_sound(guest)
    guest.get_by_role("link", name="Tic-tac-toe with a friend").click()
    status(guest, "Your turn")
