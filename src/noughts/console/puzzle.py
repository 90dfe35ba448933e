"""Puzzles in the console."""

from functools import partial

from noughts.console.drawing import draw
from noughts.console.driver import Driver
from noughts.console.review import show_note
from noughts.console.terminal import ask, say
from noughts.session.commands import HOST, Action, Play
from noughts.session.puzzles import PuzzleSession

COMMANDS = {"hint": Action.HINT, "answer": Action.SHOW_ANSWER, "skip": Action.NEXT_PUZZLE}
HELP = "Play each puzzle out to the end. You can also type hint, answer, skip or quit."


def set_puzzles(session: PuzzleSession, driver: Driver) -> None:
    """Set puzzles until they run out. `quit` and the end of input raise EOFError."""
    say(HELP)
    title, drawn = "", None
    while True:
        driver.catch_up(session)
        view = session.view(HOST)
        if view.title and view.title != title:
            print()
            say(f"{(title := view.title)}: {view.scene.position.rules}", "bold")
        show_note(view.note)
        if view.scene.playable:
            if (title, view.scene.position) != drawn:
                drawn = title, view.scene.position
                print(draw(view.scene.position, view.scene.last))
                say(view.headline)
            ask("Your move", partial(_obey, session))
        elif Action.TRY_AGAIN in view.actions:
            session.apply(HOST, Action.TRY_AGAIN)
        elif view.solved and Action.NEXT_PUZZLE in view.actions:
            if view.scene.position.winner:
                print(draw(view.scene.position, view.scene.last))
            say("Solved: {} of {}".format(*view.solved))
            session.apply(HOST, Action.NEXT_PUZZLE)
        else:
            return


def _obey(session: PuzzleSession, text: str) -> None:
    """Carry out what was typed."""
    if text.lower() in ("help", "?"):
        say(HELP)
    else:
        session.apply(HOST, COMMANDS.get(text.lower()) or Play(text))
