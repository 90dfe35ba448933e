"""What the server sends to the page, as JSON. It is private, and may change in any release.

The page's types are made from these classes, so its checker sees any change here.
"""

import json
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Literal

import segno

from noughts.position import Position
from noughts.rules import Mark
from noughts.session import choosing
from noughts.session.commands import Action
from noughts.session.link import Role
from noughts.session.listing import Listing
from noughts.session.view import View
from noughts.settings import Settings, Starter


@dataclass(frozen=True)
class Drawing:
    """What the page is told of a position. It sends `line` back, to say which one it has seen."""

    line: str
    rows: list[list[str | None]]
    turn: Mark
    strikes: tuple[tuple[str, ...], ...]


@dataclass(frozen=True)
class Button:
    """An action on offer. Enter presses the `primary` one."""

    action: Action
    caption: str
    primary: bool


@dataclass(frozen=True)
class ShownSettings:
    """The value of each field of the settings."""

    opponent: str
    board: str
    board_title: str
    mark: Mark
    starter: Starter
    name: str


@dataclass(frozen=True)
class Link:
    """An address to pass on, and its QR code as rows of 0 and 1."""

    address: str
    qr: list[str]


@dataclass(frozen=True)
class LinkStatus:
    """A page's place in a game by link. Only a host who is `waiting` gets the invitation."""

    role: Role
    waiting: bool
    invitation: Link | None
    reachable: bool  # from other computers


@dataclass(frozen=True)
class ViewMessage:
    """A session's view, and what the page shows around it."""

    view: View
    buttons: tuple[Button, ...]
    settings: ShownSettings | None
    link: LinkStatus | None
    review_link: str | None
    type: Literal["view"] = "view"


@dataclass(frozen=True)
class Options:
    """The settings on offer, each by its value."""

    opponent: dict[str, str]
    board: dict[str, str]
    starter: dict[Starter, str]
    type: Literal["options"] = "options"


@dataclass(frozen=True)
class History:
    """A person's games, and the address and the title of each game with a friend."""

    listing: Listing
    friends: list[tuple[str, str]]
    type: Literal["history"] = "history"


@dataclass(frozen=True)
class PrivateLink:
    """The way into this page's seat, for another device."""

    link: Link
    type: Literal["private"] = "private"


@dataclass(frozen=True)
class Refusal:
    """Why a request was not carried out."""

    text: str
    type: Literal["refused"] = "refused"


@dataclass(frozen=True)
class GoTo:
    """The page should open another address."""

    path: str
    type: Literal["go"] = "go"


@dataclass(frozen=True)
class Pong:
    """The server is still there."""

    type: Literal["pong"] = "pong"


Message = ViewMessage | Options | History | PrivateLink | Refusal | GoTo | Pong

OPTIONS = Options(
    {str(opponent): title for opponent, title in choosing.OPPONENTS.items()},
    {board.code: board.title for board in choosing.BOARDS},
    choosing.STARTERS,
)


@lru_cache(maxsize=256)  # they are the same from move to move
def buttons(actions: tuple[Action, ...], default: Action | None) -> tuple[Button, ...]:
    """Describe the actions on offer."""
    return tuple(Button(action, action.caption, action == default) for action in actions)


@lru_cache(maxsize=256)
def shown_settings(settings: Settings) -> ShownSettings:
    """Describe the settings."""
    board, seats, starter = settings.board, settings.seats, choosing.starter_shown(settings)
    opponent = str(seats.opponent)
    return ShownSettings(opponent, board.code, board.title, seats.mark, starter, seats.name)


def link_to(address: str) -> Link:
    """Give an address its QR code."""
    code = segno.make_qr(address, mask=2)  # to try all eight masks would hold up every game
    return Link(address, ["".join(map(str, row)) for row in code.matrix])


@lru_cache(maxsize=1)  # every page of a game is sent the same position in turn
def _drawing(position: Position) -> Drawing:
    """Ask a position what there is to draw."""
    return Drawing(str(position), position.to_rows(), position.turn, position.winning_lines)


def _fields(value: object) -> dict[str, Any]:
    """Turn one of our objects into JSON's terms."""
    return vars(_drawing(value) if isinstance(value, Position) else value)


encode = json.JSONEncoder(separators=(",", ":"), check_circular=False, default=_fields).encode
