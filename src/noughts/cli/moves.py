"""Games that are given as a list of moves: in a flag, a record or a file of openings."""

from argparse import Namespace
from collections.abc import Iterable
from pathlib import Path

from noughts.cli.flags import rules_from
from noughts.errors import AnswerError, NoughtsError
from noughts.game import Game
from noughts.notation import read_psq, split_moves
from noughts.rules import Mark, Rules
from noughts.text import MAX_LINE, printable

MAX_FILE = 1_000_000  # characters; the longest game, with its times, takes under 10,000


def typed_game(arguments: Namespace) -> Game:
    """Play through `--moves`."""
    if len(arguments.moves) > MAX_LINE:
        raise AnswerError(f"A list of moves has at most {MAX_LINE:,} characters.")
    game = Game(rules_from(arguments), first=Mark(arguments.first or "x"))
    return _played(game, split_moves(arguments.moves), has_size=bool(arguments.board))


def recorded_game(path: str) -> Game:
    """Play through a `.psq` record."""
    rules, moves = read_psq(_text_of(path))
    return _played(Game(rules), moves, has_size=True)


def openings(path: str, rules: Rules, *, has_size: bool) -> list[tuple[str, ...]]:
    """Read a list of moves from each line."""
    found = []
    for number, line in enumerate(_text_of(path).splitlines(), start=1):
        try:
            game = _played(Game(rules), split_moves(line), has_size=has_size)
            if game.position.status != "playing":
                raise AnswerError("That game is over already.")
        except AnswerError as error:
            raise AnswerError(f"{printable(path)}, line {number}: {error}") from None
        if game.moves:
            found.append(game.moves)
    if not found:
        raise AnswerError(f"There is no opening in {printable(path)}.")
    return found


def _played(game: Game, moves: Iterable[str], *, has_size: bool) -> Game:
    """Make the moves, or say which one is wrong."""
    for number, move in enumerate(moves, start=1):
        try:
            game.play(move)
        except NoughtsError as error:
            needs_size = not has_size and "off the board" in str(error)
            advice = (
                " For a larger board, give its size, as in --board 15x15." if needs_size else ""
            )
            raise AnswerError(f"Move {number}: {error}{advice}") from None
    return game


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
