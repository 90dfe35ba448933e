"""What the page may ask, as `{"do": CLASS, FIELD: VALUE}`. None can name a file or a command."""

import json
from dataclasses import dataclass
from enum import Enum
from typing import Any, Literal, get_args, get_origin, get_type_hints

from noughts.common.errors import RefusedError
from noughts.common.text import read_name
from noughts.play.formats.files import Format
from noughts.play.session import choosing
from noughts.play.session.commands import (
    Action,
    Change,
    Join,
    Open,
    Play,
    ShowBranch,
    ShowLine,
    ShowMove,
)
from noughts.play.settings import NAMELESS, NAMELESS_FRIEND, Choices
from noughts.rules import Mark
from noughts.rules.game_type import GameType
from noughts.rules.opponents import Level

NOT_UNDERSTOOD = "Noughts did not understand that. Reload the page."
LARGEST_NUMBER = 2**53


@dataclass(frozen=True)
class Press:
    action: Action


@dataclass(frozen=True)
class Choose:
    setting: Literal["opponent", "board", "mark", "starter", "name", "friend"]
    value: str

    def as_command(self) -> Change:
        """Read the value. An opponent cannot be a bot, and a board may be any."""
        opponents = {str(opponent): opponent for opponent in (*choosing.OPPONENTS, *Level)}
        match self.setting, self.value:
            case "opponent", value if value in opponents:
                return Change(Choices(opponent=opponents[value]))
            case "board", value:
                return Change(Choices(board=GameType.read(value)))
            case "mark", "x" | "o" as value:
                return Change(Choices(mark=Mark(value)))
            case "starter", "x" | "o" | "coin" as starter:
                return Change(Choices(starter=starter))
            case "name", value:
                return Change(Choices(name=read_name(value.strip() or NAMELESS)))
            case "friend", value:
                return Change(Choices(friend=read_name(value.strip() or NAMELESS_FRIEND)))
        raise RefusedError(NOT_UNDERSTOOD)


@dataclass(frozen=True)
class Save:
    """Ask for what is on the analysis board, as a file."""

    format: Format


@dataclass(frozen=True)
class Reopen:
    """Put a saved study back on the analysis board."""

    name: str


@dataclass(frozen=True)
class Visit:
    """Say that the address has come to end in another `cover`."""

    cover: str


@dataclass(frozen=True)
class Invite:
    """Open a game for a friend to join."""


@dataclass(frozen=True)
class Carry:
    """Ask for a private link, by which another device becomes this person."""


@dataclass(frozen=True)
class Inspect:
    """Ask whose private link this is."""

    secret: str


@dataclass(frozen=True)
class Claim:
    """Become the person whose private link this is."""

    secret: str


@dataclass(frozen=True)
class Remove:
    """Take a series with a friend off this person's list or, to `undo` that, put it back."""

    link: str
    undo: bool


@dataclass(frozen=True)
class SignOut:
    """Stop being the person whom a link has made this browser."""


@dataclass(frozen=True)
class SignOthersOut:
    """Make this the owner's only browser."""


@dataclass(frozen=True)
class Ping:
    """Ask whether the server is still there."""


SessionCommand = Play | ShowMove | ShowBranch | ShowLine | Open | Join
ForAServer = Invite | Carry | Inspect | Claim | Remove | SignOut | SignOthersOut
Request = SessionCommand | Press | Choose | Save | Reopen | Visit | Ping | ForAServer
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
