"""The addresses of pages. People keep and share these, so they never change."""

import re
from typing import Literal, NamedTuple

from noughts.errors import NoughtsError
from noughts.game import Game
from noughts.notation import split_moves
from noughts.rules import Mark, Rules

_BOARD = r"(\d\d?)x(\d\d?)-(\d\d?)"


class Page(NamedTuple):
    """`link` names a game with a friend. `rules` are those of puzzles, and `game` one to review."""

    kind: Literal["home", "history", "puzzles", "my puzzles", "link", "review"]
    link: str = ""
    rules: Rules | None = None
    game: Game | None = None


def read_page(path: str) -> Page | None:
    """Return the page at a path, if there could be one."""
    plain = {
        "/": Page("home"),
        "/history": Page("history"),
        "/puzzles": Page("puzzles"),
        "/puzzles/mine": Page("my puzzles"),
    }
    try:
        if found := re.fullmatch(r"/play/([A-Za-z0-9_-]{22})", path):
            return Page("link", link=found[1])
        if found := re.fullmatch(f"/puzzles/{_BOARD}", path):
            return Page("puzzles", rules=Rules(*map(int, found.groups())))
        if found := re.fullmatch(rf"/review/{_BOARD}/([xo])/((?:[a-t]\d\d?){{1,400}})", path):
            game = Game(Rules(*map(int, found.groups()[:3])), first=Mark(found[4]))
            for move in split_moves(found[5]):
                game.play(move)
            return Page("review", game=game)
    except NoughtsError:
        return None
    return plain.get(path)


def board_code(rules: Rules) -> str:
    """Write rules as an address does: 15x15-5."""
    return f"{rules.width}x{rules.height}-{rules.line}"


def link_path(link: str) -> str:
    """Return the address of a game with a friend."""
    return f"/play/{link}"


def review_path(rules: Rules, first: Mark, moves: tuple[str, ...]) -> str:
    """Return the address of a review. It holds the whole game and no name, so it never expires."""
    return f"/review/{board_code(rules)}/{first}/{''.join(moves)}"
