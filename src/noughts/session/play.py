"""A series at one screen: against the computer, or between two people who share it."""

from collections import Counter
from pathlib import Path
from random import Random
from typing import Any

from noughts.coach.notes import Note
from noughts.coach.steps import Step, losing_step
from noughts.engine.api import THINKING_SECONDS
from noughts.errors import RefusedError
from noughts.players.names import is_file, short_name
from noughts.players.roster import ensure_plays
from noughts.rules import MARKS, Mark
from noughts.session import jobs
from noughts.session.activity import refusal
from noughts.session.archive import Archive
from noughts.session.commands import HOST, Action, Change, Command, NewRound, Open, Seat
from noughts.session.jobs import Job
from noughts.session.round import Round
from noughts.session.series import Series
from noughts.session.view import View
from noughts.settings import HUMAN, LEVELS, Choices, Settings
from noughts.store.games import SavedGame
from noughts.text import same_name

STAND_IN = "expert"  # for a retry against an opponent who is not here


def chosen(settings: Settings, choices: Choices) -> Settings:
    """Apply choices to settings. A file's path is made absolute, to resume from anywhere."""
    name, opponent = choices.name or settings.name, choices.opponent or settings.opponent
    if opponent == HUMAN:
        known = settings.opponent_name if settings.opponent == HUMAN else None
        offered = filter(None, (choices.friend, known, "Friend", "Player"))
        opponent_name = next(friend for friend in offered if not same_name(friend, name))
    else:
        opponent_name = short_name(opponent)
    rules = choices.rules or settings.rules
    ensure_plays(opponent, rules)
    was_a_deadline = settings.opponent not in (*LEVELS, HUMAN, opponent)
    return Settings(
        rules=rules,
        name=name,
        mark=choices.mark or settings.mark,
        opponent=str(Path(opponent).absolute()) if is_file(opponent) else opponent,
        opponent_name=opponent_name,
        seconds=choices.seconds or (None if was_a_deadline else settings.seconds),
    )


class Session(Series):
    """The host plays, and any other seat can only look on and review."""

    def __init__(self, settings: Settings, archive: Archive, rng: Random, start: NewRound) -> None:
        """Begin the first round."""
        super().__init__(settings, archive, rng, start)
        self._left: Round | None = None  # the game that Resume goes back to

    def offer_to_resume(self) -> None:
        """Point out a game that an earlier run left unfinished."""
        if saved := self._archive.unfinished():
            seconds = self.settings.seconds or saved.settings.seconds
            self._left = Round.of(saved._replace(settings=saved.settings._replace(seconds=seconds)))
            rival = saved.settings.opponent_name
            self._coaching.note = Note(f"You have an unfinished game against {rival}.")

    def view(self, seat: Seat) -> View:
        """Return what that seat's screen shows."""
        return super().view(seat)._replace(stalled=self._stalled)

    def pending(self) -> Job | None:
        """Return the computer's move if it is to move, and else the coach's work."""
        settings = self._round.settings
        if not self._computer_to_move:
            return super().pending()
        if self._stalled:
            return None
        arguments = settings.opponent, self._round.game.position, settings.seconds, self._seed
        return Job(
            jobs.choose_move, settings.rules, settings.seconds or THINKING_SECONDS, arguments
        )

    @property
    def _computer_to_move(self) -> bool:
        """Whether a level or a bot must move now."""
        return (
            self._round.to_move is not None and self._round.to_move == self._round.settings.computer
        )

    def _marks(self, seat: Seat) -> tuple[Mark, ...]:
        """Return the sides for which a seat moves."""
        if seat.role != "host":
            return ()
        settings = self._round.settings
        return MARKS if settings.opponent == HUMAN else (settings.mark,)

    def _actions(self, seat: Seat) -> tuple[Action, ...]:
        """Return what a seat may do now, the likeliest first."""
        round_, reviewing = self._round, self._coaching.is_reviewing(seat)
        on = round_.to_move is not None
        can_review = bool(round_.game.moves) and not reviewing and not self._computer_to_move
        if seat.role != "host":
            return (Action.REVIEW,) if can_review else ()
        can_undo = any(map(round_.has_moved, self._marks(seat))) and not round_.closed
        offers = [
            (Action.END_REVIEW, reviewing),
            (Action.ASK_AGAIN, self._stalled),
            (Action.RESUME, self._left and (round_.closed or not round_.game.moves[1:])),
            (Action.NEW_GAME, not on),
            (Action.RETRY, self._losing_step(seat)),
            (Action.HINT, on and not reviewing and not self._computer_to_move),
            (Action.VALUES, on and not reviewing),
            (Action.REVIEW, can_review),
            (Action.UNDO, can_undo and not reviewing),
            (Action.NEW_GAME, on),
        ]
        return tuple(action for action, possible in offers if possible)

    def _obey(self, seat: Seat, command: Command) -> None:
        """Carry out a command."""
        if seat.role != "host":
            super()._obey(seat, command)
            return
        if isinstance(command, Action) and command not in self._actions(seat):
            raise refusal(command)
        match command:
            case Action.NEW_GAME:
                self._begin(self._drawn(NewRound(self.starter)))
            case NewRound():
                self._begin(self._drawn(command))
            case Action.UNDO:
                settings = self._round.settings
                last_mover = self._round.game.position.turn.other
                self._round.take_back(settings.mark if settings.computer else last_mover)
                self._save()
            case Action.HINT:
                self._coaching.wants_hint = True
            case Action.VALUES:
                self._showing_values = not self._showing_values
            case Action.ASK_AGAIN:
                self._moved_on()
            case Action.RETRY:
                self._retry(seat)
            case Action.RESUME if self._left:
                self._take_up(self._left)
            case Change(choices):
                self._change(choices)
            case Open(game):
                self._open(seat, game)
            case _:
                super()._obey(seat, command)

    def _take(self, job: Job, result: Any) -> None:
        """Make the computer's move, or pass a result to the coach."""
        if job.is_a_move:
            self._round.play(result)
            self._save()
        else:
            super()._take(job, result)

    def _give_up(self, job: Job, reason: str) -> None:
        """Say why the computer gave no move, or pass a failure to the coach."""
        if job.is_a_move:
            name = next(side.name for side in self.view(HOST).sides if side.to_move)
            self._stalled, self._coaching.note = True, Note(f"{name} cannot go on. {reason}")
        else:
            super()._give_up(job, reason)

    def _moved_on(self) -> None:
        """Draw the computer's luck here, so that a seed fixes it wherever its job is run."""
        super()._moved_on()
        self._stalled = False
        self._seed = self._rng.getrandbits(32) if self._computer_to_move else 0

    def _begin(self, round_: Round) -> None:
        """Remember a game that is left in the middle."""
        begun = any(map(self._round.has_moved, self._marks(HOST)))
        if self._round.to_move and begun and self._round is not round_:
            self._left = self._round
        elif self._left is round_:
            self._left = None
        super()._begin(round_)

    def _losing_step(self, seat: Seat) -> Step | None:
        """Return the move with which one of a seat's sides lost, once the coach has found it."""
        winner = self._round.game.position.winner
        if winner and winner.other in self._marks(seat):
            return losing_step(self._coaching.steps, winner.other)
        return None

    def _retry(self, seat: Seat) -> None:
        """Go back to just before the losing move, in a new game that does not count."""
        step, game = self._losing_step(seat), self._round.game
        assert step
        if self._round.closed:
            self._adopt(self._round.settings)
        self._begin(Round(self.settings, game.first, game.moves[: step.number - 1], retry=True))
        self._coaching.note = Note(
            f"Back to move {step.number}. This try does not count in the tally."
        )

    def _change(self, choices: Choices) -> None:
        """Change the settings."""
        if choices.opponent and not self._archive.can_play(choices.opponent):
            raise RefusedError(f"{short_name(choices.opponent)} cannot be played here.")
        settings = chosen(self.settings, choices)
        same_match = _match(settings) == _match(self.settings)
        self.settings, self.starter = settings, choices.starter or self.starter
        if not same_match or choices.starter:
            self._begin(self._drawn(NewRound(self.starter)))
        elif not self._round.closed:
            self._round.settings = settings
            if self._round.started:
                self._save()
        if not same_match:
            self._earlier = Counter()

    def _open(self, seat: Seat, game: SavedGame) -> None:
        """Resume a saved game, or review one that cannot go on."""
        for held in self._round, self._left:  # two copies of one game would both be saved
            if held and held.to_move and held.slot.stored and held.slot.stored.id == game.id:
                self._take_up(held)
                return
        round_ = Round.of(game)
        if game.guest == self._archive.person:
            round_.settings = game.settings.for_the_guest
        if game.result == "playing" and self._archive.can_play(game.settings.opponent):
            self._take_up(round_)
            return
        round_.close()
        self._begin(round_)  # the settings and the tally wait for the next game
        if game.moves:
            self._coaching.show_move(seat, None)

    def _take_up(self, round_: Round) -> None:
        """Switch to an earlier round, and to its settings."""
        self._toss = None
        self._begin(round_)
        self._adopt(round_.settings)
        self._moved_on()

    def _adopt(self, settings: Settings) -> None:
        """Go on with an earlier round's settings. The tally lasts only if it is the same match."""
        if not self._archive.can_play(settings.opponent):
            settings = chosen(settings, Choices(opponent=STAND_IN))
        if _match(settings) != _match(self.settings):
            self._earlier = Counter()
        self.settings = settings


def _match(settings: Settings) -> tuple[object, ...]:
    """Return the settings that must stay the same for the tally to go on."""
    return settings.rules, settings.mark, settings.opponent
