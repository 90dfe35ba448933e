"""3x3: a whole analysis from a cold start, and walking every game, beside OpenSpiel."""

import sys
from time import perf_counter

import pyspiel

from benchmarks.measure import NOUGHTS, PEERS, RELEASED, both_versions, peak_megabytes, race
from noughts import Position

GAMES = 255_168


def walk(position: Position) -> int:
    """Count the games through the public API."""
    moves = position.moves
    return sum(walk(position.play(move)) for move in moves) if moves else 1


def walk_openspiel(state: pyspiel.State) -> int:
    """Count them through OpenSpiel's."""
    moves = state.legal_actions()
    return sum(walk_openspiel(state.child(move)) for move in moves) if moves else 1


def run(_full: bool) -> None:
    """Print both races."""
    analyse = [NOUGHTS, "analyse", ".../.../..."]
    commands = analyse, [*PEERS, "openspiel_solve", 3, 3, 3], [sys.executable, "-c", "print()"]
    ours, theirs, bare = race(commands, runs=31)
    print(
        f"analyse: {ours * 1000:.0f} ms, OpenSpiel {theirs * 1000:.0f} ms, "
        f"ratio {ours / theirs:.2f}; bare Python {bare * 1000:.0f} ms; "
        f"{peak_megabytes(*analyse):.0f} MB"
    )
    with both_versions() as versions:
        now, released = race([[*noughts, *analyse[1:]] for noughts in versions], runs=101)
    print(f"analyse: {now * 1000:.1f} ms, {now / released:.2f} of {RELEASED}'s time")
    roots = {walk: Position(), walk_openspiel: pyspiel.load_game("tic_tac_toe").new_initial_state()}
    times = {walker: [] for walker in roots}
    for walker in [*roots] * 3:
        start = perf_counter()
        assert walker(roots[walker]) == GAMES
        times[walker].append(perf_counter() - start)
    ours, theirs = map(min, times.values())
    print(
        f"walk {GAMES:,} games: {ours:.2f} s, OpenSpiel {theirs:.2f} s, ratio {ours / theirs:.2f}"
    )
