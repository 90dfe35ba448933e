"""One page's stay on the socket: it enters a room, and each of its requests is answered."""

import asyncio
import json

from aiohttp import WSCloseCode, WSMsgType

from noughts.errors import NoughtsError, RefusedError
from noughts.session import listing
from noughts.session.commands import HOST, Action, Open
from noughts.session.series import Series
from noughts.session.view import Scene
from noughts.store.rooms import SavedRoom
from noughts.web import messages
from noughts.web.limits import Allowance
from noughts.web.lobby import Lobby
from noughts.web.messages import Message, field
from noughts.web.outbox import Screen
from noughts.web.pages import Page, link_path
from noughts.web.rooms import LinkRoom, Room

FOR_GOOD = 4000  # the code of a close after which the page should not try again by itself
BUSY = "The saved games are busy. Try again in a moment."
TOO_FAST = "That was too much at once. Reload the page to go on."


async def visit(lobby: Lobby, screen: Screen, page: Page, path: str) -> None:
    """Serve a page until it goes."""
    outbox, allowance = lobby.services.outbox, Allowance()
    room = await lobby.room_for(page, path, screen.person)
    outbox.send(screen, messages.greeting())
    try:
        if page.kind == "history":
            outbox.send(screen, await _history(lobby, screen.person))
        else:
            if page.kind == "review":
                room.session.apply(screen.seat, Action.REVIEW)
            room.enter(screen)
            if page.kind == "link" and screen.seat.role != "watcher":
                room.save()  # a game that its players look at does not expire
        async for request in screen.socket:
            if not allowance.spend():
                raise RefusedError(TOO_FAST)
            if request.type != WSMsgType.TEXT:
                await screen.socket.close(code=WSCloseCode.UNSUPPORTED_DATA)
                return
            try:
                if page.kind == "history":  # its room may have left memory meanwhile
                    room = await lobby.room_for(page, path, screen.person)
                await _answer(lobby, room, screen, _read(request.data))
            except NoughtsError as error:
                text = str(error) if isinstance(error, RefusedError | ValueError) else BUSY
                outbox.send(screen, {"type": "refused", "text": text})
                if screen in room.screens:
                    room.show(screen)
    finally:
        if screen in room.screens:
            room.exit(screen)


def _read(text: str) -> Message:
    """Parse a request."""
    try:
        message = json.loads(text)
    except (ValueError, RecursionError):
        message = None
    if not isinstance(message, dict):
        raise RefusedError(messages.NOT_UNDERSTOOD)
    return message


async def _answer(lobby: Lobby, room: Room, screen: Screen, message: Message) -> None:
    """Carry out one request."""
    outbox, person = lobby.services.outbox, screen.person
    match message.get("do"):
        case "ping":
            outbox.send(screen, {"type": "pong"})
        case "invite":
            home = await lobby.room_for(Page("home"), "/", person)
            assert isinstance(home.session, Series)
            link = await lobby.invite(person, home.session.settings)
            outbox.send(screen, {"type": "go", "to": link_path(link)})
        case "open" if room.owner == person and not isinstance(room, LinkRoom):
            game_id = max(0, min(field(message, "id", int), 2**62))
            game = await asyncio.to_thread(lobby.archive(person).game, game_id)
            if game is None or (game.guest is not None and game.result == "playing"):
                raise RefusedError("That game cannot be opened here.")
            screen.seat = HOST
            room.apply(
                screen, Open(game._replace(settings=game.settings._replace(seconds=lobby.seconds)))
            )
            outbox.send(screen, {"type": "go", "to": "/"})
        case "carry" if isinstance(room, LinkRoom):
            address = room.private_link(screen)
            outbox.send(
                screen, {"type": "private", "link": address, "qr": messages.qr_code(address)}
            )
        case "claim" if isinstance(room, LinkRoom):
            room.claim(screen, field(message, "secret", str))
        case _:
            room.apply(screen, messages.read_command(message))


async def _history(lobby: Lobby, person: str) -> Message:
    """List a person's games. One that is still on with a friend is reached by its link."""
    shared = await lobby.shared_rooms(person)
    found = await asyncio.to_thread(listing.history, lobby.archive(person))
    games = [
        {
            "id": row.game.id,
            "scene": messages.scene_fields(Scene(row.position)),
            "title": row.title,
            "details": row.details,
            "verb": row.verb,
        }
        for row in found.games
        if row.game.guest is None or row.game.result != "playing"
    ]
    friends = [(link_path(room.link), _title(room)) for room in shared]
    return {
        "type": "history",
        "games": games,
        "records": found.records,
        "friends": friends,
        "ifEmpty": found.if_empty,
    }


def _title(room: SavedRoom) -> str:
    """Describe a game with a friend."""
    settings = room.bookmark.settings
    who = "An invitation that nobody has taken" if room.guest is None else settings.sides
    return f"{who}, {settings.rules}"
