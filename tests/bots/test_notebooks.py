"""A notebook means what it would mean in Jupyter, which IPython itself is asked."""

import json
import subprocess
import sys

import pytest

from tests.bots.test_bots import COURSE
from tests.marker.submissions.files import notebook, rows_of

# Each leaves something in `seen`.
NOTEBOOKS = {
    "cell magics": [
        "%%time\nseen = 1\nseen += 1",
        "\n%%capture out\nseen *= 5",
        "%%html\nseen = 0",
    ],
    "timeit keeps nothing": ["seen = 1", "%%timeit -n1 -r1\nseen = 2", "%timeit -n1 -r1 seen = 3"],
    "line magics": [
        "%time seen = 4\n%config InteractiveShell.ast_node_interactivity='all'\nseen += 1"
    ],
    "an assigned magic": ["seen = %time 6 * 7"],
    "the shell": ["! echo hello\nseen = !echo a b\nseen = list(seen)"],
    "the shell in a block": ["seen = 0\nfor _ in 'ab':\n    !echo \\\n  a\n    seen += 1"],
    "help": ["?print\nseen = 1", "print?\nseen += 1", "len??"],
    "strings are left alone": ['seen = """\n%time\n!ls\n?a\n"""', "seen += str(7\n% 4)"],
    "an indented cell": ["    seen = 1\n    if seen:\n        seen = 2"],
    "prompts": [">>> seen = [\n... 1]"],
    "a draft": ["seen = 1", "seen = 2\ndef broken(:", "seen += 10"],
    "an error ends only its cell": ["seen = 1\n1 / 0\nseen = 2", "seen += 10"],
    "writefile": ["seen = 1", "%%writefile old.py\nseen = 2", "import old\nseen = seen, old.seen"],
    "run": ["%%writefile more.py\nseen = __name__", "%run more.py"],
    "another name": ["def better(): return 2\ndef f(): return 1", "f = better", "seen = f()"],
    "a table": [
        "seen = {}\ndef build(): seen[1] = 2",
        "build()\nwhile len(seen) < 3: seen[-len(seen)] = 0",
    ],
    "main": ["seen = 0\nif __name__ == '__main__': seen = 1"],
    "await": ["import asyncio\nseen = await asyncio.sleep(0, 3)"],
    "a future": ["from __future__ import annotations", "def f(a: unknown): return 1\nseen = f(0)"],
}
IN_IPYTHON = """
import json, sys
from IPython.core.interactiveshell import InteractiveShell
shell, seen = InteractiveShell.instance(), {}
for name, cells in json.load(sys.stdin).items():
    shell.user_ns.pop("seen", None)
    for cell in cells:
        shell.run_cell(cell)
    seen[name] = repr(shell.user_ns["seen"])
json.dump(seen, open("seen.json", "w"))
"""


def test_it_defines_what_ipython_would(run, bot, tmp_path, monkeypatch):
    pytest.importorskip("IPython")
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path / "ipython"))
    ipython = [sys.executable, "-c", IN_IPYTHON]
    cells = json.dumps(NOTEBOOKS).encode()
    subprocess.run(ipython, input=cells, cwd=tmp_path, capture_output=True, check=True)
    last = "def minimax(board): raise Exception(f'<<{seen!r}>>')"
    for name, cells in NOTEBOOKS.items():
        bot(notebook(*cells, last), f"class/{name}.ipynb")
    rows = rows_of(run("check", tmp_path / "class", "--csv"))
    seen = {row["student"]: row["note"].partition("<<")[2].partition(">>")[0] for row in rows}
    assert seen == json.loads((tmp_path / "seen.json").read_text())


def test_what_was_stopped_or_failed_is_named_and_the_rest_is_checked(run, bot):
    bot(COURSE, "helper.py")
    cells = (
        "!pip install numpy\n%matplotlib inline\nfrom no_such_library import drive\nimport helper",
        "minimax = helper.minimax",
        "this cell is no Python",
        "while True:\n    try: input()\n    except: pass\nminimax = None",
        "while True: pass",
    )
    (row,) = rows_of(run("check", bot(notebook(*cells), "mine.ipynb"), "--csv", "--time", 0.5))
    assert (row["verdict"], row["passed"]) == ("perfect", "yes")
    named = (
        "Cell 1 raised ModuleNotFoundError",
        "Cell 3 has a syntax error",
        "Cell 4 was stopped at mine.ipynb cell 4 line 1 (while True:). It asks for input.",
        "Cell 5 was stopped",
    )
    assert [it for it in named if it not in row["note"]] == []


def test_a_fault_names_its_cell(run, bot):
    faulty = bot(notebook("x = 1", "def minimax(board):\n    return 1 / 0"), "faulty.ipynb")
    assert "faulty.ipynb cell 2 line 2 (return 1 / 0)" in run("check", faulty).out
    assert "not a Jupyter notebook" in run("check", bot("{", "broken.ipynb")).out


def test_it_writes_over_nothing_even_when_it_is_trusted(run, bot, tmp_path):
    bot("kept", "tictactoe.py")
    run("check", bot(notebook("%%writefile tictactoe.py\nold"), "mine.ipynb"), "--trust")
    assert (tmp_path / "tictactoe.py").read_text() == "kept"
