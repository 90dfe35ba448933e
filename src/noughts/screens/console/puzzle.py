"""Puzzles in the console."""

from functools import partial

from noughts.play.session.commands import Action, Play
from noughts.play.session.session import Session
from noughts.play.session.view import PuzzlePart
from noughts.rules.game_type import GameType
from noughts.screens.console.drawing import draw
from noughts.screens.console.driver import Driver
from noughts.screens.console.review import show_remark
from noughts.screens.console.terminal import choose, say

COMMANDS = {"hint": Action.HINT, "answer": Action.SHOW_ANSWER, "skip": Action.NEXT_PUZZLE}
HELP = "Play each puzzle out to the end. You can also type hint, answer, skip or quit."


def set_puzzles(session: Session, driver: Driver) -> None:
    """Set puzzles until they run out. `quit` and the end of input raise EOFError."""
    say(HELP)
    title, drawn = "", None
    while True:
        session.refresh()
        driver.catch_up(session)
        view = session.view()
        position, board = view.scene.position, GameType.of(view.scene.position)
        if view.remark.title and view.remark.title != title:
            print()
            say(f"{(title := view.remark.title)}: {board.title}", "bold")
            say(board.goal, "dim")
        show_remark(view)
        if view.scene.playable and Action.SHOW_ANSWER in view.actions:
            if (title, position) != drawn:
                drawn = title, position
                print(draw(position, view.scene.last))
                say(view.headline)
            driver.ask("Your move", partial(_carry_out, session))
        elif view.failure and choose("Ask again?", ["yes", "no"], "yes") == "yes":
            session.apply(Action.ASK_AGAIN)
        elif Action.TRY_AGAIN in view.actions:
            session.apply(Action.TRY_AGAIN)
        elif isinstance(view.part, PuzzlePart) and Action.NEXT_PUZZLE in view.actions:
            if position.winner:
                print(draw(position, view.scene.last))
            say(f"Solved: {view.part.solved} of {view.part.posed}")
            session.apply(Action.NEXT_PUZZLE)
        else:
            return


def _carry_out(session: Session, text: str) -> None:
    if text.lower() in ("help", "?"):
        say(HELP)
    else:
        session.apply(COMMANDS.get(text.lower()) or Play(text))
