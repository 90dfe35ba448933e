"""A seeded walk over the page, which holds it to its promises after each step."""

import re
from random import Random

import pytest
from playwright.sync_api import expect

from tests.screens.browser.page.in_chromium import (  # noqa: F401 (fixtures)
    PHONE,
    browser,
    button,
    choose,
    play,
    press,
    server,
    status,
    visit,
)

STEPS = 45
GAMES = "Tic-tac-toe", "Misère"
NAMED = """names => [...document.querySelectorAll(names)].filter(each => each.offsetParent)
    .map(each => each.getAttribute("aria-label") ?? each.textContent)"""
AT_REST = """() => new Promise(done => {
    let timer = setTimeout(done, 200);
    new MutationObserver(() => (clearTimeout(timer), timer = setTimeout(done, 200)))
        .observe(document.body, {subtree: true, childList: true, attributes: true});
})"""


def kind_of(page):
    """Wait until the screen is what the address says, and return that."""
    kinds = {"/history": "history", "learn=": "tutorial", "review=": "review"}
    for _ in range(150):
        wanted = next((kind for sign, kind in kinds.items() if sign in page.url), "game")
        shown = "#history" if wanted == "history" else f"#screen[data-shows={wanted}]"
        try:
            address = page.url
            page.evaluate(AT_REST)
            if page.url == address and page.locator(shown).is_visible():
                return wanted
        except Exception as error:
            assert "navigation" in str(error)
    pytest.fail(f"{page.url} does not show a {wanted}")


def squares(page):
    return page.evaluate(NAMED, ".squares button")


def marks(page):
    return {name.split(",")[0]: name[-1] for name in squares(page) if name[-1] in "XO"}


def tap(page, name):
    page.get_by_role("button", name=name, exact=True).first.dispatch_event("click")


@pytest.mark.parametrize("seed", [1, 2])
def test_a_walk_meets_no_surprise(visit, seed):
    page, rng, seen = visit(), Random(seed), set()
    choose(page, "Opponent", "human")
    status(page, "Player's turn")
    for cell in "a1", "a2", "b1", "c3", "c1":
        play(page, cell)
    for _ in range(STEPS):
        kind, entries = kind_of(page), page.evaluate("navigation.entries().length")
        back = page.evaluate("navigation.currentEntry.index")
        forward, before = entries - back - 1, marks(page)
        green = [name for name in squares(page) if "recommended" in name and kind == "review"]
        if kind == "game" and not page.get_by_text("Practice", exact=True).is_visible():
            expect(page.get_by_role("combobox", name="Opponent")).to_have_value("human")
        wanted = *GAMES, "Review", "See why", "Try again", "Play from here", "New game", "Skip"
        offered = [name for name in page.evaluate(NAMED, "main button") if name in wanted]
        offered += [name for name in offered if name not in GAMES] * 2 + ["reload", "link"]
        offered += ["back"] * bool(back) + ["forward"] * bool(forward) + ["green"] * 5 * bool(green)
        offered += ["move"] * 3 * (kind == "game") + ["open"] * 3 * (kind == "history")
        seen.add(step := rng.choice(offered))
        if step in ("back", "forward"):
            page.evaluate(f"setTimeout(() => history.{step}())")
        elif step == "reload":
            page.reload()
            assert kind_of(page) == kind
            assert kind == "review" or marks(page) == before
        elif step == "link":
            page.get_by_role("link", name="Play" if kind == "history" else "History").click()
        elif step == "open":
            rng.choice(page.locator("#saved button").all()).dispatch_event("click")
        elif step == "green":
            tap(page, green[0])
            kind_of(page)
            assert sorted(marks(page).values()) == sorted(before.values())
            assert green[0].split(",")[0] in marks(page)
        elif step == "move":
            tap(page, rng.choice(squares(page)))
        else:
            tap(page, step)
        page.wait_for_timeout(100)
    assert len(seen) > 6


@pytest.mark.parametrize("height", [480, 640])
def test_on_a_phone_the_board_holds_still_and_no_word_covers_a_control(visit, height):
    page = visit(**PHONE | {"viewport": {"width": 320, "height": height}})
    choose(page, "Opponent", "human")
    for cell in "a1", "a2", "b1":
        play(page, cell)
    place = page.locator("#board").bounding_box()
    expect(button(page, "More")).to_be_in_viewport(ratio=1)
    tap(page, "a1, X")
    word, games = (page.locator(name).bounding_box() for name in ("#toast", "#buttons"))
    assert place["y"] + place["height"] <= word["y"] <= games["y"] - word["height"]
    for name in "Hint", "Why?", "More", "Values":
        press(page, name)
        assert page.locator("#board").bounding_box() == place


def test_arrow_keys_only_look_through_the_opponents(visit):
    page = visit()
    status(page, "Your turn")
    page.get_by_role("combobox", name="Opponent").focus()
    for key in "ArrowUp", "ArrowUp", "ArrowDown", "Enter":
        page.keyboard.press(key)
    status(page, "Player's turn")
    assert not re.search("/play/", page.url)
