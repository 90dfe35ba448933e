"""A Python file in the layout of the CS50 AI course, as a player. `host.py` runs it."""

import json
from contextlib import suppress
from pathlib import Path
from typing import Any

from noughts.errors import BotError, BotMoveError
from noughts.players.bots import Bot, started_by_x
from noughts.players.process import Process
from noughts.position import Position, grid_of
from noughts.text import printable
from noughts.variants import NORMAL

HOST = Path(__file__).with_name("host.py")


class PythonBot(Bot):
    """`functions` are the names that the file defined when it was last loaded.

    `habits` notes the first board on which `minimax` did each thing that only the course minds.
    `wrong_parameters` is set if it cannot be called with just a board, and `gave_none` if it has
    returned None for a move.
    """

    _remarks = ("AT ",)
    _sure_to_read = True

    def __init__(self, path: Path, deadline: float, flag: str, python: str, seed: int) -> None:
        """`python` is the interpreter, and `seed` fixes its random numbers and its sets' order."""
        no_cache, utf_8 = "-B", "-Xutf8"
        command = [python, no_cache, utf_8, str(HOST), str(path.absolute()), str(seed)]
        super().__init__(command, deadline, flag)
        self._environment = {"PYTHONHASHSEED": str(seed)}
        self.functions: list[str] | None = None
        self.habits: dict[str, tuple[Position, str]] = {}
        self.wrong_parameters = self.gave_none = False

    def has_drawn_lots(self) -> bool:
        """Ask the host."""
        with suppress(BotError):
            return self._process is not None and bool(self._call('["has_drawn_lots"]'))
        return False

    def try_cases(self, function: str, cases_json: str) -> list[list[Any]]:
        """Have the host try a function on some cases, and return the failures."""
        self._get_ready()
        with self._conversation(lambda: f"While testing {function}()"):
            return list(self._call(f'["try_cases", "{function}", {cases_json}]'))

    def _get_ready(self) -> None:
        """Import the file."""
        if self._process is None:
            with self._conversation(lambda: "While loading"):
                self.functions = self._call('["load"]')

    def _describe(self, position: Position) -> str:
        """Write the board so that it can be pasted into Python."""
        return str(started_by_x(position).to_rows())

    def _move(self, position: Position) -> str:
        """Call `minimax` or, in a variant, `choose`."""
        grid, seen = grid_of(position), started_by_x(position)
        request: list[object] = ["move", seen.to_rows()]
        if position.variant != NORMAL:
            moves = [grid.places[grid.cells[move]] for move in position.moves]
            request = ["choose", seen.to_rows(), moves, str(seen)]
        pair, shown, habits = self._call(json.dumps(request))
        for habit in habits:
            self.habits.setdefault(habit, (position, shown))
        if pair is None:
            self.gave_none |= shown == repr(None)
            problem = "not a (row, column) pair"
        elif not grid.holds(*pair):
            problem = "off the board: rows and columns count from 0"
        elif position[cell := grid.names[grid.cell_at(*pair)]]:
            problem = "taken"
        elif cell not in position.moves:
            problem = "not one of the moves that it was given"
        else:
            return cell
        function = "minimax" if position.variant == NORMAL else "choose"
        raise BotMoveError(f"{function} returned {printable(shown)}, which is {problem}.")

    def _why_late(self, process: Process) -> str:
        """Say where the host last saw it."""
        place = printable(process.last_remark.removeprefix("AT "))
        return ": it hangs or is too slow" + (f", at {place}" if place else "")

    def _call(self, request: str) -> Any:
        """Call one of the host's methods."""
        line = self._ask(request)
        try:
            reply = json.loads(line)
            if "fault" in reply:
                self.wrong_parameters |= reply.get("wrong_parameters", False)
                raise BotError(printable(reply["fault"]))
            return reply["answer"]
        except (ValueError, TypeError, KeyError):
            raise BotError(f"{printable(self._command[0])} did not run it as Python 3.") from None
