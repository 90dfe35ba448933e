"""What the server sends to the page, as JSON. It is private, and may change in any release.

The page's types are made from these named tuples, so its checker sees any change here.
"""

from functools import lru_cache
from typing import Any, Literal, NamedTuple

import orjson
import segno

from noughts.overlay import Overlay
from noughts.position import Position, overlay_of
from noughts.rules import Mark
from noughts.session import choosing
from noughts.session.commands import Action
from noughts.session.link import Role
from noughts.session.listing import Listing
from noughts.session.view import View
from noughts.settings import Settings, Starter


class Drawing(NamedTuple):
    """What the page is told of a position. It sends `line` back, to say which one it has seen."""

    line: str
    rows: list[list[str | None]]
    turn: Mark
    strikes: tuple[tuple[str, ...], ...]
    overlay: Overlay
    spoken: dict[str, str]  # the overlay, cell by cell


class Button(NamedTuple):
    """An action on offer. Enter presses the `primary` one."""

    action: Action
    caption: str
    primary: bool


class ShownSettings(NamedTuple):
    """The value of each field of the settings."""

    opponent: str
    opponent_title: str
    board: str
    board_title: str
    mark: Mark
    starter: Starter
    name: str
    friend: str


class Link(NamedTuple):
    """An address to pass on, and its QR code as rows of 0 and 1."""

    address: str
    qr: tuple[str, ...]


class LinkStatus(NamedTuple):
    """A page's place in a game by link. Only a host who is `waiting` gets the invitation."""

    role: Role
    name: str
    request: str
    waiting: bool
    invitation: Link | None
    reachable: bool  # from other computers


class Copyable(NamedTuple):
    """What is on the analysis board, as text."""

    moves: str
    position: str


class ViewMessage(NamedTuple):
    """A session's view, and what the page shows around it."""

    view: View
    buttons: tuple[Button, ...]
    settings: ShownSettings | None
    link: LinkStatus | None
    review_link: str | None
    copyable: Copyable | None
    type: Literal["view"] = "view"


class Options(NamedTuple):
    """The settings on offer, each by its value."""

    opponent: dict[str, str]
    board: dict[str, str]
    starter: dict[Starter, str]
    type: Literal["options"] = "options"


class WithAFriend(NamedTuple):
    """A series by link, in a list. `used` is in ISO 8601."""

    link: str
    title: str
    used: str
    standing: str
    removable: bool


class History(NamedTuple):
    """A person's games. Only the owner is offered to sign other browsers out."""

    listing: Listing
    friends: tuple[WithAFriend, ...]
    is_owner: bool
    type: Literal["history"] = "history"


class PrivateLink(NamedTuple):
    """The way into this page's seat, for another device."""

    link: Link
    type: Literal["private"] = "private"


class File(NamedTuple):
    """Something for the browser to save."""

    name: str
    text: str
    type: Literal["file"] = "file"


class Notice(NamedTuple):
    """What a request has done, where the page would not show it."""

    text: str
    type: Literal["notice"] = "notice"


class Refusal(NamedTuple):
    """Why a request was not carried out."""

    text: str
    type: Literal["refused"] = "refused"


class GoTo(NamedTuple):
    """The page should open another address."""

    path: str
    type: Literal["go"] = "go"


class Pong(NamedTuple):
    """The server is still there."""

    type: Literal["pong"] = "pong"


Message = ViewMessage | Options | History | PrivateLink | File | Notice | Refusal | GoTo | Pong

_NESTED = tuple, Position

OPTIONS = Options(
    {str(opponent): title for opponent, title in choosing.OPPONENTS.items()},
    {board.code: board.title for board in choosing.boards()},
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
    opponent = str(seats.opponent), choosing.opponent_shown(seats)
    names = seats.name, seats.opponent_name
    return ShownSettings(*opponent, board.code, board.title, seats.mark, starter, *names)


def link_to(address: str) -> Link:
    """Give an address its QR code."""
    code = segno.make_qr(address, mask=2)  # to try all eight masks would hold up every game
    return Link(address, tuple("".join(map(str, row)) for row in code.matrix))


def _plain(value: Any) -> object:
    """Turn our objects into JSON's terms. A named tuple keeps its names."""
    if isinstance(value, Position):
        rows, strikes = value.to_rows(), value.winning_lines
        overlay = overlay_of(value)
        drawing = Drawing(str(value), rows, value.turn, strikes, overlay, overlay.on_cells())
        return drawing._asdict() | {"overlay": _part(overlay)}
    items = [_part(item) if isinstance(item, _NESTED) else item for item in value]
    return dict(zip(value._fields, items, strict=True)) if hasattr(value, "_fields") else items


# Most parts of a message have just been sent: at the last move, or to the other side.
_part = lru_cache(maxsize=2000, typed=True)(_plain)


def encode(message: Message) -> bytes:
    """Write a message. With the standard library, that was a fifth of the server's work."""
    return orjson.dumps(_plain(message))
