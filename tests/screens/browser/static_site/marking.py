"""My class: the command's rows and standings, with nothing installed."""

import csv
import shutil
from pathlib import Path
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from tests.conftest import ROOT
from tests.marker.console_programs import console_program
from tests.marker.games_for_two import GameForTwo
from tests.marker.submissions.files import notebook, rows_of, says, zipped
from tests.marker.submissions.test_downloads import SITES
from tests.screens.browser.page.in_chromium import (  # noqa: F401 (fixtures)
    browser,
    button,
    is_sound,
    press,
    visit,
)

STEPS = ROOT / "examples/steps"
FIRST_FREE = "def choose(board, moves):\n    return moves[0]\n"
NASTY = "=<img src=x onerror=alert(1)>"
WORK = {
    "Ann/bot.py": (STEPS / "9_never_loses.py").read_text("utf-8"),
    "Bob/bot.py": "from rules import first\ndef choose(board, moves): return first(moves)",
    "Bob/rules.py": "def first(moves): return moves[0]",
    "Cy/bot.ipynb": notebook((STEPS / "7_blocks.py").read_text("utf-8")),
    "Di/game.py": console_program(),
    f"{NASTY}/bot.py": f"def choose(board, moves):\n    print({NASTY!r})\n    return 1 / 0",
    "Ed/essay.docx": "",
}


@pytest.fixture
def page(visit, server, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return visit(f"{server.address}/class", viewport={"width": 1280, "height": 720})


def choose(page, paths, label="Class download"):
    expect(field := page.get_by_label(label)).to_be_visible()
    field.set_input_files(paths)


def give(page, work):
    Path("class.zip").write_bytes(zipped(work))
    choose(page, "class.zip")


def saved(page, name):
    expect(button(page, name)).to_be_enabled(timeout=240_000)
    with page.expect_download() as saving:
        press(page, name)
    return Path(shutil.copy(saving.value.path(), saving.value.suggested_filename))


def marks(page, students):
    expect(page.locator("#how-far")).to_have_text(
        f"{students} of {students} marked", timeout=240_000
    )
    return saved(page, "Save marks").read_text("utf-8")


def test_a_teachers_whole_job(page, run):
    give(page, WORK)
    assert marks(page, 6) == run("check", "class.zip", "--csv", "--reports", "out").out
    expect(page.locator("#rows tr")).to_have_count(6)
    expect(page.locator("#stuck")).to_have_text(
        "Most often stuck on: It runs; It survives a typing slip; It takes a win;"
        " Its first move is safe (1 of 6 each)."
    )
    with ZipFile(saved(page, "Save reports")) as archive:
        pages = {name: archive.read(name) for name in archive.namelist()}
    assert pages == {path.name: path.read_bytes() for path in Path("out").glob("*.html")}
    assert [name for name in pages if b"<img" in pages[name]] == []
    press(page, NASTY)
    expect(page.locator("#student-report")).to_contain_text("ZeroDivisionError")
    expect(page.locator("#student-code")).to_contain_text(f"2      print('{NASTY}')")
    is_sound(page)

    press(page, "Tournament")
    expect(page.locator("#champion")).to_have_text("Ann is the champion!", timeout=240_000)
    expect(page.locator("#placings tr")).to_have_count(2)
    press(page, "Pause")
    shown = page.locator("#big-board svg").count()
    for _ in range(3):
        press(page, "Next")
    expect(page.locator("#big-board svg")).to_have_count(shown + 3)
    is_sound(page)
    press(page, "Show all places")
    rows = csv.DictReader(run("match", "class.zip", "--csv").out.splitlines())
    columns = "points", "wins", "draws", "losses"
    assert [line.split("\t")[2:] for line in page.locator("#placings tr").all_inner_texts()] == [
        [row[column] for column in columns] for row in rows if row["games"] != row["forfeits"]
    ]
    page.go_back()
    expect(page.locator("#rows tr")).to_have_count(6)


@pytest.mark.parametrize("site", SITES)
def test_each_sites_download_gives_the_commands_rows_zipped_or_not(page, run, site):
    files, students = SITES[site]
    give(page, files)
    assert marks(page, len(students)) == run("check", "class.zip", "--csv").out
    shutil.unpack_archive("class.zip", "week 1")
    choose(page, "week 1", "Or a folder")
    expect(button(page, "Save marks")).to_be_disabled()
    assert marks(page, len(students)) == run("check", "week 1", "--csv").out


def test_loose_files_are_a_class(page, run, bot):
    choose(page, [bot(says(name), f"class/{name} - bot.py") for name in ("Ann", "Bo")])
    assert marks(page, 2) == run("check", "class", "--csv").out


def test_of_several_assignments_one_is_asked_for(page, run):
    places = "Ann/Week 1", "Ann/Week 2", "Bo/Week 2"
    give(page, {f"Submitted files/{place}/Version 1/bot.py": says(place) for place in places})
    expect(page.locator("#class-fault")).to_contain_text("'Week 1' or 'Week 2'")
    page.get_by_label("Assignment").fill("week 2")
    page.keyboard.press("Enter")
    assert marks(page, 2) == run("check", "class.zip", "--csv", "--assignment", "week 2").out


def test_games_for_two_get_the_commands_rows_though_they_are_run_ahead(page, run):
    slow = """def over():
    if board == [you, you, you, me, me, *[None] * 4]: sum(range(5 * 10**7))
    return won(board) or all(board)
game()"""
    work = {
        "faulty.py": GameForTwo("no line (1, 4, 7)", naming="column, then row").source,
        "slow.py": GameForTwo("none").source.removesuffix("game()\n") + slow,
    }
    give(page, work)
    result = run("check", "class.zip", "--csv")
    assert [row["verdict"] for row in rows_of(result)] == ["broken", "correct"]
    assert marks(page, 2) == result.out


def test_when_the_frames_die_together_nobody_gets_a_cross_for_it(page):
    page.clock.install()
    give(page, {f"{name}.py": GameForTwo("none").source for name in "AB"})
    expect(page.locator("#how-far")).to_have_text("0 of 2 marked")
    expect(page.locator("iframe")).to_have_count(3)  # with the spare
    page.evaluate("document.querySelectorAll('iframe').forEach((frame) => frame.remove())")
    page.clock.fast_forward("01:01")
    marks(page, 2)
    assert page.locator("#rows td:nth-child(2)").all_inner_texts() == ["correct", "correct"]


def test_stop_keeps_what_is_done_and_leaving_asks_first(page):
    metadata = "".join(
        f"submission_{at}:\n  :submitters:\n  - :name: {name}\n" for at, name in enumerate("ABC")
    )
    sources = "import numpy\n" + FIRST_FREE, "while True: pass\n" + FIRST_FREE, FIRST_FREE
    work = {f"submission_{at}/bot.py": source for at, source in enumerate(sources)}
    give(page, work | {"submission_metadata.yml": metadata})
    expect(page.locator("#how-far")).to_have_text("2 of 3 marked")
    press(page, "Stop")
    first, last = csv.DictReader(saved(page, "Save marks").read_text("utf-8").splitlines())
    assert (first["student"], last["student"]) == ("A", "C")
    assert (first["verdict"], "noughts check" in first["note"]) == ("untested", True)
    press(page, "Go on")
    expect(page.locator("#how-far")).to_have_text("3 of 3 marked", timeout=120_000)
    assert page.locator("#rows td:nth-child(2)").all_inner_texts() == [
        "untested",
        "broken",
        "beatable",
    ]
    with page.expect_event("dialog") as asking:
        page.evaluate("setTimeout(() => location.reload())")
    asking.value.accept()
    expect(page.locator("#rows tr")).to_have_count(0)


def test_another_download_asks_first_and_marking_goes_on_if_it_is_not_wanted(page):
    give(page, {"A.py": FIRST_FREE, "B.py": GameForTwo("none").source})
    expect(page.locator("#how-far")).to_have_text("1 of 2 marked")
    page.once("dialog", lambda asking: asking.dismiss())
    give(page, {"C.py": FIRST_FREE})
    assert [line[0] for line in marks(page, 2).splitlines()[1:]] == ["A", "B"]


def test_a_download_that_is_damaged_or_too_large_is_refused(page):
    for size, told in (10, "class.zip"), (100_000_001, "the limit is 100 MB"):
        with Path("class.zip").open("wb") as file:
            file.truncate(size)
        choose(page, "class.zip")
        expect(page.locator("#class-fault")).to_contain_text(told)
