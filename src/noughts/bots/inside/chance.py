"""Fixing a bot's random numbers by a seed, and noticing that it has used them."""

from __future__ import annotations

import os
import random
import sys
from contextlib import suppress
from importlib import import_module
from typing import Any

A_TIME = 10**9  # a seed as large as this was read from the clock
_seed_generator = random.Random.seed


class Chance:
    """All of a process's usual sources of luck: `random`, `secrets` and NumPy."""

    def __init__(self, source: str) -> None:
        """Take them over. The bot's `source` shows whether NumPy is worth importing first."""
        self._entropy = random.Random()
        if "numpy" in source and "random" in source:
            with suppress(ImportError):
                import_module("numpy.random")
        self._numpy = sys.modules.get("numpy.random")

        def seed_generator(generator: random.Random, a: Any = None, version: int = 2) -> None:
            _seed_generator(generator, self._bytes(16) if _is_arbitrary(a) else a, version)

        def seed_module(a: Any = None, version: int = 2, seed: Any = random.seed) -> None:
            if not _is_arbitrary(a):
                seed(a, version)

        random.Random.seed, random.seed = seed_generator, seed_module  # type: ignore[assignment]
        os.urandom = random._urandom = self._bytes  # type: ignore[attr-defined]

    def fix(self, seed: int) -> None:
        _seed_generator(self._entropy, f"entropy {seed}")
        _seed_generator(random._inst, seed)
        if self._numpy:
            self._numpy.seed(seed)
        self._at_first = self._state()

    def was_used(self) -> bool:
        return self._state() != self._at_first

    def apart_from_random(self) -> object:
        """Return the state of all the generators but that of the module `random`."""
        _, key, place, *_ = self._numpy.get_state() if self._numpy else ("", b"", 0)
        return hash(self._entropy.getstate()[1]), bytes(key), place

    def _state(self) -> object:
        return random.getstate(), self.apart_from_random()

    def _bytes(self, size: int, /) -> bytes:
        """Stand in for the system's entropy."""
        return self._entropy.getrandbits(8 * size + 8).to_bytes(size + 1, "big")[1:]


def _is_arbitrary(seed: object) -> bool:
    """Tell a seed that is meant to differ from run to run."""
    return seed is None or (isinstance(seed, (int, float)) and seed >= A_TIME)
