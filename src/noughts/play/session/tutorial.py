"""A variant teaching itself: a few steps on its own board, each done with one tap."""

from noughts.coach.notes import Note
from noughts.coach.words import Words
from noughts.common.errors import RefusedError
from noughts.play.session import presenting
from noughts.play.session.activity import refusal
from noughts.play.session.commands import Action, Command, Play
from noughts.play.session.view import Scene, TutorialPart, View
from noughts.position import grid_of
from noughts.rules.game_type import GameType
from noughts.rules.record import Record


class Tutorial:
    """A beginner's place in a game's steps. Nothing here is saved, or counts."""

    def __init__(self, game: GameType, words: Words) -> None:
        self._game, self._words, self._number = game, words, 1

    def view(self) -> View:
        steps = self._game.tutorial
        told, moves, tap = steps[self._number - 1]
        record = Record.begin(self._game.start()).play(*moves.split())
        scene = Scene(record.position, record.last, playable=bool(tap), rings=tuple(tap.split()))
        remark = presenting.remark(Note(told), scene, self._words)._replace(key="", caption="")
        part = TutorialPart(self._number, len(steps))
        return View(part, scene, f"How to play {self._game.name}", remark, self.actions())

    def actions(self) -> tuple[Action, ...]:
        if self._number == len(self._game.tutorial):
            return (Action.START_PLAYING,)
        has_a_tap = self._game.tutorial[self._number - 1].tap
        return (Action.SKIP,) if has_a_tap else (Action.NEXT, Action.SKIP)

    def apply(self, command: Command) -> None:
        if isinstance(command, Play) and (tap := self._game.tutorial[self._number - 1].tap):
            if grid_of(self._game.start()).name(command.move) not in tap.split():
                raise RefusedError("Tap a green square.")
        elif isinstance(command, Play):
            raise RefusedError(f"Press {self.actions()[0].caption}.")
        elif command != Action.NEXT or command not in self.actions():
            raise refusal(command)
        self._number += 1

    def task(self) -> None:
        """A tutorial has no slow work."""
