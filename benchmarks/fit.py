"""Fit the evaluation's weights to self-play: python -m benchmarks.fit [GAMES]."""

import sys
from math import inf, tanh
from random import Random

import numpy as np

from noughts import Position, Rules
from noughts.engine.board import Board
from noughts.engine.budget import Budget
from noughts.engine.evaluation import WEIGHTS, features
from noughts.engine.opinion import Opinion
from noughts.engine.ordering import by_promise
from noughts.engine.sequences import threat_sequence
from noughts.engine.tables import Tables

DEPTH = 4
MEMORY = 0.85  # a board is judged by the searches that follow it, each counting less than the last
LONGEST_GAME = 120


def self_play(rng: Random) -> list[tuple[tuple[int, ...], float]]:
    """Play from a random opening. Returns each quiet board's features, and its mover's chance."""
    board, tables = Board.of(Position(Rules(15, 15))), Tables()
    middle = [row * 15 + column for row in range(4, 11) for column in range(4, 11)]
    for cell in rng.sample(middle, rng.randint(3, 6)):
        board = board.play(cell)
    seen = []
    while not board.wins() and len(seen) < LONGEST_GAME:
        opinion = Opinion(tables, Budget(inf))
        moves = opinion.best_first(board, by_promise(board, board.blocks() or board.empty), DEPTH)
        seen.append((board, opinion.score(board, DEPTH)))
        board = board.play(moves[0])

    samples, chance = [], 1.0 if board.wins() else 0.5
    for board, score in reversed(seen):
        chance = MEMORY * (1 - chance) + (1 - MEMORY) * (1 + tanh(score / 2)) / 2
        if not (
            board.blocks() or board.their_forks() or threat_sequence(board, tables, Budget(inf))
        ):
            samples.append((features(board), chance))
    return samples


def fitted(counts: np.ndarray, results: np.ndarray) -> np.ndarray:
    """Logistic regression by Newton's method, with a slight pull towards zero."""
    weights, pull = np.zeros(counts.shape[1]), 10 * np.eye(counts.shape[1])
    for _ in range(20):
        chances = 1 / (1 + np.exp(-counts @ weights))
        slope = counts.T @ (results - chances) - pull @ weights
        weights += np.linalg.solve((counts.T * chances * (1 - chances)) @ counts + pull, slope)
    return weights


if __name__ == "__main__":
    rng, games = Random(0), int(sys.argv[1]) if sys.argv[1:] else 500
    samples = [sample for _ in range(games) for sample in self_play(rng)]
    counts, results = (np.array(column, dtype=float) for column in zip(*samples, strict=True))
    for name, weights in ("in use", np.array(WEIGHTS)), ("fitted", fitted(counts, results)):
        error = np.mean((results - 1 / (1 + np.exp(-counts @ weights))) ** 2)
        print(f"{name}: squared error {error:.4f} on {len(results):,} boards")
        print(", ".join(f"{weight:.3f}" for weight in weights))
