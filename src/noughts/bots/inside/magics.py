"""What IPython adds to Python: magics, shell commands and help.

IPython itself will not do, as the student's Python may not have it. The tests compare the two.
"""

from __future__ import annotations

import ast
import os
import re
import runpy
import shlex
import subprocess
from pathlib import Path
from textwrap import dedent
from typing import Any

RUNS_ITS_CELL = "time", "capture", "prun"
WRITES_ITS_CELL = "writefile", "file"
PROMPT = re.compile(r"(?m)^ *(>>>|\.\.\.:?|In \[\d+\]:)( |$)")
ESCAPED = re.compile(r"(?P<before>\s*(?:[\w.,()\[\]'\" ]+=\s*)?)(?P<escape>[!%])(?P<rest>.*)")
HELP = re.compile(r"(?P<before>\s*)(\?.*|%*[\w.*\[\]]+\?\??\s*)")
AUTOMAGIC = re.compile(r"\s*(pip|conda|cd|ls|pwd|run|time|matplotlib) +[^\s=(].*\s*")
# These would wait for a network, or change the user's own Python.
FETCHES = re.compile(r"\b(pip3?|conda|mamba|uv|apt|apt-get|brew|wget|curl|git|gdown)\b")


def as_python(cell: str, name: str) -> ast.Module:
    """Parse a cell. Each line keeps its number."""
    cell = cell.replace("\r\n", "\n")
    if PROMPT.match(cell.lstrip("\n")):
        cell = PROMPT.sub("", cell)
    lines = _unindented(cell).split("\n")
    first = next((at for at, line in enumerate(lines) if line.strip()), 0)
    if lines[first].startswith("%%"):
        magic, _, arguments = lines[first][2:].partition(" ")
        body = "\n".join(lines[first + 1 :])
        if magic in RUNS_ITS_CELL:
            return as_python("\n" * (first + 1) + body, name)
        call = f"get_ipython().run_cell_magic({magic!r}, {arguments!r}, {body!r})"
        return ast.parse("\n" * first + call, name)
    if AUTOMAGIC.fullmatch(cell):
        lines[first] = f"%{lines[first]}"
    while True:  # only a line that is not Python can be IPython's, so strings are left alone
        try:
            return ast.parse("\n".join(lines), name)
        except SyntaxError as error:
            at = min(error.lineno or 1, len(lines)) - 1
            if not _translate(lines, at):
                raise


def _unindented(cell: str) -> str:
    """Take the first line's indent off every line that has it."""
    first = next((line for line in cell.split("\n") if line.strip()), "")
    indent = first[: len(first) - len(first.lstrip())]
    return re.sub(f"(?m)^{indent}", "", cell)


def _translate(lines: list[str], at: int) -> bool:
    """Turn the line that Python stumbles at into a call of the shell, if it is one of IPython's."""
    if found := HELP.fullmatch(lines[at]):
        lines[at] = f"{found['before']}pass"
        return True
    if not (found := ESCAPED.fullmatch(lines[at])):
        return False
    rest, end = found["rest"], at
    while rest.endswith("\\") and end + 1 < len(lines):
        end += 1
        rest, lines[end] = f"{rest[:-1]} {lines[end]}", ""
    if found["escape"] == "!":
        call = f"getoutput({rest.lstrip('!')!r})"
    else:
        magic, _, arguments = rest.partition(" ")
        call = f"run_line_magic({magic!r}, {arguments!r})"
    lines[at] = f"{found['before']}get_ipython().{call}"
    return True


class Shell:
    """What `get_ipython` returns. A magic that only shows or sets something does nothing."""

    def __init__(self, namespace: dict[str, Any]) -> None:
        """Give a notebook the names that IPython would."""
        self._namespace = namespace
        namespace.update(get_ipython=lambda: self, display=print)

    def run_line_magic(self, magic: str, arguments: str) -> object:
        if magic in ("time", "prun"):
            return self._evaluate(dedent(arguments))
        if magic == "run":
            file = next(word for word in shlex.split(arguments) if not word.startswith("-"))
            file = file if Path(file).exists() else f"{file}.py"
            names = runpy.run_path(str(Path(file).absolute()), run_name="__main__")
            self._namespace.update(
                {name: names[name] for name in names if not name.startswith("__")}
            )
        elif magic == "cd":
            os.chdir(shlex.split(arguments)[-1])
        return Path.cwd().as_posix() if magic == "pwd" else None

    def run_cell_magic(self, magic: str, arguments: str, body: str) -> None:
        """Carry out %%magic, for one that does not run its cell as Python."""
        if magic in WRITES_ITS_CELL:
            *flags, file = shlex.split(arguments)
            with Path(file).open("a" if flags else "w", encoding="utf-8") as opened:
                opened.write(body if body.endswith("\n") else f"{body}\n")

    def getoutput(self, command: str) -> list[str]:
        """Carry out !command, and return the lines that it prints."""
        return [] if FETCHES.search(command) else subprocess.getoutput(command).splitlines()

    def _evaluate(self, source: str) -> object:
        try:
            code = compile(source, "<timed>", "eval", dont_inherit=True)
        except SyntaxError:
            code = compile(source, "<timed>", "exec", dont_inherit=True)
        return eval(code, self._namespace)
