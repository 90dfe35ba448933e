"""A Python file or a notebook as a player, which is asked through its `minimax` or its `choose`."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from noughts.bots.hosted import AsksForInputError, Effort, HostedFile, Hosting, UnfitError
from noughts.bots.line_bot import started_by_x
from noughts.common.errors import BotError, BotMoveError, BotTimeoutError, NoMoveError
from noughts.common.text import clipped, listed
from noughts.common.waiting import at_once
from noughts.engine.budget import carry_on
from noughts.position import Position, grid_of
from noughts.rules.game_type import GameType

COURSE = "initial_state", "player", "actions", "result", "winner", "terminal", "utility", "minimax"
LAST_MOVE = Position.parse("xox/xoo/ox.")  # a question that costs no search
CALLS = {"minimax": "minimax(board)", "choose": "choose(board, moves)"}
GUARD_THE_LOOP = 'Put any game loop under: if __name__ == "__main__".'


class Memory(NamedTuple):
    """How a game has left a bot: the name of its `state` if that has one, and the steps to it."""

    state: str | None
    history: tuple[tuple[object, ...], ...]


class Query(NamedTuple):
    memory: Memory
    position: Position
    text: str  # of the position
    seed: int


class Answer(NamedTuple):
    """One thing that a bot can do: a `move` or else an `error`, in a `share` of its runs."""

    move: str
    memory: Memory
    share: float = 1
    is_sampled: bool = False
    printed: str = ""
    error: BotError | None = None
    is_final: bool = False  # its error is too slow to be met again


class PythonBot(HostedFile):
    """`functions` are those of the course's, and `choose`, that it had when it was last loaded.

    `function` is the one that plays the normal game. The first board is kept on which `minimax` did
    each thing that only the course minds.
    """

    def __init__(self, hosting: Hosting, deadline: float, flag: str) -> None:
        super().__init__(hosting, deadline, flag)
        self.functions: list[str] = []
        self.function = ""
        self.gave_no_tuple: tuple[Position, str] | None = None
        self.changed_its_board: tuple[Position, str] | None = None
        self._cells_left_out: list[str] = []

    @property
    def remarks(self) -> list[str]:
        return [*self._cells_left_out, *super().remarks]

    def __call__(self, position: Position, on_wait: Callable[[], None] = carry_on) -> str:
        self._on_wait = on_wait
        return at_once(self.move_in(position))

    async def move_in(self, position: Position) -> str:
        """Return a legal move, or raise BotError."""
        await self._loaded()
        with self.conversation(lambda: f"In {self._describe(position)}"):
            function = await self.function_for(position)
            return self._cell(function, position, await self._asked(function, position))

    async def load(self, effort: Effort = Effort(), seed: int = 0) -> list[Answer]:  # noqa: B008
        """Import the file, or run the notebook, in each way. Raise BotError if the first fails."""
        with self.conversation(lambda: "While loading"):
            ways = await self.request("load", names := [*COURSE, "choose"], seed, *effort)
            starts = [self._answer(way, Memory(None, ()), None, "") for way in ways]
            if error := starts[0].error:
                raise error
            self.functions = [name for name in names if name in ways[0]["defined"]]
            self._cells_left_out = [self._about_a_cell(*cell) for cell in ways[0].get("cells", ())]
        playing = [name for name in CALLS if name in self.functions]
        if len(playing) == 2 and not await self.gives_a_move("minimax"):
            del playing[0]  # it is a helper of `choose`, which most often gives a score
        self.function = playing[0] if playing else ""
        return starts

    async def gives_a_move(self, function: str) -> bool:
        """Tell whether a function answers with a square, on a board that needs no search."""
        with self.conversation(lambda: f"In {self._describe(LAST_MOVE)}"):
            outcome = await self._asked(function, LAST_MOVE)
            if isinstance(error := self.error_in(outcome), BotTimeoutError):
                raise error
            return outcome.get("move") is not None

    async def function_for(self, position: Position) -> str:
        """Load the file, and name its function that plays a game, or raise BotError."""
        await self._loaded()
        wanted = GameType.of(position).bot_functions
        for name in self.function, "choose":
            if name in wanted and name in self.functions:
                return name
        raise UnfitError(f"It defines no {listed([CALLS[name] for name in wanted])}.")

    async def answers(self, questions: Sequence[Query], effort: Effort) -> list[list[Answer]]:
        """Ask some questions of a check. After one that misses its deadline, the rest are left."""
        asked = [(*question.memory, question.text, question.seed) for question in questions]
        try:
            with self.conversation(str):
                replies = await self.request("ask", self.function, asked, *effort)
                if not all(replies) or not replies:
                    raise ValueError
                return [
                    [self._answer(outcome, memory, position, text) for outcome in outcomes]
                    for (memory, position, text, _), outcomes in zip(
                        questions, replies, strict=False
                    )
                ]
        except BotError as error:  # its process has ended
            if len(questions) > 1:
                raise
            error.where = f"In {self._describe(questions[0].position)}"
            raise

    async def call_each(self, function: str, cases_json: str, count: int) -> list[str]:
        """Have the host call a function on `count` cases, and return its outcomes."""
        await self._loaded()
        with self.conversation(lambda: f"While testing {function}()"):
            outcomes = self._found(
                await self.exchange(f'["call_each", "{function}", {cases_json}]')
            )
            return [str(outcomes[at]) for at in range(count)]

    async def error_of(self, function: str, board: object, move: object) -> str:
        with self.conversation(lambda: f"While testing {function}()"):
            fault = self._found(await self.request("error_of", function, board, move))
            return str(self.error_in({**fault, "remedy": ""})).removeprefix("It ")

    def _found(self, outcome: dict[str, Any]) -> Any:
        if error := self._error_in_a_call(outcome):
            raise error
        return outcome["found"]

    async def _loaded(self) -> None:
        if not self.is_running:
            await self.load()

    def _describe(self, position: Position) -> str:
        """Write the board so that it can be pasted into Python."""
        return str(started_by_x(position).to_rows())

    async def _asked(self, function: str, position: Position) -> Any:
        grid, seen = grid_of(position), started_by_x(position)
        moves = [grid.places[grid.cells[move]] for move in position.moves]
        return await self.request("move", function, seen.to_rows(), moves, str(seen))

    def _answer(self, outcome: Any, before: Memory, position: Position | None, text: str) -> Answer:
        """Read an outcome of a call in a `position`, or else of loading."""
        move, error = "", None
        try:
            if position:
                move = self._cell(self.function, position, outcome)
            elif error := self._error_in_a_call(outcome):
                error.where = "While loading"
        except BotError as fault:
            fault.where, error = f"In {self._describe(position or LAST_MOVE)}", fault
        memory, state = before, outcome["state"]
        if state is None or state != before.state:
            memory = Memory(state and str(state), (*before.history, (text, *outcome["luck"])))
        share, printed = float(outcome["share"]), str(outcome.get("printed", ""))
        return Answer(
            move, memory, share, bool(outcome.get("sampled")), printed, error, "late" in outcome
        )

    def _error_in_a_call(self, outcome: dict[str, Any]) -> BotError | None:
        if "asks" in outcome:
            place = clipped(str(outcome["asks"]), 200)
            return AsksForInputError(f"It called input() at {place}. {GUARD_THE_LOOP}")
        return self.error_in(outcome)

    def _about_a_cell(self, number: int, place: str, outcome: dict[str, Any]) -> str:
        if "fault" in outcome:
            return f"Cell {int(number)} {str(self.error_in(outcome)).removeprefix('It ')}"
        why = "It asks for input." if "asks" in outcome else self.error_in(outcome)
        return f"Cell {int(number)} was stopped at {clipped(place, 200)}. {why}"

    def _cell(self, function: str, position: Position, outcome: dict[str, Any]) -> str:
        """Return the legal move that an outcome names, or raise BotError."""
        if "move" not in outcome:
            error = self._error_in_a_call(outcome)
            if isinstance(error, UnfitError):
                raise UnfitError(f"{error}. It is called as {CALLS[function]}.")
            raise error or ValueError
        pair, grid, shown = outcome["move"], grid_of(position), outcome.get("shown")
        if pair and function == "minimax":
            if not outcome.get("is_a_tuple", True):
                self.gave_no_tuple = self.gave_no_tuple or (position, clipped(str(shown), 89))
            if outcome.get("changes"):
                self.changed_its_board = self.changed_its_board or (position, "")
        if pair is None:
            problem = "not a (row, column) pair"
        elif not grid.holds(*pair):
            problem = "off the board: rows and columns count from 0"
        elif (cell := grid.names[grid.cell_at(*pair)]) in position.moves:
            return cell
        else:
            problem = "taken" if position[cell] else "not one of the moves that it was given"
        kind = NoMoveError if shown == repr(None) else BotMoveError
        raise kind(f"{function} returned {clipped(str(shown), 89)}, which is {problem}.")
