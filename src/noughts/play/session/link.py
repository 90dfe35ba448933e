"""A series between two screens. What affects both needs both, and nobody is coached in play."""

from typing import Literal, NamedTuple

from noughts.common.errors import RefusedError
from noughts.common.text import MAX_NAME, same_name
from noughts.play.session.commands import Action
from noughts.play.session.series import Series
from noughts.play.store.rooms import Asked
from noughts.rules import Mark
from noughts.rules.game_type import GameType
from noughts.rules.record import Record

Role = Literal["host", "guest", "watcher"]


class Request(NamedTuple):
    """A take-back or a rematch that one side has asked for. It lapses when the game goes on."""

    action: Action
    mark: Mark
    state: str
    board: GameType  # of a rematch
    declined: bool = False


class LinkGame:
    """What the two screens share. Until a guest joins, the host may change the settings."""

    def __init__(self, series: Series, asked: Asked | None = None) -> None:
        """Nobody is looking yet. The last request may have been `asked` before a restart."""
        self.series = series
        self.present: set[Role] = set()
        self.unseen: set[str] = set()  # the roles that were away when the game ended
        self._request: Request | None = None
        if asked and asked.moves == len(series.record.moves):
            self.ask(
                Action.TAKE_BACK if series.record.to_move else Action.REMATCH,
                asked.mark,
                asked.board,
            )

    @property
    def is_waiting(self) -> bool:
        return self.series.guest is None

    @property
    def request(self) -> Request | None:
        """What was last asked for, unless a move has answered it."""
        return self._request if self._request and self._request.state == self.state else None

    @property
    def state(self) -> str:
        """A name for how the series stands, which changes with each move and each game."""
        record = self.series.record
        return f"{self.series.game.saved.token} {len(record.moves)} {record.last} {record.result}"

    @property
    def open_request(self) -> Request | None:
        request = self.request
        return request if request and not request.declined else None

    @property
    def asked(self) -> Asked | None:
        """The same, as it is stored."""
        request = self.open_request
        return (
            Asked(request.mark, len(self.series.record.moves), request.board) if request else None
        )

    def mark_of(self, role: Role) -> Mark | None:
        host = self.series.settings.seats.mark
        return {"host": host, "guest": host.other}.get(role)

    def join(self, person: str, name: str) -> None:
        series, seats = self.series, self.series.settings.seats
        if not self.is_waiting:
            raise RefusedError("Somebody else has joined, so you can only watch.")
        seats = seats._replace(opponent_name=_unlike(name, seats.name))
        series.guest, series.settings = person, series.settings._replace(seats=seats)
        series.begin(series.record._replace(seats=seats), series.toss)

    def rename(self, role: Role, name: str) -> None:
        """Change a player's name. A finished game keeps those under which it was played."""
        series, seats = self.series, self.series.settings.seats
        other = seats.opponent_name if role == "host" else seats.name
        if same_name(name, other) and not self.is_waiting:
            raise RefusedError(f"{other} is playing already, so choose another name.")
        seats = seats._replace(name=name) if role == "host" else seats._replace(opponent_name=name)
        series.settings = series.settings._replace(seats=seats)
        if series.record.to_move:
            series.reseat(seats)

    def note_who_is_away(self, mover: Role) -> None:
        is_over = self.series.record.to_move is None
        self.unseen = {"host", "guest"} - {mover, *self.present} if is_over else set()

    def withdraw(self) -> None:
        self._request = None

    def ask(self, action: Action, mark: Mark, board: GameType | None = None) -> None:
        """Put a request to the other side. A rematch may be on another `board`."""
        self._request = Request(action, mark, self.state, board or self.series.record.board)

    def answer(self, request: Request, *, agreed: bool) -> None:
        record = self.series.record
        self._request = None if agreed else request._replace(declined=True)
        if not agreed:
            return
        if request.action == Action.REMATCH:
            self.series.settings = self.series.settings._replace(board=request.board)
            start = request.board.start(record.start.turn.other)
            self.series.begin(Record.begin(start, self.series.settings.seats))
        else:
            self.series.save(record.take_back((request.mark,)))


def _unlike(name: str, other: str) -> str:
    """Tell apart two players who have chosen one name."""
    return f"{name[: MAX_NAME - 2]} 2" if same_name(name, other) else name
