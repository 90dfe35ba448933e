"""The coach on 15x15: how soon the analysis board answers, and how many losses teach."""

import asyncio
import json
import secrets
from functools import partial
from random import Random
from statistics import median
from time import perf_counter

import aiohttp

from benchmarks.measure import NOUGHTS
from benchmarks.web import noughts_socket, serving
from noughts import Position, Rules, easy, expert, medium
from noughts.coach.findings import Finding
from noughts.coach.puzzles import lessons_in
from noughts.coach.review import review
from noughts.coach.steps import losing_step, steps_of
from noughts.engine.budget import Budget
from noughts.engine.solvers import Solvers
from noughts.game import Player
from noughts.record import Record
from noughts.session.review import VERDICT


def lost_game(rng: Random, opponent: Player) -> Record:
    """Play as a careless X until a game is lost."""
    while True:
        record = Record.begin(Position(Rules(15, 15)))
        while record.to_move:
            careless = partial(rng.choice([medium, medium, medium, easy]), rng=rng)
            record = record.play((careless if record.to_move == "x" else opponent)(record.position))
        if record.result == "o":
            return record


def lessons(name: str, opponent: Player, games: int) -> None:
    """Count the losses that give back the position before their losing move."""
    rng, taught, times = Random(0), 0, []
    for _ in range(games):
        record = lost_game(rng, opponent)
        start, blank = perf_counter(), [Finding()] * len(record.positions)
        found = review(Solvers().of(record.start), record, blank, VERDICT, Budget(60))
        times.append(perf_counter() - start)
        steps = steps_of(record, found)
        decisive, puzzles = losing_step(steps, record.loser), lessons_in(record, steps, None)
        is_posed = decisive and puzzles and puzzles[0].position == decisive.position
        taught += bool(is_posed and decisive.better)
    print(
        f"against {name}: {taught} of {games} losses give their losing position, with a better"
        f" move; the result line takes {median(times):.1f} s, at most {max(times):.1f} s"
    )


async def board(port: int, record: Record) -> None:
    """Time each move of a game on the analysis board, and then the opening of its kept review."""
    cookie, drawn, noted = secrets.token_urlsafe(16), [], []
    async with aiohttp.ClientSession() as http:
        page = await noughts_socket(http, port, cookie, "/analysis/15x15-5/x/")
        await page.until('"progress":null')
        for move in record.moves:
            sent = perf_counter()
            await page.send_json({"do": "Play", "move": move})
            view = json.loads(await page.until(f'"last":"{move}"'))["view"]
            drawn.append(perf_counter() - sent)
            while not (view["remark"]["certainty"] or view["scene"]["position"]["strikes"]):
                view = json.loads(await page.until('"type":"view"'))["view"]
            noted.append(perf_counter() - sent)
        path = f"/review/15x15-5/x/{''.join(record.moves)}"
        await (await noughts_socket(http, port, cookie, path)).until('"progress":null')
        sent = perf_counter()
        stranger = await noughts_socket(http, port, secrets.token_urlsafe(16), path)
        first = json.loads(await stranger.until('"type":"view"'))["view"]
        opened = perf_counter() - sent
    for what, times in ("a move is drawn", drawn), ("its value or an opinion follows", noted):
        print(f"{what} in {median(times) * 1000:.0f} ms, at most {max(times) * 1000:.0f} ms")
    print(
        f"a kept review opens in {opened * 1000:.0f} ms; still to do: {first['part']['progress']}"
    )


def run(full: bool) -> None:
    """A full run plays more games, and gives the expert its whole second."""
    rng, games = Random(1), 40 if full else 15
    with serving([NOUGHTS, "web", "--no-open", "--port"], ".") as (_, port):
        asyncio.run(board(port, lost_game(rng, partial(medium, rng=rng))))
    lessons("medium", partial(medium, rng=rng), games)
    lessons("the expert", partial(expert, rng=rng, seconds=1 if full else 0.2), games)
