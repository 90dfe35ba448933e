"""Games that are given as a list of moves: in a flag, a record or a file of openings."""

from argparse import Namespace
from collections.abc import Iterable
from pathlib import Path

from noughts.cli.flags import rules_from
from noughts.errors import AnswerError, NoughtsError, OffBoardError
from noughts.notation import read_psq, split_moves
from noughts.position import Position
from noughts.record import Record
from noughts.rules import Mark, Rules
from noughts.text import MAX_LINE, printable

MAX_FILE = 1_000_000  # characters; the longest game, with its times, takes under 10,000
GIVE_A_SIZE = " For a larger board, give its size, as in --board 15x15."


def typed_game(arguments: Namespace) -> Record:
    """Play through `--moves`."""
    if len(arguments.moves) > MAX_LINE:
        raise AnswerError(f"A list of moves has at most {MAX_LINE:,} characters.")
    start = Position(rules_from(arguments), Mark(arguments.first or "x"))
    return _played(start, split_moves(arguments.moves), has_size=bool(arguments.board))


def recorded_game(path: str) -> Record:
    """Play through a `.psq` record."""
    rules, moves = read_psq(_text_of(path))
    return _played(Position(rules), moves, has_size=True)


def openings(path: str, rules: Rules, *, has_size: bool) -> list[tuple[str, ...]]:
    """Read a list of moves from each line."""
    found = []
    for number, line in enumerate(_text_of(path).splitlines(), start=1):
        try:
            record = _played(Position(rules), split_moves(line), has_size=has_size)
            if record.to_move is None:
                raise AnswerError("That game is over already.")
        except AnswerError as error:
            raise AnswerError(f"{printable(path)}, line {number}: {error}") from None
        if record.moves:
            found.append(record.moves)
    if not found:
        raise AnswerError(f"There is no opening in {printable(path)}.")
    return found


def _played(start: Position, moves: Iterable[str], *, has_size: bool) -> Record:
    """Make the moves, or say which one is wrong."""
    record = Record.begin(start)
    for number, move in enumerate(moves, start=1):
        try:
            record = record.play(move)
        except NoughtsError as error:
            advice = GIVE_A_SIZE if isinstance(error, OffBoardError) and not has_size else ""
            raise AnswerError(f"Move {number}: {error}{advice}") from None
    return record


def _text_of(path: str) -> str:
    """Read a file. Only digits and cells matter in it, so names in any encoding may be garbled."""
    try:
        with Path(path).open(encoding="utf-8-sig", errors="replace") as file:
            text = file.read(MAX_FILE + 1)
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        raise AnswerError(f"Cannot read {printable(path)}: {str(reason).lower()}.") from None
    if len(text) > MAX_FILE:
        raise AnswerError(f"{printable(path)} is too long: the limit is {MAX_FILE:,} characters.")
    return text
