"""The rules of ultimate. A cell is on a small `board`, and has a `square` of that."""

from typing import NoReturn, Self

from noughts.common.errors import IllegalMoveError, PositionError
from noughts.games.ultimate.small import HAS_LINE, LINES, MEMBERS, Small, small_board
from noughts.position import Position, Status, won_by
from noughts.rules import MARKS, Mark, Rules
from noughts.rules.cells import NOWHERE, ONLY, Cell, CellSet, set_of
from noughts.rules.grid import grid_for
from noughts.rules.notation import read_rows
from noughts.rules.overlay import Block, Overlay

GRID = grid_for(Rules(9, 9, 3))
CELLS = [  # by board, and then by square
    [GRID.cell_at(board // 3 * 3 + at // 3, board % 3 * 3 + at % 3) for at in range(9)]
    for board in range(9)
]
PLACES = {cell: (board, at) for board in range(9) for at, cell in enumerate(CELLS[board])}
BOARD_NAMES = (
    *("top left", "top middle", "top right"),
    *("middle left", "centre", "middle right"),
    *("bottom left", "bottom middle", "bottom right"),
)


class Ultimate(Position):
    """A position of ultimate, whose `last` move decides where the next must go."""

    __slots__ = ("boards", "last")

    variant = "ultimate"

    def __init__(self, rules: Rules = GRID.rules, turn: Mark = Mark.X) -> None:
        super().__init__(GRID.rules, turn)
        self.boards: tuple[Small, ...] = (small_board(0, 0),) * 9
        self.last: Cell | None = None

    @classmethod
    def _from_fields(cls, rows: list[str], turn: Mark | None, rest: list[str]) -> Self:
        """Read `ROWS TURN LAST`, where LAST is the last move, or `-`."""
        marks = "".join(read_rows(rows))
        if len(rows) != 9 or len(marks) != 81 or len(rest) > 1:
            raise PositionError(
                "Ultimate is written as nine rows of nine, the turn, the last move."
            )
        last = GRID.read(rest[0]) if rest and rest != ["-"] else None
        if turn is None:
            mover = Mark(marks[last]) if last is not None and marks[last] != "." else None
            turn = mover.other if mover else Mark.X
        position = cls(turn=turn)
        cells = {mark: set_of(Cell(at) for at in range(81) if marks[at] == mark) for mark in MARKS}
        position._mine, position._theirs, position.last = cells[turn], cells[turn.other], last
        position.boards = tuple(
            small_board(*(_within(cells[mark], board) for mark in MARKS)) for board in range(9)
        )
        position._won = HAS_LINE[position.won_by(turn.other)]
        if reason := position._why_unreachable():
            raise PositionError(f"Impossible position: {reason}.")
        return position

    @property
    def target(self) -> int | None:
        """The board in which the next move must be; None if it may be in any that is open."""
        if self.last is None:
            return None
        _, square = PLACES[self.last]
        return square if self.boards[square].empty else None

    @property
    def playable(self) -> list[int]:
        """The boards that can be played in now."""
        if self._won:
            return []
        target = self.target
        return [at for at in range(9) if self.boards[at].empty] if target is None else [target]

    @property
    def status(self) -> Status:
        """With every board closed and no row, it is a draw."""
        return won_by(self._turn.other) if self._won else "playing" if self.playable else "draw"

    @property
    def moves(self) -> tuple[str, ...]:
        cells = (
            CELLS[at][square] for at in self.playable for square in MEMBERS[self.boards[at].empty]
        )
        return tuple([GRID.names[cell] for cell in sorted(cells)])

    @property
    def winning_lines(self) -> tuple[tuple[str, ...], ...]:
        """The middle cells of the three boards, for each row of them that the winner has."""
        won = self.won_by(self._turn.other)
        rows = [MEMBERS[line] for line in LINES if won & line == line]
        return tuple(tuple(GRID.names[CELLS[at][4]] for at in row) for row in rows)

    def won_by(self, mark: Mark) -> int:
        """Return the boards that a side has won, as nine bits."""
        side = MARKS.index(mark)
        return sum((board.winner == side) << at for at, board in enumerate(self.boards))

    def play(self, move: str | int) -> Self:
        cell = self._read(move)
        at, square = PLACES[cell]
        if at not in self.playable or not self.boards[at].empty >> square & 1:
            self._refuse(cell)
        after = self._followed_by(self._mine | ONLY[cell])
        small = self.boards[at].after[MARKS.index(self._turn)][square]
        after.boards, after.last = (*self.boards[:at], small, *self.boards[at + 1 :]), cell
        after._won = small.winner is not None and HAS_LINE[after.won_by(self._turn)]
        return after

    def _refuse(self, cell: Cell) -> NoReturn:
        if self.status != "playing" or (self._mine | self._theirs) & ONLY[cell]:
            super()._refuse(cell)
        at, _ = PLACES[cell]
        where = f"{GRID.names[cell]} is in the {BOARD_NAMES[at]} board"
        if not self.boards[at].empty:
            raise IllegalMoveError(f"{where}, which is closed. {self._instruction()}")
        raise IllegalMoveError(f"{where}, which is the wrong one. {self._instruction()}")

    def _instruction(self) -> str:
        """Say where the next move must go."""
        if (target := self.target) is None:
            return f"{self._turn.upper()} may play in any open board."
        first, *_, last = (GRID.names[cell] for cell in CELLS[target])
        return (
            f"{self._turn.upper()} must play in the {BOARD_NAMES[target]} board, {first} to {last}."
        )

    def _overlay(self) -> Overlay:
        """Show who has each board, which can be played in, and where each move would send."""
        playable, blocks = self.playable, []
        for at, board in enumerate(self.boards):
            owner = None if board.winner is None else MARKS[board.winner]
            cells = tuple(GRID.names[cell] for cell in CELLS[at])
            blocks.append(Block(cells, owner, closed=not board.empty, active=at in playable))
        sends = tuple((move, tuple(self.play(move).playable)) for move in self.moves)
        return Overlay(tuple(blocks), sends, caption=self._instruction() if playable else "")

    def _fields(self) -> str:
        return "-" if self.last is None else GRID.names[self.last]

    def _canonical(self) -> Self:
        """Its rotations are too rare to be worth looking for."""
        return self

    def _why_unreachable(self) -> str | None:
        turn, other = self._turn, self._turn.other
        if self._theirs.bit_count() - self._mine.bit_count() not in (0, 1):
            counts = f"{self._mine.bit_count()} marks to {other}'s {self._theirs.bit_count()}"
            return f"it is {turn}'s turn with {counts}, but the sides take turns"
        if self.last is None:
            return "it has marks, so it needs its last move" if self._theirs else None
        if not self._theirs & ONLY[self.last]:
            return f"the last move, {GRID.names[self.last]}, must be a mark of {other}'s"
        for name, board in zip(BOARD_NAMES, self.boards, strict=True):
            if all(HAS_LINE[marks] for marks in board.marks):
                return f"both sides have a line in the {name} board"
        at, square = PLACES[self.last]
        if not small_board(*(marks & ~(1 << square) for marks in self.boards[at].marks)).empty:
            return f"the {BOARD_NAMES[at]} board was closed before the last move"
        if HAS_LINE[self.won_by(turn)] or HAS_LINE[self.won_by(other) & ~(1 << at)]:
            return "play went on after the game was won"
        return None


def _within(cells: CellSet, board: int) -> int:
    """Return some cells' squares on one board, as nine bits."""
    return sum((cells & ONLY[cell] != NOWHERE) << at for at, cell in enumerate(CELLS[board]))
