"""A class on one server: thirty people on 15x15, while a visitor opens forty reviews."""

import asyncio
import json
import secrets
from random import Random
from statistics import median, quantiles
from time import perf_counter

import aiohttp

from benchmarks.measure import NOUGHTS
from benchmarks.web import Page, noughts_socket, serving
from noughts import Position, Rules, easy, medium, random

PEOPLE, REVIEWS, PACE = 30, 40, 5
OTHERS = "ladder", "level2", "level5", "level7"  # for the two thirds who do not play the expert


async def view_when(page: Page, condition: object) -> dict:
    """Return the next view that meets a condition."""
    while not condition(view := json.loads(await page.until('"type":"view"'))["view"]):
        pass
    return view


async def keep_playing(page: Page, board: str, opponent: str, rng: Random, until: float) -> list:
    """Move every five seconds, and return the wait for each reply and whether it was hurried."""
    for setting, value in ("opponent", opponent), ("board", board):
        await page.send_json({"do": "Choose", "setting": setting, "value": value})
    side, waits, due = int(board.partition("x")[0]), [], perf_counter() + rng.uniform(0, PACE)
    view = await view_when(page, lambda it: len(it["scene"]["position"]["rows"]) == side)
    while due < until:
        await asyncio.sleep(due - perf_counter())
        if view["part"]["over"]:
            await page.send_json({"do": "Press", "action": "new_game"})
            view = await view_when(page, lambda it: not it["part"]["moves"])
        move = medium(Position.parse(view["scene"]["position"]["line"]), rng=rng)
        sent, count = perf_counter(), len(view["part"]["moves"]) + 2
        await page.send_json({"do": "Play", "move": move})
        view = await view_when(
            page, lambda it, count=count: it["part"]["over"] or len(it["part"]["moves"]) == count
        )
        if len(view["part"]["moves"]) == count:
            waits.append((perf_counter() - sent, "less time" in view["remark"]["text"]))
        due += PACE if side > 3 else 1
    return waits


def review_address(rules: Rules, player: object, rng: Random, at_least: int) -> str:
    """Return the address of a game of at least so many moves."""
    position, moves = Position(rules), []
    while position.moves:
        move = player(position, rng=rng)
        tries = (move, *position.moves) if len(moves) < at_least else ()
        moves.append(next((it for it in tries if not position.play(it).winner), move))
        position = position.play(moves[-1])
    return "/review/{}x{}-{}/x/".format(*rules) + "".join(moves)


async def lesson(port: int, seconds: float) -> None:
    """Print the waits of the class, and of one more person, who plays the expert on 3x3."""
    rng = Random(0)
    games = [("15x15-5", OTHERS[at % 4] if at % 3 else "expert") for at in range(PEOPLE)]
    addresses = [review_address(Rules(15, 15), easy, rng, 20) for _ in range(REVIEWS)]
    async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as http:
        visitor, players, until = secrets.token_urlsafe(16), [], perf_counter() + seconds
        reviews = [await noughts_socket(http, port, visitor, address) for address in addresses]
        for at, game in enumerate([*games, ("3x3-3", "expert")]):
            page = await noughts_socket(http, port, secrets.token_urlsafe(16), "/")
            players.append(keep_playing(page, *game, Random(at), until))
        *large, small = await asyncio.gather(*players)
        for page in reviews:
            await page.close()
    for name, people in ("15x15", large), ("its experts", large[::3]), ("3x3", [small]):
        waits, hurried = zip(*(reply for person in people for reply in person), strict=True)
        print(
            f"{name}: {len(waits)} replies, median {median(waits):.2f} s, 95th percentile"
            f" {quantiles(waits, n=20, method='inclusive')[-1]:.2f} s, longest {max(waits):.2f} s;"
            f" {sum(hurried)} hurried"
        )


async def one_long_review(port: int) -> None:
    """Print how long a bystander waits for a ping, while the class opens one game together."""
    address, waits = review_address(Rules(20, 20, 6), random, Random(1), 399), []
    async with aiohttp.ClientSession() as http:

        async def open_it() -> None:
            page = await noughts_socket(http, port, secrets.token_urlsafe(16), address)
            await page.until('"type":"view"')

        bystander = await noughts_socket(http, port, secrets.token_urlsafe(16), "/")
        readers, start = asyncio.gather(*(open_it() for _ in range(PEOPLE))), perf_counter()
        while not readers.done() or perf_counter() < start + 10:
            sent = perf_counter()
            await bystander.send_json({"do": "Ping"})
            await bystander.until("pong")
            waits.append(perf_counter() - sent)
            await asyncio.sleep(0.03)
        await readers
    print(f"{PEOPLE} open one review of 400 moves: others wait at most {max(waits):.2f} s")


def run(full: bool) -> None:
    """The lesson lasts one minute, or five in a full run. The server starts cold."""
    ours = [NOUGHTS, "web", "--no-open", "--port"]
    with serving(ours, ".") as (_, port):
        asyncio.run(lesson(port, 300 if full else 60))
    with serving(ours, ".") as (_, port):
        asyncio.run(one_long_review(port))
