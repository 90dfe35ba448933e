"""Many games by link at a move a second each, on loopback, beside boardgame.io. Linux only."""

import asyncio
import gc
import json
import os
import resource
import secrets
import shutil
import socket
import subprocess
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path
from random import Random
from statistics import quantiles
from tempfile import TemporaryDirectory
from time import perf_counter

import aiohttp
import psutil

from benchmarks.measure import NOUGHTS
from noughts import Position

PEER = "boardgame.io@0.50.2"
TIE = [0, 4, 8, 1, 7, 6, 2, 5, 3]
CELLS = Position().moves
GAMES_AN_ADDRESS = 40  # well within what the server allows one address and one visitor
Move = Callable[
    [int], Awaitable[None]
]  # makes that move of TIE, and waits for both sides to see it


class Page:
    """A socket that is always being read, as a browser's is, so that pings are answered."""

    def __init__(self, connection: aiohttp.ClientWebSocketResponse) -> None:
        """Start reading."""
        self.send_str, self.send_json = connection.send_str, connection.send_json
        self.close = connection.close
        self._inbox = asyncio.Queue[str]()
        self._reading = asyncio.create_task(self._read(connection))

    async def until(self, text: str) -> str:
        """Return the next message that holds some text."""
        async with asyncio.timeout(60):
            while text not in (message := await self._inbox.get()):
                pass
        return message

    async def _read(self, connection: aiohttp.ClientWebSocketResponse) -> None:
        """Queue each message, but for socket.io's own pings."""
        async for message in connection:
            if message.data == "2":
                await connection.send_str("3")
            else:
                self._inbox.put_nowait(message.data)


async def noughts_socket(http: aiohttp.ClientSession, port: int, secret: str, page: str) -> Page:
    """Open a page's socket."""
    address, protocols = f"http://127.0.0.1:{port}", ("noughts", secret)
    return Page(
        await http.ws_connect(
            f"{address}/socket", params={"page": page}, protocols=protocols, origin=address
        )
    )


async def noughts_game(http: aiohttp.ClientSession, port: int, _number: int) -> Move:
    """Invite and join."""
    browsers = secrets.token_urlsafe(16), secrets.token_urlsafe(16)
    home = await noughts_socket(http, port, browsers[0], "/")
    await home.send_json({"do": "Invite"})
    page = json.loads(await home.until('"go"'))["path"]
    await home.close()
    sides = [await noughts_socket(http, port, secret, page) for secret in browsers]
    await sides[1].send_json({"do": "Join", "name": "Guest"})
    for side in sides:
        await side.until('"waiting":false')
    position = Position()

    async def move(ply: int) -> None:
        nonlocal position
        await sides[ply % 2].send_json(
            {"do": "Play", "move": CELLS[TIE[ply]], "seen": str(position)}
        )
        position = position.play(CELLS[TIE[ply]])
        for side in sides:
            await side.until(str(position))

    return move


async def peer_game(http: aiohttp.ClientSession, port: int, number: int) -> Move:
    """Seat two players, speaking socket.io by hand."""
    sides = []
    for player in "01":
        side = Page(
            await http.ws_connect(f"http://127.0.0.1:{port}/socket.io/?EIO=4&transport=websocket")
        )
        await side.until('"sid"')
        await side.send_str("40/noughts,")
        await side.until("40/noughts")
        await side.send_str("42/noughts," + json.dumps(["sync", f"game{number}", player, None, 2]))
        await side.until('["sync"')
        sides.append(side)

    async def move(ply: int) -> None:
        player = str(ply % 2)
        action = {
            "type": "MAKE_MOVE",
            "payload": {"type": "mark", "args": [TIE[ply]], "playerID": player},
        }
        await sides[ply % 2].send_str(
            "42/noughts," + json.dumps(["update", action, ply, f"game{number}", player])
        )
        for side in sides:
            await side.until('["update"')

    return move


@asynccontextmanager
async def games_under_way(start: Callable, port: int, count: int) -> AsyncIterator[list[Move]]:
    """Set up the games, each few dozen from a loopback address of their own."""
    groups = range(count // GAMES_AN_ADDRESS)
    sources = (aiohttp.TCPConnector(limit=0, local_addr=(f"127.0.1.{n + 1}", 0)) for n in groups)
    clients, moves = [aiohttp.ClientSession(connector=source) for source in sources], []
    for client in clients:
        numbers = range(len(moves), len(moves) + GAMES_AN_ADDRESS)
        moves += await asyncio.gather(*(start(client, port, number) for number in numbers))
    yield moves
    for client in clients:
        await client.close()


async def keep_an_expert_thinking(port: int) -> None:
    """Have the expert open one game after another on 15x15."""
    async with aiohttp.ClientSession() as http:
        page = await noughts_socket(http, port, secrets.token_urlsafe(16), "/")
        for setting, value in ("opponent", "expert"), ("board", "15x15-5"):
            await page.send_json({"do": "Choose", "setting": setting, "value": value})
        while True:
            await page.send_json({"do": "Play", "move": "h8"})
            await page.until('"number":2')
            await page.send_json({"do": "Press", "action": "new_game"})


def megabytes(server: psutil.Process) -> float:
    """Return the server's memory now, without its workers."""
    return server.memory_info().rss / 1e6


async def load(
    name: str, start: Callable, server: psutil.Process, port: int, *, expert: bool, pace: float = 1
) -> None:
    """Play 1,000 whole games, and print the CPU of the server with its workers, and the delays."""
    rng, delays = Random(0), []

    def cpu() -> float:
        return sum(sum(each.cpu_times()[:2]) for each in [server, *server.children(recursive=True)])

    async def play(move: Move) -> None:
        due = perf_counter() + pace * rng.random()
        for ply in range(len(TIE)):
            await asyncio.sleep(due + pace * ply - perf_counter())
            sent = perf_counter()
            await move(ply)
            delays.append(perf_counter() - sent)

    async with games_under_way(start, port, 1000) as moves:
        thinking = asyncio.create_task(keep_an_expert_thinking(port)) if expert else None
        await asyncio.sleep(2)
        before = cpu()
        await asyncio.gather(*map(play, moves))
        await asyncio.sleep(1)
        cost = "" if thinking else f"{(cpu() - before) / len(delays) * 1000:.2f} ms of CPU a move; "
        if thinking:
            assert not thinking.done(), thinking.exception()
            thinking.cancel()
        p50, p99 = (quantiles(delays, n=100)[at] * 1000 for at in (49, 98))
        print(f"{name}: {cost}p50 {p50:.0f} ms, p99 {p99:.0f} ms; {megabytes(server):.0f} MB")


async def memory(name: str, start: Callable, server: psutil.Process, port: int, count: int) -> None:
    """Print the memory with so many games open, and both players of each connected."""
    async with games_under_way(start, port, count):
        print(f"{name}, {count:,} games: {megabytes(server):.0f} MB, {server.num_fds():,} sockets")


@contextmanager
def serving(command: list, folder: str) -> Iterator[tuple[psutil.Process, int]]:
    """Run a server whose last argument is a free port."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    with TemporaryDirectory() as home:
        environment = os.environ | {"NOUGHTS_HOME": home, "NODE_ENV": "production"}
        with psutil.Popen(
            [*command, str(port)], stdout=subprocess.PIPE, cwd=folder, env=environment
        ) as server:
            try:
                server.stdout.readline()
                yield server, port
            finally:
                server.terminate()


def run(full: bool) -> None:
    """A full run also measures memory with as many games as 20,000 open files allow."""
    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    ours = [NOUGHTS, "web", "--no-open", "--port"]
    gc.disable()  # a pause of the load's own would count as the server's
    with TemporaryDirectory() as folder:
        if shutil.which("npm"):
            subprocess.run(["npm", "install", "--silent", "--prefix", folder, PEER], check=True)
            with serving(["node", Path(__file__).with_name("boardgame.mjs")], folder) as peer:
                asyncio.run(load("boardgame.io", peer_game, *peer, expert=False))
        for name, expert in ("Noughts", False), ("Noughts, with an expert thinking", True):
            with serving(ours, folder) as server:
                asyncio.run(load(name, noughts_game, *server, expert=expert))
        with serving(ours, folder) as server:
            asyncio.run(load("Noughts, a move in 3 s", noughts_game, *server, expert=False, pace=3))
        if full:
            with serving(ours, folder) as server:
                asyncio.run(memory("Noughts", noughts_game, *server, 9_600))
