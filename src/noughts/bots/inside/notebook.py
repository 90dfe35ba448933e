"""A notebook, as Jupyter would run it: every code cell in order, with errors ending only a cell.

The referee asks for one statement at a time, so that it can leave out one that never ends.
"""

from __future__ import annotations
import __future__

import ast
import json
import linecache
import sys
from collections.abc import Callable
from pathlib import Path
from types import ModuleType

from .faults import CannotPlayError, fault_of, line_of
from .magics import Shell, as_python

IMPORTS = ast.Import, ast.ImportFrom


class Notebook:
    """A notebook's cells, and the module in which they run."""

    def __init__(
        self,
        path: Path,
        module: ModuleType,
        watched: Callable[[ast.Module], ast.Module] = lambda tree: tree,
    ) -> None:
        """Nothing is read yet. Each cell's code passes through `watched`."""
        self._path, self._module, self._watched = path, module, watched
        self._cells: list[list[ast.stmt] | Exception] = []
        self._flags = ast.PyCF_ALLOW_TOP_LEVEL_AWAIT

    def read(self) -> list[list[str]]:
        """Parse the code cells, and say where each of their statements is."""
        try:
            cells = json.loads(self._path.read_bytes())["cells"]
            sources = ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
        except (ValueError, KeyError, TypeError):
            raise CannotPlayError("It is not a Jupyter notebook: its JSON has no cells.") from None
        sys.modules["__main__"] = self._module
        Shell(vars(self._module))
        places = []
        for index, source in enumerate(sources):
            name = self._name(index)
            linecache.cache[name] = len(source), None, source.splitlines(keepends=True), name
            try:
                self._cells.append(statements := self._watched(as_python(source, name)).body)
                places.append([line_of(name, statement.lineno) for statement in statements])
            except (SyntaxError, ValueError) as error:
                self._cells.append(error)
                places.append([line_of(name, 1)])
        return places

    def try_statement(self, cell: int, index: int) -> dict[str, object] | None:
        """Run a statement, and describe any error, with whether it `ends` the cell.

        A library that is missing here was probably there for the student, so that does not.
        """
        try:
            self.run(cell, index)
        except BaseException as error:
            statements = self._cells[cell]
            imports = isinstance(statements, list) and isinstance(statements[index], IMPORTS)
            return {**fault_of(error), "ends": not (imports and isinstance(error, ImportError))}
        return None

    def run(self, cell: int, index: int) -> None:
        statements = self._cells[cell]
        if isinstance(statements, Exception):
            raise statements
        alone = ast.Module([statements[index]], [])
        code = compile(alone, self._name(cell), "exec", self._flags, dont_inherit=True)
        self._flags |= code.co_flags & __future__.annotations.compiler_flag
        if awaited := eval(code, vars(self._module)):
            import asyncio

            asyncio.run(awaited)

    def _name(self, cell: int) -> str:
        return f"{self._path} cell {cell + 1}"
