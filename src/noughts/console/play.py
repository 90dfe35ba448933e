"""The console game."""

import sys
from random import Random
from typing import NamedTuple

from noughts.coach import words
from noughts.console.drawing import draw
from noughts.console.driver import Driver
from noughts.console.questions import ask_settings, ask_start
from noughts.console.review import show_note, show_review
from noughts.console.terminal import ask, choose, say
from noughts.errors import BotError
from noughts.grid import grid_for
from noughts.position import Position
from noughts.rules import STANDARD, Rules
from noughts.session.commands import HOST, Action, NewRound, Open, Play
from noughts.session.play import Session
from noughts.session.view import Side, View
from noughts.settings import Choices
from noughts.store.games import SavedGame

AFTER_A_GAME = {"retry": Action.RETRY, "review": Action.REVIEW, "undo": Action.UNDO}


class Routine(NamedTuple):
    """The flags that only the console has: a standing `call` of the toss, and how many `games`."""

    call: str | None
    games: int | None


def play(
    choices: Choices, routine: Routine, resumed: SavedGame | None, rng: Random, driver: Driver
) -> None:
    """Play rounds until the person stops. `quit` and the end of input raise EOFError."""
    say("Noughts", "bold")
    print()
    _explain(resumed.settings.rules if resumed else choices.rules or STANDARD)
    print()
    if resumed:
        session = Session(resumed.settings, driver.archive, rng, NewRound("me"))
        session.apply(HOST, Open(resumed))
        say(f"Resuming game {resumed.id}: {resumed.settings.sides}.")
    else:
        if unfinished := driver.archive.unfinished():
            rival = unfinished.settings.opponent_name
            say(f"You have an unfinished game against {rival}: noughts --resume carries it on.")
            print()
        last = driver.archive.last_settings()
        driver.show_warnings()
        settings = ask_settings(choices, last)
        start = ask_start(settings.name, choices.starter, routine.call)
        session = Session(settings, driver.archive, rng, start)
        _announce_start(session.view(HOST))

    played = 1
    while True:
        _play_round(session, driver)
        if played == routine.games:
            return
        answer = "yes" if routine.games else _ask_again(session, driver)
        if answer == "no":
            return
        if answer == "yes":
            print()
            session.apply(HOST, ask_start(session.settings.name, choices.starter, routine.call))
            _announce_start(session.view(HOST))
            played += 1
        else:
            session.apply(HOST, AFTER_A_GAME[answer])
            show_note(session.view(HOST).note)


def _explain(rules: Rules) -> None:
    """State the rules, and how to move."""
    grid = grid_for(rules)
    say(f"Take turns to mark a square. {rules.line} in a row wins: across, down or diagonally.")
    if grid.numbered:
        print(draw(Position(), notes={cell: grid.label(cell) for cell in grid.names}))
        say("To move, type a square's number (5) or its row and column (2 2).")
    else:
        say(f"The board is {rules.width} wide and {rules.height} high.")
        say("To move, type a square's letter and number (c2) or its row and column (2 3).")
    say("You can also type hint, undo, help or quit.")


def _announce_start(view: View) -> None:
    """Say how the coin fell, and who starts."""
    toss = f"The coin shows {view.toss}. " if view.toss else ""
    say(f"{toss}{_mover(view).name} starts.")


def _play_round(session: Session, driver: Driver) -> None:
    """Play to the end. The result and the tally come at once, and then the coach's verdict."""
    drawn = None
    while not (view := session.view(HOST)).over:
        mover, position = _mover(view), view.scene.position
        # Two large boards a turn would push the last one off the screen.
        can_wait = not view.scene.playable and sys.stdout.isatty() and position.rules != STANDARD
        if position != drawn and not can_wait:
            print(draw(drawn := position, view.scene.last))
        if view.scene.playable:
            ask(
                f"{mover.name} ({mover.mark.upper()}), your move",
                lambda text: _obey(session, driver, text),
            )
            driver.show_warnings()
            continue
        driver.work(session)
        view = session.view(HOST)
        if view.stalled or not view.scene.last:
            raise BotError(view.note.text)
        say(f"{mover.name} plays {words.label(position, view.scene.last)}.")

    print(draw(view.scene.position, view.scene.last))
    winner = next((side for side in view.sides if side.mark == view.scene.position.winner), None)
    say(f"{winner.name} wins!" if winner else "It's a tie!", "bold")
    say(_tally(view))
    sys.stdout.flush()
    driver.catch_up(session)
    show_note(session.view(HOST).note)


def _obey(session: Session, driver: Driver, text: str) -> None:
    """Carry out what was typed at the move prompt."""
    match text.lower():
        case "undo":
            session.apply(HOST, Action.UNDO)
        case "hint":
            session.apply(HOST, Action.HINT)
            driver.catch_up(session)
            show_note(session.view(HOST).note)
        case "help" | "?":
            scene = session.view(HOST).scene
            _explain(scene.position.rules)
            print(draw(scene.position, scene.last))
        case _:
            session.apply(HOST, Play(text))


def _ask_again(session: Session, driver: Driver) -> str:
    """Offer another round, and whatever else can be done with this one."""
    actions = session.view(HOST).actions
    extras = [word for word, action in AFTER_A_GAME.items() if action in actions]
    while (answer := choose("Play again?", ["yes", "no", *extras], "yes")) == "review":
        session.apply(HOST, Action.REVIEW)
        driver.catch_up(session)
        view = session.view(HOST)
        print()
        if view.review and view.review.steps:
            show_review(view.review.steps)
        else:
            show_note(view.note)
        session.apply(HOST, Action.END_REVIEW)
    return answer


def _mover(view: View) -> Side:
    """Return the side whose turn it is."""
    return next(side for side in view.sides if side.to_move)


def _tally(view: View) -> str:
    """Write the tally as wins and losses or, between two people, by name."""
    own, other = sorted(view.sides, key=lambda side: side.mark != view.settings.mark)
    names = ("Wins", "Losses") if view.settings.computer else (own.name, other.name)
    return f"{names[0]}: {own.wins}  {names[1]}: {other.wins}  Ties: {view.ties}"
