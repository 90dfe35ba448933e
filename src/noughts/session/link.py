"""A series between two screens. What affects both needs both, and nobody is coached in play."""

from typing import Literal, NamedTuple

from noughts.coach.notes import Note
from noughts.errors import RefusedError
from noughts.record import Record
from noughts.rules import Mark
from noughts.session import presenting
from noughts.session.activity import Context, offered, refusal
from noughts.session.choosing import chosen
from noughts.session.commands import Action, Change, Command, Join, Look, Play, ShowMove
from noughts.session.review import Review
from noughts.session.series import Series
from noughts.session.view import GamePart, Scene, View
from noughts.settings import NAMELESS
from noughts.store.store import HeldGame
from noughts.text import MAX_NAME, same_name

Role = Literal["host", "guest", "watcher"]


class Request(NamedTuple):
    """A take-back or a rematch that one side has asked for. It lapses when `record` changes."""

    action: Action
    mark: Mark
    record: Record
    declined: bool = False


class LinkGame:
    """What the two screens share. Until a guest joins, the host may change the settings."""

    def __init__(self, series: Series) -> None:
        """Nobody is looking yet."""
        self.series = series
        self.present: set[Role] = set()
        self._request: Request | None = None

    @property
    def is_waiting(self) -> bool:
        """Whether the second seat is still empty."""
        return self.series.guest is None

    @property
    def request(self) -> Request | None:
        """What was last asked for, unless a move has answered it."""
        request = self._request
        return request if request and request.record is self.series.record else None

    def mark_of(self, role: Role) -> Mark | None:
        """Return the side that the host or the guest plays."""
        host = self.series.settings.seats.mark
        return {"host": host, "guest": host.other}.get(role)

    def join(self, person: str, name: str) -> None:
        """Give the empty seat to a person."""
        series, seats = self.series, self.series.settings.seats
        if not self.is_waiting:
            raise RefusedError("Somebody else has joined, so you can only watch.")
        if same_name(name, seats.name):
            name = f"{name[: MAX_NAME - 2]} 2"
        seats = seats._replace(opponent_name=name)
        series.guest, series.settings = person, series.settings._replace(seats=seats)
        series.begin(series.record._replace(seats=seats), series.toss)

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
            self.series.begin(Record.begin(start, record.seats))
        else:
            self.series.save(record.take_back((request.mark,)))


class LinkSeat:
    """One person's place at a game by link. Whoever admits them sets their `role`."""

    def __init__(self, game: LinkGame, context: Context) -> None:
        """Start as a watcher."""
        self._game, self._series = game, game.series
        self._archive, self._words = context.archive, context.words
        self.role: Role = "watcher"

    @property
    def subject(self) -> HeldGame:
        """The game that is on."""
        return self._series.game

    @property
    def mark(self) -> Mark | None:
        """The side that this person plays."""
        return self._game.mark_of(self.role)

    def view(self) -> View:
        """Return what this person's screen shows."""
        game, record, tally, you = self._game, self._series.record, self._series.tally(), self.mark
        over = record.to_move is None
        turn = None if over or game.is_waiting else record.position.turn
        sides = presenting.sides(record, you, turn, tally)
        if not game.is_waiting:
            present = {game.mark_of(role) for role in game.present}
            sides = tuple(
                side if side.mark == you else side._replace(present=side.mark in present)
                for side in sides
            )
        prompt = self._series.toss_told or record.board.goal
        if over:
            prompt = "Review the game to go through it move by move."
        moves = presenting.move_list(record, self._words)
        caption = "" if record.board.is_normal else presenting.caption(record.position, self._words)
        return View(
            GamePart(sides, tally["draw"], moves, over),
            Scene(record.position, record.last, turn is not None and turn == you),
            self._invitation() if game.is_waiting else presenting.headline(record, sides),
            presenting.remark(
                self._note(), self._words, title="Game", prompt=prompt, footnote=caption
            ),
            self.actions(),
        )

    def actions(self) -> tuple[Action, ...]:
        """Return what may be done now, the likeliest first."""
        if self._game.is_waiting:
            return ()
        record, request, mark = self._series.record, self._open_request(), self.mark
        on, asked = record.to_move is not None, mark and request and request.mark != mark
        return offered(
            (Action.ACCEPT, asked),
            (Action.DECLINE, asked),
            (Action.REMATCH, mark and not on and not request),
            (Action.REVIEW, record.moves and not on),
            (Action.TAKE_BACK, mark and on and not request and record.has_moved([mark])),
            (Action.RESIGN, mark and on),
        )

    def apply(self, command: Command) -> Command | None:
        """Carry out a command."""
        game, series, mark = self._game, self._series, self.mark
        request, actions = self._open_request(), self.actions()
        if Action.ACCEPT in actions and request and command == request.action == Action.REMATCH:
            return Action.ACCEPT  # both asked at once
        if isinstance(command, Action) and command not in actions:
            raise refusal(command)
        match command:
            case Play():
                series.play(command, (mark,) if mark and not game.is_waiting else ())
            case Action.TAKE_BACK | Action.REMATCH if mark:
                game.ask(command, mark)
            case Action.ACCEPT | Action.DECLINE if request:
                game.answer(request, agreed=command == Action.ACCEPT)
            case Action.RESIGN:
                series.save(series.record._replace(resigned=mark))
            case Action.REVIEW | ShowMove() if Action.REVIEW in actions:
                number = command.number if isinstance(command, ShowMove) else None
                record = series.record
                if self.role == "guest":
                    record = record._replace(seats=record.seats.for_the_guest)
                review = Review(record, self._archive, series.game.saved)
                return Look(record, review, (mark,) if mark else (), number)
            case Join(name) if self.role == "watcher":
                game.join(self._archive.person, name)
            case Join() if self.role == "guest":
                pass  # it was pressed twice, which is no fault
            case Change(choices) if self.role == "host" and game.is_waiting:
                series.settings = chosen(series.settings, choices._replace(opponent=None))
                series.new_game()
            case _:
                raise refusal(command)
        return None

    def task(self) -> None:
        """There is no work: a review waits until somebody asks, as many games end with nobody."""

    def _open_request(self) -> Request | None:
        """Return the request that waits for an answer."""
        request = self._game.request
        return request if request and not request.declined else None

    def _note(self) -> Note:
        """Tell the players of a request, or that it was declined."""
        request, seats = self._game.request, self._series.record.seats
        if request is None or self.mark is None:
            return Note()
        if request.declined:
            return Note(f"{seats.name_of(request.mark.other)} declined.")
        wish = "for a rematch" if request.action == Action.REMATCH else "to take a move back"
        if request.mark == self.mark:
            return Note(f"You have asked {wish}.")
        return Note(f"{seats.name_of(request.mark)} asks {wish}.")

    def _invitation(self) -> str:
        """Return the headline while the second seat is empty."""
        host = self._series.settings.seats.name
        if self.role == "host":
            return "Waiting for your friend"
        return "You are invited to play" if host == NAMELESS else f"{host} invites you"
