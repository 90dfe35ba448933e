"""The time. Everything reads it here, as `clock.elapsed()`, so that a test can set it."""

import time
from collections.abc import Callable

elapsed: Callable[[], float] = time.perf_counter  # seconds from no particular moment, for budgets
wall: Callable[[], float] = time.time  # seconds since 1970, for what is stored
