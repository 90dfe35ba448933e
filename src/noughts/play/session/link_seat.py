"""One person's side of a game by link: what they see, and what they may do."""

from noughts.coach.notes import Note
from noughts.common.errors import RefusedError
from noughts.common.text import counted
from noughts.play.session import presenting
from noughts.play.session.activity import Context, offered, refusal
from noughts.play.session.choosing import chosen
from noughts.play.session.commands import (
    Action,
    Change,
    Command,
    Join,
    Look,
    Play,
    Rematch,
    ShowMove,
)
from noughts.play.session.link import LinkGame, Role
from noughts.play.session.view import Scene, View
from noughts.play.settings import NAMELESS, Choices, is_nameless
from noughts.position import won_by
from noughts.rules import Mark
from noughts.rules.game_type import GameType

FRIEND = "Your friend"
WATCHING = "Both seats are taken, so you are watching."
SEAT_BACK = "If one is yours, open this game where you took it, and press Move to another device."


class LinkSeat:
    """One person's place at a game by link. Whoever admits them sets their `role`."""

    def __init__(self, game: LinkGame, context: Context, usual_name: str = NAMELESS) -> None:
        """Start as a watcher, who would join under their `usual_name`."""
        self._game, self._series = game, game.series
        self._archive, self._words = context.archive, context.words
        self.usual_name = usual_name
        self.role: Role = "watcher"

    @property
    def subject(self) -> str:
        return self._series.game.saved.token

    def refresh(self) -> None:
        """Nothing is kept here: it is all in the game that the two share."""

    @property
    def mark(self) -> Mark | None:
        """The side that this person plays."""
        return self._game.mark_of(self.role)

    @property
    def name(self) -> str:
        """This person's name, or any that they would join under. Empty until they give one."""
        seats = self._series.settings.seats
        name = seats.name_of(self.mark) if self.mark else self.usual_name
        return "" if is_nameless(name) else name

    @property
    def request_told(self) -> str:
        """The last request, or that it was declined, as a player is told of it."""
        request, record = self._game.request, self._series.record
        if request is None or self.mark is None:
            return ""
        if request.declined:
            return f"{self._friend} said no." if request.mark == self.mark else ""
        wish = "for a rematch" if request.board == record.board else f"to play {request.board.name}"
        if request.action == Action.TAKE_BACK:
            moves = len(record.moves) - len(record.take_back((request.mark,)).moves)
            wish = f"to take back {counted(moves, 'move')}"
        if request.mark == self.mark:
            return f"You have asked {wish}."
        return f"{self._friend} asks {wish}."

    @property
    def awaited(self) -> str:
        """Why the friend is waiting for this person, or what has happened while they were away."""
        request, record = self._game.open_request, self._series.record
        if request and self.mark not in (None, request.mark):
            return self.request_told
        if self.role in self._game.unseen and record.to_move is None:
            if record.resigned or record.loser == self.mark:
                return f"{self._friend} has {'resigned' if record.resigned else 'won your game'}."
            return f"Your game with {self._friend} has ended."
        is_my_turn = self.mark and record.to_move == self.mark and not self._game.is_waiting
        return f"{self._friend} is waiting for your move." if is_my_turn else ""

    @property
    def title(self) -> str:
        """The game and the friend, for a list of games."""
        game, friend = self._series.record.board.name, self._friend
        if self._game.is_waiting:
            return f"An invitation to {game}"
        return f"{game} with {'a friend' if friend == FRIEND else friend}"

    @property
    def _friend(self) -> str:
        name = self._series.settings.seats.name_of((self.mark or Mark.X).other)
        return FRIEND if is_nameless(name) or name.lower() == "you" else name

    @property
    def standing(self) -> str:
        """The score and whose turn it is, for a list of games."""
        if self._game.is_waiting:
            return "Nobody has joined."
        record, tally, own = self._series.record, self._series.tally(), self.mark or Mark.X
        score = f"{tally[won_by(own)]} won, {tally[won_by(own.other)]} lost, {tally['draw']} tied"
        news = self.awaited or self.request_told or ("" if record.to_move else "Game over.")
        return f"{score}. {news}".strip()

    def view(self) -> View:
        game, record, tally, you = self._game, self._series.record, self._series.tally(), self.mark
        over = record.to_move is None
        turn = None if over or game.is_waiting else record.position.turn
        part = presenting.game_part(record, you, turn, tally, self._words)
        if not game.is_waiting:
            present = {game.mark_of(role) for role in game.present}
            sides = (
                side if side.mark == you else side._replace(present=side.mark in present)
                for side in part.sides
            )
            part = part._replace(sides=tuple(sides))
        goal = record.board.goal if game.is_waiting else self._words.goal(record.board)
        prompt = "" if over else f"{self._series.toss_told} {goal}".strip()
        scene = Scene(record.position, record.last, turn is not None and turn == you)
        note = Note(f"{WATCHING} {SEAT_BACK}" if you is None and not game.is_waiting else "")
        remark = presenting.remark(note, scene, self._words, prompt=prompt)
        return View(
            part, scene, self._headline(presenting.headline(record, part)), remark, self.actions()
        )

    def actions(self) -> tuple[Action, ...]:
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
        game, series, mark = self._game, self._series, self.mark
        request, actions = self._game.open_request, self.actions()
        if command == Action.REMATCH:
            return Rematch(series.record.board)
        if isinstance(command, Action) and command not in actions:
            raise refusal(command)
        match command:
            case Play() if self.role == "watcher" and not game.is_waiting:
                raise RefusedError(WATCHING)
            case Play():
                series.play(command, (mark,) if mark and not game.is_waiting else ())
            case Action.TAKE_BACK if mark:
                game.ask(command, mark)
            case Rematch(board) if mark and not (series.record.to_move or game.is_waiting):
                if request and request.mark != mark and request.board == board:
                    return Action.ACCEPT  # both have asked for the same
                game.ask(Action.REMATCH, mark, board)
            case Rematch():
                raise RefusedError("You can ask for another game when this one is over.")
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
                return Look(record, series.game.saved, (mark,) if mark else (), number)
            case Join(name) if self.role == "watcher":
                game.join(self._archive.person, name)
            case Join() if self.role == "guest":
                pass  # it was pressed twice, which is no fault
            case Change(choices) if self.role == "host" and game.is_waiting:
                series.settings = chosen(series.settings, choices._replace(opponent=None))
                series.new_game()
            case Change(Choices(board=GameType() as board)):
                return Rematch(board)
            case Change(Choices(name=str(name))) if mark:
                game.rename(self.role, name)
            case _:
                raise refusal(command)
        if isinstance(command, Play) or command == Action.RESIGN:
            game.note_who_is_away(self.role)
        return None

    def task(self) -> None:
        """There is no work: a review waits until somebody asks, as many games end with nobody."""

    def _headline(self, of_the_game: str) -> str:
        """Say how the game stands or, while the second seat is empty, who waits for whom."""
        if not self._game.is_waiting:
            return of_the_game if self.mark else f"Watching: {of_the_game}"
        host = self._series.settings.seats.name
        if self.role == "host":
            return "Waiting for your friend"
        return "You are invited to play" if host == NAMELESS else f"{host} invites you"
