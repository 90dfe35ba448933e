"""Sending to pages, in order, and only once what they will show is safe on disk."""

import asyncio
import json
import traceback
from collections.abc import Callable
from contextlib import suppress

from aiohttp import web

from noughts.session.commands import Seat
from noughts.store.saver import Saver
from noughts.web import limits
from noughts.web.messages import Message

_encode = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


class Screen:
    """One open page: its socket, whose browser it is, and where it sits."""

    __slots__ = ("person", "seat", "socket", "transport")

    def __init__(
        self, socket: web.WebSocketResponse, transport: asyncio.Transport, person: str
    ) -> None:
        """It watches until a room seats it."""
        self.socket, self.transport, self.person = socket, transport, person
        self.seat = Seat("watcher", id(self))
        # Sending waits only past this mark, which is never reached: a slow page holds up no other.
        transport.set_write_buffer_limits(high=4 * limits.UNSENT_BYTES)


class Outbox:
    """Messages wait here for the commit that covers them, so many games share each commit."""

    def __init__(self, saver: Saver | None) -> None:
        """Nothing is sent until `keep_sending` runs."""
        self._saver = saver
        self._waiting: list[tuple[Screen, Message | Callable[[Screen], Message]]] = []
        self._has_mail = asyncio.Event()

    def send(self, screen: Screen, message: Message | Callable[[Screen], Message]) -> None:
        """Queue a message, or a function that writes one. Writing many together is far cheaper."""
        self._waiting.append((screen, message))
        self._has_mail.set()

    async def keep_sending(self) -> None:
        """Send for ever."""
        while True:
            await self._has_mail.wait()
            self._has_mail.clear()
            waiting, self._waiting = self._waiting, []
            saved = self.saved()  # the commit goes on while the messages are written
            mail = [(screen, _written(screen, message)) for screen, message in waiting]
            await saved
            for screen, text in mail:
                if screen.transport.is_closing():
                    continue
                if screen.transport.get_write_buffer_size() > limits.UNSENT_BYTES:
                    screen.transport.abort()
                    continue
                with suppress(ConnectionError):
                    await screen.socket.send_str(text)

    def saved(self) -> asyncio.Future[None]:
        """Return a future for when all changes so far are on disk, or are held up by a lock."""
        loop = asyncio.get_running_loop()
        settled: asyncio.Future[None] = loop.create_future()

        def settle() -> None:
            if not settled.cancelled():
                settled.set_result(None)

        def from_any_thread() -> None:
            with suppress(RuntimeError):  # the server has stopped meanwhile
                loop.call_soon_threadsafe(settle)

        if self._saver and self._saver.behind:
            self._saver.when_settled(from_any_thread)
        else:
            settle()
        return settled


def _written(screen: Screen, message: Message | Callable[[Screen], Message]) -> str:
    """Encode a message. If that fails it is a bug, which should end that page and no other."""
    try:
        return _encode(message(screen) if callable(message) else message)
    except Exception:
        traceback.print_exc()
        screen.transport.abort()
        return ""
