"""The coach: how soon the analysis board answers, and how sound the lesson of a loss is."""

import asyncio
import json
import secrets
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from random import Random
from statistics import median
from time import perf_counter
from typing import NamedTuple

import aiohttp

from benchmarks.measure import NOUGHTS
from benchmarks.web import noughts_socket, serving
from noughts import easy, expert, medium
from noughts.coach.words import BY_LETTER
from noughts.engine.budget import Budget
from noughts.play.session.activity import Context
from noughts.play.session.archive import Archive
from noughts.play.session.commands import Action, NewGame, Play, Practise
from noughts.play.session.jobs import JobRunner
from noughts.play.session.puzzling import Puzzling
from noughts.play.session.session import Session
from noughts.play.session.starting import start_playing
from noughts.play.settings import Settings
from noughts.play.store.store import Store
from noughts.rules import Mark
from noughts.rules.game_type import GameType
from noughts.rules.opponents import Friend
from noughts.rules.record import Record, Seats

LOSSES = 50


class Lesson(NamedTuple):
    """The seconds until the line after a game, and until its puzzle; and how the advice fared."""

    verdict: float
    puzzle: float
    advised: bool = False
    accepted: bool = False
    fell: bool = False


def lost_game(board: GameType, seed: int) -> Record:
    """Play as a careless X until a game is lost: to `medium`, or with an odd seed to the expert."""
    rng = Random(seed)
    opponent = partial(expert, seconds=0.02) if seed % 2 else medium
    while True:
        record = Record.begin(board.start())
        while record.to_move:
            careless = rng.choice([medium, medium, medium, easy])
            player = careless if record.to_move == "x" else opponent
            record = record.play(player(record.position, rng=rng))
        if record.result == "o":
            return record


def lesson(board: GameType, seed: int) -> Lesson:
    """Go from a loss to its puzzle as a person would, and play the move that the hint gives."""
    record, runner = lost_game(board, seed), JobRunner()
    context = Context(Archive(Store(None)), Random(0), BY_LETTER)

    def seconds_of_work(session: Session) -> float:
        start = perf_counter()
        while task := session.task():
            session.finish(task, runner.run(task.job))
        return perf_counter() - start

    settings = Settings(board, Seats("Ann", Mark.X, Friend.HERE, "Bob"))
    game, _ = start_playing(settings, NewGame("x"), context)
    for move in record.moves:
        game.apply(Play(move))
    verdict = seconds_of_work(game)
    game.apply(Action.REVIEW)
    puzzles = Session(Puzzling(None, context, mine=True), context)
    puzzles.apply(Practise(game.look.review.record, game.look.review.game, (Mark.X,)))
    wait, scene = seconds_of_work(puzzles), puzzles.view().scene
    if not scene.playable:
        return Lesson(verdict, wait)
    for _ in range(2):
        puzzles.apply(Action.HINT)
        seconds_of_work(puzzles)
    position, (move,) = puzzles.view().scene.position, puzzles.view().scene.rings
    puzzles.apply(Play(move))
    seconds_of_work(puzzles)
    after = position.play(move)
    fell = bool(after.moves) and board.solver().solve(after, Budget(1)).value == "win"
    return Lesson(verdict, wait, True, puzzles.view().headline != "Not that one", fell)


def lessons(board: GameType) -> None:
    """Print how many losses give a puzzle, and how many answers a fresh search can refute."""
    with ProcessPoolExecutor(2) as pool:
        verdicts, waits, *counts = zip(
            *pool.map(partial(lesson, board), range(LOSSES)), strict=True
        )
    advised, accepted, fell = map(sum, counts)
    print(
        f"{board.name}: {advised} of {LOSSES} losses give a puzzle; of the answers, {accepted} are"
        f" accepted and {fell} fall to a fresh search of 1 s. The line after the game takes"
        f" {median(verdicts):.1f} s, at most {max(verdicts):.1f} s, and the puzzle"
        f" {median(waits):.1f} s more, at most {max(waits):.1f} s"
    )


async def board(port: int, record: Record) -> None:
    """Time each move of a game on the analysis board, and then the opening of its kept review."""
    secret, drawn, noted = secrets.token_urlsafe(16), [], []
    async with aiohttp.ClientSession() as http:
        page = await noughts_socket(http, port, secret, "/analysis/15x15-5/x/")
        await page.until('"progress":null')
        for move in record.moves:
            sent = perf_counter()
            await page.send_json({"do": "Play", "move": move})
            view = json.loads(await page.until(f'"last":"{move}"'))["view"]
            drawn.append(perf_counter() - sent)
            while not (view["remark"]["text"] or view["scene"]["position"]["strikes"]):
                view = json.loads(await page.until('"type":"view"'))["view"]
            noted.append(perf_counter() - sent)
        path = f"/review/15x15-5/x/{''.join(record.moves)}"
        await (await noughts_socket(http, port, secret, path)).until('"progress":null')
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
    """A full run is the same."""
    five = GameType.read("15x15-5")
    with serving([NOUGHTS, "web", "--no-open", "--port"], ".") as (_, port):
        asyncio.run(board(port, lost_game(five, 0)))
    for game in five, GameType.read("ultimate"):
        lessons(game)
