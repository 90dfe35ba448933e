"""A Python file or a notebook as a player, which is asked through its `minimax` or its `choose`."""

from contextlib import suppress
from functools import cached_property
from typing import Any

from noughts.bots.hosted import AsksForInputError, HostedFile, Hosting, UnfitError
from noughts.bots.line_bot import started_by_x
from noughts.bots.notebooks import NotebookLoader
from noughts.bots.source import only_talks
from noughts.common.errors import BotError, BotMoveError, BotTimeoutError
from noughts.common.text import clipped, listed
from noughts.position import Position, grid_of
from noughts.rules.game_type import GameType

COURSE = (
    "initial_state",
    "player",
    "actions",
    "result",
    "winner",
    "terminal",
    "utility",
    "minimax",
)
LAST_MOVE = Position.parse("xox/xoo/ox.")  # a question that costs no search
CALLS = {"minimax": "minimax(board)", "choose": "choose(board, moves)"}


class PythonBot(HostedFile):
    """`functions` are those of the course's, and `choose`, that it had when it was last loaded.

    `function` is the one that plays the normal game, and `is_unfit` if it has other parameters.

    The first board is kept on which `minimax` did each thing that only the course minds.
    `gave_none` is set if it has returned None for a move.
    """

    def __init__(self, hosting: Hosting, deadline: float, flag: str) -> None:
        super().__init__(hosting, deadline, flag)
        self._notebook = NotebookLoader(self)
        self.functions: list[str] = []
        self.function, self.is_unfit = "", False
        self.gave_no_tuple: tuple[Position, str] | None = None
        self.changed_its_board: tuple[Position, str] | None = None
        self.gave_none = False

    @property
    def remarks(self) -> list[str]:
        return [*self._notebook.remarks, *super().remarks]

    def has_drawn_lots(self) -> bool:
        with suppress(BotError), self.conversation(str):
            return self.is_running and bool(self.request("used chance"))
        return False

    def function_for(self, position: Position) -> str:
        """Load the file, and name its function that plays a game, or raise BotError."""
        self._get_ready()
        wanted = GameType.of(position).bot_functions
        for name in self.function, "choose":
            if name in wanted and name in self.functions:
                return name
        raise UnfitError(f"It defines no {listed([CALLS[name] for name in wanted])}.")

    def load(self) -> None:
        self._get_ready()

    def moves(self, position: Position, times: int) -> list[str]:
        """Ask for a move several times, in one exchange."""
        self._get_ready()
        with self.conversation(lambda: f"In {self._describe(position)}"):
            return self._moves(position, times)

    def call_each(self, function: str, cases_json: str, count: int) -> list[str]:
        self._get_ready()
        with self.conversation(lambda: f"While testing {function}()"):
            outcomes = self.exchange(f'["call each", "{function}", {cases_json}]')
            return [str(outcomes[at]) for at in range(count)]

    def error_of(self, function: str, board: object, move: object) -> str:
        with self.conversation(lambda: f"While testing {function}()"):
            return self.described(self.request("error of", function, board, move))

    def _get_ready(self) -> None:
        if self.is_running:
            return
        with self.conversation(lambda: "While loading"):
            try:
                while not self._runs_to_its_end():
                    self.close()
            except AsksForInputError as error:
                cure = 'Put any game loop under: if __name__ == "__main__".'
                raise AsksForInputError(f"{error} {cure}") from None
            defined = self.request("defined", names := [*COURSE, "choose"])
            self.functions = [name for name in names if name in defined]
            playing = [name for name in CALLS if name in self.functions]
            if len(playing) == 2 and not self._minimax_gives_a_move():
                del playing[0]
            self.function = playing[0] if playing else ""

    @cached_property
    def _only_talks(self) -> bool:
        """Whether its text is that of a console program. It is read once, for all its starts."""
        return only_talks(self.hosting.path)

    def _runs_to_its_end(self) -> bool:
        """Run the file in a new process. Return False if a notebook needs another start."""
        if self._only_talks:  # it may put on a show before its first question
            self.request("never wait")
        if self.hosting.is_a_notebook:
            return self._notebook.run_cells()
        self.request("load")
        return True

    def _minimax_gives_a_move(self) -> bool:
        """Tell the course's `minimax` from a helper of `choose`, which most often gives a score."""
        try:
            ((pair, *_),) = self.request("move", "minimax", LAST_MOVE.to_rows(), [], 1)
        except BotTimeoutError:
            raise
        except BotError:
            return False
        return pair is not None

    def _describe(self, position: Position) -> str:
        return str(started_by_x(position).to_rows())

    def _move(self, position: Position) -> str:
        return self._moves(position, 1)[0]

    def _moves(self, position: Position, times: int) -> list[str]:
        function, grid, seen = (
            self.function_for(position),
            grid_of(position),
            started_by_x(position),
        )
        extras: list[object] = []
        if function == "choose":
            extras = [[grid.places[grid.cells[move]] for move in position.moves], str(seen)]
        try:
            request = "move", function, seen.to_rows(), extras, times
            answers = self.request(*request, seconds=times * self._deadline)
        except UnfitError as error:
            self.is_unfit = True
            raise UnfitError(f"{error}. It is called as {CALLS[function]}.") from None
        return [self._cell(function, position, answers[at]) for at in range(times)]

    def _cell(self, function: str, position: Position, answer: Any) -> str:
        """Return the legal move that an answer names, or raise BotMoveError."""
        (pair, shown, is_a_tuple, changes), grid = answer, grid_of(position)
        if pair and function == "minimax":
            if not is_a_tuple:
                self.gave_no_tuple = self.gave_no_tuple or (position, clipped(shown, 89))
            if changes:
                self.changed_its_board = self.changed_its_board or (position, "")
        if pair is None:
            self.gave_none |= shown == repr(None)
            problem = "not a (row, column) pair"
        elif not grid.holds(*pair):
            problem = "off the board: rows and columns count from 0"
        elif position[cell := grid.names[grid.cell_at(*pair)]]:
            problem = "taken"
        elif cell not in position.moves:
            problem = "not one of the moves that it was given"
        else:
            return cell
        raise BotMoveError(f"{function} returned {clipped(shown, 89)}, which is {problem}.")
