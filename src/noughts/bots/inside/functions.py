"""Loading a file, and asking its function for moves.

In a check, a question comes with the *history* of its game: the loading, and each earlier call,
with their luck. The program is first put as that history left it, from a snapshot where there is
one, and else by going through it again.
"""

from __future__ import annotations

import operator
import traceback
from collections.abc import Callable, Iterable
from functools import lru_cache, partial
from typing import Any, NoReturn

from . import faults
from .draws import Draws, each_way
from .faults import CannotPlayError, Stop, fault_of
from .keyboard import Keyboard
from .snapshots import Snapshot
from .stage import Stage

PRINTED = 400  # characters, from the end of what one call prints
SLOW_SECONDS = 0.002
MOST_ENDLESS = 3  # statements of a notebook, each of which costs a deadline
MOST_SNAPSHOTS = 50_000_000  # bytes


class Functions:
    """A file's functions. An outcome has a `move` or what went wrong, and what was `printed`."""

    def __init__(self, stage: Stage) -> None:
        self._stage, self._asked_at, self._is_slow = stage, "", False
        self._endless: dict[str, dict[str, Any]] = {}  # a notebook's statements, by their places
        self._snapshots: dict[str | None, Snapshot] = {}
        self._now: Snapshot | None = None  # the state that the program is in, if that is known
        self._state: str | None = None  # its name, if a snapshot can bring it back
        self._size = 0  # of the snapshots

    def function(self, name: str) -> Any:
        return vars(self._stage.program.modules[0]).get(name)

    def load(self, names: list[str], seed: int, widest: int, samples: int) -> Any:
        """Load the file in each way that it can go. Each outcome says which names are `defined`."""

        def loaded(draws: Draws) -> dict[str, Any]:
            outcome = self._load(draws)
            outcome["defined"] = [name for name in names if callable(self.function(name))]
            return outcome

        return self._each_outcome(each_way(seed, widest, samples), loaded)

    def ask(self, name: str, questions: list[Any], widest: int, samples: int) -> Any:
        """Return the outcomes of each question, up to any that misses its deadline."""
        answers = []
        for state, history, position, seed in questions:
            self._is_slow = False  # so a search is remembered only if it will be wanted again

            def asked(draws: Draws) -> dict[str, Any]:
                self._go_to(state, history, name, position)  # noqa: B023
                return self._call(name, position, draws, again=self._is_slow)  # noqa: B023

            answers.append(self._each_outcome(each_way(seed, widest, samples), asked))
            if "late" in answers[-1][-1]:
                break
        return answers

    def move(self, name: str, rows: Any, moves: Any, position: str) -> Any:
        """Ask for a move in any game, outside a check."""
        call = partial(self._move, name, rows, list(map(tuple, moves)), position)
        self._state = None
        return self.step(call, Draws([], self._stage.watch.steps), 0)

    def step(self, run: Callable[[], Any], draws: Draws, steps: int, again: bool = False) -> Any:
        """Run some of the program, under its deadline."""
        stage = self._stage
        try:
            stage.begin(draws, steps, again=again)
            outcome = run() or {}
        except Stop:
            outcome = dict(stage.watch.lateness or {"asks": self._asked_at})
        except CannotPlayError as error:
            outcome = {"unfit": str(error)}
        except BaseException as error:
            outcome = fault_of(error)
        took, printed = stage.end()
        self._is_slow |= took > SLOW_SECONDS
        if printed:
            outcome["printed"] = printed[-PRINTED:]
        return outcome

    def _each_outcome(self, ways: Iterable[Draws], run: Callable[[Draws], Any]) -> list[Any]:
        """Run a step in each way, and merge those that come to the same."""
        outcomes: dict[object, dict[str, Any]] = {}
        for draws in ways:
            outcome = run(draws)
            state = self._note_the_state()
            key = outcome.get("move"), outcome.get("fault"), "late" in outcome, state
            if key not in outcomes:
                outcome.update(state=state, luck=[draws.picks, draws.seed], share=0)
                outcomes[key] = outcome
            outcomes[key]["share"] += draws.share
            if draws.count or draws.is_sampled:
                outcomes[key]["sampled"] = outcomes[key].get("sampled") or draws.is_sampled
            if "late" in outcome:
                break
        return list(outcomes.values())

    def _note_the_state(self) -> str | None:
        program, luck = self._stage.program, self._stage.luck
        if not luck:
            return None
        now = self._now
        if not (now and now.modules == program.modules and now.is_plainly_current()):
            self._now = now = Snapshot(program.modules)
            now.is_plainly_current()
            if now.name not in self._snapshots:
                self._size += len(now.data)
                if self._size > MOST_SNAPSHOTS:
                    self._snapshots, self._size = {}, 0
                self._snapshots[now.name] = now
        # A cache that holds what was drawn is part of the state, and no snapshot can copy it.
        holds_luck = luck.drawing and any(
            getattr(cache.__wrapped__, "__code__", None) in luck.drawing for cache in now.caches
        )
        self._state = None if holds_luck else now.name
        return self._state

    def _go_to(self, state: str | None, history: list[Any], name: str, position: str) -> None:
        if state and state == self._state:
            return
        if state and (snapshot := self._snapshots.get(state)):
            self._stage.program.take_up(snapshot.modules)
            snapshot.restore()
            snapshot.is_plainly_current()
            self._now, self._state = snapshot, state
            is_a_new_game = position.count(".") >= 8  # so what was cached for the last is stale
            for cache in snapshot.caches if is_a_new_game else ():
                cache.cache_clear()
            return
        (_, *loading), *calls = history
        self._load(Draws(*loading))
        for earlier, *drawn in calls:
            self._call(name, earlier, Draws(*drawn), again=True)

    def _load(self, draws: Draws) -> dict[str, Any]:
        self._now, program = None, self._stage.program
        namespace = self._stage.new_run(as_a_script=False)
        Keyboard(self._refuse_input).connect()
        if not program.notebook:
            run = lambda: exec(program.code_of(str(program.path)), namespace)  # noqa: E731
            return dict(self.step(run, draws, 0))
        try:
            cells = list(program.notebook.cells(namespace))
        except CannotPlayError as error:
            return {"unfit": str(error)}
        failures = []
        for number, cell in enumerate(cells, start=1):
            for place, statement, is_an_import in cell:
                outcome = self._endless.get(place) or self.step(statement, draws, 0)
                if outcome.keys() - {"printed"}:
                    failures.append([number, place, outcome])
                    if "late" in outcome:
                        self._endless[place] = outcome
                    if len(self._endless) > MOST_ENDLESS:
                        return dict(outcome)
                    if not (is_an_import and outcome.get("missing")):  # the student may have had it
                        break
        return {"cells": failures}

    def _call(self, name: str, position: str, draws: Draws, *, again: bool) -> dict[str, Any]:
        rows, moves = _board_of(position)
        call = partial(self._move, name, rows, moves, position)
        return self.step(call, draws, 10 - len(moves), again)  # type: ignore[no-any-return]

    def _move(self, name: str, rows: Any, moves: Any, position: str) -> dict[str, Any]:
        function, board = self.function(name), [row.copy() for row in rows]
        arguments = [board, moves.copy(), position][: _count_for(function, name)]
        try:
            move = function(*arguments)
        except TypeError as error:
            if len(traceback.extract_tb(error.__traceback__)) > 1:  # from inside the function
                raise
            raise CannotPlayError(error) from None
        outcome: dict[str, Any] = {"move": _pair(move)}
        if type(move) is not tuple or outcome["move"] not in moves:
            outcome.update(shown=repr(move)[:90], is_a_tuple=isinstance(move, tuple))
        if board != rows:
            outcome["changes"] = True
        return outcome

    def _refuse_input(self) -> NoReturn:
        self._asked_at = faults.place_in(faults.frames())
        raise Stop


@lru_cache(maxsize=1)
def _board_of(position: str) -> tuple[list[list[str | None]], list[tuple[int, int]]]:
    """Read the rows of a 3x3 position, and its empty squares."""
    rows = [[_MARKS[mark] for mark in row] for row in position[:11].split("/")]
    return rows, [(row, column) for row, column in _SQUARES if not rows[row][column]]


_MARKS = {"x": "X", "o": "O", ".": None}
_SQUARES = [divmod(square, 3) for square in range(9)]
_counts: dict[object, int] = {}


def _count_for(function: Any, name: str) -> int:
    """Count a function's arguments: the board and, for `choose`, the moves and perhaps the text."""
    if name != "choose":
        return 1
    if (code := getattr(function, "__code__", type(function))) not in _counts:
        import inspect  # here, as it would be a quarter of the start of every bot

        try:
            inspect.signature(function).bind(*range(3))
            _counts[code] = 3
        except TypeError:
            _counts[code] = 2
    return _counts[code]


def _pair(move: Any) -> tuple[int, int] | None:
    """Return a move as two whole numbers, if it is that."""
    try:
        row, column = map(operator.index, move)
    except (TypeError, ValueError):
        return None
    return row, column
