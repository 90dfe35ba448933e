"""The console game."""

from contextlib import closing
from itertools import count
from random import Random

from noughts.coach import words
from noughts.coach.hints import hint
from noughts.coach.review import Step, losing_step, review, why_lost
from noughts.console.drawing import draw
from noughts.console.questions import ask_settings, ask_starter
from noughts.console.terminal import ask, choose, say, styled
from noughts.errors import BotError
from noughts.grid import grid_of
from noughts.players import LEVELS
from noughts.position import Position
from noughts.rules import Mark, Rules
from noughts.settings import Wishes
from noughts.sitting import Autosave, Sitting
from noughts.store import SavedGame, Store


def play(wishes: Wishes, resumed: SavedGame | None, rng: Random, autosave: Autosave) -> None:
    """Play rounds until the person stops. `quit` and the end of input raise EOFError."""
    print(styled("Noughts", "bold"), end="\n\n")
    _explain(resumed.settings.rules if resumed else wishes.rules)
    print()
    if resumed:
        sitting = Sitting.resume(resumed, rng, autosave)
        print(f"Resuming game {resumed.id}: {resumed.settings.sides}.")
    else:
        if unfinished := autosave.attempt(Store.last_unfinished):
            rival = unfinished.settings.opponent_name
            say(f"You have an unfinished game against {rival}: noughts --resume carries it on.")
            print()
        settings = ask_settings(wishes, autosave.last_settings())
        sitting = Sitting(settings, ask_starter(wishes, settings, rng), rng, autosave)
        print(f"{_name(sitting, sitting.first)} starts.")

    with closing(sitting):
        for played in count(1):
            mistake = _play_round(sitting)
            if played == wishes.games:
                return
            while (answer := "yes" if wishes.games else _ask_again(mistake)) == "retry":
                assert mistake
                sitting.retry(mistake.number - 1)
                print(f"Back to move {mistake.number}. This try does not count in the tally.")
                mistake = _play_round(sitting)
            if answer == "no":
                return
            print()
            sitting.restart(ask_starter(wishes, sitting.settings, rng))
            print(f"{_name(sitting, sitting.first)} starts.")


def _explain(rules: Rules) -> None:
    """State the rules, and how to move."""
    grid = grid_of(rules)
    say(f"Take turns to mark a square. {rules.line} in a row wins: across, down or diagonally.")
    if grid.numbered:
        print(draw(Position(), notes={cell: grid.label(cell) for cell in grid.names}))
        say("To move, type a square's number (5) or its row and column (2 2).")
    else:
        say(f"The board is {rules.width} wide and {rules.height} high.")
        say("To move, type a square's letter and number (c2) or its row and column (2 3).")
    say("You can also type hint, undo, help or quit.")


def _play_round(sitting: Sitting) -> Step | None:
    """Play to the end and give the result. Returns the move with which a person lost, if any."""
    _show(sitting)
    while sitting.position.status == "playing":
        position, name = sitting.position, _name(sitting, sitting.position.turn)
        if computer := sitting.computer:
            try:
                sitting.play(computer(position))
            except BotError as error:
                raise BotError(f"{name} cannot go on. {error}") from None
            print(f"{name} plays {words.square(position, sitting.moves[-1])}.")
        else:
            ask(f"{name} ({position.turn.upper()}), your move", lambda text: _obey(sitting, text))
        if sitting.position != position:
            _show(sitting)

    winner, mistake = sitting.position.winner, None
    print(styled(f"{_name(sitting, winner)} wins!" if winner else "It's a tie!", "bold"))
    if loser := sitting.beaten_person:
        mistake = losing_step(review(sitting.start, sitting.moves, sitting.coaching_seconds), loser)
        say(why_lost(mistake))
    print(sitting.tally_line)
    return mistake


def _obey(sitting: Sitting, text: str) -> None:
    """Carry out what was typed at the move prompt."""
    match text.lower():
        case "undo":
            sitting.undo()
        case "hint":
            say(hint(sitting.position, sitting.coaching_seconds).text)
        case "help" | "?":
            _explain(sitting.position.rules)
            _show(sitting)
        case _:
            sitting.play(text)


def _ask_again(mistake: Step | None) -> str:
    """Offer another round and, after a loss, another try."""
    return choose("Play again?", ("yes", "no", "retry") if mistake else ("yes", "no"), "yes")


def _show(sitting: Sitting) -> None:
    """Draw the board."""
    print(draw(sitting.position, sitting.moves[-1] if sitting.moves else None))


def _name(sitting: Sitting, mark: Mark) -> str:
    """Name a side in a sentence."""
    settings = sitting.settings
    built_in = mark != settings.mark and settings.opponent in LEVELS
    return "Computer" if built_in else settings.names[mark]
