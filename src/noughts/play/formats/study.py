"""A game with its branches, and replaying moves that come from outside."""

from collections.abc import Iterable
from typing import NamedTuple

from noughts.common.errors import AnswerError, NoughtsError, OffBoardError
from noughts.common.text import quoted
from noughts.rules.record import Record

MOST_BRANCHES = 50  # beside the game
TOO_MANY_BRANCHES = f"A game has at most {MOST_BRANCHES} branches."
FIVE = 5
OTHER_RULES = {
    "standard": "exactly five, where six in a row does not win",
    "renju": "renju, where the first player has forbidden moves",
    "caro": "Caro, where five that are blocked at both ends do not win",
}


class Study(NamedTuple):
    """A `game`, and `branches` that each hold all their moves from its start.

    One that has just been read may have a `warning`, a move to open `at`, and an `other` board
    that its moves would also fit.
    """

    game: Record
    branches: tuple[tuple[str, ...], ...] = ()
    warning: str = ""
    at: int | None = None
    other: Record | None = None


def other_rule(name: str) -> AnswerError:
    """Refuse a record whose moves mean something else than they would here."""
    rule = OTHER_RULES.get(name) or f"{quoted(name)}, which Noughts does not know"
    return AnswerError(
        f"This game was played by another rule: {rule}. Noughts plays freestyle,"
        " where five or more win, so it cannot judge this game."
    )


def replayed(record: Record, moves: Iterable[str], *, if_off_the_board: str = "") -> Record:
    for move in moves:
        is_overline = len(record.position.winning_lines) > 1 and record.start.rules.line == FIVE
        if is_overline and _is_one_run(record.position.winning_lines):
            raise other_rule("standard")
        try:
            record = record.play(move)
        except NoughtsError as error:
            advice = if_off_the_board if isinstance(error, OffBoardError) else ""
            raise AnswerError(f"Move {len(record.moves) + 1}: {error}{advice}") from error
    return record


def _is_one_run(lines: tuple[tuple[str, ...], ...]) -> bool:
    """Tell whether winning lines overlap along one track, and so are six or more in a row."""
    return len(set(lines[0]) & set(lines[1])) > 1
