"""A series between two screens. What affects both needs both, and nobody is coached in play."""

from random import Random
from typing import NamedTuple

from noughts.coach.notes import Note
from noughts.errors import RefusedError
from noughts.rules import MARKS, Mark
from noughts.session.activity import refusal
from noughts.session.archive import Archive
from noughts.session.commands import Action, Change, Command, Join, NewRound, Role, Seat
from noughts.session.jobs import Job
from noughts.session.round import Round
from noughts.session.series import Series
from noughts.session.view import Side, View
from noughts.settings import LINK, Choices, Settings
from noughts.text import MAX_NAME, same_name


class Request(NamedTuple):
    """A take-back or a rematch that one side has asked for."""

    action: Action
    role: Role


class LinkSession(Series):
    """It waits for a guest. Until one joins, the host may change the board and the starter."""

    def __init__(self, settings: Settings, archive: Archive, rng: Random) -> None:
        """The host starts the first game."""
        settings = settings._replace(opponent=LINK, opponent_name="Friend", seconds=None)
        self._screens: set[Seat] = set()
        self._request: Request | None = None
        super().__init__(settings, archive, rng, NewRound("me"))

    @property
    def guest(self) -> str | None:
        """The person who has joined."""
        return self._guest

    def seat_guest(self, person: str | None) -> None:
        """Say who holds the second seat."""
        self._guest = person

    def arrive(self, seat: Seat) -> None:
        """Note a screen that has opened."""
        self._screens.add(seat)
        self.revision += 1

    def leave(self, seat: Seat) -> None:
        """Note a screen that has closed."""
        super().leave(seat)
        self._screens.discard(seat)
        self.revision += 1

    def view(self, seat: Seat) -> View:
        """Return what that seat's screen shows. A request matters more than the coach's verdict."""
        view = super().view(seat)
        if self._request is None or seat.role == "watcher" or view.review:
            return view
        wish = "for a rematch" if self._request.action == Action.REMATCH else "to take a move back"
        asker = self.settings.names[self._mark_of(self._request.role)]
        asks = "You have asked" if self._request.role == seat.role else f"{asker} asks"
        return view._replace(note=Note(f"{asks} {wish}."))

    def pending(self) -> Job | None:
        """Return the review, once somebody asks for it. Many games end with nobody asking."""
        return super().pending() if self._coaching.has_reviewers else None

    def _mark_of(self, role: Role) -> Mark:
        """Return the side that the host or the guest plays."""
        return self.settings.mark if role == "host" else self.settings.mark.other

    def _marks(self, seat: Seat) -> tuple[Mark, ...]:
        """Return the side that a seat plays."""
        return () if seat.role == "watcher" else (self._mark_of(seat.role),)

    def _actions(self, seat: Seat) -> tuple[Action, ...]:
        """Return what a seat may do now, the likeliest first."""
        if self._guest is None:
            return ()
        round_, request, marks = self._round, self._request, self._marks(seat)
        on, reviewing = round_.to_move is not None, self._coaching.is_reviewing(seat)
        asked = request is not None and request.role != seat.role
        offers = [
            (Action.ACCEPT, marks and asked),
            (Action.DECLINE, marks and asked),
            (Action.END_REVIEW, reviewing),
            (Action.REMATCH, marks and not on and not request),
            (Action.REVIEW, not on and round_.game.moves and not reviewing),
            (Action.TAKE_BACK, on and not request and any(map(round_.has_moved, marks))),
            (Action.RESIGN, marks and on),
        ]
        return tuple(action for action, possible in offers if possible)

    def _obey(self, seat: Seat, command: Command) -> None:
        """Carry out a command."""
        request, actions = self._request, self._actions(seat)
        if command == Action.REMATCH and request and Action.ACCEPT in actions:
            command = Action.ACCEPT if request.action == command else command  # both asked at once
        if isinstance(command, Action) and command not in actions:
            raise refusal(command)
        match command:
            case Join(name):
                self._join(seat, name)
            case Change(choices) if seat.role == "host" and self._guest is None:
                self._change(choices)
            case Action.TAKE_BACK | Action.REMATCH:
                self._request = Request(command, seat.role)
            case Action.DECLINE:
                self._request = None
                self._coaching.note = Note(
                    f"{self.settings.names[self._mark_of(seat.role)]} declined."
                )
            case Action.ACCEPT if request and request.action == Action.REMATCH:
                self._begin(Round(self.settings, self._round.game.first.other))
            case Action.ACCEPT if request:
                self._round.take_back(self._mark_of(request.role))
                self._save()
            case Action.RESIGN:
                self._round.resign(self._mark_of(seat.role))
                self._save()
            case _:
                super()._obey(seat, command)

    def _join(self, seat: Seat, name: str) -> None:
        """Name the guest. The caller then says who that is, with `seat_guest`."""
        if seat.role != "watcher":
            raise RefusedError("You have a seat in this game already.")
        if self._guest is not None:
            raise RefusedError("Somebody else has joined, so you can only watch.")
        if same_name(name, self.settings.name):
            name = f"{name[: MAX_NAME - 2]} 2"
        self.settings = self._round.settings = self.settings._replace(opponent_name=name)

    def _change(self, choices: Choices) -> None:
        """Change the game that is on offer."""
        settings = self.settings
        self.settings = settings._replace(
            rules=choices.rules or settings.rules,
            name=choices.name or settings.name,
            mark=choices.mark or settings.mark,
        )
        self.starter = choices.starter or self.starter
        self._begin(self._drawn(NewRound(self.starter)))

    def _moved_on(self) -> None:
        """A move answers any request."""
        super()._moved_on()
        self._request = None

    def _absent(self) -> set[Mark]:
        """Return the sides whose people have no screen open."""
        present = {self._mark_of(seat.role) for seat in self._screens if seat.role != "watcher"}
        return set(MARKS) - present

    def _turn(self) -> Mark | None:
        """Nobody moves until there are two."""
        return None if self._guest is None else self._round.to_move

    def _headline(self, seat: Seat, sides: tuple[Side, ...]) -> str:
        """Say whose turn it is, once there is a game."""
        if self._guest is not None:
            return super()._headline(seat, sides)
        if seat.role == "host":
            return "Waiting for your friend"
        has_a_name = self.settings.name != Settings().name
        return f"{self.settings.name} invites you" if has_a_name else "You are invited to play"
