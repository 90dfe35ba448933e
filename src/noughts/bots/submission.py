"""Somebody's Python program: what kind it is, and exactly which files it may read."""

import sys
from collections.abc import Collection, Iterable
from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple

from noughts.bots.sandbox.own_files import OwnFiles, everything_in, lies_in
from noughts.bots.source import Source, source_of

MOST_HELPERS = 200


class ProgramKind(Enum):
    FUNCTION = auto()  # it is asked for moves
    CONSOLE = auto()  # it is played through its dialogue
    EITHER = auto()  # a function if it loads and gives a move, and else a console program
    WINDOW = auto()


class Submission(NamedTuple):
    """`withheld` names the modules beside it that it imports, but that are somebody else's."""

    path: Path
    kind: ProgramKind
    own: OwnFiles
    source: Source  # of the file and its helpers together
    is_alone: bool  # it was named by itself, and is not one of a class
    withheld: frozenset[str] = frozenset()

    @property
    def is_a_notebook(self) -> bool:
        return self.path.suffix.lower() == ".ipynb"


def alone(path: Path) -> Submission:
    """Describe a file that is named by itself. It gets the modules beside it that it imports."""
    return among_others(path, ())._replace(is_alone=True)


def among_others(path: Path, others: Collection[Path]) -> Submission:
    """Describe a loose file. It gets what it imports, unless that is one of the `others`."""
    helpers = helpers_of(path := path.absolute(), others)
    links = [file for file in helpers if not lies_in(file, path.parent)]
    own = OwnFiles(path.parent, tuple(file for file in helpers if file not in links), tuple(links))
    return _described(path, own, others)


def in_a_folder(path: Path, folder: Path, others: Collection[Path]) -> Submission:
    """Describe a student's file. It gets all of their folder, but for any `others` in that."""
    path = path.absolute()
    return _described(path, everything_in(folder.absolute(), path, others), others)


def helpers_of(path: Path, others: Collection[Path] = ()) -> list[Path]:
    """Follow a file's imports. Among `others`, a stray file cannot stand in for Python's own."""
    found = [path]
    for file in found:
        for name in sorted(source_of(file).imports):
            if others and name.partition(".")[0] in sys.stdlib_module_names:
                continue
            for folder in path.parent, file.parent:
                place = folder.joinpath(*name.split("."))
                for helper in place.parent / f"{place.name}.py", place / "__init__.py":
                    is_anothers = any(part in others for part in (helper, *helper.parents))
                    is_new = helper not in found and len(found) <= MOST_HELPERS
                    if is_new and not is_anothers and helper.is_file():
                        found.append(helper)
    return found[1:]


def _described(path: Path, own: OwnFiles, others: Collection[Path]) -> Submission:
    main = source_of(path)
    source = _together(main, (source_of(file) for file in helpers_of(path) if file in own.entries))
    withheld = frozenset(name for name in source.imports if path.with_name(f"{name}.py") in others)
    return Submission(path, _kind_of(main, source), own, source, is_alone=False, withheld=withheld)


def _together(main: Source, helpers: Iterable[Source]) -> Source:
    sources = [main, *helpers]
    return main._replace(
        imports=frozenset(name for source in sources for name in source.imports),
        reads_input=any(source.reads_input for source in sources),
        has_a_recursion=any(source.has_a_recursion for source in sources),
    )


def _kind_of(main: Source, whole: Source) -> ProgramKind:
    """A console program may have a function of one of our names, and mean something else by it."""
    choose = main.names.get("choose")
    if (choose and choose.parameters[:2] == ("board", "moves")) or "initial_state" in main.names:
        is_sure = choose or main.gives_moves or not whole.reads_input
        return ProgramKind.FUNCTION if is_sure else ProgramKind.EITHER
    may_import_one = "*" in main.names or any(
        name in main.names and not main.names[name] for name in ("choose", "minimax")
    )
    if main.gives_moves and not whole.reads_input:
        return ProgramKind.FUNCTION
    if main.gives_moves or may_import_one or not main.is_parsed:
        return ProgramKind.EITHER
    if whole.draws_a_window and not whole.reads_input:
        return ProgramKind.WINDOW
    return ProgramKind.CONSOLE
