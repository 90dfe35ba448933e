"""What the page is sent, as JSON. It is private, and may change in any release.

The page's types are made from these named tuples, so its checker sees any change here.
"""

from functools import lru_cache
from typing import Any, Literal, NamedTuple

from noughts.play.formats.files import Format, formats_of
from noughts.play.session import choosing
from noughts.play.session.commands import Action
from noughts.play.session.link import Role
from noughts.play.session.listing import ListedGame, Listing
from noughts.play.session.view import GamePart, ListedMove, Remark, View
from noughts.play.settings import Settings, Starter, is_nameless
from noughts.position import Position, overlay_of
from noughts.rules import Mark
from noughts.rules.game_type import GameType
from noughts.rules.overlay import Overlay
from noughts.rules.record import Record


class Drawing(NamedTuple):
    """What the page is told of a position. It sends `line` back, to say which one it has seen."""

    line: str
    rows: list[list[str | None]]
    turn: Mark
    strikes: tuple[tuple[str, ...], ...]
    strikes_lose: bool
    overlay: Overlay
    spoken: dict[str, str]  # the overlay, cell by cell


class Button(NamedTuple):
    """An action on offer. Enter presses the `primary` one."""

    action: Action
    caption: str
    primary: bool


class ShownGame(NamedTuple):
    """The game that is on the board, and what can be done with it."""

    code: str
    name: str
    has_a_tutorial: bool
    can_be_set_up: bool
    formats: tuple[Format, ...]


class ShownSettings(NamedTuple):
    """The value of each field of the settings. A name is empty until somebody gives it."""

    opponent: str
    opponent_title: str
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
    moves: str
    position: str


class ViewMessage(NamedTuple):
    """A session's view, and what the page shows around it. `address` leads to the same position."""

    view: View
    game: ShownGame
    buttons: tuple[Button, ...]
    settings: ShownSettings | None
    link: LinkStatus | None
    address: str | None
    copyable: Copyable | None
    cover: str = ""  # the end of this screen's own address
    type: Literal["view"] = "view"


class Options(NamedTuple):
    """The settings on offer, each by its value. `server` is its public address, if there is one."""

    opponent: dict[str, str]
    board: dict[str, str]
    starter: dict[Starter, str]
    server: str
    type: Literal["options"] = "options"


class WithAFriend(NamedTuple):
    """A series by link, in a list. `used` is in ISO 8601. `awaited` is why the friend waits."""

    link: str
    title: str
    used: str
    standing: str
    awaited: str
    removed: bool


class Waiting(NamedTuple):
    """The series in which a friend is waiting for this person."""

    friends: tuple[WithAFriend, ...]
    type: Literal["waiting"] = "waiting"


class History(NamedTuple):
    """A person's games and studies. Only a server's owner may sign other browsers out."""

    listing: Listing
    studies: tuple[ListedGame, ...]
    friends: tuple[WithAFriend, ...] = ()
    is_owner: bool = False
    can_sign_out: bool = False
    type: Literal["history"] = "history"


class PrivateLink(NamedTuple):
    """The way for another device to be this person. It may not be `reachable` from one."""

    link: Link
    reachable: bool
    type: Literal["private"] = "private"


class File(NamedTuple):
    name: str
    text: str
    type: Literal["file"] = "file"


class Notice(NamedTuple):
    """What a request has done, where the page would not show it. It fades, unless it `stays`."""

    text: str
    stays: bool = False
    type: Literal["notice"] = "notice"


class Refusal(NamedTuple):
    text: str
    type: Literal["refused"] = "refused"


class GoTo(NamedTuple):
    path: str
    type: Literal["go"] = "go"


class Turn(NamedTuple):
    """Go to the same page, with this `cover` at the end of its address."""

    cover: str
    type: Literal["turn"] = "turn"


class Whose(NamedTuple):
    """What a private link is, and what it would do in this browser."""

    title: str
    text: str
    type: Literal["whose"] = "whose"


class Pong(NamedTuple):
    """The server is still there."""

    type: Literal["pong"] = "pong"


Answer = PrivateLink | File | Notice | Refusal | GoTo | Turn | Whose | Pong
Message = ViewMessage | Options | Waiting | History | Answer

# Parts that have mostly just been sent. None may hold a position, whose `==` leaves out its past.
_REPEATED = Button, GamePart, LinkStatus, ListedMove, Overlay, Remark, ShownGame, ShownSettings


def options(server: str) -> Options:
    opponents = {str(opponent): title for opponent, title in choosing.OPPONENTS.items()}
    boards = {board.code: board.name for board in choosing.boards()}
    return Options(opponents, boards, choosing.STARTERS, server)


def buttons(view: View) -> tuple[Button, ...]:
    """Describe the actions on offer. After a loss, the review is the answer to a question."""
    is_lost = isinstance(view.part, GamePart) and view.part.outcome == "lost"
    captions, default = {Action.REVIEW: "See why"} if is_lost else {}, view.default_action
    return tuple(
        Button(action, captions.get(action) or action.caption, action == default)
        for action in view.actions
    )


@lru_cache(maxsize=256)
def shown_game(game: GameType) -> ShownGame:
    formats = tuple(formats_of(game))
    return ShownGame(game.code, game.name, bool(game.tutorial), game.can_be_set_up, formats)


def shown_settings(settings: Settings, game: Record) -> ShownSettings:
    seats = settings.seats
    name, friend = ("" if is_nameless(name) else name for name in (seats.name, seats.opponent_name))
    playing = game.seats  # which in practice are not those that were chosen
    opponent = str(playing.opponent), choosing.opponent_shown(playing)
    starter = choosing.starter_shown(settings, game)
    return ShownSettings(*opponent, playing.mark, starter, name, friend)


def as_json(value: Any) -> object:
    """Turn a message, or a part of one, into JSON's terms. A named tuple keeps its names."""
    if isinstance(value, Position):
        return _drawing(value, GameType.of(value).key(value))
    items = [_part(item) if isinstance(item, _NESTED) else item for item in value]
    return dict(zip(value._fields, items, strict=True)) if hasattr(value, "_fields") else items


_NESTED = tuple, Position
_remembered = lru_cache(maxsize=4000, typed=True)(as_json)


def _part(value: Any) -> object:
    """Turn a part into JSON's terms, unless that has just been done."""
    return _remembered(value) if isinstance(value, _REPEATED) else as_json(value)


@lru_cache(maxsize=1000)
def _drawing(position: Position, _key: str) -> object:
    """Describe a position. The key tells apart those that differ only in their past."""
    overlay, rows, strikes = overlay_of(position), position.to_rows(), position.winning_lines
    turn, lose = position.turn, position.winner == position.turn
    drawing = Drawing(str(position), rows, turn, strikes, lose, overlay, overlay.on_cells())
    return drawing._asdict() | {"overlay": _part(overlay)}
