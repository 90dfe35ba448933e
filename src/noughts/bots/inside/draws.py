"""Trying each way in which a program's chance can fall, in one step: a move, or its loading.

The first draw from each place in the code is *picked*, and the step is run again for each other
pick. A draw among too many outcomes is tried at its lowest, at its highest and at random. Any later
draw from the same place, as in a shuffle or a playout, is sampled. A step's picks and its seed are
all that is needed to repeat it.
"""

from __future__ import annotations

from collections.abc import Iterator

MOST_PICKS = 12
MOST_WAYS = 10  # for all of a step's picks together, as a multiple of the widest draw
MANY_DRAWS, FEW_SAMPLES = 100, 3  # a step that draws so often is searching, and is slow to repeat
MOST_RUNS = 2_000
LOGGED = 200  # draws
_MULTIPLIER, _MASK = 6364136223846793005, 2**64 - 1  # Knuth's, so any Python samples alike


class Draws:
    """One run's draws. It follows a `script` of picks, in which None stands for a sample."""

    def __init__(self, script: list[int | None], seed: int, widest: int = 0) -> None:
        """Past its script, it picks the first outcome of any draw among at most the `widest`."""
        self._script, self.seed, self.widest = script, seed, widest
        self._state = seed * 0x9E3779B97F4A7C15 & _MASK
        self._places: list[object] = []
        self._options: list[list[int | None]] = []
        self._picks: list[int | None] = []
        self._ways = 1
        self.share = 1.0  # of real runs that go this way
        self.count, self.is_sampled = 0, False
        self.clock: float | None = None  # the time, once it has been read
        self.log: list[tuple[int, int | None]] = []  # each draw's outcomes, and any pick

    @property
    def picks(self) -> list[int | None]:
        picks = self._picks.copy()
        while picks and picks[-1] is None:
            picks.pop()
        return picks

    def copy(self) -> Draws:
        twin = Draws([], 0)
        for name, value in vars(self).items():
            setattr(twin, name, value.copy() if isinstance(value, list) else value)
        return twin

    def so_far(self) -> dict[str, object]:
        """Return what `each_way` needs to know of a run that was made in another process."""
        names = "_picks", "_options", "share", "count", "is_sampled"
        return {name: getattr(self, name) for name in names}

    def is_new(self, place: object) -> bool:
        return len(self._places) < MOST_PICKS and place not in self._places

    def draw(self, outcomes: int, place: object) -> int:
        """Return a number below `outcomes`, for a place in the program."""
        self.count += 1
        pick: int | None = None
        if outcomes == 1:
            pick = 0
        elif self.is_new(place):
            self._places.append(place)
            pick = self._pick(outcomes)
        if self.count <= LOGGED:
            self.log.append((outcomes, pick))
        return self._sample(outcomes) if pick is None else pick

    def next_script(self) -> list[int | None] | None:
        """Count on, like an odometer. After the last way, return None."""
        for at in reversed(range(len(self._picks))):
            pick, options = self._picks[at], self._options[at]
            if pick in options[:-1]:
                return [*self._picks[:at], options[options.index(pick) + 1]]
        return None

    def _pick(self, outcomes: int) -> int | None:
        is_narrow = outcomes <= self.widest
        options: list[int | None] = [*range(outcomes)] if is_narrow else [None, 0, outcomes - 1]
        if self._ways * len(options) > MOST_WAYS * self.widest:
            is_narrow, options = False, [None]
        at = len(self._picks)
        pick = self._script[at] if at < len(self._script) else options[0]
        self._ways *= len(options)
        self._options.append(options)
        self._picks.append(pick)
        self.share *= 1 / outcomes if is_narrow else pick is None
        return pick and pick % outcomes

    def _sample(self, outcomes: int) -> int:
        self.is_sampled, number, bits = True, 0, 0
        while bits < outcomes.bit_length() + 16:
            self._state = (self._state * _MULTIPLIER + 1) & _MASK
            number, bits = number << 32 | self._state >> 32, bits + 32
        return number * outcomes >> bits


def each_way(seed: int, widest: int, samples: int) -> Iterator[Draws]:
    """Yield the draws for each run of a step, which must be used before the next are asked for.

    If some had to be sampled, it goes round again with fresh numbers, for so many `samples` in all.
    """
    script: list[int | None] | None = []
    was_sampled = False
    for run in range(1, MOST_RUNS + 1):
        yield (draws := Draws(script or [], seed + (run - 1 << 32), widest))
        was_sampled |= draws.is_sampled
        script = draws.next_script()
        if draws.count > MANY_DRAWS and draws.is_sampled and run >= min(samples, FEW_SAMPLES):
            return
        if script is None and (not was_sampled or run >= samples):
            return
