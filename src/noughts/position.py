"""The rules of play. Holding a `Position` means that it is legal."""

from functools import reduce
from operator import and_
from typing import Literal, NoReturn

from noughts.errors import IllegalMoveError, PositionError, RulesError, UnreadableMoveError
from noughts.grid import Grid, grid_of, members, mirrored
from noughts.rules import STANDARD, Mark, Rules
from noughts.text import MAX_LINE, quoted

Status = Literal["playing", "x", "o", "draw"]


class Position:
    """The marks on a board, and whose turn it is. Immutable and hashable."""

    # `_mover` and `_waiter` are the cells of the side to move and of the other side.
    __slots__ = ("_grid", "_mover", "_turn", "_waiter", "_won")

    def __init__(self, rules: Rules = STANDARD, turn: Mark = Mark.X) -> None:
        """Make an empty board on which `turn` starts."""
        self._grid = grid_of(rules)
        self._turn = Mark(turn)
        self._mover = self._waiter = 0
        self._won = False

    @staticmethod
    def parse(text: str, *, line: int | None = None) -> "Position":
        """Read `ROWS [TURN [LINE]]`, as in `x../.o./... x 3`. `line` stands in for LINE."""
        rules, cells, turn = _read_fields(text, line)
        grid = grid_of(rules)
        turn = turn or _usual_turn(grid, cells)
        _check_reachable(grid, cells, turn)
        position = Position(rules, turn)
        position._mover, position._waiter = cells[turn], cells[turn.other]
        position._won = bool(_complete_lines(grid, position._waiter))
        return position

    @property
    def rules(self) -> Rules:
        """The board's size and line length."""
        return self._grid.rules

    @property
    def turn(self) -> Mark:
        """The side to move; once the game is over, the side that did not move last."""
        return self._turn

    @property
    def winner(self) -> Mark | None:
        """The side that has a line, if one has."""
        return self._turn.other if self._won else None

    @property
    def status(self) -> Status:
        """`playing`, `draw`, or the winner: `x` or `o`."""
        if self._won:
            return "o" if self._turn == "x" else "x"
        return "draw" if self._mover | self._waiter == self._grid.all_cells else "playing"

    @property
    def moves(self) -> tuple[str, ...]:
        """The legal moves in reading order; none once the game is over."""
        if self._won:
            return ()
        taken = self._mover | self._waiter
        return tuple([name for name, cell in self._grid.indexes.items() if not taken >> cell & 1])

    @property
    def winning_lines(self) -> tuple[tuple[str, ...], ...]:
        """The cells of each line that the winner made, in reading order."""
        return tuple(
            tuple(self._grid.names[cell] for cell in members(line))
            for line in _complete_lines(self._grid, self._waiter)
        )

    def play(self, move: str | int) -> "Position":
        """Return the position after a move, or raise UnreadableMoveError or IllegalMoveError."""
        grid = self._grid
        cell = self._index(move)
        if self._won or (self._mover | self._waiter) >> cell & 1:
            self._refuse(cell)
        after = Position.__new__(Position)
        after._grid = grid
        after._turn = self._turn.other
        after._mover = self._waiter
        after._waiter = cells = self._mover | 1 << cell
        after._won = False
        for line in grid.lines_through[cell]:
            if cells & line == line:
                after._won = True
        return after

    def _index(self, move: str | int) -> int:
        """Find a cell in any spelling."""
        try:
            return self._grid.read(move)
        except (UnreadableMoveError, IllegalMoveError) as error:
            error.add_note(f"The position is {self}")
            raise

    def _refuse(self, cell: int) -> NoReturn:
        """Say why a cell on the board cannot be played."""
        square = self._grid.label(self._grid.names[cell])
        error = IllegalMoveError(
            f"Square {square} is taken: choose an empty one."
            if self.status == "playing"
            else f"The game is over, so {square} cannot be played."
        )
        error.add_note(f"The position is {self}")
        raise error

    def __getitem__(self, cell: str | int) -> Mark | None:
        """Return the mark on a cell, or None if it is empty."""
        index = self._index(cell)
        if self._mover >> index & 1:
            return self._turn
        return self._turn.other if self._waiter >> index & 1 else None

    __iter__ = None  # or Python would iterate through __getitem__, from cell 0

    def __eq__(self, other: object) -> bool:
        """Positions are equal when rules, marks and turn are."""
        return isinstance(other, Position) and self._key() == other._key()

    def __hash__(self) -> int:
        """Hash what `==` compares."""
        return hash(self._key())

    def _key(self) -> tuple[int, int, Mark, Rules]:
        """Return all that sets one position apart from another."""
        return self._mover, self._waiter, self._turn, self._grid.rules

    def __str__(self) -> str:
        """Write the position as `parse` reads it, with all three fields."""
        cells = ["."] * len(self._grid.names)
        for mark, held in (self._turn, self._mover), (self._turn.other, self._waiter):
            for cell in members(held):
                cells[cell] = mark
        marks = "".join(cells)
        width = self.rules.width
        rows = [marks[start : start + width] for start in range(0, len(marks), width)]
        return f"{'/'.join(rows)} {self._turn} {self.rules.line}"

    def __repr__(self) -> str:
        """Write the call that makes this position."""
        return f"Position.parse('{self}')"

    def __reduce__(self) -> tuple[object, tuple[str]]:
        """Copy and pickle as text, so that the shared grid stays shared."""
        return Position.parse, (str(self),)


def cell_sets(position: Position) -> tuple[int, int]:
    """Return the cells of the side to move, and those of the other side."""
    return position._mover, position._waiter


def canonical(position: Position) -> Position:
    """Return the one position that stands for all rotations, reflections and swaps of marks."""
    image = Position(position.rules)
    image._mover, image._waiter = min(
        (mirrored(position._mover, symmetry), mirrored(position._waiter, symmetry))
        for symmetry in position._grid.symmetries
    )
    image._won = position._won
    return image


def _complete_lines(grid: Grid, cells: int) -> list[int]:
    """Return the lines that lie wholly in `cells`."""
    return [line for line in grid.lines if cells & line == line]


def _read_fields(text: str, line: int | None) -> tuple[Rules, dict[Mark, int], Mark | None]:
    """Return the rules, each side's cells, and the turn if the text gives one."""
    if len(text) > MAX_LINE:
        raise PositionError(f"A position has at most {MAX_LINE:,} characters.")
    fields = text.lower().split()
    if not 1 <= len(fields) <= 3:
        raise PositionError("A position is ROWS [TURN [LINE]], such as 'x../.o./... x 3'.")
    board, turn, length = [*fields, "", ""][:3]
    rows = board.split("/")
    if stray := next((char for char in board if char not in "xo._-/"), None):
        raise PositionError(
            f"{quoted(stray)} is not a square: write x, o or . with / between rows."
        )
    if len(rows) == 1 or len(set(map(len, rows))) > 1:
        raise PositionError("A position needs rows of one length, with / between: x../.o./...")
    if turn not in ("x", "o", ""):
        raise PositionError(f"The turn is x or o, not {quoted(turn)}.")
    if length and not (length.isdecimal() and len(length) < 10):
        raise PositionError(f"The line length is a number, not {quoted(length)}.")
    try:
        rules = Rules(len(rows[0]), len(rows), int(length) if length else line)
    except RulesError as error:
        raise PositionError(str(error)) from None
    marks = "".join(rows)
    cells = {mark: sum(1 << at for at, char in enumerate(marks) if char == mark) for mark in Mark}
    return rules, cells, Mark(turn) if turn else None


def _usual_turn(grid: Grid, cells: dict[Mark, int]) -> Mark:
    """Return the side with fewer marks; if level, x, unless x has just won."""
    lead = cells[Mark.X].bit_count() - cells[Mark.O].bit_count()
    return Mark.O if lead > 0 or (lead == 0 and _complete_lines(grid, cells[Mark.X])) else Mark.X


def _check_reachable(grid: Grid, cells: dict[Mark, int], turn: Mark) -> None:
    """Raise PositionError unless some game, begun by either side, comes to this position."""
    own, other = cells[turn].bit_count(), cells[turn.other].bit_count()
    lines = _complete_lines(grid, cells[turn.other])
    if abs(own - other) > 1:
        reason = f"{turn} has {own} marks to {turn.other}'s {other}, but the sides take turns"
    elif own > other:
        reason = f"{turn} has more marks, so it is {turn.other}'s turn"
    elif _complete_lines(grid, cells[turn]):
        reason = "both sides have a line" if lines else f"play went on after {turn} had won"
    elif not reduce(and_, lines, grid.all_cells):
        reason = f"no one move completes all of {turn.other}'s lines"
    else:
        return
    raise PositionError(f"Impossible position: {reason}.")
