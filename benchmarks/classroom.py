"""A class on one server: thirty people on 15x15, while a visitor opens forty reviews."""

import asyncio
import json
import secrets
from collections.abc import Callable
from functools import partial
from random import Random
from statistics import median, quantiles
from time import perf_counter

import aiohttp

from benchmarks.measure import NOUGHTS
from benchmarks.web import Page, noughts_socket, serving
from noughts import Position, Rules, easy, medium, random
from noughts.play.formats.files import Format, written
from noughts.play.formats.links import read_link
from noughts.play.formats.study import MOST_BRANCHES, Study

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


def largest_record() -> bytes:
    """Write a game of 397 moves with as many branches as are allowed, each nearly as long."""
    address = review_address(Rules(20, 20, 6), random, Random(1), 399)
    game, rng, branches = read_link(address).record.after(397), Random(2), []
    for fork in range(MOST_BRANCHES):
        line = game.after(fork)
        while len(line.moves) < 390:
            moves = rng.sample(line.position.moves, len(line.position.moves))
            if not (quiet := next((it for it in moves if not line.position.play(it).winner), None)):
                break
            line = line.play(quiet)
        branches.append(line.moves)
    return written(Format.SGF, Study(game, tuple(branches)), game, game.position).encode()


async def loading(http: aiohttp.ClientSession, port: int, record: bytes) -> None:
    """Load a record, and stay while it is reviewed."""
    secret, address = secrets.token_urlsafe(16), f"http://127.0.0.1:{port}"
    page = await noughts_socket(http, port, secret, "/analysis")
    await page.until('"type":"view"')
    headers = {"Origin": address, "Authorization": f"Bearer {secret}"}
    async with http.post(f"{address}/load?page=/analysis", data=record, headers=headers) as answer:
        assert answer.ok, await answer.text()
    await page.until("Move 397 of 397")
    await asyncio.sleep(5)


async def on_level_10(http: aiohttp.ClientSession, port: int) -> None:
    """Play level 10 on 15x15, for twenty seconds."""
    page = await noughts_socket(http, port, secrets.token_urlsafe(16), "/")
    await keep_playing(page, "15x15-5", "level10", Random(), perf_counter() + 20)


async def beside_a_crowd(port: int, name: str, one_of_them: Callable) -> None:
    """Time a bystander's moves in misère, and the expert's replies, while the class is busy."""
    drawn, replied = [], []
    async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as http:
        page = await noughts_socket(http, port, secrets.token_urlsafe(16), "/")
        for setting, value in ("opponent", "expert"), ("board", "misere"):
            await page.send_json({"do": "Choose", "setting": setting, "value": value})
        await asyncio.sleep(1)
        crowd = asyncio.gather(*(one_of_them(http, port) for _ in range(PEOPLE)))
        while not crowd.done():
            sent = perf_counter()
            await page.send_json({"do": "Play", "move": "b2"})
            for count, times in (1, drawn), (2, replied):
                await page.until(f'"number":{count}')
                times.append(perf_counter() - sent)
            await page.send_json({"do": "Press", "action": "new_game"})
            await page.until('"moves":[]')
        await crowd
    print(
        f"while {PEOPLE} {name}: {len(drawn)} moves, drawn in {median(drawn):.3f} s, at most"
        f" {max(drawn):.3f} s; replied to in {median(replied):.3f} s, at most {max(replied):.3f} s"
    )


def run(full: bool) -> None:
    """The lesson lasts one minute, or five in a full run. The server starts cold."""
    ours = [NOUGHTS, "web", "--no-open", "--port"]
    with serving(ours, ".") as (_, port):
        asyncio.run(lesson(port, 300 if full else 60))
    for crowd in (
        ("load the largest record", partial(loading, record=largest_record())),
        ("play level 10", on_level_10),
    ):
        with serving(ours, ".") as (_, port):
            asyncio.run(beside_a_crowd(port, *crowd))
