"""Each level against the one below, and how often each goes wrong where that can be known."""

from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import pairwise
from pathlib import Path
from random import Random
from time import process_time

from noughts import Position, analyse
from noughts.engine.budget import Budget
from noughts.engine.solvers import Solvers
from noughts.game_type import GameType
from noughts.notation import split_moves
from noughts.opponents import RUNGS, Level
from noughts.players.levels import level_move
from noughts.record import Record

OPENINGS = Path(__file__).with_name("openings.txt").read_text(encoding="utf-8").splitlines()
SOLVERS = Solvers()


def opening(board: str, number: int) -> Record:
    """Begin with a level opening on 15x15, and with two random moves in ultimate."""
    record, rng = Record.begin(GameType.read(board).start()), Random(number)
    if board == "15x15-5":
        return record.play(*split_moves(OPENINGS[number % len(OPENINGS)]))
    for _ in range(2):
        record = record.play(rng.choice(record.position.moves))
    return record


def move_of(level: Level, record: Record, rng: Random) -> str:
    """Ask a level."""
    return level_move(level, record.position, rng, SOLVERS, Budget(1), record.last)


def one_game(board: str, weaker: Level, stronger: Level, number: int) -> tuple[float, list[float]]:
    """Return the stronger level's score, and the CPU time of each of its moves."""
    record, rng, times = opening(board, number // 2), Random(f"{stronger} {number}"), []
    own = "xo"[number % 2]
    while record.to_move:
        start, is_own = process_time(), record.to_move == own
        record = record.play(move_of(stronger if is_own else weaker, record, rng))
        times += [process_time() - start] if is_own else []
    return 0.5 if record.loser is None else float(record.loser != own), times


def match(board: str, weaker: Level, stronger: Level, games: int) -> None:
    """Play each opening with both colours. No result depends on the machine or its load."""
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


def run(full: bool) -> None:
    """A full run plays every level, 100 games each, and takes about an hour."""
    for board in "3x3-3", "4x3-3", "misere", "vanishing":
        mistakes(board, 600 if full else 150)
    for board in "15x15-5", "ultimate":
        for weaker, stronger in pairwise(RUNGS if full else RUNGS[:6]):
            match(board, weaker, stronger, 100)
