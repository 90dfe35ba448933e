"""A course site's download gives one row a student, and an archive stays within its limits."""

import os
import re

import pytest

from noughts.marker.submissions import workspace
from noughts.marker.submissions.archives import Capacity
from tests.bots.test_bots import FIRST_EMPTY
from tests.conftest import spawn
from tests.marker.submissions.files import notebook, rows_of, says, zipped

GRADESCOPE = """---
submission_99:
  :submitters:
  - :name: Jane Doe
    :sid: '007'
submission_101:
  :submitters:
  - :name: Jane Doe
    :sid: '007'
  :created_at: 2026-09-30 10:00:00.000000000 Z
submission_102:
  :submitters:
  - :name: Zoë Li
    :sid:
    :email: zoe@example.org
  - :name: Al Roe
    :sid: '9'
submission_103:
  :submitters:
  - :name: Sam Poe
    :sid: '10'
"""
SITES = {
    "canvas": (
        {
            "doejane_LATE_123_400_tictactoe.py": says("old"),
            "doejane_LATE_123_456_tictactoe-1.py": "import helpers\nminimax = helpers.minimax",
            "doejane_LATE_123_457_runner.py": "import pygame",
            "doejane_LATE_123_458_helpers-2.py": says("helped"),
            "lizoë_7_300_tictactoe.py": says("old"),
            "lizoë_7_460_project.zip": zipped(
                {"a/tictactoe.py": says("zipped"), "__MACOSX/a/._tictactoe.py": "\0"}
            ),
            "roeal_8_461_Untitled.ipynb": notebook(says("notebook")),
            "roeal_9_text.html": "<p>Sorry</p>",
            "LATE_anon_qWe12_470_my_bot_2.py": says("anonymous"),
            "poesam_10_471_work.zip": "no archive",
        },
        [
            ("anon_qWe12", "anon_qWe12", "anonymous"),
            ("doejane", "123", "helped"),
            ("lizoë", "7", "zipped"),
            ("poesam", "10", "Cannot unpack"),
            ("roeal", "8", "notebook"),
            ("roeal", "9", "only text.html"),
        ],
    ),
    "moodle": (
        {
            "Jane Doe_123_assignsubmission_file_/tictactoe.py": says("folder"),
            "Jane Doe_123_assignsubmission_onlinetext_/onlinetext.html": "Done",
            "Jane Doe_124_assignsubmission_file/v2.zip": zipped({"tictactoe.py": says("zipped")}),
            "Sam Poe_5_assignsubmission_onlinetext/onlinetext.html": "Sorry",
            "Zoë Li_6_assignsubmission_file_tictactoe.py": "from my_helpers import *",
            "Zoë Li_6_assignsubmission_file_my_helpers.py": says("helped"),
        },
        [
            ("Jane Doe", "123", "folder"),
            ("Jane Doe", "124", "zipped"),
            ("Sam Poe", "5", "only onlinetext.html"),
            ("Zoë Li", "6", "helped"),
        ],
    ),
    "gradescope": (
        {
            "assignment_1_export/submission_metadata.yml": GRADESCOPE,
            "assignment_1_export/submission_99/tictactoe.py": says("old"),
            "assignment_1_export/submission_101/src/tictactoe.py": says("new"),
            "assignment_1_export/submission_102/tictactoe.py": says("group"),
        },
        [
            ("Al Roe", "9", "group"),
            ("Jane Doe", "007", "new"),
            ("Sam Poe", "10", "No tictactoe.py"),
            ("Zoë Li", "zoe@example.org", "group"),
        ],
    ),
    "github": (
        {
            "week-1-submissions/week-1-jane-doe/tictactoe.py": says("first"),
            "week-1-submissions/week-1-jane-doe/.git/HEAD": "",
            "week-1-submissions/week-1-jane-li/README.md": "",
        },
        [("jane-doe", "jane-doe", "first"), ("jane-li", "jane-li", "only README.md")],
    ),
    "by hand": (
        {"a/Ann/tictactoe.py": says("first"), "a/Bob.zip": zipped({"bot.py": says("second")})},
        [("Ann", "", "first"), ("Bob", "", "second")],
    ),
}


@pytest.mark.parametrize("site", SITES)
@pytest.mark.parametrize(("unpacked", "above"), [(False, ""), (True, "term/week 1/")])
def test_one_row_a_student(run, download, site, unpacked, above):
    files, expected = SITES[site]
    path = download({above + name: it for name, it in files.items()}, unpacked=unpacked)
    rows = rows_of(run("check", path, "--csv"))
    assert [(row["student"], row["id"]) for row in rows] == [it[:2] for it in expected]
    for row, (_, _, note) in zip(rows, expected, strict=True):
        assert note in row["note"]
        assert row["player"].startswith(str(path))


@pytest.mark.parametrize(
    ("files", "students"),
    [
        (["Ann/tictactoe.py"], ["Ann"]),
        (["download/Ann/project/tictactoe.py"], ["Ann"]),
        (["class/Ann/tictactoe.py", "class/Bob/notes.txt"], ["Ann", "Bob"]),
        (
            ["a/Ann/x.py", "a/Bob/x.py", "b/Cy/x.py", "b/Di/x.py"],
            ["a/Ann", "a/Bob", "b/Cy", "b/Di"],
        ),
        (["Al/x.py", "late/Cy/x.py", "late/Di/x.py"], ["Al", "late/Cy", "late/Di"]),
        (["Al/x.py", "Al.zip", "Bo/v1/tictactoe.py", "Bo/v2/tictactoe.py"], ["Al", "Bo"]),
        (["al_1_11_x.py", "bo_2_12_p.zip", "bo_2_12_p/tictactoe.py"], ["al", "bo"]),
        (["hw_1_2_ann.py", "hw_1_2_bob.py"], ["hw_1_2_ann", "hw_1_2_bob"]),
        (["1 - Al - Mar 1, 2026 900 AM/x.py", "Bo/x.py"], ["1 - Al - Mar 1, 2026 900 AM", "Bo"]),
        (
            ["al_2026-03-01-10-00.py", "bo_2026-03-01-10-00.py"],
            ["al_2026-03-01-10-00", "bo_2026-03-01-10-00"],
        ),
        (["hw_2026-03-01_al.py", "hw_2026-03-01_bo.py"], ["hw_2026-03-01_al", "hw_2026-03-01_bo"]),
        (["20260101.py", "20260102.py"], ["20260101", "20260102"]),
        (["ann.py", "test_al.py", "testa.py"], ["ann", "test_al", "testa"]),
        (["a/01/x.py", "a/02/x.py", "b/01/x.py", "b/02/x.txt"], ["a/01", "a/02", "b/01", "b/02"]),
        (["al_b_tictactoe.py", "al_tictactoe.py"], ["al_b_tictactoe", "al_tictactoe"]),
        (["Ann/run_1_2_final.py", "Bob/tictactoe.py"], ["Ann", "Bob"]),
    ],
)
def test_a_folder_that_was_tidied_by_hand(run, download, files, students):
    path = download(dict.fromkeys(files, says("")), unpacked=True)
    assert [row["student"] for row in rows_of(run("check", path, "--csv"))] == students


@pytest.mark.parametrize(
    "files",
    [
        ["essays/ann.pdf", "essays/bob.pdf"],
        ["Week1_ann_attempt_runner.py", "Week1_ann_attempt_tictactoe.py"],
        ["helpers - Ann Li.py", "tictactoe - Ann Li.py"],
        ["submission_metadata.yml"],
    ],
)
def test_a_layout_that_is_not_understood_is_described(run, download, files):
    code, out, err = run("check", download(dict.fromkeys(files, "- text")), "--csv")
    assert (code, out) == (2, "")
    assert files[0].rpartition("/")[2] in err


@pytest.mark.parametrize(
    ("name", "times"),
    [
        ("12-34 - Jane Doe - {}/tictactoe.py", ["Mar 1, 2026 1000 AM", "Mar 12, 2026 215 PM"]),
        ("Jane Doe - {}/tictactoe.py", ["01-03-2026 10.00", "02-03-2026 21.15"]),
        ("jane_{}.py", ["20260301_1000_tictactoe", "20260302_1100_tictactoe (1)"]),
        ("Jane Doe ({})/tictactoe.py", ["1 March 2026 10.00", "2 March 2026 09.30"]),
        ("Week1_jdoe_attempt_{}_tictactoe.py", ["2026-03-01-10-00-00", "2026-03-01-11-30-00"]),
    ],
)
def test_another_sites_repeated_submissions_are_not_marked_twice(run, download, name, times):
    files = [*map(name.format, times), "bob_20260301_0900_tictactoe.py"]
    code, out, err = run("check", download(dict.fromkeys(files, says(""))), "--csv")
    assert (code, out) == (2, "")
    assert [time in err for time in times] == [True, True]


def test_the_courses_file_among_a_class_hides_nobody(run, download):
    files = dict.fromkeys(["tictactoe.py", "ann.py"], says("")) | {"bo.py": "", "cy/essay.pdf": ""}
    result = run("check", download(files | {"di.zip": zipped({"x.py": says("")})}), "--csv")
    assert [row["student"] for row in rows_of(result)] == ["ann", "di", "tictactoe"]
    assert re.findall(r"Skipped .*zip.(.*): it holds no bot", result.err) == ["bo.py", "cy"]


def test_a_file_with_no_bot_and_a_name_like_a_tests_is_warned_of(run, download):
    result = run(
        "check", download({"ann.py": says(""), "bo.py": says(""), "testa.py": ""}), "--csv"
    )
    assert len(rows_of(result)) == 2
    assert result.err.endswith("testa.py: it holds no bot.\n")


@pytest.mark.parametrize("versions", ["draft final", "v9 v10", "old new", "v3 final", "1 2"])
def test_of_a_students_versions_the_last_is_marked(run, download, versions):
    files = {f"Al/{it}/tictactoe.py": says(it) for it in versions.split()} | {"Bo.py": says("")}
    al, _ = rows_of(run("check", download(files), "--csv"))
    assert f"Exception: {versions.split()[-1]} at" in al["note"]


def test_a_helper_that_is_imported_by_the_name_that_it_has_is_no_sign_of_a_site(run, download):
    files = {"my_tictactoe.py": f"import my_rules\n{says('mine')}", "my_rules.py": ""}
    assert "Exception: mine" in run("check", download(files), "--csv").out


def test_the_courses_untouched_file_gives_way_to_the_work_beside_it(run, download):
    starter = 'def minimax(board):\n    """\n    The best.\n    """\n    raise NotImplementedError'
    files = dict.fromkeys(["al_1_11_tictactoe.py", "bo_2_12_tictactoe.py"], starter)
    result = run("check", download(files | {"al_1_13_mine.py": says("mine")}), "--csv")
    al, bo = rows_of(result)
    assert ("Exception: mine" in al["note"], "not written yet" in bo["note"]) == (True, True)
    assert result.err.endswith("al_1_11_tictactoe.py.\n")


def test_a_spreadsheet_is_in_utf_8_in_any_locale(download):
    path = download({"lizoë_7_300_tictactoe.py": says("")})
    ascii_only = os.environ | {"PYTHONIOENCODING": "ascii"}
    assert "\nlizoë," in spawn("check", path, "--csv", "--trust", env=ascii_only).communicate()[0]


def test_names_stay_text_and_an_archive_writes_nowhere_else(run, download, tmp_path):
    names = "../../../../escaped/tictactoe.py", f"{tmp_path.as_posix()}/absolute/tictactoe.py"
    files = dict.fromkeys([*names, "=1+1/tictactoe.py", "-rf/tictactoe.py"], says(""))
    result = run("check", download(files), "--csv", "--reports", tmp_path / "out")
    assert {"'=1+1", "'-rf", "escaped"} < {row["student"] for row in rows_of(result)}
    assert {it.name for it in tmp_path.iterdir()} == {"download.zip", "out", "temporary"}
    assert (tmp_path / "out/_rf.txt").exists()


@pytest.mark.parametrize(
    ("files", "limit"),
    [
        ({"a.py": " " * 3_000_000}, "2 MB"),
        ({f"{number}.py": "" for number in range(21)}, "20 files"),
        ({"a/" * 40 + "a.py": ""}, "32 folders"),
    ],
)
def test_past_a_limit_a_download_is_refused_and_a_students_archive_gets_a_row(
    run, download, monkeypatch, files, limit
):
    monkeypatch.setattr(workspace, "DOWNLOAD", Capacity(20, 2_000_000))
    monkeypatch.setattr(workspace, "INNER", Capacity(20, 2_000_000))
    code, _, err = run("check", download(files))
    assert (code, limit in err) == (2, True)
    nested = zipped({"b.zip": zipped({"c.zip": zipped({"tictactoe.py": says("")})})})
    students = {"Ann.zip": zipped(files), "Bob.zip": nested, "Cy.py": says("fine")}
    notes = [row["note"] for row in rows_of(run("check", download(students), "--csv"))]
    assert [it in note for it, note in zip((limit, "3 archives", "fine"), notes, strict=True)] == [
        True
    ] * 3


def test_a_classs_tournament(run, download):
    files = {
        "ann_1_11_tictactoe.py": FIRST_EMPTY,
        "bob_2_12_tictactoe.py": FIRST_EMPTY,
        "cy_3_13_tictactoe.py": says("crash"),
        "di_4_text.html": "",
    }
    result = run("match", download(files), "expert", "--csv", "--games", 6, "--seed", 1, "--list")
    rows = {row["student"]: row for row in rows_of(result)}
    assert " ".join(rows["di"]) == "student player games wins draws losses forfeits points id"
    assert list(rows) == ["expert", "ann", "bob", "cy", "di"]
    assert [rows["cy"][key] for key in ("games", "forfeits", "points", "id")] == [
        "18",
        "18",
        "0",
        "3",
    ]
    assert sum(float(row["points"]) for row in rows.values()) == 6 * 6
    assert "di does not play. No tictactoe.py" in result.err
    assert "ann (X) against bob (O): X won, X first: noughts review --moves" in result.err
    assert (
        run("match", download(files), "expert", "--csv", "--games", 6, "--seed", 1).out
        == result.out
    )


def test_a_tournament_in_a_variant_finds_the_files_that_define_choose(run, download):
    files = {f"{name}/bot.py": "def choose(board, moves): return moves[0]" for name in "ab"}
    files["a/tictactoe.py"] = FIRST_EMPTY
    (score,) = run("match", download(files), "--variant", "ultimate", "--games", 6, "--json").json
    assert (score["players"], score["forfeits"]) == (["a", "b"], [0, 0])


def test_namesakes_and_a_second_bot_are_told_of(run, download, tmp_path):
    files = dict.fromkeys(
        ["li_1_11_tictactoe.py", "li_2_12_tictactoe.py", "li_2_13_b.py"], says("")
    )
    result = run("check", download(files), "--reports", tmp_path / "out")
    assert {path.name for path in (tmp_path / "out").glob("*.txt")} == {"li 1.txt", "li 2.txt"}
    assert result.err.endswith("li_2_13_b.py.\n")


@pytest.mark.parametrize("unpacked", [False, True])
def test_google_classroom(run, download, unpacked):
    files = {f"Week 1/{name}.py": says(name) for name in ("A - bot", "B - bot", "tictactoe")}
    files["Week 1/C - bot.docx"] = ""
    rows = rows_of(run("check", download(files, unpacked=unpacked), "--csv"))
    assert [row["student"] for row in rows] == ["A", "B", "C", "tictactoe"]
    assert ("A - bot" in rows[0]["note"], "ends in .py" in rows[2]["note"]) == (True, True)


@pytest.mark.parametrize("unpacked", [False, True])
def test_files_that_carry_no_names_get_a_row_each_and_a_warning(run, download, unpacked):
    files = {f"Week 1/tictactoe{copy}.py": says("") for copy in ("", "(1)", "(2)")}
    path = download(files, unpacked=unpacked)
    result = run("check", path, "--csv")
    assert (len(rows_of(result)), "carry no student's name" in result.err) == (3, True)


def test_teams(run, download):
    files = {
        "Abgegebene Dateien/Ann Li/Woche 1/Version 2/bot.py": says("second"),
        "Abgegebene Dateien/Ann Li/Woche 1/Version 10/bot.py": says("tenth"),
        "Abgegebene Dateien/Bo/Woche 1/Version 1/bot.py": says("only"),
        "Arbeitsdateien/Ann Li/Woche 1/bot.py": says("draft"),
        "Arbeitsdateien/Cy/Woche 1/bot.py": says("draft"),
    }
    result = run("check", download(files), "--csv")
    notes = {row["student"]: row["note"] for row in rows_of(result)}
    assert list(notes) == ["Ann Li", "Bo", "Cy"]
    assert ("tenth" in notes["Ann Li"], "was handed in" in notes["Cy"]) == (True, True)
    assert ("Arbeitsdateien" in result.err, "Version 2" in result.err) == (True, True)
    path = download(files | {"Abgegebene Dateien/Bo/Woche 2/Version 1/bot.py": says("later")})
    code, _, err = run("check", path, "--csv")
    assert (code, "--assignment: 'Woche 1' or 'Woche 2'" in err) == (2, True)
    assert "later" in run("check", path, "--csv", "--assignment", "woche 2").out


@pytest.mark.parametrize("name", ["bo.txt", "bo.docx", "bo.py.txt"])
def test_a_document_gets_a_row_that_says_what_to_hand_in(run, download, name):
    _, bo = rows_of(run("check", download({"ann.py": says(""), name: says("")}), "--csv"))
    assert (bo["verdict"], "ends in .py" in bo["note"]) == ("broken", True)


def test_spaces_hide_no_bot(run, download):
    files = {"ann/a.py": "def choose (board, moves): 1 / 0", "ann/b.py": "", "bo/x.py": says("")}
    assert "ZeroDivisionError" in rows_of(run("check", download(files), "--csv"))[0]["note"]
