"""A game as the address of a page. It holds the moves and no name, so it never expires."""

import re
from contextlib import suppress
from typing import NamedTuple
from urllib.parse import parse_qsl, urlencode

from noughts.common.errors import NoughtsError
from noughts.play.formats.study import replayed
from noughts.position import Position
from noughts.rules import Mark
from noughts.rules.game_type import GameType
from noughts.rules.notation import split_moves
from noughts.rules.record import Record

_GAME = re.compile(r"/(review|analysis)/([^/]+)(?:/([xo])(?:/((?:[a-t]\d\d?){0,600}))?)?")


class LinkedGame(NamedTuple):
    """A game, and the move to show. With no move `at`, that is the one that decided it."""

    record: Record
    at: int | None


def read_link(address: str) -> LinkedGame | None:
    """Return the game at a path and query, if it has one. A bad position raises the reason."""
    path, _, query = address.partition("?")
    fields, kind = dict(parse_qsl(query)), "analysis"
    record = None
    if path == "/analysis" and "position" in fields:
        start = Record.begin(Position.parse(fields["position"]))
        record = replayed(start, split_moves(fields.get("moves", "")))
    elif found := _GAME.fullmatch(path):
        kind, board, first, moves = found.groups("")
        with suppress(NoughtsError):
            start = Record.begin(GameType.read(board).start(Mark(first or "x")))
            record = start.play(*split_moves(moves)) if moves or kind == "analysis" else None
    if record is None:
        return None
    if re.fullmatch(r"[0-9]{1,9}", at := fields.get("at", "")):
        return LinkedGame(record, min(int(at), len(record.moves)))
    return LinkedGame(record, None if kind == "review" else len(record.moves))


def link_to(record: Record, at: int | None = None) -> str:
    """Return the path and query of a game, to be shown after so many moves."""
    moves, fields = "".join(record.moves), dict[str, object]()
    kind = "review" if moves and record.to_move is None and record.starts_empty else "analysis"
    path = f"/{kind}/{record.board.code}/{record.start.turn}/{moves}"
    if not record.starts_empty:
        path, fields = "/analysis", {"position": record.start} | ({"moves": moves} if moves else {})
    if at is not None and (kind == "review" or at != len(record.moves)):
        fields["at"] = at
    return f"{path}?{urlencode(fields, safe='/')}" if fields else path
