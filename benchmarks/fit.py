"""Fit the numbers of `engine/weights.py` to the games of `benchmarks.lessons`.

python -m benchmarks.fit FILE...
"""

import sys
from math import inf, tanh
from pathlib import Path

import numpy as np

from benchmarks.lessons import GRID, RULES
from noughts import Position
from noughts.engine.board import Board
from noughts.engine.budget import Budget
from noughts.engine.opinion.evaluation import assets, heat_lead
from noughts.engine.opinion.policy import candidates, traits
from noughts.engine.proof.sequences import threat_sequence
from noughts.engine.proof.tables import Tables
from noughts.rules.cells import members

SCORE_UNIT = 150  # the engine's points that multiply the odds by e
HEAT_UNIT = 50  # so that heat is about as large as the other features
PULL = 5  # towards zero, for features that are seldom seen


def judged_boards(games):
    """Yield each board on which nothing is forced, with the engine's move and chance of winning."""
    tables = Tables()
    for game in games:
        board = Board.of(Position(RULES))
        for word in game.split():
            move, *advice = word.split(":")
            forced = board.wins() or board.blocks() or threat_sequence(board, tables, Budget(inf))
            if advice and not forced:
                advised, score = advice
                points = float(score[0] + "inf" if "M" in score else score)
                yield board, GRID.cells[advised], (1 + tanh(points / SCORE_UNIT / 2)) / 2
            board = board.play(GRID.cells[move])


def value_features(board):
    """List what `evaluate` weighs."""
    counts = [cells.bit_count() for cells in assets(board)]
    return [1, heat_lead(board) / HEAT_UNIT, *(n**power for n in counts for power in (1, 0.5))]


def move_features(board, cells):
    """List what `appeal` weighs, for each cell."""
    (mine, theirs), sets = board.heat(), traits(board)
    return np.array(
        [
            [mine[at] / HEAT_UNIT, theirs[at] / HEAT_UNIT, *(each >> at & 1 for each in sets)]
            for at in cells
        ]
    )


def fitted(choices):
    """Fit a softmax by Newton's method. A choice is its options' features and true chances."""
    features, truth = (np.concatenate(column) for column in zip(*choices, strict=True))
    sizes = np.array([len(chances) for _, chances in choices])
    starts = np.cumsum(sizes) - sizes
    weights = np.zeros(features.shape[1])
    for _ in range(25):
        odds = np.exp(features @ weights)
        chances = odds / np.repeat(np.add.reduceat(odds, starts), sizes)
        weighted = features * chances[:, None]
        means = np.add.reduceat(weighted, starts)
        slope = features.T @ (truth - chances) - PULL * weights
        curve = weighted.T @ features - means.T @ means + PULL * np.eye(len(weights))
        weights += np.linalg.solve(curve, slope) / 2  # whole steps overshoot at first
    loss = -(truth @ np.log(chances)) / len(choices)
    print(f"{len(choices):,} boards, cross-entropy {loss:.4f}", file=sys.stderr)
    return weights


if __name__ == "__main__":
    games = [game for file in sys.argv[1:] for game in Path(file).read_text().splitlines()]
    outcomes, moves = [], []
    for board, advised, chance in judged_boards(games):
        if not board.their_forks():
            row = np.array(value_features(board))
            outcomes.append((np.array([row, row * 0]), np.array([chance, 1 - chance])))
        cells = members(candidates(board))
        if chance and advised in cells:  # where all moves lose, none is best
            moves.append((move_features(board, cells), np.array(cells) == advised))

    the_move, lead, *rest = fitted(outcomes)
    print(f"THE_MOVE, HEAT_LEAD = {the_move:.3f}, {lead / HEAT_UNIT:.5f}")
    print("ASSETS =", [tuple(pair) for pair in np.reshape(rest, (-1, 2)).round(3).tolist()])
    mine, theirs, *rest = fitted(moves)
    print(f"MY_HEAT, THEIR_HEAT = {mine / HEAT_UNIT:.4f}, {theirs / HEAT_UNIT:.4f}")
    print("TRAITS =", np.round(rest, 2).tolist())
