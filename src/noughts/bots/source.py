"""What the text of a Python file or a notebook suggests, before it is run."""

import re
from pathlib import Path

MOST_READ = 50_000_000  # characters; a notebook may hold pictures
WINDOWS = "tkinter|Tkinter|customtkinter|pygame|turtle|PyQt.|PySide.|kivy|wx|pyglet|arcade|graphics"
# choose(board, moves), or a minimax that needs only a board.
GIVES_MOVES = re.compile(
    r"def choose\(\s*(?!self\b)\w|def minimax\(\s*\w[^,()]*(,[^,()]*=|,?\s*\))"
)


def source_of(file: Path) -> str | None:
    """Read a file, if that is possible. Why it is not is told when the file is run."""
    try:
        if not file.is_file():  # a named pipe would never end
            return None
        with file.open(encoding="utf-8", errors="replace") as text:
            return text.read(MOST_READ)
    except OSError:
        return None


def gives_moves(source: str) -> bool:
    """Tell whether it defines a function that could be asked for a move."""
    return bool(GIVES_MOVES.search(source))


def reads_input(source: str) -> bool:
    return bool(re.search(r"\binput ?\(|\bstdin\b", source))


def only_talks(file: Path) -> bool:
    """Tell whether a file gives no moves, while it or a neighbour that it imports reads input."""
    if gives_moves(source := source_of(file) or ""):
        return False
    imported = imported_by(source)
    neighbours = (module for module in file.parent.glob("*.py") if module.stem in imported)
    return reads_input(source) or any(reads_input(source_of(module) or "") for module in neighbours)


def imported_by(source: str) -> set[str]:
    """Return every name in its import statements."""
    statements = re.findall(r"\b(?:from [\w.]+ )?import [\w., ]*", source)
    return set(re.findall(r"\w+", " ".join(statements)))


def draws_a_window(source: str) -> bool:
    return any(re.fullmatch(WINDOWS, name) for name in imported_by(source))
