"""The rules of play. Holding a `Position` means that it is legal."""

from collections.abc import Iterable
from importlib import import_module
from typing import Literal, NoReturn, Self

from noughts.common.errors import IllegalMoveError, PositionError, RulesError, UnreadableMoveError
from noughts.rules import STANDARD, Mark, Rules
from noughts.rules.cells import NOWHERE, ONLY, Cell, CellSet, members, set_of
from noughts.rules.game_names import NORMAL
from noughts.rules.grid import Grid, grid_for, mirrored
from noughts.rules.overlay import Overlay

Status = Literal["playing", "x", "o", "draw"]

_allocate = object.__new__


class Position:
    """The marks on a board, and whose turn it is. Immutable and hashable.

    This is the normal game. A variant is a subclass, of this or of another variant, which overrides
    what it does differently. In every game a move is one cell.
    """

    # `_mine` are the cells of the side to move, and `_theirs` those of the side that moved last.
    __slots__ = ("_grid", "_mine", "_theirs", "_turn", "_won")

    variant = NORMAL

    def __init_subclass__(cls) -> None:
        _KINDS.setdefault(cls.variant, cls)

    def __init__(self, rules: Rules = STANDARD, turn: Mark = Mark.X) -> None:
        """Make an empty board on which `turn` starts."""
        if isinstance(rules, str):
            raise PositionError("Position takes Rules. To read a position, call Position.parse.")
        self._grid = grid_for(rules)
        self._turn = Mark(turn)
        self._mine = self._theirs = NOWHERE
        self._won = False

    @staticmethod
    def parse(text: str, *, line: int | None = None) -> "Position":
        """Read `ROWS [TURN [LINE]]`, as in `x../.o./... x 3`. `line` stands in for LINE.

        A variant's position starts with its name.
        """
        from noughts.rules.notation import read_position, read_variant

        if found := read_variant(text):
            variant, rows, turn, rest = found
            try:
                return (
                    kind_of(variant)._from_fields(rows, turn, rest) if rows else kind_of(variant)()
                )
            except (UnreadableMoveError, IllegalMoveError) as error:
                raise PositionError(str(error)) from None
        written = read_position(text)
        return _set_up(written.rows, written.turn, line if written.line is None else written.line)

    @staticmethod
    def from_rows(
        rows: Iterable[Iterable[str | None]], *, turn: Mark | None = None, line: int | None = None
    ) -> "Position":
        """Read rows such as `[["X", None, None], ...]`. The defaults are those of `parse`."""
        from noughts.rules.notation import read_rows

        return _set_up(read_rows(rows), turn and Mark(turn.lower()), line)

    def to_rows(self) -> list[list[str | None]]:
        """Return new lists of `"X"`, `"O"` and `None`, the top row first."""
        return [[None if mark == "." else mark.upper() for mark in row] for row in self._rows()]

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
            return won_by(self._turn.other)
        return "draw" if self._mine | self._theirs == self._grid.all_cells else "playing"

    @property
    def moves(self) -> tuple[str, ...]:
        """The legal moves in reading order; none once the game is over."""
        if self._won:
            return ()
        grid = self._grid
        return grid.names_in(grid.all_cells ^ self._mine ^ self._theirs)

    @property
    def winning_lines(self) -> tuple[tuple[str, ...], ...]:
        """The cells of each line that the winner made, in reading order."""
        if not self._won:
            return ()
        return tuple(map(self._grid.names_in, _complete_lines(self._grid, self._theirs)))

    def play(self, move: str | int) -> Self:
        """Return the position after a move, or raise UnreadableMoveError or IllegalMoveError."""
        grid = self._grid
        try:
            cell = grid.cells[move]  # type: ignore[index]  # the usual spelling, without a call
        except (KeyError, TypeError):
            cell = self._read(move)
        if self._won or (self._mine | self._theirs) & ONLY[cell]:
            self._refuse(cell)
        after = _allocate(type(self))
        after._grid = grid
        after._turn = self._turn.other
        after._mine = self._theirs
        after._theirs = marks = self._mine | ONLY[cell]
        after._won = False
        for line in grid.lines_through[cell]:
            if marks & line == line:
                after._won = True
        return after

    def _read(self, move: str | int) -> Cell:
        try:
            return self._grid.read(move)
        except (UnreadableMoveError, IllegalMoveError) as error:
            error.add_note(f"The position is {self}")
            raise error from None

    def _refuse(self, cell: Cell) -> NoReturn:
        """Say why a cell on the board cannot be played."""
        square = self._grid.label(self._grid.names[cell])
        if self.status == "playing":
            error = IllegalMoveError(f"Square {square} is taken: choose an empty one.")
        else:
            error = IllegalMoveError(f"The game is over, so {square} cannot be played.")
        error.add_note(f"The position is {self}")
        raise error

    def __getitem__(self, cell: str | int) -> Mark | None:
        """Return the mark on a cell, or None if it is empty."""
        square = ONLY[self._read(cell)]
        if self._mine & square:
            return self._turn
        return self._turn.other if self._theirs & square else None

    __iter__ = None  # or Python would iterate through __getitem__, from cell 0

    def __eq__(self, other: object) -> bool:
        """Positions are equal when rules, marks and turn are."""
        return isinstance(other, Position) and self._key() == other._key()

    def __hash__(self) -> int:
        return hash(self._key())

    def _key(self) -> object:
        """Return all that sets one position apart from another."""
        key = self._mine, self._theirs, self._turn, self._grid.rules
        return key if self.variant == NORMAL else (*key, self.variant, self._fields())

    @classmethod
    def _from_fields(cls, rows: list[str], turn: Mark | None, rest: list[str]) -> "Position":
        """Read what follows a variant's name."""
        raise NotImplementedError

    def _fields(self) -> str:
        return str(self.rules.line)

    def _followed_by(self, marks: CellSet) -> Self:
        """Begin the next position, in which the side that has moved has these marks."""
        after = _allocate(type(self))
        after._grid, after._turn = self._grid, self._turn.other
        after._mine, after._theirs = self._theirs, marks
        return after

    def _overlay(self) -> Overlay:
        """The marks are all that there is to draw."""
        return Overlay()

    def _canonical(self) -> "Position":
        """Turn the board, and name the marks, so that it comes first of all its images."""
        image = type(self)(self.rules)
        image._mine, image._theirs = min(
            (mirrored(self._mine, symmetry), mirrored(self._theirs, symmetry))
            for symmetry in self._grid.symmetries
        )
        image._won = self._won
        return image

    def _rows(self) -> list[str]:
        """Spell each row in `x`, `o` and `.`."""
        squares = ["."] * len(self._grid.names)
        for mark, cells in (self._turn, self._mine), (self._turn.other, self._theirs):
            for cell in members(cells):
                squares[cell] = mark
        marks, width = "".join(squares), self._grid.rules.width
        return [marks[start : start + width] for start in range(0, len(marks), width)]

    def __str__(self) -> str:
        """Write the position as `parse` reads it, with all its fields."""
        name = "" if self.variant == NORMAL else self.variant
        return f"{name} {'/'.join(self._rows())} {self._turn} {self._fields()}".strip()

    def __repr__(self) -> str:
        return f"Position.parse('{self}')"

    def _repr_svg_(self) -> str:
        from noughts.rules.picture import as_svg

        return as_svg(self._grid, self._rows(), self.winning_lines, self._overlay(), str(self))

    def __reduce__(self) -> tuple[object, tuple[object, ...]]:
        """Copy and pickle as text. Pickles name this module, so the class must stay in it."""
        return Position.parse, (str(self),)


_KINDS = {NORMAL: Position}  # by variant

# What the rest of the package may know of a position's insides. These are not public.


def won_by(mark: Mark) -> Status:
    """Return the result of a game that this side has won."""
    return "x" if mark == "x" else "o"


def grid_of(position: Position) -> Grid:
    return position._grid


def cell_sets(position: Position) -> tuple[CellSet, CellSet]:
    """Return the cells of the side to move, and those of the other side."""
    return position._mine, position._theirs


def canonical(position: Position) -> Position:
    """Return the one position that stands for all rotations, reflections and swaps of marks."""
    return position._canonical()


def overlay_of(position: Position) -> Overlay:
    return position._overlay()


def kind_of(variant: str) -> type[Position]:
    if variant not in _KINDS:
        import_module(f"noughts.games.{variant}.position")
    return _KINDS[variant]


def _set_up(rows: list[str], turn: Mark | None, line: int | None) -> Position:
    """Make the position with these marks, if a game can reach it."""
    try:
        grid = grid_for(Rules(len(rows[0]), len(rows), line))
    except RulesError as error:
        raise PositionError(str(error)) from None
    squares = list(enumerate("".join(rows)))
    cells = {mark: set_of(Cell(at) for at, char in squares if char == mark) for mark in Mark}
    turn = turn or _usual_turn(grid, cells)
    if reason := _why_unreachable(grid, cells, turn):
        raise PositionError(f"Impossible position: {reason}.")
    position = Position(grid.rules, turn)
    position._mine, position._theirs = cells[turn], cells[turn.other]
    position._won = bool(_complete_lines(grid, position._theirs))
    return position


def _complete_lines(grid: Grid, cells: CellSet) -> list[CellSet]:
    return [line for line in grid.lines if cells & line == line]


def _usual_turn(grid: Grid, cells: dict[Mark, CellSet]) -> Mark:
    """Return the side with fewer marks; if level, x, unless x has just won."""
    lead = cells[Mark.X].bit_count() - cells[Mark.O].bit_count()
    return Mark.O if lead > 0 or (lead == 0 and _complete_lines(grid, cells[Mark.X])) else Mark.X


def _why_unreachable(grid: Grid, cells: dict[Mark, CellSet], turn: Mark) -> str | None:
    """Say why no game, begun by either side, comes to this position; None if one does."""
    own, other = cells[turn].bit_count(), cells[turn.other].bit_count()
    if abs(own - other) > 1:
        return f"{turn} has {own} marks to {turn.other}'s {other}, but the sides take turns"
    if own > other:
        return f"{turn} has more marks, so it is {turn.other}'s turn"
    lines = _complete_lines(grid, cells[turn.other])
    if _complete_lines(grid, cells[turn]):
        return "both sides have a line" if lines else f"play went on after {turn} had a line"
    on_every_line = grid.all_cells
    for line in lines:
        on_every_line &= line
    return None if on_every_line else f"no one move completes all of {turn.other}'s lines"
