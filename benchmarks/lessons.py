"""Games on 15x15 in which an outside engine judges every position, for `benchmarks.fit`.

python -m benchmarks.lessons COMMAND [--games N] [--seed N] > FILE

The engine must obey `INFO max_node` and report `Eval N` for the side to move, as Rapfi does.
Each line is a game. After the opening, a move is written `played:advised:score`.
"""

import re
import shlex
from argparse import ArgumentParser
from random import Random
from subprocess import PIPE, Popen

from noughts import Position, Rules
from noughts.engine.board import Board
from noughts.rules.grid import grid_for

RULES = Rules(15, 15)
GRID = grid_for(RULES)
NODES = 8000  # a fiftieth of a second for each position
LONGEST_GAME = 100
# Slips show the fit bad shapes as well as good. The leader makes the most, so games stay level.
AHEAD, SLIPS_AHEAD, SLIPS, SLIP_CHOICES = 250, 0.3, 0.05, 12


def ask(engine: Popen[str], moves: list[str]) -> tuple[str, str]:
    """Return the engine's move, and its score: a number, or the distance to a win as `+M9`."""
    print("BOARD", file=engine.stdin)
    for age, move in reversed(list(enumerate(reversed(moves)))):
        row, column = GRID.places[GRID.read(move)]
        print(f"{column},{row},{1 if age % 2 else 2}", file=engine.stdin)
    print("DONE", file=engine.stdin, flush=True)
    score = "0"
    for line in engine.stdout:
        if found := re.search(r"Eval (\S+)", line):
            score = found[1]
        if found := re.match(r"(\d+),(\d+)", line):
            return GRID.names[GRID.cell_at(int(found[2]), int(found[1]))], score
    raise SystemExit("The engine ended without a move.")


def opening(rng: Random) -> list[str]:
    """Scatter a few marks around a place that may be near an edge."""
    row, column = rng.randint(3, 11), rng.randint(3, 11)
    nearby = [
        GRID.cell_at(row + down, column + right) for down in range(-3, 4) for right in range(-3, 4)
    ]
    return [GRID.names[cell] for cell in rng.sample(nearby, rng.randint(2, 6))]


def lesson(engine: Popen[str], rng: Random) -> str:
    """Play until the engine sees a forced win."""
    moves, position = opening(rng), Position(RULES)
    for move in moves:
        position = position.play(move)
    words = moves.copy()
    while position.moves and len(moves) < LONGEST_GAME:
        advised, score = ask(engine, moves)
        move, board, decided = advised, Board.of(position), "M" in score
        quiet = not (decided or board.blocks() or board.their_forks())
        if quiet and rng.random() < (SLIPS_AHEAD if int(score) > AHEAD else SLIPS):
            move = GRID.names[rng.choice(board.ranked(board.empty)[:SLIP_CHOICES])]
        words.append(f"{move}:{advised}:{score}")
        if decided:
            break
        moves.append(move)
        position = position.play(move)
    return " ".join(words)


if __name__ == "__main__":
    parser = ArgumentParser(prog="benchmarks.lessons")
    parser.add_argument("command", help="starts the engine")
    parser.add_argument("--games", type=int, default=3000)
    parser.add_argument("--seed", type=int, default=0)
    flags = parser.parse_args()
    rng = Random(flags.seed)
    with Popen(shlex.split(flags.command), stdin=PIPE, stdout=PIPE, text=True) as engine:
        print("START 15", f"INFO max_node {NODES}", sep="\n", file=engine.stdin)
        for _ in range(flags.games):
            print(lesson(engine, rng), flush=True)
        print("END", file=engine.stdin)
