"""Reading the boards that a program prints.

Nothing is assumed about rulings or marks. The program is shown nine first moves, and the squares
are whatever differs between the nine screens. The rest is the pattern that a board is known by.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import product
from typing import NamedTuple

Board = tuple[str, ...]  # what is printed in each square, in reading order
Cells = list[str]  # a line, cut into pieces

BARS = "|\u2502\u2503\u2551\uff5c\u00a6,"
MARKS = "XOxo\u0425\u041e\u0445\u043e"  # Latin and Cyrillic: a row of these is no word
MOST_SYMBOLS = 5  # with more than these, each empty square shows its own name


def _characters(line: str) -> Cells:
    """Cut a line whose squares are each one character."""
    return list(line)


def _words(line: str) -> Cells:
    """Cut a line whose squares are of any width, but never blank."""
    return re.findall(rf"""[^\s{BARS}'"()\[\]]+""", line)


def _between_bars(line: str) -> Cells:
    """Cut a line whose squares are of any width, and may be blank."""
    return [cell.strip(" \t'\"[") for cell in re.split(rf"[{BARS}\]]", line)]


class BoardPattern(NamedTuple):
    """How a program draws a board. In the `pattern`, None stands for each of the nine squares.

    The squares hold only the `symbols`, if those are known. Lines `with_words` are rarely rows, so
    they are usually skipped.
    """

    cut: Callable[[str], Cells]
    with_words: bool
    pattern: tuple[tuple[str | None, ...], ...]
    symbols: frozenset[str] | None

    def read(self, screen: str) -> list[Board]:
        lines = [self.cut(line) for line in _lines(screen, self.with_words)]
        boards, at = [], 0
        while at + len(self.pattern) <= len(lines):
            if board := self._board_in(lines[at : at + len(self.pattern)]):
                boards.append(board)
            at += len(self.pattern) if board else 1
        return boards

    def _board_in(self, lines: list[Cells]) -> Board | None:
        """Read some lines as a board, if they fit the pattern."""
        squares = []
        for cells, expected in zip(lines, self.pattern, strict=True):
            if len(cells) != len(expected):
                return None
            for cell, constant in zip(cells, expected, strict=True):
                if constant is None and (self.symbols is None or cell in self.symbols):
                    squares.append(cell)
                elif cell != constant:
                    return None
        return tuple(squares)


def layouts(screens: Sequence[str]) -> Iterator[BoardPattern]:
    """Yield each layout that would explain how the screens after nine first moves differ."""
    for with_words, cut in product((False, True), (_characters, _words, _between_bars)):
        pictures = sorted(
            (list(map(cut, _lines(screen, with_words))) for screen in screens), key=len
        )
        if len(pictures[0]) < len(pictures[1]):  # the computer began there, so it was refused
            del pictures[0]
        height = len(pictures[0])
        from_the_end = [picture[len(picture) - height :] for picture in pictures]
        for aligned in from_the_end, pictures:
            versions = list(zip(*aligned, strict=False))  # of each line
            for rows, columns in _squares_among(versions):
                pattern = tuple(
                    tuple(None if row in rows and at in columns else cell for at, cell in cells)
                    for row in range(rows[0], rows[-1] + 1)
                    for cells in [enumerate(versions[row][0])]
                )
                symbols = frozenset(
                    version[at] for row in rows for version in versions[row] for at in columns
                )
                known = symbols if len(symbols) <= MOST_SYMBOLS else None
                yield BoardPattern(cut, with_words, pattern, known)


def has_words(line: str) -> bool:
    """Tell a line of text from one that may be part of a board."""
    words = re.findall(r"[^\W\d_]{2,}", line)
    return any(word != "None" and word.strip(MARKS) for word in words)


def drawing_in(screen: str) -> set[str]:
    """Return the lines of a screen that are not text."""
    return set(_lines(screen, with_words=False))


def _lines(screen: str, with_words: bool) -> list[str]:
    """List the lines that could be part of a board."""
    return [
        line for line in screen.splitlines() if line.strip() and (with_words or not has_words(line))
    ]


def _squares_among(versions: Sequence[Sequence[Cells]]) -> Iterator[tuple[list[int], set[int]]]:
    """Yield the lines and the columns of nine places that vary, the last on the screen first.

    Not all nine need vary: the computer may have begun on one, or crashed after some.
    """
    varying = {
        row: {at for at, cells in enumerate(zip(*own, strict=True)) if len(set(cells)) > 1}
        for row, own in enumerate(versions)
        if len(set(map(len, own))) == 1
    }
    rows = [row for row, columns in varying.items() if 0 < len(columns) <= 3]
    for end in range(len(rows), 2, -1):
        three = rows[end - 3 : end]
        columns = set[int]().union(*(varying[row] for row in three))
        if len(columns) == 3 and all(max(columns) < len(versions[row][0]) for row in three):
            yield three, columns
    for row, columns in varying.items():  # all on one line
        symbols = {cells[at] for cells in versions[row] for at in columns} - {"", " "}
        begun_on = {at for at, cell in enumerate(versions[row][0]) if cell in symbols}
        if len(squares := columns if len(columns) == 9 else columns | begun_on) == 9:
            yield [row], squares
