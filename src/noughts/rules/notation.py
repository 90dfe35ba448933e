"""Boards and lists of moves, as people write them. Whether they are legal is not asked here."""

import re
from collections.abc import Iterable
from math import isqrt
from typing import NamedTuple

from noughts.common.errors import PositionError
from noughts.common.text import MAX_LINE, quoted
from noughts.rules import MIN_SIDE, STANDARD, Mark, Rules
from noughts.rules.game_names import variant_named

EMPTY = {".", "_", "-", "b", "", "null", "none", "empty"}
ROW_BREAK = r"[/|]|\r?\n"
RESULT = r"1-0|0-1|1/2-1/2|0\.5-0\.5|\u00bd-\u00bd|\*"  # as it follows a list of moves
ONE_LINE = "A position goes on one line, with / between rows of one length: x../.o./..."


class Written(NamedTuple):
    """A position as it was written. Each row is a string of `x`, `o` and `.`."""

    rows: list[str]
    turn: Mark | None
    line: int | None


def read_position(text: str) -> Written:
    """Read `ROWS [TURN [LINE]]`, with the rows in any of the usual spellings."""
    if len(text) > MAX_LINE:
        raise PositionError(f"A position has at most {MAX_LINE:,} characters.")
    text = text.lower().strip("\r\n\N{ZERO WIDTH NO-BREAK SPACE}")
    rows, rest = _split_rows(text)
    fields = rest.split()
    if not text.strip() or len(fields) > 2:
        raise PositionError("A position is ROWS [TURN [LINE]], such as 'x../.o./... x 3'.")
    squares = read_rows(rows)
    turn = fields[0] if fields else None
    line = fields[1] if len(fields) == 2 else None
    if turn not in ("x", "o", None):
        raise PositionError(f"The turn is x or o, not {quoted(fields[0])}.")
    if line and not (line.isdecimal() and len(line) < 10):
        raise PositionError(f"The line length is a number, not {quoted(line)}.")
    return Written(squares, Mark(turn) if turn else None, int(line) if line else None)


def read_variant(text: str) -> tuple[str, list[str], Mark | None, list[str]] | None:
    """Split `NAME [ROWS [TURN [MORE...]]]`, if the text starts with a variant's name."""
    name, *fields = text[: MAX_LINE + 1].lower().lstrip("\N{BYTE ORDER MARK}").split() or [""]
    if not (variant := variant_named(name)):
        return None
    if len(text) > MAX_LINE:
        raise PositionError(f"A position has at most {MAX_LINE:,} characters.")
    rows = read_rows(re.split(ROW_BREAK, fields.pop(0))) if fields else []
    turn = Mark(fields.pop(0)) if fields and fields[0] in ("x", "o") else None
    return variant, rows, turn, fields


def read_rows(rows: Iterable[Iterable[object]]) -> list[str]:
    """Spell each square as `x`, `o` or `.`. One row of a square number of them is folded up."""
    spelt = ["".join(map(_read_square, row)) for row in rows]
    if len(spelt) == 1:
        side = isqrt(len(spelt[0]))
        if side < MIN_SIDE or side * side != len(spelt[0]):
            raise PositionError(ONE_LINE)
        return [spelt[0][row * side : (row + 1) * side] for row in range(side)]
    if len(set(map(len, spelt))) != 1:
        raise PositionError(ONE_LINE)
    return spelt


def split_moves(text: str) -> list[str]:
    """Split `b2 a1`, `5,1,9`, `(2, 2) 1,1`, `h8i9h7`, `h8-i9; h7` or `1. h8 i9 2) h7`."""
    text = re.sub(rf"(?<!\S)({RESULT})\s*$", "", text)
    text = re.sub(r"(?<=\d)-(?=[A-Za-z]\d)|;", " ", text)
    text = re.sub(r"\([^)]*\)|(?<!\S)\d+(\.+(?!\d)|\))", _unless_a_pair, text)  # the moves' numbers
    bracketed_pair = r"\([^)]*\)"
    lone_pair = r"(?<!\S)\d+,\d+(?!\S)"  # any other comma stands between two moves
    cell = r"[A-Za-z]\d+"
    return re.findall(rf"{bracketed_pair}|{lone_pair}|{cell}|[^\s,_]+", text)


def _unless_a_pair(found: re.Match[str]) -> str:
    """Drop a move's number, but keep a row and a column in brackets, which may end like one."""
    return found[0] if found[0].startswith("(") else " "


def looks_like_moves(text: str) -> bool:
    """Tell a list of moves from a position, which starts with neither a cell nor a number."""
    return bool(re.match(r"\s*(\(?\s*[1-9]|[a-np-t]\d|o\d)", text, re.IGNORECASE))


def read_offsets(text: str, rules: Rules) -> list[str]:
    """Read Gomocup's `0,0, 1,0, 2,2`: columns and rows from the centre. Other text gives none."""
    if not re.fullmatch(r"\s*-?\d{1,9}(\s*,\s*-?\d{1,9})+\s*", text):
        return []
    numbers = [int(number) for number in text.split(",")]
    is_a_list_of_moves = min(numbers) > 0 and (len(numbers) == 2 or rules == STANDARD)
    if len(numbers) % 2 or is_a_list_of_moves:
        return []
    pairs = zip(numbers[::2], numbers[1::2], strict=True)
    return [f"{rules.height // 2 + y + 1} {rules.width // 2 + x + 1}" for x, y in pairs]


def _read_square(square: object) -> str:
    text = str(square).strip().strip("'\"").strip().lower()
    if text in ("x", "o"):
        return text
    if text in EMPTY:
        return "."
    if text == "0":
        raise PositionError(
            "'0' could be an O or an empty square: write o for one, . for the other."
        )
    raise PositionError(f"{quoted(text)} is not a square: write x, o or . with / between rows.")


def _split_rows(text: str) -> tuple[list[Iterable[str]], str]:
    """Return each row's squares, and the text that follows the board."""
    board, _, rest = text.partition(" ")
    if "." in board and not board.strip("xo./") and "/" not in rest:  # our own spelling
        return list(board.split("/")), rest
    if text.lstrip().startswith("[") and "]" in text:
        board, _, rest = text.strip()[1:].rpartition("]")
        return _bracketed_rows(board), rest
    if spaced := _rows_spread_out(text) or _rows_with_spaces(text):
        return spaced
    tight = re.sub(r"[ \t]*([,/|])\s*", r"\1", text.strip())
    board, rest = re.findall(r"^([^ \t]*)(.*)", re.sub(r"\s*\n\s*", "\n", tight), re.S)[0]
    return [row.split(",") if "," in row else row for row in re.split(ROW_BREAK, board)], rest


def _bracketed_rows(board: str) -> list[Iterable[str]]:
    """Read the inside of a JSON or Python list: of lists, of rows as strings, or of squares."""
    if "[" in board:
        return [row.split(",") for row in re.findall(r"\[(.*?)\]", board, re.S)]
    items = [item.strip() for item in board.split(",")]
    if all(re.fullmatch(r"""(["']).{3,}\1""", item) for item in items):
        return [item[1:-1] for item in items]
    return [items]


def _rows_spread_out(text: str) -> tuple[list[Iterable[str]], str] | None:
    """Read a board that has a line for each row and a space between squares, if this is one."""
    lines = [line.split() for line in text.splitlines() if line.strip()]
    width = len(lines[0]) if lines else 0
    rows = [line[:width] for line in lines if len(line) >= width]
    squares = [square for row in rows for square in row]
    is_a_board = min(width, len(rows)) >= MIN_SIDE and set(squares) <= set("xo._-")
    if not is_a_board or (len(rows) != width and set(squares) <= set("xo")):
        return None  # with no empty square shown, the spaces may be the empty squares
    rest = [word for line in lines for word in (line[width:] if len(line) >= width else line)]
    return list(rows), " ".join(rest)


def _rows_with_spaces(text: str) -> tuple[list[Iterable[str]], str] | None:
    """Read a board whose empty squares are spaces, if this is one."""
    if not re.fullmatch(r"[xo/|\s\d]+", text):
        return None
    rows = re.split(ROW_BREAK, text)
    if len(rows) == 1:  # nine or more squares in a run, unless the first word is a whole board
        is_square = isqrt(len(text)) ** 2 == len(text)
        return ([text], "") if is_square and not re.match(r"\s*[xo]{9}", text) else None
    # Outer spaces may be padding or squares, so a middle row tells how wide the board is.
    width = len(rows[1])
    padding, top = rows[0][:-width], rows[0][-width:]
    bottom, rest = rows[-1][:width], rows[-1][width:]
    if len(rows) < MIN_SIDE or len(top) < width or padding.strip() or rest[:1].strip():
        return None
    squares = [top, *rows[1:-1], bottom]
    if " " not in "".join(squares):
        return None
    return [*squares[:-1], bottom.ljust(width)], rest
