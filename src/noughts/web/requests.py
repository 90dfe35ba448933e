"""What the page may ask, as `{"do": CLASS, FIELD: VALUE}`. None can name a file or a command."""

import json
from enum import Enum
from typing import Any, Literal, NamedTuple, get_args, get_origin, get_type_hints

from noughts.errors import RefusedError
from noughts.formats.files import Format
from noughts.game_type import GameType
from noughts.opponents import Level
from noughts.rules import Mark
from noughts.session import choosing
from noughts.session.commands import (
    Action,
    Change,
    Join,
    Open,
    Play,
    ShowBranch,
    ShowLine,
    ShowMove,
)
from noughts.settings import Choices
from noughts.text import read_name

NOT_UNDERSTOOD = "The server did not understand that. Reload the page."
LARGEST_NUMBER = 2**53


class Press(NamedTuple):
    """Press a button."""

    action: Action


class Choose(NamedTuple):
    """Set a field of the settings."""

    setting: Literal["opponent", "board", "mark", "starter", "name", "friend"]
    value: str

    def as_command(self) -> Change:
        """Read the value. An opponent cannot be a bot, and a board may be any."""
        opponents = {str(opponent): opponent for opponent in (*choosing.OPPONENTS, *Level)}
        match self:
            case "opponent", value if value in opponents:
                return Change(Choices(opponent=opponents[value]))
            case "board", value:
                return Change(Choices(board=GameType.read(value)))
            case "mark", "x" | "o" as value:
                return Change(Choices(mark=Mark(value)))
            case "starter", "x" | "o" | "coin" as starter:
                return Change(Choices(starter=starter))
            case "name", value:
                return Change(Choices(name=read_name(value)))
            case "friend", value:
                return Change(Choices(friend=read_name(value)))
        raise RefusedError(NOT_UNDERSTOOD)


class Save(NamedTuple):
    """Ask for what is on the analysis board, as a file."""

    format: Format


class Invite(NamedTuple):
    """Open a game for a friend to join."""


class Carry(NamedTuple):
    """Ask for a private link to this page's seat."""


class Claim(NamedTuple):
    """Take the seat of a private link."""

    secret: str


class Remove(NamedTuple):
    """Delete an invitation, or a series with a friend."""

    link: str


class SignOut(NamedTuple):
    """Make this the owner's only browser."""


class Ping(NamedTuple):
    """Ask whether the server is still there."""


AsItIs = Play | ShowMove | ShowBranch | ShowLine | Open | Join  # commands of a session
Request = AsItIs | Press | Choose | Save | Invite | Carry | Claim | Remove | SignOut | Ping
_KINDS = {kind.__name__: (kind, get_type_hints(kind)) for kind in get_args(Request)}


def read_request(text: str) -> Request:
    """Parse a request, checking each field against its type."""
    try:
        fields = json.loads(text)
        kind, types = _KINDS[fields.pop("do")]
        request: Request = kind(**{name: _checked(fields[name], types[name]) for name in fields})
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
        raise RefusedError(NOT_UNDERSTOOD) from None
    return request


def _checked(value: object, kind: Any) -> object:
    """Return a field's value, or raise ValueError."""
    if isinstance(kind, type) and issubclass(kind, Enum):
        return kind(value)
    fits = value in get_args(kind) if get_origin(kind) is Literal else isinstance(value, kind)
    if not fits or (isinstance(value, int) and abs(value) > LARGEST_NUMBER):
        raise ValueError(value)
    return value
