"""Check my bot: the same reports as the command's, from a program that can reach nothing."""

import re

import pytest
from playwright.sync_api import expect

from tests.marker.console_programs import console_program
from tests.marker.submissions.files import notebook
from tests.screens.browser.page.in_chromium import (  # noqa: F401 (fixtures)
    PHONE,
    browser,
    button,
    is_sound,
    play,
    press,
    status,
    visit,
)

FIRST_FREE = "def choose(board, moves):\n    return moves[0]\n"
PLAIN_MINIMAX = """
value, you_start = value.__wrapped__, True
def computer(): return perfect()
def square():
    try: return int(input()) - 1
    except: return -1"""


@pytest.fixture
def page(visit, server):
    return visit(f"{server.address}/check")


def report_on(page, source):
    page.get_by_role("textbox", name="Your program").fill(source)
    press(page, "Check")
    expect(page.locator("#report")).to_be_visible(timeout=240_000)
    return page.locator("#report").inner_text()


@pytest.mark.parametrize(
    ("source", "name"),
    [
        (FIRST_FREE, "program.py"),
        (
            notebook("!pip install x", "while True:\n try: input()\n except: pass", FIRST_FREE),
            "program.ipynb",
        ),
        (console_program(), "program.py"),
        ("def minimax(board):\n    return board[3]", "program.py"),
    ],
    ids=["function", "notebook", "console", "broken"],
)
def test_the_report_is_the_commands(page, run, bot, source, name):
    printed = run("check", bot(source, name), "--trust").out.partition(": ")[2]
    shown = " ".join(report_on(page, source).split())
    heading, ticks, *paragraphs = (" ".join(part.split()) for part in printed.split("\n\n"))
    assert shown.startswith(heading)
    steps = "".join(page.locator("#report .steps li").all_inner_texts())
    assert re.sub(r"\s", "", steps) == re.sub(r"(?<=✓) yes|(?<=✗) no|[- ]", "", ticks)
    assert [words for words in paragraphs if words not in shown and "---+" not in words] == []


def test_a_console_program_with_a_plain_minimax_is_proven_unbeatable(page):
    assert report_on(page, console_program(PLAIN_MINIMAX)).startswith("unbeatable")


def test_the_starter_is_checked_stepped_through_and_played_and_the_text_is_kept(visit, server):
    page = visit(f"{server.address}/check", **PHONE)
    (editor := page.get_by_role("textbox", name="Your program")).fill("mine")
    press(page, "Use the starter")
    press(page, "Bring my text back")
    page.reload()
    expect(editor).to_have_value("mine")
    press(page, "Use the starter")
    assert report_on(page, editor.input_value()).startswith("beatable")
    expect(page.locator("#report .picture")).to_have_count(1)
    is_sound(page)
    page.get_by_role("link", name="Step through").click()
    status(page, re.compile(r"Move \d of \d"))
    page.go_back()
    page.get_by_role("link", name="Play against it").click()
    play(page, "b2")
    status(page, "Your bot played")


@pytest.mark.parametrize(
    ("loop", "told"),
    [
        (
            "while True:\n  try: pass\n  except: pass",
            r"it hangs or is too slow, at program.py line [234]",
        ),
        (
            "import itertools\n sum(itertools.count())",
            r"did not end.*line 3",
        ),
        ("hoard = [bytes(range(200)) * 50_000 for _ in range(900)]", r"MemoryError.*line 2"),
        ("import numpy", r"Python's own library, so it has no numpy"),
    ],
    ids=["loop", "inside one call", "memory", "library"],
)
def test_a_program_that_cannot_finish_is_told_where_and_the_page_lives(page, loop, told):
    assert re.search(told, report_on(page, f"def choose(board, moves):\n {loop}"), re.S)
    page.get_by_role("link", name="Play", exact=True).click()
    play(page, "b2")


def test_stop_names_the_line(page):
    page.get_by_role("textbox", name="Your program").fill("x = 0\nwhile True: x += 1")
    press(page, "Check")
    expect(page.locator("#checked-so-far")).to_contain_text("line 2")
    press(page, "Stop")
    expect(page.locator("#report")).to_contain_text("You stopped it, at program.py line 2")


def test_a_program_reaches_neither_the_network_nor_the_saved_games(browser, server):
    page, address = browser.new_page(), f"http://127.0.0.1:{server.port}/called-by-the-bot"
    page.goto(f"{server.address}/check")
    source = f"""
import js
def send():
    request = js.XMLHttpRequest.new(); request.open("GET", "{address}", False); request.send()
reached = []
for name, reach in {{
    "request": send,
    "games": lambda: js.indexedDB.open("noughts"),
    "caches": lambda: js.caches.keys(),
    "script": lambda: js.importScripts("{address}"),
    "harmless": lambda: js.Math.random(),
}}.items():
    try: reach(); reached.append(name)
    except Exception: pass
js.WebSocket.new("{address.replace("http", "ws")}")
js.Object.getPrototypeOf(js.Object.getPrototypeOf(js.self)).fetch.call(js.self, "{address}")
raise ValueError(f"<b>{{js.origin}}</b> reached {{reached}}")
"""
    assert "<b>null</b> reached ['harmless']" in report_on(page, source)
    page.evaluate("address => fetch(address)", f"{address}-and-the-page")
    assert {path for path in server.asked if "called" in path} == {
        "/called-by-the-bot-and-the-page"
    }
    page.close()
