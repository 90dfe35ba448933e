"""Taking over all that could make one run of a program differ from the next.

In a check, that is its random numbers, its clock and the order of its sets of text. All of them
come from the current `Draws`. A generator that the program seeds with a fixed number is left alone.
"""

from __future__ import annotations

import _random
import datetime
import os
import random
import sys
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from importlib import import_module
from types import FrameType
from typing import Any

from .draws import Draws
from .faults import is_own

A_TIME = 10**9  # a seed as large as this was read from the clock
FRACTIONS = 2**52  # that `random()` is drawn among
FIRST_SECOND, SECONDS_A_STEP = 1_700_000_000, 1_000
SECONDS_A_READING = 0.00002  # about the least that a search does between two looks at the clock
_seed = random.Random.seed


def seed_for_play(seed: int, imports: Iterable[str]) -> None:
    """Seed the real generators. Outside a check, a bot needs their speed and the real clock."""
    random.seed(seed)
    if numpy := _numpy(imports):
        numpy.seed(seed)


def is_fixed(generator: random.Random) -> bool:
    return "_is_fixed" in vars(generator)


class Luck:
    """The program's one source of chance. `unseedable` names any that `random.seed` cannot fix."""

    def __init__(self, imports: Iterable[str]) -> None:
        self.draws, self.unseedable = Draws([], 0), ""
        self.drawing: set[object] = set()  # the code of each function that has led to a draw
        self.orders: dict[frozenset[Any], list[Any]] = {}  # of this step's sets
        self.steps, self._numpy = 0, _numpy(imports)
        self._take_over_random()
        self._take_over_the_clock()

    def start_afresh(self) -> None:
        vars(random._inst).pop("_is_fixed", None)

    def begin(self, draws: Draws, steps: int) -> None:
        """Begin a step that follows so many others."""
        self.draws, self.steps, self.orders = draws, steps, {}
        if self._numpy:
            self._numpy.seed(divmod(draws.seed, 2**32))
            self._numpy_at_first = self._numpy_state()

    def end(self) -> None:
        if self._numpy and self._numpy_state() != self._numpy_at_first:
            self.draws.is_sampled, self.unseedable = True, "NumPy's random numbers"

    def mark(self) -> object:
        """Return something that changes with any use of chance."""
        return self.draws.count, self.draws.clock, self._numpy and self._numpy_state()

    def order_of(self, items: frozenset[Any]) -> list[Any]:
        """Python gives a set of text another order in each run, so each step draws one."""
        if items not in self.orders:
            self.unseedable, left = "the order of a set", sorted(items, key=repr)
            places = ((items, count) for count in range(len(left), 0, -1))
            self.orders[items] = [left.pop(self.draws.draw(at[1], at)) for at in places]
        return self.orders[items]

    def _draw(self, outcomes: int) -> int:
        frame: Any = sys._getframe(1)
        while frame.f_code.co_filename in _NOT_A_PLACE:
            frame = frame.f_back
        if self.draws.is_new(place := (frame.f_code, frame.f_lasti)):
            while frame and is_own(frame):
                self.drawing.add(frame.f_code)
                frame = frame.f_back
        return self.draws.draw(outcomes, place)

    def _take_over_random(self) -> None:
        def seed(generator: random.Random, a: Any = None, version: int = 2) -> None:
            vars(generator).pop("_is_fixed", None)
            if a is not None:
                _seed(generator, a, version)
            if a is None or (isinstance(a, (int, float)) and a >= A_TIME):
                self.unseedable = "a seed of its own"
            else:
                vars(generator)["_is_fixed"] = True
            generator.gauss_next = None  # type: ignore[attr-defined]

        def below(generator: random.Random, outcomes: int) -> int:
            is_real = is_fixed(generator)
            return real_below(generator, outcomes) if is_real else self._draw(outcomes)

        def fraction(generator: random.Random) -> float:
            if is_fixed(generator):
                return _random.Random.random(generator)
            return (self._draw(FRACTIONS) + 0.5) / FRACTIONS

        def bits(generator: random.Random, count: int) -> int:
            if is_fixed(generator):
                return _random.Random.getrandbits(generator, count)
            return self._draw(1 << count)

        def entropy(size: int) -> bytes:
            self.unseedable = "the system's random numbers"
            return self._draw(256**size).to_bytes(size, "big")

        stand_ins = {"seed": seed, "_randbelow": below, "random": fraction, "getrandbits": bits}
        for name, function in stand_ins.items():
            setattr(random.Random, name, function)
            setattr(random, name, getattr(random._inst, name))

        def system_below(_generator: random.Random, outcomes: int) -> int:
            self.unseedable = "the system's random numbers"
            return self._draw(outcomes)

        random.SystemRandom._randbelow = system_below  # type: ignore[attr-defined]
        os.urandom = random._urandom = entropy  # type: ignore[attr-defined]

    def _now(self, passed: float = SECONDS_A_READING) -> float:
        """Time passes only as it is read or slept through, from a moment that is drawn."""
        if self.draws.clock is None:
            self.unseedable = self.unseedable or "the clock"
            self.draws.clock = self.draws.draw(SECONDS_A_STEP * 10**6, "clock") / 10**6
        self.draws.clock += passed
        return FIRST_SECOND + 2 * SECONDS_A_STEP * self.steps + self.draws.clock

    def _take_over_the_clock(self) -> None:
        self.on_sleep: Callable[[float], None] = lambda _seconds: None

        def sleep(seconds: float) -> None:
            self.on_sleep(seconds)
            if self.draws.clock is not None:
                self._now(seconds)

        for name in "time", "monotonic", "perf_counter", "process_time":
            _for_the_program(name, self._now)
            _for_the_program(f"{name}_ns", lambda: round(self._now() * 10**9))
        _for_the_program("sleep", sleep)
        now = self._now

        class Moment(datetime.datetime):
            @classmethod
            def now(cls, tz: Any = None) -> Any:
                moment = cls.fromtimestamp(now(), tz or datetime.timezone.utc)  # noqa: UP017 (3.8)
                return moment.replace(tzinfo=tz)

        datetime.datetime = Moment  # type: ignore[misc]

    def _numpy_state(self) -> object:
        _, key, place, *_ = self._numpy.get_state()
        return key[0], key[1], place


def real_below(generator: _random.Random, outcomes: int) -> int:
    """Draw as `random` itself does."""
    while (number := _random.Random.getrandbits(generator, outcomes.bit_length())) >= outcomes:
        pass
    return number


def _for_the_program(name: str, stand_in: Callable[..., Any]) -> None:
    """Replace one of `time`'s functions, except for libraries, whose timeouts must be real."""
    real = getattr(time, name)

    def either(*arguments: Any) -> Any:
        caller: FrameType = sys._getframe(1)
        return (stand_in if is_own(caller) else real)(*arguments)

    setattr(time, name, either)


def _numpy(imports: Iterable[str]) -> Any:
    with suppress(ImportError):
        if "numpy" in imports:
            return import_module("numpy.random")
    return None


_NOT_A_PLACE = {random.choice.__code__.co_filename, is_fixed.__code__.co_filename}
