"""Check my bot: the same reports as the command's, from a program that can reach nothing."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.conftest import ROOT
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


def editor_of(page):
    return page.get_by_role("textbox", name="Your program")


def text_in(page):
    """The editor draws only the lines in view, so read what it has stored."""
    return page.evaluate("localStorage['noughts program']")


def write(page, source):
    editor_of(page).focus()
    page.keyboard.press("Control+a")
    page.keyboard.insert_text(source)
    assert text_in(page) == source


def report_on(page, source=None):
    if source:
        write(page, source)
    press(page, "Check")
    expect(page.locator("#report")).to_be_visible(timeout=240_000)
    return page.locator("#report").inner_text()


def answer(page, *answers):
    for typed in answers:
        expect(page.locator("#working")).to_be_hidden()
        expect(page.get_by_role("textbox", name="Type here")).to_be_focused()
        page.keyboard.type(f"{typed}\n")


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


@pytest.mark.parametrize(("width", "height"), [(1366, 650), (375, 600)])
def test_the_handout_by_keyboard_with_the_usual_slips(visit, server, run, tmp_path, width, height):
    page = visit(f"{server.address}/check", viewport={"width": width, "height": height})
    keys = page.keyboard
    press(page, "Use the starter")
    press(page, "Run")
    answer(page, "b2", 5)
    expect(page.get_by_role("log")).to_contain_text(re.compile(r"empty square.*\| X \|", re.S))
    assert "Next: make it block." in report_on(page)
    is_sound(page)

    editor_of(page).focus()
    keys.press("Control+Home")
    for _ in range(text_in(page).index("block?") + len("block?")):  # as lines may wrap
        keys.press("ArrowRight")
    keys.type("\nyou = other(me)\nfor move in moves\n")
    keys.press("Tab")
    keys.type("if winner(after(board, move, you)) == you:\nreturn mvoe")
    assert "Put a colon at the end" in report_on(page)
    expect(page.locator(".marked")).to_have_text("    for move in moves")
    press(page, "program.py line 23")
    keys.type(":")
    assert "Check its spelling" in report_on(page)
    press(page, "program.py line 25")
    keys.press("Control+Backspace")
    keys.type("move")
    assert "Next: give it a safe first move." in report_on(page)
    page.get_by_role("link", name="Step through").press("Enter")
    status(page, re.compile(r"Move \d of \d"))
    page.go_back()
    page.get_by_role("link", name="Play against it").press("Enter")
    play(page, "b2")
    status(page, "Your bot played")
    page.go_back()

    model = (ROOT / "examples/steps/9_never_loses.py").read_text("utf-8")
    assert "Well done!" in report_on(page, model)
    editor_of(page).focus()
    for key in "Escape", "Shift+Tab", "Enter":
        keys.press(key)
    with page.expect_download() as saving:
        keys.type("Zoë O'Neil\n")
    for name in saving.value.suggested_filename, "Bob.py":
        saving.value.save_as(tmp_path / "class" / name)
    assert f"Zoë O'Neil,{tmp_path}" in run("check", tmp_path / "class", "--csv").out


def test_no_text_is_lost_and_one_control_clears_all(page, server, tmp_path):
    def bring_back(text):
        kept = [version["text"] for version in json.loads(page.evaluate(versions))]
        page.get_by_role("combobox", name="Earlier versions").select_option(str(kept.index(text)))
        expect(editor_of(page)).to_have_text(text)

    versions = "localStorage['noughts versions']"
    page.evaluate(
        "localStorage['noughts program'] = 'mine'; localStorage['noughts replaced'] = 'older'"
    )
    page.reload()
    press(page, "Use the starter")
    editor_of(page).press("a")
    for content in b"one", b"\xef\xbb\xbftwo", b"PK\3\4\0":
        (tmp_path / "file").write_bytes(content)
        page.locator("#program-file").set_input_files(tmp_path / "file")
        expect(editor_of(page)).to_have_text("one" if content == b"one" else "two")
    expect(page.get_by_text("That file is not a program")).to_be_visible()
    other = page.context.new_page()
    other.goto(f"{server.address}/check")
    write(other, "from another tab")
    expect(editor_of(page)).to_have_text("from another tab")
    for text in "mine", "older", "one", "two", "from another tab":
        bring_back(text)
    page.on("dialog", lambda dialog: dialog.accept())
    press(page, "Clear this computer")
    for tab in page, other:
        expect(editor_of(tab)).to_contain_text("Type or paste")
        expect(tab.locator("#versions option")).to_have_count(1)


def test_a_run_shows_its_output_as_it_goes_and_replays_a_transcript(page):
    write(page, "import doctest, time\nwhile True:\n    print('tick')\n    time.sleep(60)")
    press(page, "Run")
    expect(page.get_by_role("log")).to_have_text("tick")
    press(page, "Stop")
    expect(page.locator("#ending")).to_contain_text("You stopped it, at program.py line 4")
    assert "type zzz" in report_on(
        page, console_program("computer = lambda: random.choice(free(board))")
    )
    shown = page.locator("#report pre").inner_text()
    press(page, "Replay it")
    expect(page.locator("#ending")).to_contain_text("ValueError")
    assert page.get_by_role("log").inner_text().split() == shown.split()


def test_a_program_has_no_referee_to_ask_or_to_change(page):
    forger = """import sys
print([name for name in sys.modules if name.split(".")[0] == "noughts"])
import noughts.engine"""
    write(page, forger)
    press(page, "Run")
    expect(page.locator("#ending")).to_contain_text("No module named 'noughts'")
    expect(page.get_by_role("log")).to_have_text("[]")


def test_a_player_waits_for_none_of_the_editors_files(browser, server):
    with browser.new_context(service_workers="block") as context:
        (page := context.new_page()).goto(server.address)
        play(page, "b2")
    assert [path for path in server.asked if re.search(r"check\.|editor|frame", path)] == []


@pytest.mark.parametrize(
    ("loop", "told"),
    [
        (
            "while True:\n  try: pass\n  except: pass",
            r"it hangs or is too slow, at program.py line [234]",
        ),
        (
            "import itertools\n sum(itertools.count())",
            r"it hangs or is too slow, at program.py line 3",
        ),
        ("hoard = [bytes(range(200)) * 50_000 for _ in range(900)]", r"MemoryError.*line 2"),
        ("import numpy", r"line 2.*no numpy. If you do not use it, delete that line"),
        ("while True: open('log', 'a').write('x' * 10**6)", r"File too large"),
    ],
    ids=["loop", "inside one call", "memory", "library", "disk"],
)
def test_a_program_that_cannot_finish_is_told_where_and_the_page_lives(page, loop, told):
    assert re.search(told, report_on(page, f"def choose(board, moves):\n {loop}"), re.S)
    page.get_by_role("link", name="Play", exact=True).click()
    play(page, "b2")


def test_stop_names_the_line(page):
    write(page, "print('on')\nwhile True: print(end='x')")
    press(page, "Run")
    expect(page.get_by_role("log")).to_contain_text("xxx")
    press(page, "Stop")
    expect(page.locator("#ending")).to_contain_text("You stopped it, at program.py line 2")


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
