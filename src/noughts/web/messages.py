"""What goes over the socket, as JSON. It is private to the page, and may change in any release."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any, TypeVar

import segno

from noughts.coach import words
from noughts.errors import RefusedError
from noughts.rules import MARKS, Mark
from noughts.session import listing
from noughts.session.commands import Action, Change, Command, Join, Play, ShowLine, ShowMove
from noughts.session.view import Scene, View
from noughts.settings import Choices, Settings, Starter
from noughts.text import read_name
from noughts.web.pages import board_code, review_path

Message = dict[str, Any]
Field = TypeVar("Field")

# A request can only pick from these, so none can name a file or a command.
OPPONENTS = listing.opponents(Settings())
BOARDS = {board_code(rules): rules for rules in listing.BOARDS}
NOT_UNDERSTOOD = "The server did not understand that. Reload the page."


def field(message: Message, name: str, kind: type[Field]) -> Field:
    """Return a part of a request, which must be of the right kind."""
    value = message.get(name)
    if not isinstance(value, kind):
        raise RefusedError(NOT_UNDERSTOOD)
    return value


def read_command(message: Message) -> Command:
    """Turn a request into a session's command."""
    match message.get("do"):
        case "play":
            return Play(field(message, "cell", str), field(message, "seen", str))
        case "action":
            return _pick(message, "name", {action.value: action for action in Action})
        case "move":
            return ShowMove(field(message, "number", int))
        case "line":
            return ShowLine(field(message, "moves", int))
        case "join":
            return Join(read_name(field(message, "value", str).strip() or "Friend"))
        case "name":
            return Change(Choices(name=read_name(field(message, "value", str))))
        case "opponent":
            return Change(Choices(opponent=_pick(message, "value", {o: o for o in OPPONENTS})))
        case "board":
            return Change(Choices(rules=_pick(message, "value", BOARDS)))
        case "mark":
            return Change(
                Choices(mark=_pick(message, "value", {mark.value: mark for mark in Mark}))
            )
        case "starter":
            return Change(
                Choices(starter=_pick(message, "value", {s: s for s in listing.STARTERS}))
            )
    raise RefusedError(NOT_UNDERSTOOD)


def greeting() -> Message:
    """List the settings on offer."""
    return {
        "type": "options",
        "opponent": OPPONENTS,
        "board": {code: str(rules) for code, rules in BOARDS.items()},
        "starter": listing.STARTERS,
    }


def view_message(view: View) -> Message:
    """Turn a view into JSON's terms. Its tuples of plain fields go as arrays."""
    settings, review, scene = view.settings, view.review, view.scene
    return {
        "type": "view",
        "scene": scene_fields(scene),
        "headline": view.headline,
        "lastMove": _last_move(view),
        "title": view.title,
        "note": view.note.text,
        "prompt": view.prompt,
        "certainty": view.note.certainty,
        "line": words.sequence(*view.note.line) if view.note.line else "",
        "lineLength": len(view.line),
        "moves": view.moves,
        "sides": view.sides,
        "ties": view.ties,
        "actions": view.actions,
        "defaultAction": view.default_action,
        "showingValues": view.showing_values,
        "review": review
        and {
            "number": review.number,
            "leads": [round(step.lead, 2) for step in review.steps],
            "moments": review.moments,
        },
        "reviewLink": view.record and review_path(settings.rules, *view.record),
        "settings": _settings_fields(settings, view.starter),
        "warning": " ".join(view.warnings[-2:]),
    }


_written = lru_cache(maxsize=1)(str)  # every page of a room is sent the same position in turn


def scene_fields(scene: Scene) -> Message:
    """Turn a scene into JSON's terms."""
    position = scene.position
    return {**scene._asdict(), "position": _written(position), "strikes": position.winning_lines}


@lru_cache(maxsize=256)
def _settings_fields(settings: Settings, starter: Starter) -> Message:
    """Describe the settings, which are the same from move to move."""
    return {
        "opponent": settings.opponent,
        "board": board_code(settings.rules),
        "rules": str(settings.rules),
        "mark": settings.mark.value,
        "starter": starter,
        "name": settings.name,
    }


def qr_code(address: str) -> list[str]:
    """Return a QR code as rows of 0 and 1."""
    code = segno.make_qr(address, mask=2)  # to try all eight masks would hold up every game
    return ["".join(map(str, row)) for row in code.matrix]


def _last_move(view: View) -> str:
    """Say what was just played, for somebody who cannot see it."""
    if not view.scene.last or view.review:
        return ""
    mark = view.scene.position.turn.other
    who = view.sides[MARKS.index(mark)].title if view.sides else mark.upper()
    return f"{who} played {view.scene.last}."


def _pick(message: Message, name: str, options: Mapping[str, Field]) -> Field:
    """Return the option that a request names."""
    if (key := field(message, name, str)) not in options:
        raise RefusedError(NOT_UNDERSTOOD)
    return options[key]
