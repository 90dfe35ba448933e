"""The addresses of pages. People keep and share these, so they never change."""

import re
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from urllib.parse import parse_qsl, urlencode

from noughts.errors import NoughtsError
from noughts.formats.study import replayed
from noughts.game_type import GameType
from noughts.notation import split_moves
from noughts.position import Position
from noughts.record import Record
from noughts.rules import Mark


@dataclass(frozen=True)
class Home:
    """A person's own game."""


@dataclass(frozen=True)
class HistoryPage:
    """Their saved games."""


@dataclass(frozen=True)
class PuzzlePage:
    """Puzzles: on one board or by level, or from their own games."""

    board: GameType | None = None
    mine: bool = False


@dataclass(frozen=True)
class LinkPage:
    """A game with a friend."""

    link: str


@dataclass(frozen=True)
class AnalysisPage:
    """The analysis board. A `review` opens at the move that decided the game, not at its end."""

    record: Record
    review: bool = False


Page = Home | HistoryPage | PuzzlePage | LinkPage | AnalysisPage

_GAME = re.compile(r"/(review|analysis)/([^/]+)(?:/([xo])(?:/((?:[a-t]\d\d?){0,600}))?)?")
_PLAIN: dict[str, Page] = {
    "/": Home(),
    "/history": HistoryPage(),
    "/analysis": AnalysisPage(Record.begin(Position())),
    "/puzzles": PuzzlePage(),
    "/puzzles/mine": PuzzlePage(mine=True),
}


@lru_cache(maxsize=32)  # a class may all open one long game
def read_page(address: str) -> Page | None:
    """Return the page at an address, if there could be one. A bad position raises the reason."""
    path, _, query = address.partition("?")
    if path == "/analysis" and (position := (fields := dict(parse_qsl(query))).get("position")):
        start = Record.begin(Position.parse(position))
        return AnalysisPage(replayed(start, split_moves(fields.get("moves", ""))))
    with suppress(NoughtsError):
        if found := re.fullmatch(r"/play/([A-Za-z0-9_-]{22})", path):
            return LinkPage(found[1])
        if found := re.fullmatch(r"/puzzles/([^/]+)", path):
            return PuzzlePage(GameType.read(found[1]))
        if found := _GAME.fullmatch(path):
            kind, board, first, moves = found.groups("")
            record = Record.begin(GameType.read(board).start(Mark(first or "x")))
            if moves or kind == "analysis":
                return AnalysisPage(record.play(*split_moves(moves)), review=kind == "review")
    return _PLAIN.get(path)


def link_path(link: str) -> str:
    """Return the address of a game with a friend."""
    return f"/play/{link}"


def analysis_path(record: Record) -> str:
    """Return an address that holds the whole game and no name, and so never expires."""
    moves = "".join(record.moves)
    if not record.starts_empty:
        fields = {"position": str(record.start)} | ({"moves": moves} if moves else {})
        return f"/analysis?{urlencode(fields, safe='/')}"
    kind = "review" if moves and record.to_move is None else "analysis"
    return f"/{kind}/{record.board.code}/{record.start.turn}/{moves}"
