"""What the syntax of a Python file or a notebook says of it, before it is run."""

import ast
import warnings
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from types import MappingProxyType
from typing import NamedTuple

from noughts.bots.inside.faults import CannotPlayError
from noughts.bots.inside.magics import as_python
from noughts.bots.inside.notebook import cells_of
from noughts.bots.inside.rewriting import reach_of

MOST_READ = 50_000_000  # bytes; a notebook may hold pictures
MOST_PARSED = 2_000_000  # of those, that are code
WINDOWS = """tkinter Tkinter customtkinter guizero pygame pgzrun turtle PyQt5 PyQt6 PySide2 PySide6
    kivy wx pyglet arcade graphics PySimpleGUI"""
UNPARSABLE = OSError, SyntaxError, ValueError, RecursionError, MemoryError, CannotPlayError


class Signature(NamedTuple):
    parameters: tuple[str, ...]
    required: int
    is_unwritten: bool  # it only raises NotImplementedError


class Source(NamedTuple):
    """`names` are bound outside any function, with the signatures of those that `def` binds."""

    is_parsed: bool = False
    names: Mapping[str, Signature | None] = MappingProxyType({})
    imports: frozenset[str] = frozenset()  # each module's full name, with those of its packages
    reads_input: bool = False
    has_a_recursion: bool = False  # that asks nothing, and so may be a search

    @property
    def draws_a_window(self) -> bool:
        return not self.imports.isdisjoint(WINDOWS.split())

    @property
    def gives_moves(self) -> bool:
        """Whether it defines a function that could be called as `choose` or `minimax` is."""
        choose, minimax = self.names.get("choose"), self.names.get("minimax")
        takes_two = choose and choose.required <= 3 and len(choose.parameters) >= 2
        return bool(takes_two or (minimax and minimax.required <= 1 <= len(minimax.parameters)))


def source_of(file: Path) -> Source:
    """Read a file. If it cannot be parsed, the reason is told when it is run."""
    with suppress(*UNPARSABLE):
        if file.is_file():  # a named pipe would never end
            with file.open("rb") as opened:
                return _parsed(opened.read(MOST_READ), file.suffix.lower() == ".ipynb")
    return Source()


@lru_cache(maxsize=32)
def _parsed(data: bytes, is_a_notebook: bool) -> Source:
    parts = cells_of(data) if is_a_notebook else [data]
    if sum(map(len, parts)) > MOST_PARSED:
        return Source()
    tree = ast.Module([], [])
    with warnings.catch_warnings(action="ignore"):
        for part in parts:
            with suppress(*UNPARSABLE if is_a_notebook else ()):  # which ends only its cell
                cell = ast.parse(part) if isinstance(part, bytes) else as_python(part, "cell")
                tree.body += cell.body
    nodes = list(ast.walk(tree))
    used = {getattr(node, "id", None) or getattr(node, "attr", None) for node in nodes}
    return Source(
        is_parsed=True,
        names=dict(_bound(tree)),
        imports=frozenset(name for node in nodes for name in _imported(node)),
        reads_input=not used.isdisjoint({"input", "raw_input", "stdin"}),
        has_a_recursion=any(
            name in reached and "input" not in reached for name, reached in reach_of(tree).items()
        ),
    )


def _bound(node: ast.AST) -> Iterator[tuple[str, Signature | None]]:
    match node:
        case ast.FunctionDef(name, arguments, body):
            parameters = tuple(one.arg for one in (*arguments.posonlyargs, *arguments.args))
            code = [line for line in body if not isinstance(line, ast.Expr)]
            is_unwritten = len(code) == 1 and ast.unparse(code[0]).startswith(
                "raise NotImplemented"
            )
            yield (
                name,
                Signature(parameters, len(parameters) - len(arguments.defaults), is_unwritten),
            )
        case ast.alias(name, alias):
            yield alias or name, None
        case ast.Name(name, ast.Store()):
            yield name, None
        case ast.ClassDef() | ast.Lambda():
            pass
        case _:
            for child in ast.iter_child_nodes(node):
                yield from _bound(child)


def _imported(node: ast.AST) -> Iterator[str]:
    if isinstance(node, ast.Import | ast.ImportFrom):
        for alias in node.names:
            parts = ".".join(filter(None, [getattr(node, "module", ""), alias.name])).split(".")
            yield from (".".join(parts[: count + 1]) for count in range(len(parts)))
