"""One person's side of a game by link: what they see, and what they may do."""

from noughts.coach.notes import Note
from noughts.errors import RefusedError
from noughts.position import won_by
from noughts.rules import Mark
from noughts.session import presenting
from noughts.session.activity import Context, offered, refusal
from noughts.session.choosing import chosen
from noughts.session.commands import Action, Change, Command, Join, Look, Play, ShowMove
from noughts.session.link import LinkGame, Role
from noughts.session.review import Review
from noughts.session.view import GamePart, Scene, View
from noughts.settings import NAMELESS, Choices
from noughts.store.store import HeldGame
from noughts.text import counted

WATCHING = "Both seats are taken, so you are watching."
SEAT_BACK = "If one is yours, open this game where you took it, and press Move to another device."


class LinkSeat:
    """One person's place at a game by link. Whoever admits them sets their `role`."""

    def __init__(self, game: LinkGame, context: Context, usual_name: str = NAMELESS) -> None:
        """Start as a watcher, who would join under their `usual_name`."""
        self._game, self._series = game, game.series
        self._archive, self._words = context.archive, context.words
        self._usual_name = usual_name
        self.role: Role = "watcher"

    @property
    def subject(self) -> HeldGame:
        """The game that is on."""
        return self._series.game

    @property
    def mark(self) -> Mark | None:
        """The side that this person plays."""
        return self._game.mark_of(self.role)

    @property
    def name(self) -> str:
        """This person's name, or any that they would join under."""
        seats = self._series.settings.seats
        name = seats.name_of(self.mark) if self.mark else self._usual_name
        return name if self.mark or name != NAMELESS else ""

    @property
    def request_told(self) -> str:
        """The request that waits for an answer, as a player is told of it."""
        request, record = self._game.open_request, self._series.record
        if request is None or self.mark is None:
            return ""
        wish = "for a rematch"
        if request.action == Action.TAKE_BACK:
            moves = len(record.moves) - len(record.take_back((request.mark,)).moves)
            wish = f"to take back {counted(moves, 'move')}"
        if request.mark == self.mark:
            return f"You have asked {wish}."
        return f"{record.seats.name_of(request.mark)} asks {wish}."

    @property
    def standing(self) -> str:
        """The score and whose turn it is, for a list of games."""
        if self._game.is_waiting:
            return "nobody has joined"
        record, tally, own = self._series.record, self._series.tally(), self.mark or Mark.X
        score = f"{tally[won_by(own)]} won, {tally[won_by(own.other)]} lost, {tally['draw']} tied"
        if record.to_move is None:
            return f"{score}; game over"
        whose = "your" if record.to_move == own else f"{record.seats.name_of(record.to_move)}'s"
        return f"{score}; {whose} turn"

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
            self._headline(presenting.headline(record, sides)),
            presenting.remark(
                self._note(), self._words, title="Game", prompt=prompt, footnote=caption
            ),
            self.actions(),
        )

    def actions(self) -> tuple[Action, ...]:
        """Return what may be done now, the likeliest first."""
        if self._game.is_waiting:
            return ()
        record, request, mark = self._series.record, self._game.open_request, self.mark
        on, asked = record.to_move is not None, mark and request and request.mark != mark
        return offered(
            (Action.ACCEPT, asked),
            (Action.DECLINE, asked),
            (Action.WITHDRAW, request and request.mark == mark),
            (Action.REMATCH, mark and not on and not request),
            (Action.REVIEW, record.moves and not on),
            (Action.TAKE_BACK, mark and on and not request and record.has_moved([mark])),
            (Action.RESIGN, mark and on),
        )

    def apply(self, command: Command) -> Command | None:
        """Carry out a command."""
        game, series, mark = self._game, self._series, self.mark
        request, actions = self._game.open_request, self.actions()
        if Action.ACCEPT in actions and request and command == request.action == Action.REMATCH:
            return Action.ACCEPT  # both asked at once
        if isinstance(command, Action) and command not in actions:
            raise refusal(command)
        match command:
            case Play() if self.role == "watcher" and not game.is_waiting:
                raise RefusedError(WATCHING)
            case Play():
                series.play(command, (mark,) if mark and not game.is_waiting else ())
            case Action.TAKE_BACK | Action.REMATCH if mark:
                game.ask(command, mark)
            case Action.ACCEPT | Action.DECLINE if request:
                game.answer(request, agreed=command == Action.ACCEPT)
            case Action.WITHDRAW:
                game.withdraw()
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
            case Change(Choices(name=str(name))) if mark:
                game.rename(self.role, name)
            case _:
                raise refusal(command)
        return None

    def task(self) -> None:
        """There is no work: a review waits until somebody asks, as many games end with nobody."""

    def _note(self) -> Note:
        """Tell a watcher that they watch, and the players that a request was declined."""
        request, seats = self._game.request, self._series.record.seats
        if self.mark is None and not self._game.is_waiting:
            return Note(f"{WATCHING} {SEAT_BACK}")
        if request and request.declined:
            return Note(f"{seats.name_of(request.mark.other)} declined.")
        return Note()

    def _headline(self, of_the_game: str) -> str:
        """Say how the game stands or, while the second seat is empty, who waits for whom."""
        if not self._game.is_waiting:
            return of_the_game if self.mark else f"Watching: {of_the_game}"
        host = self._series.settings.seats.name
        if self.role == "host":
            return "Waiting for your friend"
        return "You are invited to play" if host == NAMELESS else f"{host} invites you"
