"""Running the server: starting it, telling the owner, keeping house, and stopping at once."""

import asyncio
import gc
import logging
import signal
import socket
import sys
import webbrowser
from contextlib import closing, suppress
from io import StringIO
from itertools import count
from pathlib import Path
from threading import Thread
from typing import Any

import segno
from aiohttp import web
from aiohttp.http_exceptions import HttpProcessingError

from noughts.common.text import listed
from noughts.engine.api import THINKING_SECONDS
from noughts.play.store import rooms as stored
from noughts.play.store.store import Store
from noughts.screens.browser.server import limits
from noughts.screens.browser.server.lobby import ServerLobby
from noughts.screens.browser.server.network import BACKLOG, Site
from noughts.screens.browser.server.server import Server

# A full collection stops every game for 0.2 s at a thousand games, and by default is frequent.
GARBAGE_THRESHOLDS = 10_000, 20, 20
LOCK_SECONDS = 0.3  # every game waits meanwhile, though only once for each lock
CLOSING_SECONDS = 1.0  # for the last commit
WHITE_ON_BLACK, PLAIN = "\x1b[38;5;231;48;5;16m", "\x1b[0m"  # two that themes leave alone


def serve(
    listener: socket.socket,
    site: Site,
    *,
    path: Path | None,
    seconds: float | None,
    open_browser: bool,
) -> int:
    """Serve until a signal comes, and return the exit code."""
    _allow_open_files(limits.CONNECTIONS + 1000)
    gc.freeze()
    gc.set_threshold(*GARBAGE_THRESHOLDS)
    logging.getLogger("aiohttp.server").addFilter(_is_our_fault)
    store = Store(path, LOCK_SECONDS)
    lobby = ServerLobby(store, site, seconds or THINKING_SECONDS)
    try:
        # The pools close first, as their threads hand results to the loop.
        with asyncio.Runner() as loop, closing(lobby.pools):
            return loop.run(_run(listener, lobby, open_browser))
    finally:
        store.close(CLOSING_SECONDS)


async def _run(listener: socket.socket, lobby: ServerLobby, open_browser: bool) -> int:
    """Start the server, and go on sending and tidying until a signal."""
    site, people = lobby.site, lobby.people
    asyncio.get_running_loop().set_exception_handler(_report_unless_hung_up)
    server, signals = Server(lobby), _catch_signals()
    runner = web.AppRunner(server.application(), access_log=None, shutdown_timeout=0.1)
    await runner.setup()
    await web.SockSite(runner, listener, backlog=BACKLOG).start()
    _announce(site, f"{site.address}/#key={people.key}")
    if open_browser:  # in a thread, as some browsers do not return until they are closed
        address = f"{site.address}/#key={people.opening_key()}"
        Thread(target=webbrowser.open, args=[address], daemon=True).start()
    async with asyncio.TaskGroup() as group:
        chores = (
            group.create_task(lobby.outbox.keep_sending(lobby.on_changes)),
            group.create_task(lobby.keep_lists_fresh()),
            group.create_task(_keep_house(lobby)),
            group.create_task(server.keep_closing_the_silent(runner)),
        )
        caught = await signals.get()
        for chore in chores:
            chore.cancel()
    server.drop_everyone()
    await runner.cleanup()
    return 128 + caught


def _catch_signals() -> asyncio.Queue[int]:
    """Queue the signals that end the program, or they would be raised in the middle of a move."""
    loop, caught = asyncio.get_running_loop(), asyncio.Queue[int]()

    def queue(number: int, _frame: object) -> None:
        with suppress(RuntimeError):  # a second one, while it is stopping
            loop.call_soon_threadsafe(caught.put_nowait, number)

    for number in signal.valid_signals():
        if callable(signal.getsignal(number)):
            signal.signal(number, queue)
    return caught


async def _keep_house(lobby: ServerLobby) -> None:
    """Drop idle rooms, unless they could not be read back, and expire what visitors have left."""
    store = lobby.store
    for second in count():
        if second % limits.TIDY_SECONDS == 0 and not store.trouble:
            lobby.tidy(limits.IDLE_SECONDS)
        if second % limits.EXPIRE_SECONDS == 0 and not store.trouble and store.database.exists:
            stored.expire(store, limits.EXPIRY_DAYS, limits.GAMES_A_VISITOR)
        await asyncio.sleep(1)


def _announce(site: Site, owners_address: str) -> None:
    """Print the owner's address first, and then how others can come."""
    print(f"Noughts is at {owners_address}")
    print("That address is yours alone: it opens your saved games.")
    if site.shared:
        print(f"Others can play at {site.address}")
        if site.others:
            print(f"If they cannot reach that, try {listed(site.others)}")
        _print_qr(site.address)
    else:
        print(
            "Only this computer can connect. To let phones on your network in: noughts web --share"
        )
    print("Ctrl-C stops it.", flush=True)


def _print_qr(address: str) -> None:
    """Print a QR code with its quiet zone, in colours that are its own and not the terminal's."""
    drawing = StringIO()
    segno.make_qr(address).terminal(drawing, compact=True, border=4)  # it inks what is light
    for line in drawing.getvalue().splitlines():
        print(f"{WHITE_ON_BLACK}{line}{PLAIN}" if sys.stdout.isatty() else line)


def _is_our_fault(record: logging.LogRecord) -> bool:
    """Keep a stranger's malformed request, which is answered with 400, out of the terminal."""
    return not (record.exc_info and isinstance(record.exc_info[1], HttpProcessingError))


def _report_unless_hung_up(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    """On Windows, closing a socket whose other end has gone raises an error that harms nothing."""
    if "_call_connection_lost" not in context.get("message", ""):
        loop.default_exception_handler(context)


def _allow_open_files(wanted: int) -> None:
    """Raise the limit on open files and sockets, which is often just 256 or 1,024."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, allowed), hard))
