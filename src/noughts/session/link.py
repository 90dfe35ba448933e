"""A series between two screens. What affects both needs both, and nobody is coached in play."""

from typing import Literal, NamedTuple

from noughts.errors import RefusedError
from noughts.record import Record
from noughts.rules import Mark
from noughts.session.commands import Action
from noughts.session.series import Series
from noughts.store.rooms import Asked
from noughts.text import MAX_NAME, same_name

Role = Literal["host", "guest", "watcher"]


class Request(NamedTuple):
    """A take-back or a rematch that one side has asked for. It lapses when the game goes on."""

    action: Action
    mark: Mark
    record: Record
    declined: bool = False


class LinkGame:
    """What the two screens share. Until a guest joins, the host may change the settings."""

    def __init__(self, series: Series, asked: Asked | None = None) -> None:
        """Nobody is looking yet. The last request may have been `asked` before a restart."""
        self.series = series
        self.present: set[Role] = set()
        self._request: Request | None = None
        if asked and asked.moves == len(series.record.moves):
            self.ask(Action.TAKE_BACK if series.record.to_move else Action.REMATCH, asked.mark)

    @property
    def is_waiting(self) -> bool:
        """Whether the second seat is still empty."""
        return self.series.guest is None

    @property
    def request(self) -> Request | None:
        """What was last asked for, unless a move has answered it."""
        request, now = self._request, self.series.record
        stands = request and request.record.positions is now.positions
        return request if stands and request and request.record.result == now.result else None

    @property
    def open_request(self) -> Request | None:
        """The request that waits for an answer."""
        request = self.request
        return request if request and not request.declined else None

    @property
    def asked(self) -> Asked | None:
        """The same, as it is stored."""
        request = self.open_request
        return Asked(request.mark, len(request.record.moves)) if request else None

    def mark_of(self, role: Role) -> Mark | None:
        """Return the side that the host or the guest plays."""
        host = self.series.settings.seats.mark
        return {"host": host, "guest": host.other}.get(role)

    def join(self, person: str, name: str) -> None:
        """Give the empty seat to a person."""
        series, seats = self.series, self.series.settings.seats
        if not self.is_waiting:
            raise RefusedError("Somebody else has joined, so you can only watch.")
        seats = seats._replace(opponent_name=_unlike(name, seats.name))
        series.guest, series.settings = person, series.settings._replace(seats=seats)
        series.begin(series.record._replace(seats=seats), series.toss)

    def rename(self, role: Role, name: str) -> None:
        """Change a player's name. A finished game keeps those under which it was played."""
        series, seats = self.series, self.series.settings.seats
        if role == "host":
            seats = seats._replace(name=_unlike(name, seats.opponent_name))
        else:
            seats = seats._replace(opponent_name=_unlike(name, seats.name))
        series.settings = series.settings._replace(seats=seats)
        if series.record.to_move:
            series.reseat(seats)

    def withdraw(self) -> None:
        """Forget the request."""
        self._request = None

    def ask(self, action: Action, mark: Mark) -> None:
        """Put a request to the other side."""
        self._request = Request(action, mark, self.series.record)

    def answer(self, request: Request, *, agreed: bool) -> None:
        """Grant a request, or decline it."""
        record = self.series.record
        if not agreed:
            self._request = request._replace(declined=True)
        elif request.action == Action.REMATCH:
            start = record.board.start(record.start.turn.other)
            self.series.begin(Record.begin(start, self.series.settings.seats))
        else:
            self.series.save(record.take_back((request.mark,)))


def _unlike(name: str, other: str) -> str:
    """Tell apart two players who have chosen one name."""
    return f"{name[: MAX_NAME - 2]} 2" if same_name(name, other) else name
