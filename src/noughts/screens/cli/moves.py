"""Games that a command line gives: as moves, a position, a record or a file of openings."""

from argparse import Namespace

from noughts.common.errors import AnswerError
from noughts.common.text import MAX_LINE, printable
from noughts.play.formats import files
from noughts.play.formats.study import replayed
from noughts.rules import Mark
from noughts.rules.game_type import GameType
from noughts.rules.notation import read_offsets, split_moves
from noughts.rules.record import Record
from noughts.screens.cli.flags import board_from, position_from
from noughts.screens.console.terminal import warn

GIVE_A_SIZE = " For a larger board, give its size, as in --board 15x15."


def typed_game(arguments: Namespace, first: str | None) -> Record:
    if len(arguments.moves) > MAX_LINE:
        raise AnswerError(f"A list of moves has at most {MAX_LINE:,} characters.")
    start = Record.begin(board_from(arguments).start(Mark(first or "x")))
    advice = "" if arguments.board or arguments.variant else GIVE_A_SIZE
    return replayed(start, split_moves(arguments.moves), if_off_the_board=advice)


def game_to_play_on(arguments: Namespace) -> Record:
    """Read `--moves` or `--position`, which must leave a move to be made."""
    if arguments.moves is not None:
        record = typed_game(arguments, "x")
    else:
        record = Record.begin(position_from(arguments.position, arguments))
    if record.to_move is None:
        raise AnswerError("That game is over, so it cannot be played on.")
    return record


def recorded_game(path: str) -> Record:
    """Read a `.psq` or an SGF record."""
    study = files.read_record(files.bytes_of(path))
    if study is None:
        raise AnswerError(f"{printable(path)}: {files.NOT_A_RECORD}")
    if study.warning:
        warn(study.warning)
    return study.game


def openings(path: str, board: GameType, *, has_size: bool) -> list[tuple[str, ...]]:
    """Read a list of moves, or of offsets from the centre, from each line."""
    found, start = [], Record.begin(board.start())
    for number, line in enumerate(files.text_of(files.bytes_of(path)).splitlines(), start=1):
        try:
            moves = read_offsets(line, board.rules) or split_moves(line)
            record = replayed(start, moves, if_off_the_board="" if has_size else GIVE_A_SIZE)
            if record.to_move is None:
                raise AnswerError("That game is over already.")
        except AnswerError as error:
            raise AnswerError(f"{printable(path)}, line {number}: {error}") from None
        if record.moves:
            found.append(record.moves)
    if not found:
        raise AnswerError(f"There is no opening in {printable(path)}.")
    return found
