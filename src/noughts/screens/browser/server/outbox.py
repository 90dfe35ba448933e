"""The server's one place of commits. A tab is sent nothing until what it will show is on disk."""

import asyncio
import traceback
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress

import orjson
from aiohttp import WSMsgType, web

from noughts.play.store.store import Store
from noughts.screens.browser.page.addresses import Page
from noughts.screens.browser.page.messages import as_json
from noughts.screens.browser.page.rooms import Browser, Letter, Tab
from noughts.screens.browser.server import limits
from noughts.screens.browser.server.log import tell

GATHER_SECONDS = 0.003  # between commits, so that under load several moves share the cost of one
LOOK_SECONDS = 0.25  # how often an idle server looks for other programs' moves, or tries to save


class Outbox:
    """Messages wait here for the commit that covers them, so many games share each commit."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._waiting: dict[tuple[SocketTab, object], Letter] = {}
        self._after_commit: list[Callable[[], object]] = []
        self._after_sending: list[Callable[[], object]] = []
        self._has_work, self._turn = asyncio.Event(), asyncio.Lock()

    def send(self, tab: "SocketTab", letter: Letter) -> None:
        """Queue a message, or a function that will write one. The same function is called once."""
        key = tab, letter if callable(letter) else object()
        self._waiting.pop(key, None)
        self._waiting[key] = letter
        self._has_work.set()

    def after_commit(self, call: Callable[[], object]) -> None:
        self._after_commit.append(call)
        self._has_work.set()

    def after_sending(self, call: Callable[[], object]) -> None:
        """Have something done once all that is waiting has been sent."""
        self._after_sending.append(call)
        self._has_work.set()

    async def sent(self) -> None:
        """Wait until all that is waiting has been committed and sent."""
        done = asyncio.Event()
        self.after_sending(done.set)
        await done.wait()

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        """Take a turn at slow work. Between two turns, everybody else's moves are answered."""
        async with self._turn:
            yield
            await self.sent()
            await asyncio.sleep(GATHER_SECONDS)

    async def keep_sending(self, on_changes: Callable[[], None]) -> None:
        """Commit and send for ever. `on_changes` is called when the store's `changes` rises."""
        store, changes = self._store, self._store.changes
        on_changes()
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(LOOK_SECONDS):
                    await self._has_work.wait()
            was_behind = store.is_behind
            store.sync()
            while changes != store.changes or self._after_commit:
                if changes != store.changes:
                    self._after_commit.append(on_changes)
                changes, calls, self._after_commit = store.changes, self._after_commit, []
                for call in calls:
                    call()
                store.sync()  # as those may have changed a bookmark
            self._has_work.clear()
            waiting, self._waiting = self._waiting, {}
            calls, self._after_sending = self._after_sending, []
            # Sending never waits, so no move comes between.
            for (tab, _), letter in waiting.items():
                await tab.deliver(letter)
            for call in calls:
                call()
            if was_behind:
                await asyncio.sleep(GATHER_SECONDS)


class SocketTab(Tab):
    def __init__(
        self,
        page: Page,
        browser: Browser,
        outbox: Outbox,
        socket: web.WebSocketResponse,
        transport: asyncio.Transport,
    ) -> None:
        super().__init__(page, browser)
        self.socket, self.transport, self._outbox = socket, transport, outbox
        self.is_cut = False
        self.loads = limits.Allowance(limits.LOADS_A_SECOND, limits.LOAD_BURST)
        # Sending waits only past this mark, which is never reached: a slow tab holds up no other.
        transport.set_write_buffer_limits(high=4 * limits.UNSENT_BYTES)

    def send(self, message: Letter) -> None:
        self._outbox.send(self, message)

    def cut(self) -> None:
        """Take no more requests, and end the connection once what is waiting has been sent."""
        self.is_cut = True
        self._outbox.after_sending(self.transport.close)

    async def deliver(self, letter: Letter) -> None:
        """Send a message now, or drop the tab if it has fallen far behind."""
        if self.transport.is_closing():
            return
        if self.transport.get_write_buffer_size() > limits.UNSENT_BYTES:
            self.transport.abort()
            return
        try:
            # With the standard library's json, this was a fifth of the server's work.
            text = orjson.dumps(as_json(letter() if callable(letter) else letter))
        except Exception:  # a bug, which should end this tab and no other
            tell(traceback.format_exc())
            self.transport.abort()
            return
        with suppress(ConnectionError):
            await self.socket.send_frame(text, WSMsgType.TEXT)
