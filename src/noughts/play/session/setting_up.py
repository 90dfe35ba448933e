"""Setting marks up by hand. On the way they need not make a position that a game can reach."""

from noughts.coach.notes import Note
from noughts.coach.words import Words
from noughts.common.errors import PositionError
from noughts.play.session import presenting
from noughts.play.session.commands import Action
from noughts.play.session.view import Placed, Scene, SetupPart, View
from noughts.position import Position, grid_of
from noughts.rules import Mark

ACTIONS = Action.DONE, Action.OTHER_SIDE, Action.CLEAR, Action.CANCEL
NEXT_MARK = {None: Mark.X, Mark.X: Mark.O, Mark.O: None}


class SettingUp:
    """Marks that are being placed. If both sides have as many, `turn` is the side to move."""

    def __init__(self, position: Position) -> None:
        self._grid, self.turn = grid_of(position), position.turn
        self._marks = {cell: position[cell] for cell in self._grid.names}

    def change(self, square: str) -> None:
        """Turn an empty square into an X, that into an O, and that into an empty one."""
        cell = self._grid.name(square)
        self._marks[cell] = NEXT_MARK[self._marks[cell]]

    def clear(self) -> None:
        self._marks, self.turn = dict.fromkeys(self._marks), Mark.X

    def position(self) -> Position:
        """Return the position, or raise a PositionError that says why there is no such one."""
        marks, (width, height, line) = list(self._marks.values()), self._grid.rules
        rows = [marks[row * width : (row + 1) * width] for row in range(height)]
        is_level = marks.count(Mark.X) == marks.count(Mark.O)
        return Position.from_rows(rows, turn=self.turn if is_level else None, line=line)

    def view(self, words: Words) -> View:
        placed = tuple(Placed(cell, mark) for cell, mark in self._marks.items() if mark)
        scene = Scene(
            Position(self._grid.rules), playable=True, placed=placed, flipped=words.flipped
        )
        try:
            position = self.position()
            text = f"{position.turn.upper()} is to move." if position.moves else "The game is over."
        except PositionError as error:
            text = str(error)
        how = "Press a square to change it: X, then O, then empty."
        remark = presenting.remark(Note(text), scene, words, title="Set up")._replace(footnote=how)
        return View(SetupPart(), scene, "Set up a position", remark, ACTIONS)
