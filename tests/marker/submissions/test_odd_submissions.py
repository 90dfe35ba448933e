"""One student's submission, however odd or large, changes nobody else's row."""

import io
import os
import signal
import stat
import struct
import tarfile
import zlib
from zipfile import ZipInfo

import pytest

from noughts.marker.submissions import workspace
from noughts.marker.submissions.archives import Capacity
from tests.conftest import eventually, posix_only, spawn
from tests.marker.submissions.files import rows_of, says, zipped

STARTER = "def minimax(board):\n    raise NotImplementedError"
CHINESE = "张" * 85


@pytest.fixture
def notes(run):
    """Check a class, and return each student's note."""

    def check(*players):
        rows = rows_of(result := run("check", *players, "--csv"))
        assert len({row["student"] for row in rows}) == len(rows) > 0, result.err
        return {row["student"]: row["note"] for row in rows}

    return check


def tarred(files):
    with tarfile.open(fileobj=(data := io.BytesIO()), mode="w:gz") as archive:
        for name, text in files.items():
            (member := tarfile.TarInfo(name)).size = len(text)
            archive.addfile(member, io.BytesIO(text.encode()))
    return data.getvalue()


@pytest.mark.parametrize("zipped_again", [False, True])
@pytest.mark.parametrize(
    ("excess", "note"),
    [
        ({f"data/{number}": "" for number in range(199)}, "Exception: ann"),
        ({"film.mp4": " " * 3_000_000}, "Exception: ann"),
        ({"a/" * 40 + "a": ""}, "Exception: ann"),
        ({f"{number}": "" for number in range(200)}, "200 files and 2 MB"),
        ({"tictactoe.py": " " * 3_000_000}, "200 files and 2 MB"),
        ({f"{CHINESE}.py": "", "a": "", "a/b": ""}, "Exception: ann"),
        ({f"{number}.zip": zipped({}) for number in range(20)}, "Exception: ann"),
    ],
)
def test_too_much_costs_only_its_student(notes, download, monkeypatch, excess, note, zipped_again):
    monkeypatch.setattr(workspace, "DOWNLOAD", Capacity(200, 2_000_000))
    monkeypatch.setattr(workspace, "INNER", Capacity(200, 2_000_000))
    own = {"tictactoe.py": says("ann")} | excess
    files = {"hw.zip": zipped(own)} if zipped_again else own
    files = {f"ann_1_assignsubmission_file/{name}": it for name, it in files.items()}
    files["bob_2_assignsubmission_file/hw.zip"] = zipped({"tictactoe.py": says("bob"), "a": ""})
    found = notes(download(files))
    assert (note in found["ann"], "Exception: bob" in found["bob"]) == (True, True)


def test_a_name_that_is_too_long_for_a_file_is_kept_whole(run, download, tmp_path):
    names = f"{CHINESE}甲{CHINESE}", f"{CHINESE}乙{CHINESE}"
    files = {f"{name}_1_assignsubmission_file/tictactoe.py": says("") for name in names}
    rows = rows_of(run("check", download(files), "--csv", "--reports", tmp_path / "out"))
    assert {row["student"] for row in rows} == set(names)
    assert len(list((tmp_path / "out").glob("*.txt"))) == 2


@pytest.mark.parametrize("with_unicode_paths", [False, True])
def test_names_in_the_code_page_of_windows_stay_apart(notes, tmp_path, with_unicode_paths):
    files, spellings = {}, {}
    for number, student in enumerate(["Müller", "Möller"]):
        member, name = ZipInfo(f"M{number}ller/tictactoe.py"), f"{student}/tictactoe.py"
        spellings[member.filename.encode()] = raw = name.encode("cp437")
        if with_unicode_paths:
            field = struct.pack("<BL", 1, zlib.crc32(raw)) + name.encode()
            member.extra = struct.pack("<HH", 0x7075, len(field)) + field
        files[member] = says(f"number {number}")
    data = zipped(files)
    for plain, raw in spellings.items():
        data = data.replace(plain, raw)
    (tmp_path / "class.zip").write_bytes(data)
    found = notes(tmp_path / "class.zip")
    assert ("number 0" in found["Müller"], "number 1" in found["Möller"]) == (True, True)


@pytest.mark.filterwarnings("ignore:Duplicate name")  # on Windows, zipfile turns \ into /
def test_two_members_never_land_on_one_path_in_silence(run, download):
    files = {"ann/bot.py": says("one"), "ann\\bot.py": says("two"), "bob/bot.py": says("")}
    result = run("check", download(files), "--csv")
    assert ("Exception: one" in result.out, "Exception: two" in result.out) == (True, True)
    assert "There are two of" in result.err


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        (
            {"li_41_901_hw-1.py": says("mine"), "li_41_902_hw-2.py": "print()"},
            {"li": "Exception: mine"},
        ),
        (
            {"li_41_901_tictactoe.py": says("mine"), "li_41_902_tictactoe (1).py": STARTER},
            {"li": "Exception: mine"},
        ),
        (
            {"li_41_901_tictactoe (1).py": says("mine"), "li_41_902_tictactoe.py": STARTER},
            {"li": "Exception: mine"},
        ),
        (
            {
                "team_1_52_903_tictactoe.py": "from helper import *",
                "team_1_52_904_helper.py": says("team"),
                "team_2_53_905_tictactoe.py": says("other"),
                "li_41_901_1_bot.py": says("alone"),
            },
            {"team_1": "Exception: team", "team_2": "Exception: other", "li": "Exception: alone"},
        ),
        (
            {
                ". Sukarno_11_assignsubmission_file/tictactoe.py": says("one name"),
                "env_12_assignsubmission_file/tictactoe.py": says("env"),
            },
            {". Sukarno": "Exception: one name", "env": "Exception: env"},
        ),
        (
            {"env/bot.py": says("env"), "venv/pyvenv.cfg": "", "al/bot.py": says("al")},
            {"env": "Exception: env", "al": "Exception: al"},
        ),
        (
            {
                "ann/tictactoe.zip": zipped({"tictactoe.py": says("zipped")}),
                "ann/tictactoe/runner.py": "",
                "bob/hw.tar.gz": tarred({"./hw/tictactoe.py": says("tarred")}),
                "cy.tgz": tarred({"../../tictactoe.py": says("kept in")}),
                "di.tar.gz": "damaged",
            },
            {"ann": "zipped", "bob": "tarred", "cy": "kept in", "di": "Cannot unpack"},
        ),
    ],
)
def test_each_is_found(notes, download, files, expected):
    found = notes(download(files))
    assert found.keys() == expected.keys()
    assert [name for name in expected if expected[name] not in found[name]] == []


def test_gradescopes_ends_of_documents_and_missing_ids(run, download):
    entry = "submission_{}:\n  :submitters:\n  - :name: {}\n    :sid: null\n    :email: {}\n...\n"
    metadata = entry.format(1, "Al", "al@example.org") + entry.format(2, "Bo", "bo@example.org")
    files = {f"submission_{number}/tictactoe.py": says("") for number in (1, 2)}
    files["submission_metadata.yml"] = f"---\n{metadata}"
    result = run("check", download(files), "--csv")
    assert [row["id"] for row in rows_of(result)] == ["al@example.org", "bo@example.org"]


@posix_only
@pytest.mark.parametrize("target", ["class/ann/tictactoe.py", "note.txt"])
@pytest.mark.parametrize(
    "link", ["eve/tictactoe.py", "eve/helper.py", "eve.py", "eve_1_2_tictactoe.py"]
)
def test_a_link_that_leads_outside_is_not_followed(notes, bot, tmp_path, link, target):
    bot(says("SECRET"), target)
    bot(says("bob"), "class/bob_2_3_tictactoe.py" if "_" in link else "class/bob/tictactoe.py")
    (tmp_path / "class" / link).parent.mkdir(exist_ok=True)
    (tmp_path / "class" / link).symlink_to(tmp_path / target)
    if "helper" in link:
        bot("from helper import *", "class/eve/tictactoe.py")
    note = notes(tmp_path / "class")["eve"]
    assert ("is a link, which was not followed" in note, "SECRET" in note) == (True, False)


@posix_only
def test_nor_is_one_among_files_that_are_named_together(notes, bot, tmp_path):
    (tmp_path / "eve").mkdir()
    (link := tmp_path / "eve/tictactoe.py").symlink_to(ann := bot(says("ann"), "ann/tictactoe.py"))
    assert "is a link" in notes(ann, link)["eve"]


def test_nor_is_one_in_an_archive(notes, download):
    (link := ZipInfo("eve/tictactoe.py")).external_attr = stat.S_IFLNK << 16
    found = notes(download({link: "../ann/tictactoe.py", "ann/tictactoe.py": says("ann")}))
    assert "is a link" in found["eve"]


@posix_only
def test_a_named_pipe_holds_nobody_up(run, bot, tmp_path):
    bot(says("ann"), "class/ann/tictactoe.py")
    bot("", "class/eve/notes.txt")
    for name in "eve/tictactoe.py", "ann/data.py", "flo.py":
        os.mkfifo(tmp_path / "class" / name)
    assert "Exception: ann" in run("check", tmp_path / "class", "--csv").out
    assert run("match", tmp_path / "class", "easy", "--games", 1).code == 0


@posix_only
def test_a_second_signal_does_not_stop_the_clean_up(download, tmp_path):
    files = {f"ann/data/{number}": "" for number in range(900)}
    files["ann/tictactoe.py"] = "import threading; open('started', 'w'); threading.Event().wait()"
    temporary = tmp_path / "temporary"
    with spawn("check", download(files), env=os.environ | {"TMPDIR": str(temporary)}) as referee:
        assert eventually(lambda: any(temporary.glob("*/*/*/*/started")))
        while referee.poll() is None:
            referee.send_signal(signal.SIGTERM)
        referee.communicate()
    assert list(temporary.iterdir()) == []
