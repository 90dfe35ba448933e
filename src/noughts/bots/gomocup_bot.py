"""An engine that speaks the Gomocup protocol, as a player. Noughts is its manager.

Coordinates are `column,row` from 0.
"""

import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import zip_longest
from time import sleep

from noughts.bots.line_bot import Bot
from noughts.bots.process import Process
from noughts.common.errors import BotError, BotMoveError
from noughts.common.text import clipped, quoted
from noughts.position import Position, cell_sets, grid_of
from noughts.rules import Rules
from noughts.rules.cells import Cell, first_of, members

NO_MATCH_LIMIT = 2**31 - 1  # the protocol's value for `time_left`
BREATH_SECONDS = 0.01  # after a move: Rapfi drops a command that follows its move at once
START_SECONDS, RESTART_SECONDS = 30.0, 1.0  # the protocol leaves these out of a turn's time


class GomocupBot(Bot):
    """An engine, which is told of each move, and gets the whole board if the game has jumped."""

    _not_answers = ("MESSAGE", "DEBUG")
    _cores_are_free = True  # a manager goes by the clock on the wall

    def __init__(self, command: Sequence[str], deadline: float, flag: str, thinking: float) -> None:
        """`thinking` is the seconds that it is told it has for a move."""
        super().__init__(command, deadline, flag)
        self._thinking = thinking
        self._left: Position | None = None  # the board after its last move
        self._can_restart = True

    def close(self) -> None:
        """Let it tidy up, as the protocol asks."""
        if self._process:
            self._process.close(farewell="END\r")
        self._process = self._left = None

    def _move(self, position: Position) -> str:
        if (reply := self._reply_to_its_move(position)) is not None:
            lines = [f"TURN {_coordinates(position, reply)}"]
        else:
            self._begin_game(position.rules)
            milliseconds = round(self._thinking * 1000)
            lines = [f"INFO timeout_turn {milliseconds}", "INFO timeout_match 0", "INFO rule 0"]
            lines += _board_lines(position)
        answer = self._send(f"INFO time_left {NO_MATCH_LIMIT}", *lines)
        if answer.upper().startswith("SUGGEST"):
            answer = self._send(f"PLAY {answer[len('SUGGEST') :].strip()}")
        sleep(BREATH_SECONDS)
        cell = _read_move(position, answer)
        self._left = position.play(cell)
        return cell

    def _reply_to_its_move(self, position: Position) -> Cell | None:
        """Return the one move that leads here from where it left off, if there is such a move."""
        left = self._left
        if left is None or left.rules != position.rules or left.status != "playing":
            return None
        (other_before, own_before), (own, other) = cell_sets(left), cell_sets(position)
        new = other ^ other_before
        follows = own == own_before and new.bit_count() == 1 and new & other
        return first_of(new) if follows else None

    def _begin_game(self, rules: Rules) -> None:
        """Give it an empty board. RESTART is optional, so one that lacks it is started again."""
        if self._left and self._left.rules == rules and self._can_restart:
            self._can_restart = False
            with suppress(BotError):
                self._can_restart = self._send("RESTART", limit=RESTART_SECONDS).upper()[:2] == "OK"
            if self._can_restart:
                return
        self.close()
        width, height, _ = rules
        start = f"START {width}" if width == height else f"RECTSTART {width},{height}"
        answer = self._send(start, limit=max(START_SECONDS, self._deadline))
        if not answer.upper().startswith("OK"):
            raise BotError(f"It refused a {width}x{height} board: {clipped(answer, 100)}")

    def _send(self, *lines: str, limit: float | None = None) -> str:
        """Send lines that end in CR LF, and return the one answer."""
        return self._ask("\r\n".join(lines) + "\r", limit).strip()

    def _why_late(self, process: Process) -> str:
        """Closing its input would show nothing: engines end at once."""
        return ": it hangs, is too slow, or does not flush its output"


def _coordinates(position: Position, cell: Cell) -> str:
    row, column = grid_of(position).places[cell]
    return f"{column},{row}"


def _board_lines(position: Position) -> list[str]:
    """Describe a whole board. The marks take turns, as some engines replay them in order."""
    mine, theirs = (
        [f"{_coordinates(position, cell)},{owner}" for cell in members(cells)]
        for owner, cells in enumerate(cell_sets(position), start=1)
    )
    if not theirs:
        return ["BEGIN"]
    turns = zip_longest(mine, theirs) if len(mine) == len(theirs) else zip_longest(theirs, mine)
    return ["BOARD", *(line for turn in turns for line in turn if line), "DONE"]


def _read_move(position: Position, answer: str) -> str:
    """Return the legal move that an answer names, or raise."""
    if answer.upper().startswith(("ERROR", "UNKNOWN")):
        raise BotError(f"It answered: {clipped(answer, 200)}")
    grid, found = grid_of(position), re.fullmatch(r"(-?\d{1,9}) *, *(-?\d{1,9})", answer)
    if not found:
        problem = "is unreadable: a move is column,row"
    elif not grid.holds(row := int(found[2]), column := int(found[1])):
        problem = "is off the board, which counts from 0"
    elif position[cell := grid.names[grid.cell_at(row, column)]]:
        problem = "is a square that is taken"
    else:
        return cell
    raise BotMoveError(f"Its answer {quoted(answer)} {problem}.")
