"""Loading a notebook's definitions, and not its demonstrations or its game loop.

Like `host.py`, this runs under a student's own Python and imports nothing of Noughts.
"""

from __future__ import annotations

import ast
import dis
import json
import linecache
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from types import CodeType
from typing import Any

MAGIC = re.compile(r"^(\s*)(?:%%?[A-Za-z]\w*(?:\s.*)?|![A-Za-z./].*)$", re.MULTILINE)
DEFINITIONS = ast.FunctionDef, ast.ClassDef
IMPORTS = ast.Import, ast.ImportFrom


class Statement:
    """One statement at the top level of a cell."""

    def __init__(self, node: ast.stmt, cell: str) -> None:
        """`reads` are the global names that it uses, and `changes` those that it sets or alters."""
        self.node, self.code = (
            node,
            compile(ast.Module([node], []), cell, "exec", dont_inherit=True),
        )
        self.reads = set(_globals_read(self.code))
        self.changes = {node.name} if isinstance(node, DEFINITIONS) else set(_changed_by(node))

    @property
    def is_play(self) -> bool:
        """Whether it looks like a game loop."""
        loops = any(isinstance(part, ast.While) for part in ast.walk(self.node))
        return not isinstance(self.node, DEFINITIONS) and (loops or "input" in self.reads)


def load(path: Path, namespace: dict[str, Any], wanted: Iterable[str]) -> None:
    """Run the imports, and just those statements that the `wanted` functions depend on."""
    statements = [it for it in _statements(path) if not it.is_play]
    defined = {it.node.name for it in statements if isinstance(it.node, DEFINITIONS)}
    needed: set[str] = set()

    def is_needed(statement: Statement) -> bool:
        if isinstance(statement.node, DEFINITIONS):
            return bool(statement.changes & needed)
        return bool(statement.changes & needed - defined)  # not `winner = winner(board)`

    more = set(wanted)
    while not more <= needed:
        needed |= more
        more = {name for it in filter(is_needed, statements) for name in it.reads}
    for statement in statements:
        if isinstance(statement.node, IMPORTS) and not is_needed(statement):
            with suppress(ImportError):  # such as google.colab
                exec(statement.code, namespace)
        elif is_needed(statement):
            exec(statement.code, namespace)


def _statements(path: Path) -> Iterator[Statement]:
    """Yield each code cell's statements. A broken cell matters only if it defines something."""
    cells = json.loads(path.read_bytes())["cells"]
    sources = ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
    for number, source in enumerate(sources, start=1):
        cell = f"{path} cell {number}"
        linecache.cache[cell] = len(source), None, source.splitlines(keepends=True), cell
        try:
            nodes = ast.parse(MAGIC.sub(r"\1pass", source), cell).body
            yield from [Statement(node, cell) for node in nodes]
        except SyntaxError:
            if "def " in source:
                raise


def _globals_read(code: CodeType) -> Iterator[str]:
    """Yield the global names that some code uses, inside its functions too."""
    for instruction in dis.get_instructions(code):
        if instruction.opname in ("LOAD_GLOBAL", "LOAD_NAME"):
            yield instruction.argval
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _globals_read(constant)


def _changed_by(node: ast.stmt) -> Iterator[str]:
    """Yield the names that a statement sets, as in `a = 1`, `a[0] = 1` or `a.append(1)`."""
    for part in ast.walk(node):
        target: ast.AST | None = None
        if isinstance(part, ast.alias):
            yield (part.asname or part.name).partition(".")[0]
        elif isinstance(getattr(part, "ctx", None), ast.Store):
            target = part
        elif isinstance(part, ast.Expr) and isinstance(part.value, ast.Call):
            target = part.value.func if isinstance(part.value.func, ast.Attribute) else None
        while isinstance(target, (ast.Attribute, ast.Subscript)):
            target = target.value
        if isinstance(target, ast.Name):
            yield target.id
