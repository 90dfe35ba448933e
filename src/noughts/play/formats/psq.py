"""Gomocup's records: a title with the size, `column,row,time` from 1, and then other lines."""

import re

from noughts.common.errors import AnswerError
from noughts.common.text import quoted
from noughts.play.formats.study import FIVE, OTHER_RULES, Study, other_rule, replayed
from noughts.position import Position, grid_of
from noughts.rules import Mark, Rules
from noughts.rules.record import Record

TITLE = re.compile(r"(\d{1,9}) *x *(\d{1,9})", re.IGNORECASE)
_MOVE = re.compile(r"(-?\d{1,9})[\s,]+(-?\d{1,9})([\s,]+-?\d+)?")
_LEAGUE = re.compile(rf"-?\d+\s*,\s*({'|'.join(OTHER_RULES)})\w*", re.IGNORECASE)
_END = "-1"
# The format knows only five in a row, begun by X. Other programs ignore a line after the end.
_OUR_RULE = re.compile(r"Noughts: (\d\d?) in a row, ([XO]) first")


def read_psq(text: str) -> Study:
    numbered = [(at, line.strip()) for at, line in enumerate(text.splitlines(), 1) if line.strip()]
    lines = [line for _, line in numbered]
    size = TITLE.search(lines[0]) if lines else None
    if not size:
        raise AnswerError("A .psq record starts with a line such as 'Piskvorky 20x20, 0:0, 0'.")
    moves: list[str] = []
    while len(moves) + 1 < len(lines) and (move := _MOVE.fullmatch(lines[len(moves) + 1])):
        moves.append(f"{move[2]} {move[1]}")
    rest = lines[len(moves) + 1 :]
    if _is_a_mistyped_move(rest):
        number = numbered[len(moves) + 1][0]
        raise AnswerError(f"Line {number}: {quoted(rest[0])} is not a move: write column,row,time.")
    if league := next(filter(None, map(_LEAGUE.fullmatch, rest)), None):
        raise other_rule(league[1].lower())
    ours = next(filter(None, map(_OUR_RULE.fullmatch, rest)), None)
    line, first = (int(ours[1]), Mark(ours[2].lower())) if ours else (FIVE, Mark.X)
    start = Position(Rules(int(size[1]), int(size[2]), line), first)
    return Study(replayed(Record.begin(start), moves))


def write_psq(record: Record) -> str:
    """Write a game that began on an empty board."""
    start, grid = record.start, grid_of(record.start)
    if not record.starts_empty:
        raise AnswerError("A .psq record cannot hold marks that were set up: save it as .sgf.")
    width, height, line = start.rules
    places = (grid.places[grid.cells[move]] for move in record.moves)
    # In Piskvork, 0 is a person and more a computer.
    lines = [f"Piskvorky {width}x{height}, 0:0, 0"]
    lines += [*(f"{column + 1},{row + 1},0" for row, column in places), _END]
    if (line, start.turn) != (FIVE, Mark.X):
        lines.append(f"Noughts: {line} in a row, {start.turn.upper()} first")
    return "\n".join([*lines, ""])


def _is_a_mistyped_move(rest: list[str]) -> bool:
    """Tell whether the line at which the moves stopped was meant to be one."""
    if not rest or rest[0] == _END or _LEAGUE.fullmatch(rest[0]):
        return False
    trailer = rest[: rest.index(_END)] if _END in rest else rest
    is_like_one = re.fullmatch(r"\w{1,3}[\s,;.]+\w{0,3}([\s,;.]+\w*)?|\d+|\d.*,.*,.*", rest[0])
    return any(map(_MOVE.fullmatch, trailer)) or bool(is_like_one and re.search(r"\d", rest[0]))
