"""A notebook, as Jupyter would run it: every code cell in order, with errors ending only a cell."""

from __future__ import annotations
import __future__

import ast
import json
import linecache
from collections.abc import Callable, Iterator
from functools import cached_property, partial
from pathlib import Path
from types import CodeType
from typing import Any, NamedTuple

from .faults import CannotPlayError, line_of
from .magics import Shell, as_python

MOST_STATEMENTS = 5_000


class Statement(NamedTuple):
    place: str
    run: Callable[[], None]
    is_an_import: bool = False


def cells_of(text: bytes) -> list[str]:
    """Return the source of each code cell."""
    try:
        cells = json.loads(text)["cells"]
        return ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
    except (ValueError, KeyError, TypeError):
        raise CannotPlayError("It is not a Jupyter notebook: its JSON has no cells.") from None


class Notebook:
    """A notebook's cells, which are compiled once however often they are run."""

    def __init__(self, path: Path, rewritten: Callable[[ast.Module], ast.Module]) -> None:
        self._path, self._rewritten = path, rewritten

    def cells(self, namespace: dict[str, Any]) -> Iterator[list[Statement]]:
        Shell(namespace)
        for cell in self._compiled:
            yield [
                Statement(place, partial(_run, code, namespace), is_an_import)
                for place, code, is_an_import in cell
            ]

    @cached_property
    def _compiled(self) -> list[list[tuple[str, CodeType | Exception, bool]]]:
        cells, self._flags = [], ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
        for number, source in enumerate(cells_of(self._path.read_bytes()), start=1):
            name = f"{self._path} cell {number}"
            linecache.cache[name] = len(source), None, source.splitlines(keepends=True), name
            try:
                cells.append(list(self._statements(source, name)))
            except (SyntaxError, ValueError) as error:
                cells.append([(line_of(name, 1), error, False)])
            if sum(map(len, cells)) > MOST_STATEMENTS:
                raise CannotPlayError(f"A notebook may have {MOST_STATEMENTS:,} statements.")
        return cells

    def _statements(self, source: str, name: str) -> Iterator[tuple[str, Any, bool]]:
        for statement in self._rewritten(as_python(source, name)).body:
            alone = ast.Module([statement], [])
            code = compile(alone, name, "exec", self._flags, dont_inherit=True)
            self._flags |= code.co_flags & __future__.annotations.compiler_flag
            is_an_import = isinstance(statement, (ast.Import, ast.ImportFrom))
            yield line_of(name, statement.lineno), code, is_an_import


def _run(code: CodeType | Exception, namespace: dict[str, Any]) -> None:
    if isinstance(code, Exception):
        raise code
    if awaited := eval(code, namespace):
        import asyncio

        asyncio.run(awaited)
