"""The addresses of pages. People keep and share these, so they never change."""

import re
from contextlib import suppress
from dataclasses import dataclass

from noughts.errors import NoughtsError
from noughts.game_type import GameType
from noughts.notation import split_moves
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
class ReviewPage:
    """The review of a game that is written out in the address."""

    record: Record


Page = Home | HistoryPage | PuzzlePage | LinkPage | ReviewPage

_PLAIN: dict[str, Page] = {
    "/": Home(),
    "/history": HistoryPage(),
    "/puzzles": PuzzlePage(),
    "/puzzles/mine": PuzzlePage(mine=True),
}


def read_page(path: str) -> Page | None:
    """Return the page at a path, if there could be one."""
    with suppress(NoughtsError):
        if found := re.fullmatch(r"/play/([A-Za-z0-9_-]{22})", path):
            return LinkPage(found[1])
        if found := re.fullmatch(r"/puzzles/([^/]+)", path):
            return PuzzlePage(GameType.read(found[1]))
        if found := re.fullmatch(r"/review/([^/]+)/([xo])/((?:[a-t]\d\d?){1,400})", path):
            start = GameType.read(found[1]).start(Mark(found[2]))
            return ReviewPage(Record.begin(start).play(*split_moves(found[3])))
    return _PLAIN.get(path)


def link_path(link: str) -> str:
    """Return the address of a game with a friend."""
    return f"/play/{link}"


def review_path(record: Record) -> str:
    """Return the address of a review. It holds the whole game and no name, so it never expires."""
    return f"/review/{record.board.code}/{record.start.turn}/{''.join(record.moves)}"
