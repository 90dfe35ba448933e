"""Finding the seeds with which Python's own generator may draw as a run did."""

from __future__ import annotations

import _random
from collections.abc import Iterator
from typing import Any

from .luck import FRACTIONS, real_below

MOST_SEEDS = 300_000
NEAR = 1 / 200  # of a wide draw's range, for a number to pass for its lowest or its highest


def likely_seeds(logs: list[Any], rare: list[bool]) -> Iterator[int]:
    """Yield the seeds that match the picks of each rare step. The rest is left to trying."""
    wanted = [
        (outcomes, pick if is_rare else None)
        for log, is_rare in zip(logs, rare)  # noqa: B905 (Python 3.8)
        for outcomes, pick in log
    ]
    while wanted and wanted[-1][1] is None:
        wanted.pop()
    generator = _random.Random()
    for seed in range(1, MOST_SEEDS):
        generator.seed(seed)
        for outcomes, pick in wanted:
            is_a_fraction = outcomes == FRACTIONS
            drawn = (
                generator.random() * outcomes if is_a_fraction else real_below(generator, outcomes)
            )
            if pick is not None and abs(drawn - pick) > NEAR * outcomes:
                break
        else:
            yield seed
