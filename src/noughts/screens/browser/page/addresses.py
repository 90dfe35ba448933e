"""The addresses of pages. People keep and share these, so they never change."""

import re
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import parse_qsl, urlencode

from noughts.common.errors import NoughtsError
from noughts.play.formats.links import LinkedGame, read_link
from noughts.rules.game_type import GameType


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
    link: str


@dataclass(frozen=True)
class AnalysisPage:
    """The `game` that an address spells out or, with none, the analysis board as it was left."""

    game: LinkedGame | None = None


@dataclass(frozen=True)
class BotPage:
    """A game against a bot that has been pasted in. Only the site with no server has it."""


Page = Home | HistoryPage | PuzzlePage | LinkPage | AnalysisPage | BotPage

COVER = re.compile(r"[?&](review|learn)=.*")
PLAIN_PAGES: dict[str, Page] = {
    "/": Home(),
    "/history": HistoryPage(),
    "/analysis": AnalysisPage(),
    "/puzzles": PuzzlePage(),
    "/puzzles/mine": PuzzlePage(mine=True),
}


class Cover(NamedTuple):
    """What lies over a page: the `review` of a saved game, at a `move`, or a game to `learn`.

    It is the end of the address, and is kept nowhere else.
    """

    review: str = ""  # the game's token
    move: int | None = None
    learn: GameType | None = None

    @property
    def query(self) -> str:
        fields = self._asdict() | {"learn": self.learn and self.learn.code}
        return urlencode({name: value for name, value in fields.items() if value or value == 0})


def read_cover(address: str) -> Cover:
    found = COVER.search(address)
    fields, game = dict(parse_qsl(found[0][1:] if found else "")), None
    with suppress(NoughtsError):
        game = GameType.read(fields["learn"]) if "learn" in fields else None
    move = int(fields["move"]) if re.fullmatch("[0-9]{1,9}", fields.get("move", "")) else None
    return Cover(fields.get("review", ""), move, game if game and game.tutorial else None)


def read_page(address: str) -> Page | None:
    """Return the page at an address, if there could be one. A bad position raises the reason."""
    return _page_at(COVER.sub("", address))


@lru_cache(maxsize=32)  # a class may all open one long game
def _page_at(address: str) -> Page | None:
    if game := read_link(address):
        return AnalysisPage(game)
    path = address.partition("?")[0]
    if found := re.fullmatch(r"/play/([A-Za-z0-9_-]{22})", path):
        return LinkPage(found[1])
    if path not in PLAIN_PAGES and (found := re.fullmatch(r"/puzzles/([^/]+)", path)):
        with suppress(NoughtsError):
            return PuzzlePage(GameType.read(found[1]))
    return PLAIN_PAGES.get(path)


def review_path(page: str, token: str) -> str:
    return f"{page}?{Cover(token).query}"


def link_path(link: str) -> str:
    return f"/play/{link}"
