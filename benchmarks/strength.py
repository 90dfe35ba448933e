"""The expert against OpenSpiel's compiled MCTS, and the levels against each other."""

from functools import partial
from itertools import pairwise
from random import Random
from time import perf_counter

import pyspiel

import noughts
from noughts import Mark, Position, Rules
from noughts.rules.grid import grid_for
from noughts.rules.opponents import NAMED_LEVELS
from noughts.rules.rounds import Player

MCTS_TIME_FACTOR = 5


def level_player(level: str, rng: Random, seconds: float) -> Player:
    """Return a level, with its luck and its time."""
    time = {"seconds": seconds} if level == "expert" else {}
    return partial(getattr(noughts, level), rng=rng, **time)


def against_mcts(rules: Rules, games: int, seconds: float) -> None:
    """Play with colours alternating. MCTS gets five times the expert's time for each move."""
    game = pyspiel.load_game("mnk", {"m": rules.width, "n": rules.height, "k": rules.line})
    grid = grid_for(rules)
    results, slowest, thinking = [], 0.0, []
    for number in range(games):
        expert, mark = level_player("expert", Random(number), seconds), list(Mark)[number % 2]
        mcts = pyspiel.MCTSBot(
            game,
            pyspiel.RandomRolloutEvaluator(1, number),
            uct_c=2.0,
            max_simulations=10**9,
            max_memory_mb=4000,
            solve=True,
            seed=number,
            verbose=False,
            max_wall_clock_time=MCTS_TIME_FACTOR * seconds,
        )
        state, position = game.new_initial_state(), Position(rules)
        while position.moves:
            start = perf_counter()
            if position.turn == mark:
                cell = grid.read(expert(position))
                slowest = max(slowest, perf_counter() - start)
            else:
                cell = mcts.step(state)
                thinking.append(perf_counter() - start)
            state.apply_action(cell)
            position = position.play(grid.names[cell])
        results.append(position.status if not position.winner else position.winner == mark)
    print(
        f"{rules}: won {results.count(True)}, drew {results.count('draw')}, "
        f"lost {results.count(False)}; slowest move {slowest:.2f} s of {seconds} s; "
        f"MCTS took {sum(thinking) / len(thinking):.2f} s a move"
    )


def named_levels(rules: Rules, games: int, seconds: float) -> None:
    """Play each level against the one below."""
    rng, scores = Random(0), []
    for weaker, stronger in pairwise(NAMED_LEVELS):
        players = {
            Mark.X: level_player(stronger, rng, seconds),
            Mark.O: level_player(weaker, rng, seconds),
        }
        results = []
        for number in range(games):
            position = Position(rules, list(Mark)[number % 2])
            while position.moves:
                position = position.play(players[position.turn](position))
            results.append(position.status)
        scores.append(f"{stronger} {results.count('x')}-{results.count('o')} {weaker}")
    print(f"{rules}: {', '.join(scores)}")


def run(full: bool) -> None:
    """A full run gives the expert its usual second, and takes about 45 minutes."""
    for rules in Rules(), Rules(4, 4, 3), Rules(4, 4), Rules(5, 5), Rules(6, 6), Rules(15, 15):
        named_levels(rules, games=40, seconds=0.05)
    for side in 9, 15:
        against_mcts(Rules(side, side, 5), games=40 if full else 10, seconds=1 if full else 0.1)
