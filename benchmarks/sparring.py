"""The expert against an outside Gomocup engine, from level openings on 15x15, with both colours.

python -m benchmarks.sparring COMMAND [--their-time S] [--openings FILE]
"""

from argparse import ArgumentParser
from collections import Counter
from contextlib import closing
from pathlib import Path
from random import Random
from time import perf_counter

from noughts import Game, Mark, Rules
from noughts.bots.commands import command_of
from noughts.bots.gomocup_bot import GomocupBot
from noughts.bots.starting import BotOptions, ready_to_play
from noughts.rules.opponents import Level, read_computer
from noughts.rules.rounds import Player

OPENINGS = Path(__file__).with_name("openings.txt")


def play(opening: str, players: dict[Mark, Player], times: list[float], timed: Mark) -> Game:
    """Play one game, and note how long each of one side's moves took."""
    game = Game(Rules(15, 15))
    for move in opening.split():
        game.play(move)
    while game.position.moves:
        turn, start = game.position.turn, perf_counter()
        game.play(players[turn](game.position))
        if turn == timed:
            times.append(perf_counter() - start)
    return game


def spar(command: str, ours: float, theirs: float, openings: list[str]) -> None:
    """Print each game, and the score so far."""
    results, times = Counter(), []
    engine = GomocupBot(
        command_of(read_computer(f"gomocup:{command}")), 30, "The benchmark", theirs
    )
    with closing(engine), ready_to_play(Level.EXPERT, Random(0), BotOptions(ours)) as expert:
        for opening in openings:
            for mark in Mark:
                game = play(opening, {mark: expert, mark.other: engine}, times, mark)
                result = {mark: "won", mark.other: "lost", None: "drew"}[game.position.winner]
                results[result] += 1
                print(f"{result} as {mark}: {' '.join(game.moves)}", flush=True)
    score = (results["won"] + results["drew"] / 2) / results.total()
    print(f"{dict(results)}: {score:.0%}; slowest move {max(times):.2f} s of {ours:g} s")


if __name__ == "__main__":
    parser = ArgumentParser(prog="benchmarks.sparring")
    parser.add_argument("command", help="starts the engine")
    parser.add_argument("--time", type=float, default=1, help="the expert's seconds a move")
    parser.add_argument("--their-time", type=float, default=1, help="the engine's")
    parser.add_argument("--openings", type=Path, default=OPENINGS, help="a move list a line")
    flags = parser.parse_args()
    spar(flags.command, flags.time, flags.their_time, flags.openings.read_text().splitlines())
