"""The console game."""

import sys
from functools import partial
from typing import NamedTuple

from noughts.coach.words import BY_NUMBER
from noughts.common.errors import BotError
from noughts.common.text import listed
from noughts.play.session.choosing import chosen
from noughts.play.session.commands import Action, Play
from noughts.play.session.starting import Start, start_playing
from noughts.play.session.view import GamePart, Side
from noughts.play.settings import Choices, Settings
from noughts.play.store.game_rows import SavedGame
from noughts.position import grid_of
from noughts.rules.game_type import GameType
from noughts.rules.opponents import Friend
from noughts.rules.record import Record
from noughts.screens.console.drawing import draw
from noughts.screens.console.driver import Driver
from noughts.screens.console.questions import ask_settings, ask_start
from noughts.screens.console.review import show_remark, show_review
from noughts.screens.console.terminal import one_of, say

AFTER_A_GAME = {"retry": Action.RETRY, "review": Action.REVIEW, "undo": Action.UNDO}
MOVED_ON = "The game has moved on in another program."


class ConsoleFlags(NamedTuple):
    """The flags that only the console has: a standing `call` of the toss, and how many `games`."""

    call: str | None
    games: int | None


def play(
    choices: Choices, flags: ConsoleFlags, start: SavedGame | Record | None, driver: Driver
) -> None:
    """Play games until the person stops. `quit` and the end of input raise EOFError.

    The first may `start` as a saved game stands, or after some moves.
    """
    say("Noughts", "bold")
    print()
    _explain(
        start.record.board if isinstance(start, SavedGame) else choices.board or GameType.sized()
    )
    print()
    if isinstance(start, SavedGame):
        game = _resume(start, choices, driver)
    else:
        game = _begin(choices, flags, start, driver)
    played = 1
    while True:
        game.play_to_the_end()
        if played == flags.games or not (flags.games or game.wants_another()):
            return
        if game.series.record.to_move is None:
            print()
            name = game.series.settings.seats.name
            game.session.apply(ask_start(name, choices.starter, flags.call))
            game.announce_start()
            played += 1


class ConsoleGame:
    """A series in the console, which is printed as it goes."""

    def __init__(self, settings: Settings, start: Start, driver: Driver) -> None:
        self._driver = driver
        self.session, self.series = start_playing(settings, start, driver.context)

    def announce_start(self) -> None:
        toss = f"The coin shows {self.series.toss}. " if self.series.toss else ""
        if self.series.record.rung:
            say(f"The computer plays at level {self.series.record.rung}.")
        say(f"{toss}{_does(self._mover().name, 'start')}.")

    def play_to_the_end(self) -> None:
        """Play on. The result and the tally come at once, and then the coach's verdict."""
        drawn = None
        while (record := self.series.record).to_move:
            mover, playable = self._mover(), self.session.view().scene.playable
            # Two large boards a turn would push the last one off the screen.
            can_wait = not playable and sys.stdout.isatty() and not grid_of(record.start).numbered
            if record.position != drawn and not can_wait:
                print(draw(drawn := record.position, record.last))
            if playable:
                question = f"{mover.name} ({mover.mark.upper()}), your move"
                self._driver.ask(question, partial(self._carry_out, record))
                continue
            self._driver.work(self.session)
            if failure := self.session.view().failure:
                raise BotError(failure)
            for move in self.series.record.moves[len(record.moves) :][:1]:
                say(f"{mover.name} plays {BY_NUMBER.label(record.position, move)}.")
        self._show_the_end(record)

    def wants_another(self) -> bool:
        """Offer another game, and whatever else can be done with this one. False means stop."""
        while True:
            actions = self.session.view().actions
            extras = [word for word, action in AFTER_A_GAME.items() if action in actions]
            record, answers = self.series.record, ["yes", "no", *extras]
            answer = self._driver.ask(f"Play again? ({listed(answers)})", one_of(answers), "yes")
            if answer == "no":
                return False
            if answer == "yes" or self._has_moved_on(record):
                return True
            self.session.apply(AFTER_A_GAME[answer])
            if self.session.look is None:
                show_remark(self.session.view())
                return True
            self._show_the_review()

    def _carry_out(self, shown: Record, text: str) -> None:
        """Carry out what was typed at the move prompt, if that is still the game as it stands."""
        if self._has_moved_on(shown):
            return
        match text.lower():
            case "undo":
                self.session.apply(Action.UNDO)
            case "hint":
                self.session.apply(Action.HINT)
                self._driver.catch_up(self.session)
                show_remark(self.session.view())
            case "help" | "?":
                _explain(shown.board)
                print(draw(shown.position, shown.last))
            case _:
                self.session.apply(Play(text, str(shown.position)))

    def _has_moved_on(self, shown: Record) -> bool:
        """Say so, if another program has changed the game since it was shown."""
        self.session.refresh()
        if moved_on := self.series.record.moves != shown.moves:
            say(MOVED_ON)
        return moved_on

    def _show_the_end(self, record: Record) -> None:
        """Give the result, and the tally: as wins and losses or, between two people, by name."""
        self._driver.show_warnings()
        print(draw(record.position, record.last))
        own, other = sorted(self._part().sides, key=lambda side: side.mark != record.seats.mark)
        winner = next((side for side in (own, other) if side.mark == record.result), None)
        say(f"{_does(winner.name, 'win')}!" if winner else "It's a tie!", "bold")
        by_name = isinstance(record.seats.opponent, Friend)
        names = (own.name, other.name) if by_name else ("Wins", "Losses")
        say(f"{names[0]}: {own.wins}  {names[1]}: {other.wins}  Ties: {self._part().ties}")
        if step := self._part().ladder_step:
            say(step)
        sys.stdout.flush()
        self._driver.catch_up(self.session)
        show_remark(self.session.view())

    def _show_the_review(self) -> None:
        session = self.session
        if session.view().failure:
            session.apply(Action.ASK_AGAIN)
        self._driver.catch_up(session)
        print()
        if session.look and not session.view().failure:
            show_review(session.look.review.record, session.look.review.steps)
        else:
            show_remark(session.view())
        session.apply(Action.END_REVIEW)

    def _part(self) -> GamePart:
        part = self.session.view().part
        assert isinstance(part, GamePart)  # a review is closed as soon as it is printed
        return part

    def _mover(self) -> Side:
        return next(side for side in self._part().sides if side.to_move)


def _begin(
    choices: Choices, flags: ConsoleFlags, opening: Record | None, driver: Driver
) -> ConsoleGame:
    """Ask what the flags have left open, and start."""
    archive = driver.context.archive
    if unfinished := archive.unfinished():
        rival = unfinished.record.seats.opponent_name
        say(f"You have an unfinished game against {rival}: noughts --resume carries it on.")
        print()
    last = archive.last_seats()
    driver.show_warnings()
    settings = ask_settings(choices, last._replace(mark=opening.position.turn) if opening else last)
    if opening:
        game = ConsoleGame(settings, opening, driver)
        say("Playing on from there. This game does not count in the tally.")
        return game
    start = ask_start(settings.seats.name, choices.starter, flags.call)
    game = ConsoleGame(settings, start, driver)
    game.announce_start()
    return game


def _resume(saved: SavedGame, choices: Choices, driver: Driver) -> ConsoleGame:
    """Take up a saved game. Of all the choices, only the time applies to it."""
    settings = Settings(saved.record.board, saved.record.seats)
    game = ConsoleGame(chosen(settings, Choices(seconds=choices.seconds)), saved, driver)
    say(f"Resuming game {saved.id}: {saved.record.seats}.")
    return game


def _does(name: str, verb: str) -> str:
    """Make a verb agree with a name, which may be `You`."""
    return f"{name} {verb}" if name.lower() == "you" else f"{name} {verb}s"


def _explain(board: GameType) -> None:
    start, grid = board.start(), grid_of(board.start())
    say(f"Take turns to mark a square. {board.goal}")
    if grid.numbered:
        print(draw(start, notes={cell: grid.label(cell) for cell in grid.names}))
        say("To move, type a square's number (5) or its row and column (2 2).")
    else:
        say(f"The board is {board.rules.width} wide and {board.rules.height} high.")
        say("To move, type a square's letter and number (c2) or its row and column (2 3).")
    say("You can also type hint, undo, help or quit.")
