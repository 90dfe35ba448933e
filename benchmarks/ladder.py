"""Each level against the one below, and how often each goes wrong where that can be known."""

from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import pairwise
from random import Random
from time import process_time

from noughts import Position, analyse
from noughts.engine.budget import Budget
from noughts.engine.levels import level_move
from noughts.engine.solvers import Solvers
from noughts.rules.game_type import GameType
from noughts.rules.opponents import RUNGS, Level
from noughts.rules.record import Record

SOLVERS = Solvers()


def move_of(level: Level, record: Record, rng: Random) -> str:
    """Ask a level."""
    return level_move(level, record.position, rng, SOLVERS, Budget(1), record.last)


def one_game(board: str, weaker: Level, stronger: Level, number: int) -> tuple[float, list[float]]:
    """Return the stronger level's score, and the CPU time of each of its moves."""
    record, rng, times = (
        Record.begin(GameType.read(board).start()),
        Random(f"{stronger}, game {number}"),
        [],
    )
    own = "xo"[number % 2]
    while record.to_move:
        start, is_own = process_time(), record.to_move == own
        record = record.play(move_of(stronger if is_own else weaker, record, rng))
        times += [process_time() - start] if is_own else []
    return 0.5 if record.loser is None else float(record.loser != own), times


def match(board: str, weaker: Level, stronger: Level, games: int) -> None:
    """Start by turns, from the empty board. No result depends on the machine or its load."""
    with ProcessPoolExecutor(2) as pool:
        results = list(pool.map(partial(one_game, board, weaker, stronger), range(games)))
    scores, times = [score for score, _ in results], [it for _, own in results for it in own]
    won, drawn, lost = (scores.count(score) for score in (1, 0.5, 0))
    print(
        f"{board}: {stronger} {won}-{drawn}-{lost} {weaker}, {sum(scores) / games:.1%};"
        f" CPU a move {sum(times) / len(times):.4f} s, at most {max(times):.3f} s"
    )


def mistakes(board: str, count: int) -> None:
    """Print how often each level throws the game away, in different positions of random play."""
    rng, tests = Random(0), {}
    while len(tests) < count:
        record = Record.begin(GameType.read(board).start())
        while record.to_move and len(record.moves) < 12:
            if losing := losing_moves(record.position):
                tests[str(record.position)] = record, losing
            record = record.play(rng.choice(record.position.moves))
    shares = [
        sum(
            move_of(level, it, Random(at)) in losing
            for at, (it, losing) in enumerate(tests.values())
        )
        / len(tests)
        for level in RUNGS
    ]
    print(f"{board}, {len(tests):,} positions: {' '.join(f'{share:.1%}' for share in shares)}")


def losing_moves(position: Position) -> set[str]:
    """Return the moves that lose a position which is not lost."""
    value, _, moves = analyse(position)
    return {move.cell for move in moves if move.value == "loss" != value}


def against_a_small_child(board: str, games: int) -> None:
    """Play level 1 against somebody who takes a win that is there, and otherwise plays anywhere."""
    for name, takes_wins in ("random play", False), ("random play that takes a win", True):
        results, rng = Counter(), Random(0)
        for _ in range(games):
            record = Record.begin(GameType.read(board).start())
            while record.to_move:
                wins = SOLVERS.of(record.start).glance(record.position).wins if takes_wins else []
                is_the_childs = record.to_move == "x"
                own = rng.choice(wins or record.position.moves)
                record = record.play(own if is_the_childs else move_of(RUNGS[0], record, rng))
            results[record.result] += 1
        print(f"{board}: {name} {results['x']}-{results['draw']}-{results['o']} level1")


def run(full: bool) -> None:
    """A full run plays every level, 100 games each, and takes about an hour."""
    for board in "3x3-3", "4x3-3", "misere", "vanishing":
        mistakes(board, 600 if full else 150)
    for board in "3x3-3", "misere", "vanishing", "ultimate":
        against_a_small_child(board, 200)
    for board in "15x15-5", "ultimate":
        for weaker, stronger in pairwise(RUNGS if full else RUNGS[:6]):
            match(board, weaker, stronger, 100)
