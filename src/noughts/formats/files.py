"""Reading whatever is opened or pasted, and writing a game in the form that is asked for."""

import re
from collections.abc import Sequence
from enum import StrEnum
from pathlib import Path

from noughts.errors import AnswerError, NoughtsError, OffBoardError, UnreadableMoveError
from noughts.formats.psq import TITLE, read_psq, write_psq
from noughts.formats.study import Study, replayed
from noughts.game_type import GameType
from noughts.notation import looks_like_moves, split_moves
from noughts.position import Position
from noughts.record import Record
from noughts.rules import Rules
from noughts.text import MAX_LINE, printable

MAX_FILE = 1_000_000  # bytes; the longest game, with its times, takes under 10,000
TOO_LARGE = f"That file is too large: the limit is {MAX_FILE:,} bytes."
NOT_A_RECORD = "That is not a record that Noughts reads: those are Gomocup's .psq, and SGF."
NOTHING_KNOWN = "That is not a position (x../.o./...), moves (b2 a1), or a .psq or SGF record."
LIKE_A_POSITION = re.compile(
    r"\s*(?:[xo.]|[^<]*/|[a-z]{3})", re.IGNORECASE
)  # rows, or a game's name
LIKELY_BOARDS = [GameType(Rules(side, side)) for side in (3, 15, 19, 20)]


class Format(StrEnum):
    """What a game can be saved as. Each is also the file's ending."""

    SGF = "sgf"
    PSQ = "psq"
    SVG = "svg"


def bytes_of(path: str) -> bytes:
    """Read a file, though never much past the limit."""
    try:
        with Path(path).open("rb") as file:
            return file.read(MAX_FILE + 1)
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        raise AnswerError(f"Cannot read {printable(path)}: {str(reason).lower()}.") from None


def text_of(data: bytes) -> str:
    """Decode a file. Only digits and cells matter in it, so names may be garbled."""
    if len(data) > MAX_FILE:
        raise AnswerError(TOO_LARGE)
    if data.startswith((b"\xff\xfe", b"\xfe\xff")) or re.match(rb"(?:[ -~]\0|\0[ -~]){4}", data):
        raise AnswerError("That file is not UTF-8, but UTF-16. Save it again as UTF-8.")
    return data.decode("utf-8-sig", errors="replace")


def read_record(data: bytes) -> Study | None:
    """Read a .psq or an SGF record, by what is in it; None if it is neither."""
    text = text_of(data).strip()
    if re.match(r"\(\s*;", text):
        from noughts.formats.sgf import read_sgf

        return read_sgf(data)
    title = text.partition("\n")[0]
    has_a_size = TITLE.search(title) and not looks_like_moves(title) and "/" not in title
    return read_psq(text) if has_a_size or title.lower().startswith("piskvork") else None


def read_anything(data: bytes, shown: Record) -> Study:
    """Read a record, a board's size, a position, or moves for the board of the game `shown`."""
    text = text_of(data).strip()
    if found := re.fullmatch(r"(\d\d?) *x *(\d\d?)(?:-(\d\d?))?", text.lower()):
        rules = Rules(int(found[1]), int(found[2]), int(found[3]) if found[3] else None)
        return Study((Record.begin(Position(rules)),))
    if study := read_record(data):
        return study
    if len(text) > MAX_LINE:
        raise AnswerError(f"A position or a list of moves has at most {MAX_LINE:,} characters.")
    if not text or not text.replace("\n", "").replace("\r", "").replace("\t", "").isprintable():
        raise AnswerError(NOT_A_RECORD if text else "Type or paste a position, or some moves.")
    if looks_like_moves(text):
        return Study((_on_a_board_that_fits(split_moves(text), shown),))
    start, _, moves = text_of(data).partition(":")
    if not LIKE_A_POSITION.match(start):
        raise AnswerError(NOTHING_KNOWN)
    return Study((replayed(Record.begin(Position.parse(start)), split_moves(moves)),))


def as_text(record: Record) -> str:
    """Write a game's moves. Unless X began a normal game, its start and a colon come first."""
    moves = " ".join(record.moves)
    is_usual = record.board.is_normal and record.start == record.board.start()
    return moves if is_usual else f"{record.start}: {moves}"


def written(form: Format, lines: Sequence[Record], shown: Record, position: Position) -> str:
    """Write all the `lines` as SGF, the one `shown` as .psq, or a `position` as a picture."""
    if form != Format.SVG and not shown.board.is_normal:
        raise AnswerError(f"A .{form} record holds the normal game only, not {shown.board.title}.")
    if form == Format.SGF:
        from noughts.formats.sgf import write_sgf

        return write_sgf(lines)
    return write_psq(shown) if form == Format.PSQ else position._repr_svg_()


def format_of(path: str) -> Format:
    """Tell from a file's ending what is to be written in it."""
    if (ending := Path(path).suffix.lower()[1:]) not in list(Format):
        raise AnswerError(f"{printable(path)} must end in .psq, .sgf or .svg.")
    return Format(ending)


def save(path: str, text: str) -> None:
    """Write a file."""
    try:
        Path(path).write_text(text, encoding="utf-8")
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        raise AnswerError(f"Cannot write {printable(path)}: {str(reason).lower()}.") from None


def _on_a_board_that_fits(moves: list[str], shown: Record) -> Record:
    """Play moves on the board that is shown or, if that is still blank, on a usual one."""
    advice = " For another board, choose its size first."
    is_blank = shown.starts_empty and not shown.moves
    failures: list[NoughtsError] = []
    for board in [shown.board, *(LIKELY_BOARDS if is_blank else [])]:
        try:
            return replayed(Record.begin(board.start()), moves, if_off_the_board=advice)
        except AnswerError as error:
            if not isinstance(error.__cause__, OffBoardError | UnreadableMoveError):
                raise
            failures.append(error)
    raise failures[0]
