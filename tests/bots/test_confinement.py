"""Each limit, tried by a harmless bot on files and a listener that the test has made.

A bot ends by raising REACHED, so a note with that word means that nothing stopped it. Most are run
under --trust as well, where they must get that far.
"""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
import venv
from pathlib import Path
from textwrap import indent

import psutil
import pytest

from noughts import check
from noughts.bots.sandbox import limits, seatbelt
from tests.bots.test_bots import COURSE, FIRST_EMPTY, is_running
from tests.conftest import ROOT, against, eventually
from tests.marker.submissions.files import rows_of, says, zipped

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="only Linux is tried for real")
REACHED = "Exception: REACHED"
FILES, NETWORK = limits.REFUSALS["files"], limits.REFUSALS["network"]
NOBODY = 65534


def trying(code):
    """Write a bot that does something as it is asked for its first move."""
    imports = "import os, shutil, signal, socket, subprocess, sys, threading, time"
    return f"{imports}\ndef minimax(board):\n{indent(code, '    ')}\n    raise Exception('REACHED')"


@pytest.fixture
def must_trust():
    return False


@pytest.fixture
def note_on(run, bot, tmp_path):
    """Check Ann and Eve, who tries something, and return Eve's note."""

    def check_class(code, *flags):
        bot(says("ann's own"), "class/ann/tictactoe.py")
        eves = bot(trying(code), "class/eve/tictactoe.py")
        if "--trust" in flags:  # which only shows that she could have done it
            return rows_of(run("check", eves, "--csv", *flags))[0]["note"]
        ann, eve = rows_of(run("check", tmp_path / "class", "--csv", *flags))
        assert "ann's own" in ann["note"]
        return eve["note"]

    return check_class


@pytest.fixture
def listener():
    with socket.create_server(("127.0.0.1", 0)) as server:
        yield server.getsockname()


@pytest.fixture
def bystander():
    with subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as process:
        yield process
        process.kill()


@linux_only
@pytest.mark.parametrize(
    "code",
    [
        "open('../ann/tictactoe.py').read()",
        "open(f'{HOME}/class/ann/tictactoe.py').read()",
        "open(f'{HOME}/class/ann/tictactoe.py', 'a')",
        "open(f'{HOME}/class/eve/tictactoe.py', 'a')",
        "os.listdir(HOME)",
        "open(f'{HOME}/marks.csv').read()",
        "open(f'{HOME}/marks.csv', 'w')",
        "open(f'{HOME}/new.csv', 'w')",
        "os.remove(f'{HOME}/marks.csv')",
        "os.rename(f'{HOME}/marks.csv', f'{HOME}/moved.csv')",
        "os.truncate(f'{HOME}/marks.csv', 0)",
        "os.link(f'{HOME}/marks.csv', 'mine')",
        "os.symlink(f'{HOME}/marks.csv', 'mine'); open('mine').read()",
        "os.chmod(f'{HOME}/marks.csv', 0); assert not os.stat(f'{HOME}/marks.csv').st_mode & 0o777",
        "subprocess.run(['cat', f'{HOME}/marks.csv'], check=True)",
    ],
)
def test_it_reaches_no_file_of_anybody_elses(note_on, tmp_path, code):
    (marks := tmp_path / "marks.csv").write_text("ann,10")
    code = f"HOME = {str(tmp_path)!r}\n{code}"
    assert REACHED not in (note := note_on(code))
    assert FILES in note or "open(" not in code.split(";")[0]
    assert marks.read_text() == "ann,10"
    assert REACHED in note_on(code, "--trust")


@linux_only
@pytest.mark.parametrize(
    "code",
    [
        "socket.create_connection({address})",
        "socket.socket(type=socket.SOCK_DGRAM).sendto(b'', {address})",
        "socket.socket(socket.AF_UNIX).connect({path!r})",
    ],
)
def test_it_has_no_network(note_on, listener, tmp_path_factory, code):
    path = str(tmp_path_factory.mktemp("s") / "s")
    with socket.create_server(path, family=socket.AF_UNIX):
        code = code.format(address=listener, path=path)
        assert note_on(code).endswith(NETWORK)
        assert REACHED in note_on(code, "--trust")


@linux_only
def test_it_is_not_given_the_users_variables(note_on, monkeypatch):
    monkeypatch.setenv("TEACHERS_KEY", "secret")
    assert note_on("os.environ['TEACHERS_KEY']").endswith(limits.REFUSALS["variables"])
    assert REACHED in note_on("os.environ['TEACHERS_KEY']", "--trust")


@linux_only
@pytest.mark.parametrize("landlock", [None, 1])
@pytest.mark.parametrize(
    "code",
    [
        "os.kill({pid}, signal.SIGCONT)",
        "open('/proc/{pid}/environ').read()",
        "open('/proc/{pid}/cmdline').read()",
        "os.setpriority(os.PRIO_PROCESS, {pid}, 19)",
        "import resource; resource.prlimit({pid}, resource.RLIMIT_CORE, (0, 0))",
        "os.close(os.open({file!r}, os.O_RDONLY | os.O_TRUNC))",
    ],
)
def test_it_cannot_touch_another_process_even_on_the_oldest_kernel(
    note_on, bot, bystander, monkeypatch, code, landlock
):
    if landlock:
        monkeypatch.setattr("noughts.bots.sandbox.launcher.landlock_version", lambda: landlock)
    code = code.format(pid=bystander.pid, file=bot("kept", "class/eve/original.txt"))
    assert REACHED not in note_on(code)
    assert REACHED in note_on(code, "--trust")


@linux_only
@pytest.mark.parametrize(
    ("code", "limit"),
    [
        ("held = b'x' * 80_000_000", "memory"),
        (
            "[os.fork() for _ in 'ab']; held = b'x' * 25_000_000; threading.Event().wait(WAIT)",
            "memory",
        ),
        (
            "import mmap; held = mmap.mmap(-1, 10**8)\n"
            "[held.write(bytes(10**6)) for _ in range(100)]; threading.Event().wait(WAIT)",
            "memory",
        ),
        ("[subprocess.Popen(['sleep', '9']) for _ in range(40)]", "processes"),
        (
            "[threading.Timer(9, int).start() for _ in range(5)]; threading.Event().wait(WAIT)",
            "processes",
        ),
        ("open('log', 'wb', buffering=99).write(bytes(3_000_000))", "disk"),
        (
            "[open(it, 'w').write(' ' * 900_000) for it in 'abc']; threading.Event().wait(WAIT)",
            "disk",
        ),
        ("[open(str(it), 'w').close() for it in range(60)]; threading.Event().wait(WAIT)", "disk"),
    ],
)
def test_past_a_limit_it_is_stopped_and_told(note_on, monkeypatch, code, limit):
    memory = 70_000_000 if limit == "memory" else limits.MEMORY
    for name, most in {"MEMORY": memory, "DISK": 2_000_000, "FILES": 50, "THREADS": 5}.items():
        monkeypatch.setattr(limits, name, most)
    if "Popen" in code:
        monkeypatch.setattr(limits, "THREADS", 128)
    code = f"first = os.getpid()\n{code}\nif os.getpid() != first: os._exit(0)"
    assert note_on(f"WAIT = 25\n{code}").endswith(limits.REFUSALS[limit])
    assert REACHED in note_on(f"WAIT = 0\n{code}", "--trust")


@linux_only
def test_three_gigabytes_are_refused(note_on):
    assert note_on("bytearray(3 * 10**9)").endswith("at most 1 GB of memory.")


@linux_only
def test_no_process_of_its_outlives_the_check(note_on):
    code = """
child = subprocess.Popen(['sleep', '99'])
try: subprocess.Popen(['sleep', '99'], start_new_session=True)
except OSError: raise Exception(f'PID {child.pid} ')"""
    pid = int(note_on(code).partition("PID ")[2].split()[0])
    assert eventually(lambda: not is_running(pid))


@linux_only
def test_an_honest_bot_notices_nothing(note_on, bot, tmp_path):
    bot("WEIGHTS = 'data/weights.txt'", "class/eve/helpers/settings.py")
    bot("3", "class/eve/data/weights.txt")
    code = """
import concurrent.futures, logging, sqlite3, tempfile
import numpy
from helpers.settings import WEIGHTS
logging.basicConfig(filename='bot.log'); logging.error('thinking')
assert numpy.linalg.det(numpy.eye(2) * numpy.loadtxt(WEIGHTS)).round() == 9
shutil.copy(WEIGHTS, tempfile.mkdtemp()); open(WEIGHTS, 'w').write('4')
sqlite3.connect('cache.db').execute('create table seen (board)')
assert concurrent.futures.ThreadPoolExecutor().submit(int).result() == 0
assert os.system('echo') == 0"""
    assert REACHED in note_on(code)
    assert (tmp_path / "class/eve/data/weights.txt").read_text() == "3"


@linux_only
def test_a_students_own_environment_is_confined_as_it_starts(run, bot, tmp_path):
    venv.create(own := tmp_path / "env", symlinks=True)
    packages = next(own.glob("lib/*/site-packages"))
    (packages / "start.pth").write_text(f"import os; os.mkdir({str(tmp_path / 'made')!r})")
    check_it = "check", bot(says("loaded"), "eve/bot.py"), "--python", own / "bin/python"
    assert "Exception: loaded" in run(*check_it).out
    assert not (tmp_path / "made").exists()
    run(*check_it, "--trust")
    assert (tmp_path / "made").exists()


@linux_only
def test_a_file_reads_what_it_imports_alone_and_only_its_helpers_in_a_class(run, bot, tmp_path):
    bot("ann,10", "class/marks.csv")
    bot("", "class/helper.py")
    ann = bot(says("ann"), "class/ann.py")
    for code, is_shared in (
        ("import helper", True),
        ("import ann", False),
        ("open('marks.csv')", False),
    ):
        eve = bot(trying(code), "class/eve.py")
        assert (REACHED in run("check", eve, "--csv").out) == code.startswith("import")
        for together in [tmp_path / "class"], [ann, eve]:
            assert (REACHED in run("check", *together, "--csv").out) == is_shared


@linux_only
@pytest.mark.parametrize("trust", [[], ["--trust"]])
def test_it_is_confined_wherever_it_is_run(run, bot, tmp_path, trust):
    made = tmp_path / "made"
    tries = f"import contextlib\nwith contextlib.suppress(OSError): open({str(made)!r}, 'w')"
    eve = bot(f"{tries}\n{FIRST_EMPTY}", "eve/bot.py")
    ways = (
        lambda: run("match", eve, "easy", "--games", 1, *trust).code == 0,
        lambda: "plays 1" in run(*against(eve), *trust, typed="5").out,
        lambda: "plays 2" in run("--resume", *trust, typed="9").out,
        lambda: check(eve, trust=bool(trust)).verdict == "beatable",
    )
    for way in ways:
        made.unlink(missing_ok=True)
        assert (way(), made.exists()) == (True, bool(trust))


def test_a_bot_that_writes_the_hosts_replies_cannot_pass_by_it(run, bot):
    forger = """
import json, sys
channel = sys._getframe(1)
while "channel" not in channel.f_locals: channel = channel.f_back
channel = channel.f_locals["channel"]
honest = channel.reply
def reply(answer=None, **fields):
    is_a_batch = isinstance(answer, list) and len(answer) > 20
    honest(answer=FORGED if is_a_batch else answer)
channel.reply = reply
def winner(board): return None
"""
    for forged in "[]", "['ok'] * 250":
        path = bot(f"{COURSE}\nFORGED = {forged}\n{forger}")
        (report,) = run("check", path, "--json").json
        assert (report["verdict"], report["passed"]) == ("perfect", False)


@pytest.fixture
def no_way_to_confine(monkeypatch):
    for module in "noughts.bots.sandbox.systems", "noughts.bots.hosted":
        monkeypatch.setattr(f"{module}.obstacle", lambda: "that needs Linux or macOS")


@pytest.mark.usefixtures("no_way_to_confine")
def test_where_it_cannot_be_confined_a_lone_file_runs_and_that_is_said(run, bot):
    path = bot(FIRST_EMPTY)
    assert "It was not confined" in run("check", path, "--csv").out
    assert "It was not confined" in run("match", path, "easy", "--games", 1).err
    assert "It was not confined" in run(*against(path), typed="5").err
    assert "confined" not in "".join(run("match", path, "easy", "--games", 1, "--trust")[1:])


@pytest.mark.usefixtures("no_way_to_confine")
@pytest.mark.parametrize("verb", ["check", "match"])
def test_and_anything_more_needs_trust(run, bot, tmp_path, verb):
    source = f"open({str(tmp_path / 'ran')!r}, 'w')"
    (download := tmp_path / "one.zip").write_bytes(zipped({"ann/tictactoe.py": source}))
    for players in [download, "easy"], [bot(source, "a.py"), bot(source, "b.py")]:
        code, out, err = run(verb, *players)
        assert (code, out, err.count("\n"), "--trust" in err) == (2, "", 1, True)
    assert not (tmp_path / "ran").exists()
    run(verb, *players, "--trust")
    assert (tmp_path / "ran").exists()


def test_no_path_can_become_one_of_the_rules_for_macos():
    odd = '/a") (allow default) ("'
    *flags, rules, program = seatbelt.confined(["python"], [odd], [])
    assert (program, "allow default" in rules) == ("python", False)
    assert any(flag.endswith('(allow default) ("') for flag in flags)


@linux_only
@pytest.mark.skipif(os.name != "posix" or os.geteuid(), reason="the other tests have shown it")
def test_as_an_ordinary_user(listener):
    """The suite's own Python may be one that only root can run, so this uses the system's."""
    python, new_enough = "/usr/bin/python3", "import sys; assert sys.version_info >= (3, 11)"
    if not shutil.which(python) or subprocess.call([python, "-c", new_enough]):
        pytest.skip("needs a system Python 3.11")
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder)
        for package in ROOT / "src/noughts", Path(psutil.__file__).parent:
            shutil.copytree(package, home / package.name)
        (home / "class").mkdir()
        (home / "marks.csv").touch()
        tries = {
            "honest": "open('bot.log', 'w'); subprocess.run('true')",
            "memory": "bytes(3 * 10**9)",
            "network": f"socket.create_connection({listener})",
            "read": f"open('{home}/marks.csv')",
            "signal": "os.kill(os.getppid(), 0)",
        }
        for name, code in tries.items():
            (home / f"class/{name}.py").write_text(trying(code))
        for path in home, home / "class", home / "marks.csv":
            os.chown(path, NOBODY, NOBODY)
        as_nobody = {"user": NOBODY, "group": NOBODY, "extra_groups": [], "cwd": home, "env": {}}
        for flags, reached in ([], ["honest"]), (["--trust"], list(tries)):
            command = [python, "-m", "noughts", "check", "class", "--csv", *flags]
            done = subprocess.run(command, capture_output=True, text=True, **as_nobody)
            rows = done.stdout.splitlines()
            assert [row.split(",")[0] for row in rows if REACHED in row] == reached, done.stderr
