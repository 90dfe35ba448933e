"""One game, whoever is playing it or looking at it. Every move is checked and replayed here."""

from collections import Counter
from collections.abc import Iterable
from typing import Any, NamedTuple, Self

from noughts.common.errors import IllegalMoveError
from noughts.position import Position, Status, grid_of, won_by
from noughts.rules import MARKS, Mark
from noughts.rules.game_type import GameType
from noughts.rules.opponents import RUNGS, Computer, Friend, Ladder, Opponent

FIRST_RUNG = 3


class Seats(NamedTuple):
    """The first person's `name` and `mark`, and who sits on the other side."""

    name: str = "X"
    mark: Mark = Mark.X
    opponent: Opponent = Friend.HERE
    opponent_name: str = "O"

    def name_of(self, mark: Mark) -> str:
        return self.name if mark == self.mark else self.opponent_name

    @property
    def people(self) -> tuple[Mark, ...]:
        return MARKS if isinstance(self.opponent, Friend) else (self.mark,)

    @property
    def here(self) -> tuple[Mark, ...]:
        """The sides that are played at the first person's screen."""
        return MARKS if self.opponent == Friend.HERE else (self.mark,)

    @property
    def for_the_guest(self) -> Self:
        """The same seats, told from the second person's side."""
        return self._replace(name=self.opponent_name, mark=self.mark.other, opponent_name=self.name)

    def __str__(self) -> str:
        """Say who plays which mark, as in 'Sam (X) against expert (O)'."""
        return f"{self.name_of(Mark.X)} (X) against {self.name_of(Mark.O)} (O)"


class Record(NamedTuple):
    """One game: its start, moves, players and result. Immutable, so screens can share one.

    `positions` holds the start, and the position after each move. Only `play` adds to it, so it
    always agrees with `moves`. A `practice` game, such as a retry, counts in no tally. Against the
    ladder, `rung` is the number of the level that plays this game. A side that `resigned` may, in a
    record from elsewhere, have lost in another way, and `ending` then has SGF's letter for that.
    """

    positions: tuple[Position, ...]
    moves: tuple[str, ...] = ()
    seats: Seats = Seats()
    resigned: Mark | None = None
    practice: bool = False
    rung: int | None = None
    ending: str = "R"

    @classmethod
    def begin(cls, start: Position, seats: Seats = Seats()) -> Self:  # noqa: B008 (immutable)
        return cls((start,), seats=seats)

    def play(self, *moves: str | int) -> "Record":
        """Make some moves, in any spelling, or raise UnreadableMoveError or IllegalMoveError."""
        if self.resigned and moves:
            raise IllegalMoveError(f"The game is over: {self.resigned.upper()} resigned.")
        positions, names, grid = list(self.positions), list(self.moves), grid_of(self.start)
        for move in moves:
            positions.append(positions[-1].play(move))
            names.append(grid.name(move))
        return Record(tuple(positions), tuple(names), *self[2:])

    def after(self, count: int) -> Self:
        positions, moves = self.positions[: count + 1], self.moves[:count]
        return self._replace(positions=positions, moves=moves, resigned=None)

    def has_moved(self, marks: Iterable[Mark]) -> bool:
        return any(len(self.moves) > (0 if mark == self.start.turn else 1) for mark in marks)

    def take_back(self, marks: tuple[Mark, ...]) -> Self:
        """Go back to just before the last move by any of these sides."""
        for count in reversed(range(len(self.moves))):
            if self.positions[count].turn in marks:
                return self.after(count)
        raise IllegalMoveError("There is no move to undo.")

    @property
    def start(self) -> Position:
        return self.positions[0]

    @property
    def position(self) -> Position:
        return self.positions[-1]

    @property
    def last(self) -> str | None:
        """The move that led to it."""
        return self.moves[-1] if self.moves else None

    @property
    def board(self) -> GameType:
        return GameType.of(self.start)

    @property
    def result(self) -> Status:
        """`playing`, `draw`, or the winner."""
        return won_by(self.resigned.other) if self.resigned else self.position.status

    @property
    def to_move(self) -> Mark | None:
        """The side whose turn it is; None once the game is over."""
        return self.position.turn if self.result == "playing" else None

    @property
    def loser(self) -> Mark | None:
        """The side that has lost or resigned."""
        winner = self.position.winner
        return self.resigned or (winner.other if winner else None)

    @property
    def computer(self) -> Computer | None:
        """The level or the bot on the other side."""
        opponent = self.seats.opponent
        if isinstance(opponent, Ladder):
            return RUNGS[(self.rung or FIRST_RUNG) - 1]
        return None if isinstance(opponent, Friend) else opponent

    @property
    def starts_empty(self) -> bool:
        """Whether it began on an empty board, and not from marks that were set up."""
        return self.start == self.board.start(self.start.turn)

    @property
    def was_played(self) -> bool:
        """Whether a person has taken part. The computer's first move alone makes no game."""
        return self.resigned is not None or self.has_moved(self.seats.people)

    @property
    def may_be_coached(self) -> bool:
        """A friend at another screen cannot see who takes advice, so there is none in play."""
        return self.seats.opponent != Friend.BY_LINK or self.to_move is None

    @property
    def outcome(self) -> str:
        """How it ended, in a word or two."""
        if self.resigned and self.ending == "R":
            return f"{self.resigned.upper()} resigned"
        if self.resigned:
            how = {"T": " on time", "F": " by forfeit"}.get(self.ending, "")
            return f"{self.resigned.other.upper()} won{how}"
        return {"playing": "unfinished", "draw": "tie", "x": "X won", "o": "O won"}[self.result]

    def __reduce__(self) -> tuple[object, tuple[object, ...]]:
        """Pickle the start alone: to replay the moves is far quicker than to read each position."""
        return _replay, (self.start, *self[1:])


def _replay(start: Position, moves: tuple[str, ...], *rest: Any) -> Record:
    return Record(Record.begin(start).play(*moves).positions, moves, *rest)


def tally(records: Iterable[Record]) -> Counter[Status]:
    """Count how many games ended `x`, `o` and `draw`."""
    results = (record.result for record in records if not record.practice)
    return Counter([result for result in results if result != "playing"])
