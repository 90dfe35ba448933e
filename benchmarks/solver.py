"""Empty boards, each solved in a fresh process, beside easyAI and OpenSpiel."""

import json
import subprocess
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median
from time import perf_counter

from benchmarks.measure import NOUGHTS, PEERS, output, peak_megabytes
from noughts import Position, Rules
from noughts.engine.budget import Budget
from noughts.engine.large import LargeSolver

BOARDS = [(4, 4, 4), (5, 4, 4), (5, 5, 4), (6, 6, 5), (6, 5, 4), (6, 6, 4), (7, 7, 5), (7, 7, 4)]
FIRST_MOVES = [(5, 5, 4), (6, 5, 4)]
FORCED_WINS = Path(__file__).with_name("forced-wins.txt")
WINS_BY_THREES = {"15x15": "g6 g7 h7 i7 h8 g9 i8 h9 i9 j9", "10x10": "e5 d6 f5 e6 f6 e7"}


def answer(command: str, width: int, height: int, line: int) -> dict:
    """Return the JSON that `solve` or `analyse` gives for an empty board."""
    flags = "--board", f"{width}x{height}", "--line", line, "--time", 60, "--json"
    return json.loads(output(NOUGHTS, command, *flags))


def peer(name: str, board: tuple[int, int, int], cap: float, ours: float) -> str:
    """Describe a peer's time, and how many times ours that is."""
    try:
        theirs = float(output(*PEERS, f"{name.lower()}_solve", *board, cap=cap + 0.5))
    except subprocess.TimeoutExpired:
        return f"{name} over {cap:g} s (over {cap / ours:,.0f}x)"
    return f"{name} {theirs:.2f} s ({theirs / ours:,.0f}x)"


def seconds_to_win(board: str, moves: str, cap: float) -> float:
    """Prove a win in a fresh process. Returns the search's time, or infinity if it found none."""
    found = json.loads(
        output(NOUGHTS, "solve", "--board", board, "--moves", moves, "--time", cap, "--json")
    )
    return found["seconds"] if found["value"] == "win" else float("inf")


def two_boards() -> None:
    """Solve 6x5 and 5x6 after a first move: apart, by turns on one solver, and in two threads."""
    starts = [Position(Rules(6, 5)).play("b3"), Position(Rules(5, 6)).play("c2")]

    def in_slices(solver: LargeSolver, positions: list[Position]) -> None:
        while positions:
            positions = [
                at for at in positions if solver.solve(at, Budget(0.05)).value == "unknown"
            ]

    def apart() -> None:
        for position in starts:
            in_slices(LargeSolver(), [position])

    def in_threads() -> None:
        with ThreadPoolExecutor(2) as pool:
            list(pool.map(in_slices, [LargeSolver()] * 2, [[position] for position in starts]))

    apart()  # to warm what all solvers share
    for name, work in (
        ("apart", apart),
        ("by turns", lambda: in_slices(LargeSolver(), starts)),
        ("in threads", in_threads),
    ):
        start = perf_counter()
        work()
        print(f"6x5 and 5x6, {name}: {perf_counter() - start:.2f} s")


def run(full: bool) -> None:
    """A full run gives the peers longer, and fills the tables to measure memory."""
    cap = 20 if full else 5
    for board in BOARDS:
        answers = [answer("solve", *board) for _ in range(3)]
        ours = median(each["seconds"] for each in answers)
        peers = ", ".join(peer(name, board, cap, ours) for name in ("easyAI", "OpenSpiel"))
        print(f"{board}: {answers[0]['value']} in {ours:.4f} s; {peers}")
    for board in FIRST_MOVES:
        start = perf_counter()
        values = Counter(move["value"] for move in answer("analyse", *board)["moves"])
        print(f"{board}, every first move: {dict(values)} in {perf_counter() - start:.1f} s")
    two_boards()
    for size, moves in WINS_BY_THREES.items():
        print(f"a win by threes on {size}: {seconds_to_win(size, moves, 10):.3f} s")
    positions = FORCED_WINS.read_text().splitlines()
    for cap in 1, 10:
        proven = sum(seconds_to_win("15x15", moves, cap) <= cap for moves in positions)
        print(f"forced wins proven within {cap} s: {proven} of {len(positions)}")
    limit = 400 if full else 10
    for size in "9x9", "19x19":
        megabytes = peak_megabytes(NOUGHTS, "solve", "--board", size, "--time", limit)
        print(f"{size}, solving for {limit} s: peak {megabytes:.0f} MB")
