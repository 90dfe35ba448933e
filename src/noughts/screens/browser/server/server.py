"""The routes: the page, its few files and its socket, and who may use them."""

import asyncio
import re
from collections import Counter
from contextlib import nullcontext
from pathlib import Path
from urllib.parse import urlsplit

import orjson
from aiohttp import WSCloseCode, WSMsgType, web
from aiohttp.typedefs import Handler

from noughts.common.errors import NoughtsError, RefusedError, StoreError
from noughts.play.formats.files import MAX_FILE, TOO_LARGE
from noughts.play.session.commands import ShowStudy
from noughts.play.session.jobs import ReadRecord
from noughts.play.store.database import OWNER
from noughts.screens.browser.page import ICON, STATIC, messages
from noughts.screens.browser.page.addresses import AnalysisPage, read_cover, read_page
from noughts.screens.browser.page.lobby import NO_SUCH_PAGE
from noughts.screens.browser.page.requests import read_request
from noughts.screens.browser.page.rooms import Browser
from noughts.screens.browser.server import limits
from noughts.screens.browser.server.lobby import ServerLobby
from noughts.screens.browser.server.outbox import SocketTab
from noughts.screens.browser.server.people import SECRET_LENGTH, cookie_names, is_a_secret

PROTOCOL = "noughts"  # a socket offers this, any key and its secret, to keep those out of logs
HOST = re.compile(r"(?P<name>[\w.-]+|\[[\da-fA-F:.]+\])(:\d+)?", re.ASCII)
HEARTBEAT_SECONDS = 10
REASON_BYTES = 123  # the most that a socket's close can carry
FOR_GOOD = 4000  # the code of a close after which the page should not try again by itself
# Stated here, as Windows takes them from a registry that is often wrong.
TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}
POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; base-uri 'none';"
    " form-action 'none'; frame-ancestors 'none'; connect-src 'self'"
)
OTHER_ADDRESS = (
    "Noughts was not started for this address. Behind a tunnel or a proxy, start it with --url"
    " and the address, as in: noughts web --url https://example.org"
)
BUSY = "The server's file of saved games is busy or out of reach just now."
TOO_FAST = "That was too much at once. Reload the page to go on."
OLD_KEY = (
    "That address is from an earlier run of Noughts, or has been used, so you are here as a"
    " visitor. To see the owner's games, open the address that Noughts printed when it started."
)
HEADERS = {
    "Content-Security-Policy": POLICY,
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",  # an address may be an invitation
    "Cache-Control": "no-cache, private",
}


class Server:
    def __init__(self, lobby: ServerLobby) -> None:
        """Read the files once, so that no request ever names a path."""
        self._lobby, self._people, self._site = lobby, lobby.people, lobby.site
        self._cookies = cookie_names(lobby.store.database.path)
        paths = [*STATIC.iterdir(), ICON]
        self._files = {path.name: path.read_bytes() for path in paths if path.suffix in TYPES}
        self._connections: Counter[str] = Counter()  # by address
        self._tabs: set[SocketTab] = set()

    def application(self) -> web.Application:
        application = web.Application(
            client_max_size=MAX_FILE + 2, middlewares=[self._own_names_only]
        )
        application.router.add_get("/socket", self._socket)
        application.router.add_post("/load", self._load)
        application.router.add_post("/reach", self._reach)
        application.router.add_get("/static/{name}", self._static)
        application.router.add_get("/{path:.*}", self._page)
        return application

    def drop_everyone(self) -> None:
        """Cut every socket. The pages keep trying until the server is back."""
        for tab in self._tabs:
            tab.transport.abort()

    async def keep_closing_the_silent(self, runner: web.AppRunner) -> None:
        """Close each connection that has lingered for a while without becoming a page's socket."""
        assert runner.server
        lingering: set[asyncio.Transport] = set()
        while True:
            await asyncio.sleep(limits.SILENT_SECONDS)
            others = {each.transport for each in runner.server.connections if each.transport}
            others -= {tab.transport for tab in self._tabs}
            for transport in others & lingering:
                transport.abort()
            lingering = others

    @web.middleware
    async def _own_names_only(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        """Refuse a request for any other site."""
        found = HOST.fullmatch(request.host)
        if not (found and self._site.is_called(found["name"].strip("[]"))):
            raise web.HTTPMisdirectedRequest(text=OTHER_ADDRESS, headers=HEADERS)
        return await handler(request)

    async def _reach(self, request: web.Request) -> web.Response:
        """Tell a page whose socket will not open that the server is up, and would take it."""
        self._refuse_other_sites(request)
        return web.Response(status=204, headers=HEADERS)

    async def _static(self, request: web.Request) -> web.Response:
        """Serve one of the page's files."""
        if request.match_info["name"] not in self._files:
            raise web.HTTPNotFound(headers=HEADERS)
        return self._file(request.match_info["name"])

    async def _page(self, request: web.Request) -> web.Response:
        """Serve the page. It is the same for everybody, and asking for it changes nothing."""
        response = self._file("index.html", status=200 if read_page(request.path) else 404)
        # Safari before 15.4 does not count a socket as 'self'.
        hosts = urlsplit(self._site.address).netloc, request.host
        sockets = (f"{scheme}://{host}" for host in hosts for scheme in ("ws", "wss"))
        response.headers["Content-Security-Policy"] = " ".join([POLICY, *sockets])
        return response

    async def _socket(self, request: web.Request) -> web.StreamResponse:
        """Serve a page's socket, if it was opened by our own page."""
        self._refuse_other_sites(request)
        socket = web.WebSocketResponse(
            max_msg_size=limits.MESSAGE_BYTES + 1,  # the first size that is refused
            heartbeat=HEARTBEAT_SECONDS,
            compress=False,
            protocols=[PROTOCOL],
            timeout=2,
        )
        await socket.prepare(request)
        try:
            await self._admit(request, socket)
        except StoreError:
            await socket.close(code=WSCloseCode.TRY_AGAIN_LATER, message=BUSY.encode())
        except NoughtsError as error:
            reason = str(error).encode()[:REASON_BYTES].decode(errors="ignore")
            await socket.close(code=FOR_GOOD, message=reason.encode())
        return socket

    async def _admit(self, request: web.Request, socket: web.WebSocketResponse) -> None:
        """Let a tab in for as long as it stays, or raise RefusedError."""
        lobby, address = self._lobby, self._address(request)
        page = read_page(request.query.get("page", ""))
        if page is None or request.transport is None:
            raise RefusedError(NO_SUCH_PAGE)
        if (
            len(self._tabs) >= limits.CONNECTIONS
            or self._connections[address] >= limits.CONNECTIONS_AN_ADDRESS
        ):
            raise RefusedError("Too many pages are open on this server. Close some, and reload.")
        browser = self._browser(request, "Sec-WebSocket-Protocol")
        offered = re.search(r"key\.([\w-]+)", request.headers.get("Sec-WebSocket-Protocol", ""))
        key = offered and offered[1]
        if key and self._people.accepts_key(key) and browser.person != OWNER:
            browser = lobby.become(browser, OWNER)
        tab = SocketTab(page, browser, lobby.outbox, socket, request.transport)
        tab.cover = read_cover(request.query.get("page", ""))
        if key and browser.person != OWNER:
            tab.send(messages.Notice(OLD_KEY, stays=True))
        self._tabs.add(tab)
        self._connections[address] += 1
        try:
            await self._serve(tab, is_reconnecting="again" in request.query)
        finally:
            lobby.leave(tab)
            self._tabs.discard(tab)
            self._connections[address] -= 1
            if not self._connections[address]:
                del self._connections[address]

    async def _serve(self, tab: SocketTab, *, is_reconnecting: bool) -> None:
        """Show a tab its page, and answer each of its requests."""
        lobby = self._lobby
        if lobby.store.is_behind:
            await lobby.outbox.sent()  # so that its room is read as it now stands
        is_slow = isinstance(tab.page, AnalysisPage) or tab.cover.review
        async with lobby.outbox.turn() if is_slow else nullcontext():
            lobby.enter(tab, is_reconnecting=is_reconnecting)
        lobby.pools.warm_up()
        allowance = limits.Allowance(limits.MESSAGES_A_SECOND, limits.MESSAGE_BURST)
        async for message in tab.socket:
            if not allowance.spend():
                raise RefusedError(TOO_FAST)
            if message.type != WSMsgType.TEXT:
                await tab.socket.close(code=WSCloseCode.UNSUPPORTED_DATA)
            elif not tab.is_cut:
                self._answer(tab, message.data)

    def _answer(self, tab: SocketTab, text: str) -> None:
        try:
            if answer := self._lobby.answer(tab, read_request(text)):
                tab.send(answer)
        except NoughtsError as error:
            tab.send(_refusal(error))
            if tab.room:
                tab.room.show()

    async def _load(self, request: web.Request) -> web.Response:
        """Put a file or a paste on a tab's analysis board. It is too large for the socket."""
        self._refuse_other_sites(request)
        try:
            answer, status = await self._loaded(request), 200
        except web.HTTPRequestEntityTooLarge:
            answer, status = messages.Refusal(TOO_LARGE), 413
        except NoughtsError as error:
            answer, status = _refusal(error), 422
        body = orjson.dumps(messages.as_json(answer) if answer else None)
        return web.Response(
            body=body, status=status, content_type="application/json", headers=HEADERS
        )

    async def _loaded(self, request: web.Request) -> messages.Answer | None:
        """Have a worker read what was posted, and show that."""
        lobby, data = self._lobby, await request.read()
        browser = self._browser(request, "Authorization")
        address = request.query.get("page", "")
        page, review = read_page(address), read_cover(address).review
        own = (
            open_tab
            for open_tab in lobby.tabs.get(browser.person, ())
            if (open_tab.page, open_tab.cover.review, open_tab.browser) == (page, review, browser)
        )
        tab = next(own, None)
        if not (isinstance(tab, SocketTab) and tab.room and (board := tab.session.analysis)):
            raise RefusedError("This page is not connected. Reload it.")
        if not tab.loads.spend():
            raise RefusedError("That was too much at once. Try again in a moment.")
        study, _ = await lobby.pools.run(ReadRecord(data, board.branches.line), browser.person)
        async with lobby.outbox.turn():
            return lobby.apply(tab, ShowStudy(study))

    def _refuse_other_sites(self, request: web.Request) -> None:
        """Let only our own page act for a browser."""
        own = self._site.address, f"{request.scheme}://{request.host}"
        if request.headers.get("Origin") not in own:
            raise web.HTTPForbidden(text=OTHER_ADDRESS, headers=HEADERS)

    def _address(self, request: web.Request) -> str:
        """Return where a request comes from. A proxy adds that to the end of its header."""
        forwarded = request.headers.get("X-Forwarded-For", "") if self._site.proxied else ""
        return forwarded.rpartition(",")[2].strip() or request.remote or ""

    def _file(self, name: str, status: int = 200) -> web.Response:
        kind = TYPES[Path(name).suffix]
        return web.Response(
            body=self._files[name],
            status=status,
            content_type=kind,
            charset="utf-8",
            headers=HEADERS,
        )

    def _browser(self, request: web.Request, header: str) -> Browser:
        """Tell whose a request is, by the secret at the end of a header."""
        secret = request.headers.get(header, "")[-SECRET_LENGTH:]
        if not is_a_secret(secret):
            raise RefusedError("This page is from an earlier release of Noughts. Reload it.")
        cookies = filter(is_a_secret, map(request.cookies.get, self._cookies))
        return self._people.browser(secret, next(cookies, None))


def _refusal(error: NoughtsError) -> messages.Refusal:
    """Give a refusal's reason. That of a store names a path, which is not for visitors."""
    return messages.Refusal(BUSY if isinstance(error, StoreError) else str(error))
