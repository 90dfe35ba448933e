"""Empty boards, each solved in a fresh process, beside easyAI and OpenSpiel."""

import json
import subprocess
from collections import Counter
from statistics import median
from time import perf_counter

from benchmarks.measure import NOUGHTS, PEERS, output, peak_megabytes

BOARDS = [(4, 4, 4), (5, 4, 4), (5, 5, 4), (6, 6, 5), (6, 5, 4), (6, 6, 4), (7, 7, 5), (7, 7, 4)]
FIRST_MOVES = [(5, 5, 4), (6, 5, 4)]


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
    limit = 400 if full else 10
    for size in "9x9", "19x19":
        megabytes = peak_megabytes(NOUGHTS, "solve", "--board", size, "--time", limit)
        print(f"{size}, solving for {limit} s: peak {megabytes:.0f} MB")
