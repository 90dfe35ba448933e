"""One page's stay on the socket: it enters a room, and each of its requests is answered."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from aiohttp import WSCloseCode, WSMsgType

from noughts.errors import NoughtsError, RefusedError, StoreError
from noughts.session.commands import Action, Join, Open
from noughts.store.database import OWNER
from noughts.text import read_name
from noughts.web import limits, messages, requests
from noughts.web.lobby import Lobby
from noughts.web.outbox import Screen
from noughts.web.pages import AnalysisPage, HistoryPage, Home, Page
from noughts.web.rooms import Room
from noughts.web.tables import LinkTable

DOOR_SECONDS = 0.01
BUSY = "The server's file of saved games is busy or out of reach just now."
TOO_FAST = "That was too much at once. Reload the page to go on."
SIGNED_OUT = "Other browsers are signed out. Noughts has printed a new owner's address."


async def visit(lobby: Lobby, screen: Screen, page: Page) -> None:
    """Serve a page until it goes."""
    outbox = lobby.services.outbox
    allowance = limits.Allowance(limits.MESSAGES_A_SECOND, limits.MESSAGE_BURST)
    is_history = isinstance(page, HistoryPage)
    outbox.send(screen, messages.OPTIONS)
    if isinstance(page, AnalysisPage):
        async with lobby.door:  # a long game is slow to set out, so other games go on between two
            await asyncio.sleep(DOOR_SECONDS)
    with _reading(lobby, screen) if is_history else _inside(lobby, screen, page) as room:
        async for message in screen.socket:
            if not allowance.spend():
                raise RefusedError(TOO_FAST)
            if message.type != WSMsgType.TEXT:
                await screen.socket.close(code=WSCloseCode.UNSUPPORTED_DATA)
                return
            try:
                if answer := _answer(lobby, room, screen, requests.read_request(message.data)):
                    outbox.send(screen, answer)
            except NoughtsError as error:
                reason = BUSY if isinstance(error, StoreError) else str(error)
                outbox.send(screen, messages.Refusal(reason))
                if room:
                    room.show()


@contextmanager
def _inside(lobby: Lobby, screen: Screen, page: Page) -> Iterator[Room]:
    """Keep a page in its room."""
    room = lobby.room_for(page, screen.browser)
    room.enter(screen)
    if isinstance(room.table, LinkTable) and room.table.role_of(screen.browser) != "watcher":
        room.table.save()  # a game that its players look at does not expire
    try:
        yield room
    finally:
        room.exit(screen)


@contextmanager
def _reading(lobby: Lobby, screen: Screen) -> Iterator[None]:
    """Keep a page of the history up to date."""
    lobby.services.outbox.send(screen, partial(lobby.history, screen.browser))
    lobby.reading_history.add(screen)
    if (home := lobby.open_room(Home(), screen.browser)) and home.session.look:
        home.apply(Action.END_REVIEW)  # so that Play leads to the game that is on
    try:
        yield
    finally:
        lobby.reading_history.discard(screen)


def _answer(
    lobby: Lobby, room: Room | None, screen: Screen, request: requests.Request
) -> messages.Message | None:
    """Carry out one request. The answer to a command is the view that its room then sends."""
    browser, table = screen.browser, room and room.table
    match request:
        case requests.Ping():
            return messages.Pong()
        case requests.Invite():
            return messages.GoTo(lobby.invite(browser))
        case requests.Remove(link):
            lobby.remove(link, browser)
        case requests.SignOut() if browser.person == OWNER:
            lobby.sign_others_out(browser)
            return messages.Notice(SIGNED_OUT)
        case Open():
            lobby.room_for(Home(), browser).apply(request)
            return messages.GoTo("/")
        case requests.Carry() if isinstance(table, LinkTable):
            return messages.PrivateLink(table.private_link(browser))
        case requests.Claim(secret) if isinstance(table, LinkTable):
            table.claim(browser, secret)
        case requests.Save(form) if room and room.session.analysis:
            return messages.File(f"noughts.{form}", room.session.analysis.written(form))
        case requests.Carry() | requests.Claim() | requests.Save() | requests.SignOut():
            raise RefusedError(requests.NOT_UNDERSTOOD)
        case _ if room is None:
            raise RefusedError(requests.NOT_UNDERSTOOD)
        case requests.Press(action):
            if left := room.apply(action):
                return messages.GoTo(lobby.hand_over(left, browser))
        case requests.Choose():
            room.apply(change := request.as_command())
            if isinstance(table, LinkTable) and change.choices.name:
                lobby.remember_name(browser, change.choices.name)
        case Join(name):
            room.apply(Join(read_name(name.strip() or "Friend")))
            if name.strip():
                lobby.remember_name(browser, read_name(name))
        case _:
            room.apply(request)
    return None
