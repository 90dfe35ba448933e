"""Playing at one screen: against the computer, or between two people who share it."""

from typing import Any

from noughts.coach import notes
from noughts.coach.notes import Note
from noughts.engine.solvers import is_small
from noughts.errors import RefusedError
from noughts.opponents import Friend, Level
from noughts.players.programs import plays
from noughts.record import Record, Seats
from noughts.session import presenting
from noughts.session.activity import Context, offered, refusal
from noughts.session.choosing import chosen
from noughts.session.commands import (
    Action,
    Change,
    Command,
    Look,
    NewGame,
    Open,
    Play,
    PlayOn,
    Resume,
    Retry,
    ShowLine,
    ShowMove,
)
from noughts.session.moment import Moment
from noughts.session.review import VERDICT, Review
from noughts.session.series import Series, match_of
from noughts.session.tasks import Task
from noughts.session.view import GamePart, Scene, View
from noughts.settings import Choices, Settings
from noughts.store.store import HeldGame

STAND_IN = Level.EXPERT  # for a retry against an opponent who is not here
BACK_TO = "Back to move {}. This try does not count in the tally."
ON = "This game does not count in the tally. You can change the opponent, and play on from here."
HURRIED = "The server is busy, so the expert thought for less time."


class Playing:
    """A series, and the coach at its side."""

    def __init__(self, series: Series, context: Context) -> None:
        """Take up a series where it stands."""
        self.series = series
        self._archive, self._rng, self._words = context
        self._moment = Moment(series, self._archive, self._rng)
        self._showing_values = False
        self._left_here: HeldGame | None = None  # unfinished, in this very session
        self._left_elsewhere: HeldGame | None = None
        self._news_seen: int | None = None

    @property
    def subject(self) -> HeldGame:
        """The game that is on."""
        return self.series.game

    def view(self) -> View:
        """Return what the screen shows."""
        record, now, tally = self.series.record, self._now(), self.series.tally()
        you = None if isinstance(record.seats.opponent, Friend) else record.seats.mark
        sides, over = presenting.sides(record, you, record.to_move, tally), record.to_move is None
        moves = presenting.move_list(record, self._words, now.review.steps if over else ())
        playable = record.to_move in record.seats.people
        badges = presenting.badges(now.values.result or ()) if self._showing_values else ()
        scene, note = Scene(record.position, record.last, playable, badges=badges), self._note()
        scene = presenting.annotated(scene, note, now.line_shown)
        key, step = presenting.key_to(scene, self._words), presenting.ladder_step(record)
        return View(
            GamePart(sides, tally["draw"], moves, over, self._showing_values, step),
            scene,
            presenting.headline(record, sides),
            presenting.remark(note, self._words, prompt=self._prompt(), footnote=key),
            self.actions(),
        )

    def actions(self) -> tuple[Action, ...]:
        """Return the buttons, the likeliest first. They stay put while the computer thinks."""
        record = self.series.record
        on, people = record.to_move is not None, record.seats.people
        return offered(
            (Action.NEW_GAME, not on),
            (Action.RESUME, self._to_resume()),
            (Action.HINT, on),
            (Action.VALUES, on),
            (Action.REVIEW, record.moves),
            (Action.UNDO, record.has_moved(people)),
            (Action.NEW_GAME, on),
            (Action.RETRY, not on and self._now().review.retry_from(people)),
        )

    def apply(self, command: Command) -> Command | None:
        """Carry out a command."""
        series, record, now = self.series, self.series.record, self._now()
        people = record.seats.people
        if isinstance(command, Action) and command not in (*self.actions(), Action.ANALYSE):
            raise refusal(command)
        match command:
            case Play():
                series.play(command, people)
            case Action.UNDO:
                series.save(record.take_back(people))
            case Action.HINT if now.reply:
                raise RefusedError("It is not your turn.")
            case Action.HINT:
                now.ask_for_a_hint()
            case Action.VALUES:
                self._showing_values = not self._showing_values
            case ShowLine(moves):
                now.line_shown = max(0, moves)
            case Action.REVIEW:
                return Look(record, now.review, people)
            case ShowMove(number) if Action.REVIEW in self.actions():
                return Look(record, now.review, people, number)
            case Action.RETRY if before := now.review.retry_from(people):
                return Retry(before)
            case Action.RESUME if left := self._to_resume():
                return Resume(left)
            case Action.ANALYSE:
                return Look(Record.begin(record.board.start()))
            case Open(game_id):
                return self._open(game_id)
            case Action.NEW_GAME | NewGame():
                self._leave_the_game()
                series.new_game(command if isinstance(command, NewGame) else None)
            case Change(choices):
                self._change(choices)
            case Resume(game):
                self._resume(game)
            case Retry(start):
                self._practise(start, start.seats, BACK_TO.format(len(start.moves) + 1))
            case PlayOn(start):
                self._practise(start, series.settings.seats._replace(mark=start.position.turn), ON)
            case _:
                raise refusal(command)
        return None

    def task(self) -> Task[Any] | None:
        """Return the computer's move if it is to move, and else the coach's work."""
        now = self._now()
        if self.series.record.to_move is None:
            return now.review.task(VERDICT)
        wanted = now.reply, now.hint, now.values if self._showing_values else None
        return next((task for task in wanted if task and not task.done), None)

    def _now(self) -> Moment:
        """Return the moment, which is a new one after any move, here or in another program."""
        if not self._moment.is_now(self.series):
            reply, self._moment = self._moment.reply, Moment(self.series, self._archive, self._rng)
            if reply and reply.hurried and self.series.record.computer == Level.EXPERT:
                self._moment.notice = HURRIED
        return self._moment

    def _note(self) -> Note:
        """Return a hint, the verdict on a finished game, or a word from the session."""
        record, now, left = self.series.record, self._now(), self._to_resume()
        if now.hint and now.hint.result:
            return notes.hint_note(now.hint.result, self._words)
        if record.to_move is None and now.review.is_done(VERDICT):
            return notes.verdict(record, now.review.steps, self._words, record.seats.people)
        if left and left is not self._left_here and not now.notice:
            return Note(f"You have an unfinished game against {left.record.seats.opponent_name}.")
        return Note(now.notice)

    def _prompt(self) -> str:
        """Return what the coach's place says while there is no note."""
        record = self.series.record
        if (record.to_move is None or not is_small(record.start.rules)) and self.task():
            return presenting.THINKING
        if record.to_move is None:
            return "Review the game to go through it move by move."
        if not record.board.is_normal:
            return f"{record.board.goal} {self.series.toss_told}".strip()
        return self.series.toss_told or f"{record.board.goal} Ask for a hint whenever you like."

    def _to_resume(self) -> HeldGame | None:
        """Return an unfinished game to offer: at the start of this one, or if it is more recent."""
        game, news = self.series.game, self._archive.store.news
        if news != self._news_seen:
            self._news_seen, self._left_elsewhere = news, self._archive.unfinished(besides=game)
        left = self._left_elsewhere or self._left_here
        if left is None or left is game or not (left.record.to_move and left.record.was_played):
            return None
        is_more_recent = left is not self._left_here and left.saved.revision > game.saved.revision
        return left if is_more_recent or not game.record.was_played else None

    def _leave_the_game(self) -> None:
        """Remember a game that is about to be left in the middle."""
        if self.series.record.to_move and self.series.record.was_played:
            self._left_here, self._left_elsewhere = self.series.game, None

    def _open(self, game_id: int) -> Command:
        """Find a saved game, and say what is to be done with it."""
        game = self._archive.game(game_id)
        if game is None:
            raise RefusedError(" ".join(self._archive.warnings) or f"There is no game {game_id}.")
        if self._archive.can_resume(game.record):
            return Resume(game)
        if not game.record.may_be_coached:
            raise RefusedError("That game is still on, by link. It can be reviewed when it ends.")
        record = self._archive.from_own_side(game.saved)
        return Look(record, Review(record, self._archive, game.saved), record.seats.here)

    def _change(self, choices: Choices) -> None:
        """Change the settings. A finished game keeps the names under which it was played."""
        series, settings = self.series, chosen(self.series.settings, choices)
        if choices.opponent and not self._archive.can_play(choices.opponent):
            raise RefusedError(f"{settings.seats.opponent_name} cannot be played here.")
        record, series.settings = series.record, settings
        renamed = record._replace(seats=settings.seats)
        if choices.starter or settings.board != record.board:
            self.apply(Action.NEW_GAME)
        elif match_of(renamed) == match_of(record):
            if record.to_move:
                series.reseat(settings.seats)
        elif record.practice and record.to_move:  # it counts for nobody, so anyone can take over
            series.reseat(settings.seats)
        else:
            self.apply(Action.NEW_GAME)

    def _resume(self, game: HeldGame) -> None:
        """Switch to an unfinished game, and to its players and board."""
        if game is not self.series.game:
            self._leave_the_game()
            self.series.switch_to(game)
            self._adopt(game)

    def _practise(self, start: Record, seats: Seats, notice: str) -> None:
        """Begin a game that does not count, part of the way through another."""
        seats = seats._replace(name=self.series.settings.seats.name)
        if not self._archive.can_play(seats.opponent) or not plays(seats.opponent, start.board):
            seats = seats._replace(opponent=STAND_IN, opponent_name=STAND_IN)
        self._leave_the_game()
        self.series.begin(start._replace(seats=seats, practice=True))
        self._adopt(self.series.game)
        self._now().notice = notice

    def _adopt(self, game: HeldGame) -> None:
        """Go on with a game's settings."""
        before, record = self.series.settings, game.record
        limits = before.limits.or_else(game.saved.limits)
        self.series.settings = Settings(record.board, record.seats, before.starter, limits)
