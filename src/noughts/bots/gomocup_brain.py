"""A level as an engine in a Gomocup manager: the other end of that protocol."""

import re
from math import inf
from random import Random

from noughts.common.errors import AnswerError, NoughtsError
from noughts.common.text import counted
from noughts.engine.api import THINKING_SECONDS
from noughts.engine.budget import Budget
from noughts.engine.levels import level_move
from noughts.engine.solvers import Solvers
from noughts.position import Position, grid_of
from noughts.rules import Mark, Rules
from noughts.rules.opponents import Level

LINE = 5
# A manager forfeits a late move, so some of the time is left for the pipe and for a busy machine.
SAFE_SHARE, SAFE_SECONDS = 0.85, 0.03
MOVES_TO_GO = 20  # of the time left in a match, one move gets this share
OWN, OTHER = 1, 2
# Bytes: for the program and its caches, for each position of one search, and for any search at all.
MEMORY_AT_REST, MEMORY_A_POSITION, AMPLE_MEMORY = 50_000_000, 12_000, 350_000_000


class Brain:
    """One engine's state, which takes a line from the manager at a time."""

    def __init__(self, level: Level, rng: Random, seconds: float | None, version: str) -> None:
        """`seconds` is the most to think. Without it, the manager's limit is used in full."""
        self._level, self._rng, self._seconds, self._solvers = level, rng, seconds, Solvers()
        self._version = version
        self._rules: Rules | None = None
        self._marks: dict[tuple[int, int], int] = {}  # by column and row
        self._info: dict[str, int] = {}
        self._board_lines: list[str] | None = None  # while a BOARD command is coming in
        self._in_swap2 = False  # it has been declined, and its lines are still coming in
        self.ended = False

    def answer(self, line: str) -> str | None:
        """Carry out a line, and return the reply if it calls for one."""
        command, _, rest = line.strip().partition(" ")
        try:
            return self._carry_out(command.upper(), rest, line)
        except NoughtsError as error:
            return f"ERROR {error}"

    def _carry_out(self, command: str, rest: str, line: str) -> str | None:
        if self._in_swap2 and (command == "DONE" or command[0].isdigit()):
            self._in_swap2 = command != "DONE"
            return None
        self._in_swap2 = command == "SWAP2BOARD"
        match command:
            case "END":
                self.ended = True
            case "DONE" if self._board_lines is not None:
                lines, self._board_lines, self._marks = self._board_lines, None, {}
                for column, row, owner in (_numbers(line, 3) for line in lines):
                    self._place(column, row, owner)
                return self._move()
            case _ if self._board_lines is not None:
                self._board_lines.append(line)
            case "BOARD":
                self._board_lines = []
            case "START" | "RECTSTART":
                sizes = _numbers(rest, 1) * 2 if command == "START" else _numbers(rest, 2)
                self._rules, self._marks = Rules(sizes[0], sizes[1], LINE), {}
                return "OK"
            case "RESTART":
                self._marks = {}
                return "OK"
            case "INFO":
                if found := re.fullmatch(r"\s*(\w+)\s+(-?\d{1,18})\s*", rest):
                    self._info[found[1].lower()] = int(found[2])
            case "BEGIN":
                return self._move()
            case "TURN":
                column, row = _numbers(rest, 2)
                self._place(column, row, OTHER)
                return self._move()
            case "TAKEBACK":
                column, row = _numbers(rest, 2)
                if self._marks.pop((column, row), None) is None:
                    raise AnswerError(f"There is no mark on {column},{row}.")
                return "OK"
            case "ABOUT":
                return f'name="Noughts", version="{self._version}"'
            case _:
                return "UNKNOWN command"
        return None

    def _board(self) -> Rules:
        if self._rules is None:
            raise AnswerError("START must come first.")
        return self._rules

    def _place(self, column: int, row: int, owner: int) -> None:
        width, height, _ = self._board()
        if owner not in (OWN, OTHER):
            raise AnswerError("A mark is 1 or 2: continuous games and renju are not played.")
        if not (0 <= column < width and 0 <= row < height) or (column, row) in self._marks:
            raise AnswerError(f"{column},{row} is taken or off the board.")
        self._marks[column, row] = owner

    def _move(self) -> str:
        budget = self._within_memory(Budget(self._thinking_time()))
        if rule := self._info.get("rule"):
            raise AnswerError(f"Rule {rule} is not played, only rule 0: five or more in a row.")
        width, height, _ = self._board()
        own, other = (list(self._marks.values()).count(owner) for owner in (OWN, OTHER))
        if other - own not in (0, 1):
            raise AnswerError(
                f"No game has {counted(own, 'mark')} of the side to move and {other} of the other,"
                " which must have as many or one more."
            )
        letters = {OWN: "x", OTHER: "o", None: "."}
        rows = [[letters[self._marks.get((x, y))] for x in range(width)] for y in range(height)]
        position = Position.from_rows(rows, turn=Mark.X, line=LINE)
        grid = grid_of(position)
        move = level_move(self._level, position, self._rng, self._solvers, budget)
        row, column = grid.places[grid.cells[move]]
        self._place(column, row, OWN)
        return f"{column},{row}"

    def _within_memory(self, budget: Budget) -> Budget:
        """If memory is short, forget what earlier moves found, and search only what will fit."""
        memory = self._info.get("max_memory", 0)
        if not 0 < memory < AMPLE_MEMORY:
            return budget
        self._solvers = Solvers()
        return budget.at_most(max(1, (memory - MEMORY_AT_REST) // MEMORY_A_POSITION))

    def _thinking_time(self) -> float:
        """Keep within every limit that is known."""
        turn, match = (self._info.get(key, inf) / 1000 for key in ("timeout_turn", "time_left"))
        if self._info.get("timeout_match") == 0:
            match = inf
        allowed = min(turn, match / MOVES_TO_GO) * SAFE_SHARE - SAFE_SECONDS
        most = self._seconds or (THINKING_SECONDS if turn == inf else inf)
        return max(0, min(allowed, most))


def _numbers(text: str, count: int) -> list[int]:
    """Read so many numbers with commas between."""
    if not re.fullmatch(",".join([r"\s*-?\d{1,9}\s*"] * count), text):
        commas = ", with commas between" if count > 1 else ""
        raise AnswerError(f"Expected {counted(count, 'whole number')}{commas}.")
    return [int(number) for number in text.split(",")]
