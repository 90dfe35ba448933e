"""Sending to pages, in order, and only once what they will show is safe on disk."""

import asyncio
import traceback
from collections.abc import Callable
from contextlib import suppress

from aiohttp import WSMsgType, web

from noughts.store.store import Store
from noughts.web import limits
from noughts.web.log import tell
from noughts.web.messages import Message, encode
from noughts.web.people import Browser

GATHER_SECONDS = 0.003  # between commits, so that under load several moves share the cost of one
LOOK_SECONDS = 0.25  # how often an idle server looks for other programs' moves, or tries to save


class Screen:
    """One open page: its socket, and whose browser it is."""

    __slots__ = ("browser", "socket", "transport")

    def __init__(
        self, socket: web.WebSocketResponse, transport: asyncio.Transport, browser: Browser
    ) -> None:
        """Take a socket that is open."""
        self.socket, self.transport, self.browser = socket, transport, browser
        # Sending waits only past this mark, which is never reached: a slow page holds up no other.
        transport.set_write_buffer_limits(high=4 * limits.UNSENT_BYTES)


class Outbox:
    """Messages wait here for the commit that covers them, so many games share each commit."""

    def __init__(self, store: Store) -> None:
        """Nothing is sent until `keep_sending` runs."""
        self._store = store
        self._waiting: list[tuple[Screen, Message | Callable[[], Message]]] = []
        self._has_mail = asyncio.Event()

    def send(self, screen: Screen, message: Message | Callable[[], Message]) -> None:
        """Queue a message, or a function that will write one from what has then been committed."""
        self._waiting.append((screen, message))
        self._has_mail.set()

    async def keep_sending(self, on_news: Callable[[], None]) -> None:
        """Commit and send for ever. `on_news` is called when the store has something to tell."""
        store, news = self._store, self._store.news
        on_news()
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(LOOK_SECONDS):
                    await self._has_mail.wait()
            has_changes = store.is_behind
            store.sync()
            if news != store.news:
                news = store.news
                on_news()
                store.sync()  # which may have changed a bookmark
            self._has_mail.clear()
            waiting, self._waiting = self._waiting, []
            for screen, message in waiting:  # sending never waits, so no move can come between
                await _deliver(screen, _written(screen, message))
            if has_changes:
                await asyncio.sleep(GATHER_SECONDS)


def _written(screen: Screen, message: Message | Callable[[], Message]) -> bytes:
    """Encode a message. If that fails it is a bug, which should end that page and no other."""
    try:
        return encode(message() if callable(message) else message)
    except Exception:
        tell(traceback.format_exc())
        screen.transport.abort()
        return b""


async def _deliver(screen: Screen, text: bytes) -> None:
    """Send to a page, or drop it if it has fallen far behind."""
    if screen.transport.is_closing():
        return
    if screen.transport.get_write_buffer_size() > limits.UNSENT_BYTES:
        screen.transport.abort()
        return
    with suppress(ConnectionError):
        await screen.socket.send_frame(text, WSMsgType.TEXT)
