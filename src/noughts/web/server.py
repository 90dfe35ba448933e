"""The routes: the page, its few files and its socket, and who may use them."""

import asyncio
import re
from collections import Counter
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

from aiohttp import WSCloseCode, web
from aiohttp.typedefs import Handler

from noughts.errors import NoughtsError, RefusedError, StoreBusyError, StoreError
from noughts.formats.files import MAX_FILE, TOO_LARGE
from noughts.session.commands import Load
from noughts.store.database import OWNER
from noughts.web import limits
from noughts.web.lobby import Lobby
from noughts.web.outbox import Screen
from noughts.web.pages import read_page
from noughts.web.people import hashed, is_a_secret, new_secret
from noughts.web.visit import BUSY, visit

STATIC = Path(__file__).with_name("static")
ICON = Path(__file__).parent.with_name("icon.svg")
SHARED_COOKIE = "noughts"  # from when all servers had the one name: read, and never set
COOKIE_SECONDS = 400 * 86_400  # the longest that browsers allow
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
HEADERS = {
    "Content-Security-Policy": POLICY,
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",  # an address may be an invitation
    "Cache-Control": "no-cache, private",
}


class Server:
    """Answers requests from one lobby."""

    def __init__(self, lobby: Lobby, cookie: str) -> None:
        """Read the files once, so that no request ever names a path."""
        self._lobby, self._cookie = lobby, cookie
        self._people, self._site = lobby.services.people, lobby.services.site
        paths = [*STATIC.iterdir(), ICON]
        self._files = {path.name: path.read_bytes() for path in paths if path.suffix in TYPES}
        self._connections: Counter[str] = Counter()  # by address
        self._screens: set[Screen] = set()

    def application(self) -> web.Application:
        """Return the routes."""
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
        for screen in self._screens:
            screen.transport.abort()

    async def keep_closing_the_silent(self, runner: web.AppRunner) -> None:
        """Close each connection that has lingered for a while without becoming a page's socket."""
        assert runner.server
        lingering: set[asyncio.Transport] = set()
        while True:
            await asyncio.sleep(limits.SILENT_SECONDS)
            others = {each.transport for each in runner.server.connections if each.transport}
            others -= {screen.transport for screen in self._screens}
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
        """Serve the page, and give a new browser its secret. Only the owner's key is noted."""
        secret = self._secret_of(request)
        if "key" in request.query:
            secret, is_owner = self._use_key(request.query["key"], secret)
            location = "/" if is_owner else "/#old-address"  # at which the page says so
            response = web.Response(status=303, headers={**HEADERS, "Location": location})
        else:
            response = self._file("index.html", status=200 if read_page(request.path) else 404)
            # Safari before 15.4 does not count a socket as 'self'.
            hosts = urlsplit(self._site.address).netloc, request.host
            sockets = (f"{scheme}://{host}" for host in hosts for scheme in ("ws", "wss"))
            response.headers["Content-Security-Policy"] = " ".join([POLICY, *sockets])
        response.set_cookie(
            self._cookie,
            secret or new_secret(),
            max_age=COOKIE_SECONDS,
            httponly=True,
            samesite="Lax",
            secure=self._site.address.startswith("https:"),
        )
        return response

    def _use_key(self, key: str, secret: str | None) -> tuple[str | None, bool]:
        """Return a browser's secret from now on, and whether it is one of the owner's."""
        with suppress(StoreBusyError):
            if secret and self._people.browser(secret).person == OWNER:
                return secret, True
        if not self._people.is_the_key(key):
            return secret, False
        visitor = hashed(secret) if secret else None
        secret = self._people.make_owner(visitor)
        self._lobby.reload(visitor)
        return secret, True

    async def _socket(self, request: web.Request) -> web.StreamResponse:
        """Serve a page's socket, if it was opened by our own page."""
        self._refuse_other_sites(request)
        socket = web.WebSocketResponse(
            max_msg_size=limits.MESSAGE_BYTES + 1,  # the first size that is refused
            heartbeat=HEARTBEAT_SECONDS,
            compress=False,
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
        """Let a page in for as long as it stays, or raise RefusedError."""
        secret, address = self._secret_of(request), self._address(request)
        page = read_page(request.query.get("page", ""))
        if page is None or request.transport is None:
            raise RefusedError("There is no page at this address.")
        if secret is None:
            raise RefusedError(
                "Noughts needs its one cookie to know whose seat is whose. Allow it, and reload."
            )
        if (
            len(self._screens) >= limits.CONNECTIONS
            or self._connections[address] >= limits.CONNECTIONS_AN_ADDRESS
        ):
            raise RefusedError("Too many pages are open on this server. Close some, and reload.")
        screen = Screen(socket, request.transport, self._people.browser(secret))
        self._screens.add(screen)
        self._connections[address] += 1
        try:
            await visit(self._lobby, screen, page)
        finally:
            self._screens.discard(screen)
            self._connections[address] -= 1
            if not self._connections[address]:
                del self._connections[address]

    async def _load(self, request: web.Request) -> web.Response:
        """Put a file or a paste on a page's analysis board. The answer is why not, or is empty."""
        self._refuse_other_sites(request)
        try:
            data, secret = await request.read(), self._secret_of(request)
            page = read_page(request.query.get("page", ""))
            browser = self._people.browser(secret or "")
            room = self._lobby.open_room(page, browser) if page else None
            if room is None or not room.screens:
                raise RefusedError("This page is not connected. Reload it.")
            if not room.loads.spend():
                raise RefusedError("That was too much at once. Try again in a moment.")
            room.apply(Load(data))
        except web.HTTPRequestEntityTooLarge:
            return web.Response(status=413, text=TOO_LARGE, headers=HEADERS)
        except NoughtsError as error:
            text = BUSY if isinstance(error, StoreError) else str(error)
            return web.Response(status=422, text=text, headers=HEADERS)
        return web.Response(text="", headers=HEADERS)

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
        """Return a file, with the headers that every answer has."""
        kind = TYPES[Path(name).suffix]
        return web.Response(
            body=self._files[name],
            status=status,
            content_type=kind,
            charset="utf-8",
            headers=HEADERS,
        )

    def _secret_of(self, request: web.Request) -> str | None:
        """Return a browser's secret, if it has one."""
        secret = request.cookies.get(self._cookie) or request.cookies.get(SHARED_COOKIE)
        return secret if is_a_secret(secret) else None
