"""Reading whatever is opened or pasted, and writing a game in the form that is asked for."""

import re
from contextlib import suppress
from enum import StrEnum
from pathlib import Path

from noughts.common.errors import AnswerError, NoughtsError, OffBoardError, UnreadableMoveError
from noughts.common.text import MAX_LINE, MAX_NAME, clipped, printable
from noughts.play.formats.links import read_link
from noughts.play.formats.psq import TITLE, read_psq, write_psq
from noughts.play.formats.study import Study, replayed
from noughts.position import Position
from noughts.rules import Rules
from noughts.rules.game_type import GameType
from noughts.rules.notation import looks_like_moves, split_moves
from noughts.rules.record import Record, Seats

MAX_FILE = 1_000_000  # bytes; the longest game, with its times, takes under 10,000
TOO_LARGE = f"That file is too large: the limit is {MAX_FILE:,} bytes."
NOT_A_RECORD = "That is not a record that Noughts reads: those are Gomocup's .psq, and SGF."
NOTHING_KNOWN = "That is not a position (x../.o./...), moves (b2 a1), or a .psq or SGF record."
LIKE_A_POSITION = re.compile(
    r"\s*(?:[xo.]|[^<]*/|[a-z]{3})", re.IGNORECASE
)  # rows, or a game's name
SIZE_LINE = re.compile(r"(?i)(?:[a-z :]*[ :])?(\d\d?) *x *(\d\d?)(?:-(\d\d?))?:?")  # Board 15x15
TAG = re.compile(r'\[(\w{1,30}) "([^"\n]{0,200})"\]')
OTHER_SITE = (
    "This record does not say its rule, which may differ: Noughts lets five or more win."
    " Only its names and moves are kept."
)
LIKELY_BOARDS = [GameType.sized(Rules(side, side)) for side in (3, 15, 19, 20)]


class Format(StrEnum):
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
    """Read a record, whose kind shows in what it holds. None if it is no record."""
    text = text_of(data).strip()
    if re.match(r"\(\s*;", text):
        from noughts.play.formats.sgf import read_sgf

        return read_sgf(data)
    title, _, rest = text.partition("\n")
    has_a_size = TITLE.search(title) and not looks_like_moves(title) and "/" not in title
    if title.lower().startswith("piskvork") or (has_a_size and re.match(r"\s*-?\d+[\s,]+\d", rest)):
        return read_psq(text)
    if title.startswith("[") and (tags := TAG.findall(text)):
        return _read_tagged(TAG.sub("", text), dict(tags))
    if size := SIZE_LINE.fullmatch(title.strip()):
        rules = Rules(int(size[1]), int(size[2]), int(size[3]) if size[3] else None)
        return Study(replayed(Record.begin(Position(rules)), split_moves(rest[: MAX_LINE + 1])))
    return read_psq(text) if has_a_size else None


def read_anything(data: bytes, shown: Record) -> Study:
    """Read a record, a link, a board's size, a position, or moves for the game that is `shown`."""
    if study := read_record(data):
        return study
    text = text_of(data).strip()
    if len(text) > MAX_LINE:
        raise AnswerError(f"A position or a list of moves has at most {MAX_LINE:,} characters.")
    if not text or not "".join(text.split()).isprintable():
        raise AnswerError(NOT_A_RECORD if text else "Type or paste a position, or some moves.")
    if link := re.fullmatch(r"\S*?(/(?:review|analysis)[/?]\S+)", text):
        if not (linked := read_link(link[1])):
            raise AnswerError("That link holds no game. It may have been cut short.")
        return Study(linked.record, at=linked.at)
    if looks_like_moves(text):
        return _on_a_board_that_fits(split_moves(text), shown)
    start, _, moves = text_of(data).replace("\N{NO-BREAK SPACE}", " ").partition(":")
    if not LIKE_A_POSITION.match(start):
        raise AnswerError(NOTHING_KNOWN)
    return Study(replayed(Record.begin(Position.parse(start)), split_moves(moves)))


def as_text(record: Record) -> str:
    """Write a game's moves. Unless they say it all, its start and a colon come first."""
    moves = " ".join(record.moves)
    is_usual = record.board in LIKELY_BOARDS[:2] and record.start == record.board.start()
    return moves if is_usual else f"{record.start}: {moves}"


def formats_of(game: GameType) -> list[Format]:
    return list(Format) if game.has_records else [Format.SVG]


def written(form: Format, study: Study, shown: Record, position: Position) -> str:
    """Write a whole `study` as SGF, the line `shown` as .psq, or a `position` as a picture."""
    if form not in formats_of(shown.board):
        raise AnswerError(f"A .{form} record holds the normal game only, not {shown.board.title}.")
    if form == Format.SGF:
        from noughts.play.formats.sgf import write_sgf

        return write_sgf(study)
    return write_psq(shown) if form == Format.PSQ else position._repr_svg_()


def format_of(path: str) -> Format:
    if (ending := Path(path).suffix.lower()[1:]) not in list(Format):
        raise AnswerError(f"{printable(path)} must end in .psq, .sgf or .svg.")
    return Format(ending)


def save(path: str, text: str) -> None:
    try:
        Path(path).write_text(text, encoding="utf-8")
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        raise AnswerError(f"Cannot write {printable(path)}: {str(reason).lower()}.") from None


def _read_tagged(moves: str, tags: dict[str, str]) -> Study:
    """Read PlayOK's record: tags, and then moves among which the players choose their colours."""
    names = (
        clipped(tags.get(tag) or usual, MAX_NAME - 3)
        for tag, usual in (("Black", "X"), ("White", "O"))
    )
    start = Record.begin(Position(Rules(15, 15)), Seats(next(names), opponent_name=next(names)))
    cells = split_moves(re.sub(r"(?i)(?<!\S)(white|black|--)(?!\S)", " ", moves[: MAX_LINE + 1]))
    return Study(replayed(start, cells), warning=OTHER_SITE)


def _on_a_board_that_fits(moves: list[str], shown: Record) -> Study:
    """Play moves on the board that is shown or, if that is still blank, on a usual one.

    A whole game of 3x3 is likelier to be just that than a scuffle in the corner of a large board.
    """
    advice = " For another board, choose its size first."
    is_blank = shown.starts_empty and not shown.moves
    failures: list[NoughtsError] = []
    for board in [shown.board, *(LIKELY_BOARDS if is_blank else [])]:
        try:
            record = replayed(Record.begin(board.start()), moves, if_off_the_board=advice)
        except AnswerError as error:
            if not isinstance(error.__cause__, OffBoardError | UnreadableMoveError):
                raise
            failures.append(error)
            continue
        with suppress(AnswerError):
            usual = replayed(Record.begin(Position()), moves)
            if record.to_move and not usual.to_move and board.has_records:
                return Study(
                    usual, warning="Read as a game of 3x3, which it finishes.", other=record
                )
        return Study(record, warning="" if board == shown.board else f"Read as {board.title}.")
    raise failures[0]
