"""The page's main journeys with no server, and what only the site must get right."""

import re
from base64 import b64encode
from hashlib import sha256

import pytest
from playwright.sync_api import expect

from tests.conftest import eventually
from tests.screens.browser.page.in_chromium import (  # noqa: F401 (pytest collects them here)
    browser,
    button,
    choose,
    is_sound,
    play,
    press,
    square,
    status,
    test_a_double_tap_or_a_held_key_is_one_action,
    test_a_game_that_is_left_is_offered_once_by_name_and_takes_no_buttons_place,
    test_a_loss_is_kind_and_leads_to_why_and_to_another_try,
    test_a_newcomer_plays_at_once_and_neither_reload_nor_back_loses_anything,
    test_a_variant_teaches_itself_once_and_then_on_request,
    test_a_whole_game_by_keyboard,
    test_every_screen_alone,
    test_on_small_squares_one_tap_chooses_and_a_second_confirms,
    test_the_analysis_board_in_and_out,
    test_ultimate_under_a_thumb_shows_where_a_square_sends_before_it_is_played,
    visit,
)
from tests.screens.browser.page.walking import test_a_walk_meets_no_surprise  # noqa: F401
from tests.screens.browser.static_site.hosting import nginx

IS_KEPT = "navigator.serviceWorker.ready.then(() => navigator.serviceWorker.controller !== null)"


def hash_of(file):
    return b64encode(sha256(file.read_bytes()).digest()).decode()


def between_two(page, *cells):
    choose(page, "Opponent", "human")
    status(page, "Player's turn")
    for cell in cells:
        play(page, cell)
    return page


def history_of(page):
    page.get_by_role("link", name="History").click()
    expect(page.locator("#history")).to_be_visible()
    return page.locator("#saved li")


def test_the_board_takes_a_tap_before_python_has_arrived(visit, server):
    page, held = visit("about:blank"), []
    page.context.route("**/*.wasm", lambda route: held.append(route))
    page.goto(server.address)
    assert eventually(lambda: page.title() and held)  # routes are only called while a page is asked
    square(page, "b2").click()
    expect(page.locator(".pending")).to_have_count(1)
    expect(page.get_by_text("Getting ready")).to_be_visible()
    square(page, "a1").click()
    held[0].continue_()
    status(page, "Level 3 played")
    expect(page.get_by_role("button", name=re.compile(", X$"))).to_have_count(1)
    expect(page.get_by_text("Getting ready")).to_be_hidden()


def test_play_a_friend_starts_a_game_at_this_screen(visit):
    press(page := visit(), "Play a friend")
    status(page, "Player's turn")
    is_sound(page)


def test_a_long_thought_gives_way_to_a_request_and_stops_when_nobody_waits(visit):
    page = visit()
    choose(page, "Opponent", "expert")
    press(page, "Five in a row")
    status(page, "Your turn")
    expect(square(page, "h8")).to_be_visible()
    play(page, "h8")
    status(page, "Expert played")
    (worker,) = page.workers
    # At a hundredth of the speed, the expert's second would last longer than this test waits.
    worker.evaluate(
        "const now = performance.now.bind(performance), t = now();"
        "performance.now = () => t + (now() - t) / 100; 0"
    )
    page.get_by_role("button", name=re.compile("^(g7|i9), empty")).first.click()
    status(page, "Expert's turn")
    press(page, "Tic-tac-toe")
    expect(square(page, "h8")).to_have_count(0)
    assert worker.evaluate("1 + 1") == 2  # which a worker that still thinks could not answer


def test_two_tabs_show_one_game_and_save_it_once(visit, server):
    one = between_two(visit(), "a1")
    two = one.context.new_page()
    two.goto(server.address)
    play(two, "a2")
    expect(button(one, "a2, O")).to_be_visible()
    for page in one, two:  # both at once: one of the two moves is made
        square(page, "b1" if page is one else "c3").dispatch_event("click")
    status(one, re.compile("played (b1|c3)"))
    press(two, "New game")
    expect(button(one, "a1, empty")).to_be_visible()
    play(one, "b2")
    expect(button(two, "b2, X")).to_be_visible()
    expect(history_of(two)).to_have_count(2)


def test_games_outlast_a_crash_and_open_in_noughts(visit, server, run, home):
    page = between_two(visit(), "a1", "a2", "b1", "b2", "c1")
    # A tab that is opened before the crash is over may never load.
    with page.expect_event("crash"), pytest.raises(Exception, match=r"rashed|closed|ERR_ABORTED"):
        page.goto("chrome://crash")
    page = page.context.new_page()
    page.goto(server.address)
    expect(history_of(page)).to_have_count(1)
    with page.expect_download() as saving:
        press(page, "Save my games as a file")
    saving.value.save_as(home / saving.value.suggested_filename)
    assert [game["moves"] for game in run("history", "--json").json] == [
        ["a1", "a2", "b1", "b2", "c1"]
    ]
    expect(history_of(other := visit())).to_have_count(0)
    for told in "Added 1 game.", "no new games":
        other.locator("#games-file").set_input_files(home / saving.value.suggested_filename)
        expect(other.get_by_text(told)).to_be_visible()
        expect(other.locator("#saved li")).to_have_count(1)
    other.locator("#games-file").set_input_files(__file__)
    expect(other.get_by_text("not a file of games")).to_be_visible()
    other.get_by_role("link", name="Licences").click()
    for name in "Mozilla Public License", "PYTHON SOFTWARE FOUNDATION", "Matthew Woodcraft":
        expect(other.locator("body")).to_contain_text(name)


@pytest.mark.parametrize(
    "failing", ["IDBObjectStore.prototype.put", "IDBDatabase.prototype.transaction"]
)
def test_storage_that_is_full_or_refused_is_said_and_play_goes_on_and_catches_up(visit, failing):
    page = between_two(visit(), "a1")
    (worker,) = page.workers
    worker.evaluate(f"self.usual = {failing}; {failing} = () => {{ throw new DOMException() }}; 0")
    play(page, "a2")
    expect(warning := page.get_by_text("not keeping your games")).to_be_visible()
    worker.evaluate(f"{failing} = self.usual; 0")
    play(page, "b1")
    expect(warning).to_be_hidden()
    page.evaluate("localStorage.clear()")
    page.reload()
    expect(button(page, "a2, O")).to_be_visible()


def test_after_one_visit_it_plays_and_checks_with_no_network(visit, server):
    page = between_two(visit(), "b2")
    page.wait_for_function(IS_KEPT)
    assert [
        path for path in server.asked if server.asked.count(path) > 1 and "play.bin" in path
    ] == []
    server.stop()
    page.goto("about:blank")
    page.goto(server.address.replace("index.html#", ""))
    play(page, "a1")
    page.get_by_role("link", name="Check my bot").click()
    press(page, "Use the starter")
    press(page, "Check")
    expect(page.locator("#report h2")).to_have_text("beatable", timeout=120_000)


def test_an_update_is_taken_whole_or_not_at_all_and_keeps_the_games(visit, server):
    def version_after_a_reload():
        page.evaluate(update)
        page.reload()
        play(page, cells.pop())
        loaded = page.evaluate("performance.getEntriesByType('resource').map(it => it.name)")
        (version,) = {it for name in loaded for it in re.findall(r"games/(\w+)/", name)}
        return version

    update = """navigator.serviceWorker.ready.then(it => it.update()).then(it => {
        const worker = it.installing ?? it.waiting;
        return worker && new Promise(done => (worker.onstatechange = () =>
            /activated|redundant/.test(worker.state) && done()));
    })"""
    page, cells = between_two(visit(), "b2"), ["a1", "c3"]
    page.wait_for_function(IS_KEPT)
    (old,) = (it for it in server.folder.iterdir() if it.is_dir())
    new = old.rename(old.with_name("second"))
    hashes = [hash_of(new / "index.html")]
    for file in new / "index.html", *server.folder.glob("*.*"):
        text = file.read_text("utf-8").replace(old.name, new.name)
        file.write_text(text.replace(hashes[0], hashes[-1]), "utf-8")
        hashes.append(hash_of(new / "index.html"))
    late = (new / "check.bin").rename(new / "not yet")
    assert version_after_a_reload() == old.name
    late.rename(new / "check.bin")
    assert version_after_a_reload() == new.name
    expect(button(page, "b2, X")).to_be_visible()


def test_on_plain_http_it_plays_and_keeps_games(browser, server):
    page = browser.new_page()
    page.route(
        "**",
        lambda it: it.fulfill(
            response=it.fetch(url=it.request.url.replace("school.test", "127.0.0.1"))
        ),
    )
    page.goto(server.address.replace("127.0.0.1", "school.test"))
    assert not page.evaluate("isSecureContext")
    between_two(page, "b2")
    page.evaluate("localStorage.clear()")
    page.reload()
    expect(button(page, "b2, X")).to_be_visible()
    page.close()


def test_it_starts_on_stock_nginx_and_has_only_endings_that_iis_knows(browser, server, tmp_path):
    endings = {path.suffix for path in server.folder.rglob("*.*")} - {"", ".config"}
    assert endings <= {".html", ".js", ".css", ".json", ".svg", ".png", ".txt", ".bin", ".wasm"}
    with nginx(server.folder, tmp_path) as address, browser.new_page() as page:
        page.goto(address)
        between_two(page, "b2")


@pytest.mark.parametrize("name", ["*/runtime/*.wasm", "*/play.bin", "*/page/static/board.js"])
def test_a_bad_file_is_named_and_is_not_kept(browser, server, name):
    (file,) = server.folder.glob(name)
    whole = file.read_bytes()
    file.write_bytes(whole[: len(whole) // 2])
    with browser.new_page() as page:
        page.goto(server.address)
        expect(page.locator("#stopped")).to_contain_text(f"{file.name} is missing, blocked or")
        file.write_bytes(whole)
        press(page, "Try again")
        expect(page.locator("body.ready")).to_be_attached()  # a bad copy can cost one more reload
        between_two(page, "b2")
