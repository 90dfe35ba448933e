"""A program's files, which can be run again and again, each time as if it were the first."""

from __future__ import annotations

import ast
import sys
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import CodeType, ModuleType
from typing import TYPE_CHECKING, Any

from .rewriting import rewritten

if TYPE_CHECKING:
    from .notebook import Notebook


class OwnCode:
    """`modules` are the program's own in this run, its main one first."""

    def __init__(self, path: Path, *, for_a_check: bool) -> None:
        self.path, self._for_a_check = path, for_a_check
        self.modules: list[ModuleType] = []
        self.notebook: Notebook | None = None
        self._code: dict[str, CodeType] = {}
        if path.suffix.lower() == ".ipynb":
            from . import notebook

            self.notebook = notebook.Notebook(path, self._rewritten)
        usual = SourceFileLoader.exec_module

        def exec_module(loader: SourceFileLoader, module: ModuleType) -> None:
            if not loader.path.startswith(str(path.parent)):
                return usual(loader, module)
            self.modules.append(module)
            return exec(self.code_of(loader.path), vars(module))

        SourceFileLoader.exec_module = exec_module  # type: ignore[method-assign, assignment]

    def new_run(self, *, as_a_script: bool) -> dict[str, Any]:
        """Forget the last run, and return the namespace for the next."""
        main = ModuleType("__main__" if as_a_script or self.notebook else self.path.stem)
        main.__file__ = str(self.path)
        self.take_up([main])
        return vars(main)

    def take_up(self, modules: list[ModuleType]) -> None:
        """Make these the program's modules. None takes the name of a library that is in use."""
        for module in self.modules:
            if sys.modules.get(module.__name__) is module:
                del sys.modules[module.__name__]
        self.modules = modules.copy()
        for module in modules:
            if module.__name__ == "__main__" or module.__name__ not in sys.modules:
                sys.modules[module.__name__] = module

    def code_of(self, file: str) -> CodeType:
        if file not in self._code:
            tree = self._rewritten(ast.parse(Path(file).read_bytes(), file))
            self._code[file] = compile(tree, file, "exec", dont_inherit=True)
        return self._code[file]

    def _rewritten(self, tree: ast.Module) -> ast.Module:
        return rewritten(tree, for_a_check=self._for_a_check)
