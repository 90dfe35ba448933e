"""How hard a person's next puzzle is, and on which board."""

from noughts.play.session.archive import Archive
from noughts.play.store.levels import move_level, read_level
from noughts.rules import Rules
from noughts.rules.game_type import GameType

# With no board chosen, each is left when its level passes this: on 3x3, as far as one can foresee.
LADDER = {GameType.sized(): 6, GameType.sized(Rules(5, 5)): 7, GameType.sized(Rules(15, 15)): 21}
TOP_LEVEL = 21


class PuzzleLevels:
    """A person's puzzle levels. They are read afresh each time, so every screen agrees."""

    def __init__(self, archive: Archive) -> None:
        self._store, self._person = archive.store, archive.person

    def on(self, board: GameType) -> int:
        """Return the level on a board. Unless it is solved, a win in one is no puzzle."""
        return max(read_level(self._store, self._person, board), 1 if board.is_solved else 3)

    def next_board(self) -> GameType:
        unfinished = (board for board, top in LADDER.items() if self.on(board) <= top)
        return next(unfinished, list(LADDER)[-1])

    def move(self, board: GameType, steps: int) -> str:
        """Move a level, and say so. Where all the puzzles are wins, it goes by two."""
        before = self.on(board)
        wanted = before + steps * (1 if board.is_solved else 2)
        top = LADDER.get(board, TOP_LEVEL) + 1  # one past, which opens the next board
        change = max(1, min(wanted, top)) - read_level(self._store, self._person, board)
        move_level(self._store, self._person, board, change)
        if (after := self.on(board)) == before:
            return ""
        return f"Your level {'rises' if after > before else 'falls'} to {after}."
