"""A run of puzzles, each played out to the win, at a level that follows the solver."""

from collections import deque
from enum import Enum, auto
from typing import Any

from noughts.coach import notes
from noughts.coach.hints import Hint
from noughts.coach.notes import Note
from noughts.coach.puzzles import Attempt, OwnGame, Puzzle
from noughts.errors import RefusedError
from noughts.game_type import GameType
from noughts.position import Position, canonical
from noughts.record import Record
from noughts.session import jobs, presenting
from noughts.session.activity import Context, refusal
from noughts.session.commands import Action, Command, Play, ShowLine
from noughts.session.puzzle_levels import PuzzleLevels
from noughts.session.tasks import Task
from noughts.session.view import PuzzlePart, Scene, View

FINDING_SECONDS = 1.2  # with the last line played out and drawn, the wait stays under two seconds
JUDGING_SECONDS = 1.0
OWN_GAMES = 100  # the newest, searched for missed chances
REMEMBERED = 500  # puzzles that will not come again


class Stage(Enum):
    """Where a puzzle has got to."""

    FINDING = auto()
    SOLVING = auto()
    JUDGING = auto()
    REFUTED = auto()
    SOLVED = auto()
    FAILED = auto()
    NONE_LEFT = auto()


HEADLINES = {
    Stage.FINDING: "Finding a puzzle",
    Stage.REFUTED: "Not that one",
    Stage.SOLVED: "Solved!",
    Stage.FAILED: "Not this time",
    Stage.NONE_LEFT: "No more puzzles",
}
ACTIONS = {
    Stage.SOLVING: (Action.HINT, Action.SHOW_ANSWER, Action.NEXT_PUZZLE),
    Stage.REFUTED: (Action.TRY_AGAIN, Action.SHOW_ANSWER),
    Stage.SOLVED: (Action.NEXT_PUZZLE,),
    Stage.FAILED: (Action.NEXT_PUZZLE,),
    Stage.NONE_LEFT: (Action.ASK_AGAIN,),
}


class Puzzling:
    """One wrong move is forgiven. The level rises after a clean solve, and falls after a miss."""

    def __init__(self, board: GameType | None, context: Context, *, mine: bool = False) -> None:
        """With `mine`, they come from the person's own games: on any board, or on `board`."""
        self._board, self._mine = board, mine
        self._archive, self._rng, self._words = context
        self._levels = PuzzleLevels(self._archive)
        self._own_games = self._games_to_search()
        self._queued: deque[Puzzle] = deque()
        self._seen: tuple[Position, ...] = ()
        self._posed = self._solved = 0
        self._puzzle = Puzzle((board or self._levels.next_board()).start(), "win", 1)
        self._tried = Record.begin(self._puzzle.position)
        self._hinted: Position | None = None
        self._clean, self._forgiven = True, False
        self._task: Task[Any] | None = None
        self._line_shown: int | None = None
        self._move_on()

    @property
    def subject(self) -> Puzzle:
        """The puzzle that is set."""
        return self._puzzle

    def view(self) -> View:
        """Return what the screen shows."""
        puzzle, stage, tried = self._puzzle, self._stage, self._tried
        scene = Scene(tried.position, tried.last, playable=stage == Stage.SOLVING)
        source = f"from game {puzzle.origin}" if puzzle.origin else f"level {puzzle.level}"
        has_puzzle = stage not in (Stage.FINDING, Stage.NONE_LEFT)
        title = f"Puzzle {self._posed}, {source}" if has_puzzle else ""
        keep_going = f"{puzzle.position.turn.upper()} to move: keep going."
        prompt = presenting.THINKING if self.task() else f"Solved: {self._solved} of {self._posed}."
        over = stage in (Stage.SOLVED, Stage.FAILED, Stage.NONE_LEFT)
        return View(
            PuzzlePart(self._solved, self._posed, over),
            presenting.annotated(scene, self._note, self._line_shown),
            HEADLINES.get(stage) or (keep_going if tried.moves else notes.task(puzzle)),
            presenting.remark(self._note, self._words, title=title, prompt=prompt),
            self.actions(),
        )

    def actions(self) -> tuple[Action, ...]:
        """Return what may be done now, the likeliest first."""
        return ACTIONS.get(self._stage, ())

    def apply(self, command: Command) -> None:
        """Carry out a command."""
        if isinstance(command, Action) and command not in self.actions():
            raise refusal(command)
        position = self._tried.position
        match command:
            case Play(move, seen):
                if self._stage != Stage.SOLVING or seen not in (None, str(position)):
                    raise RefusedError("No move is asked for just now.")
                self._tried = self._tried.play(move)
                job = jobs.JudgeAnswer(position, JUDGING_SECONDS, self._tried.moves[-1])
                self._enter(Stage.JUDGING, task=Task(job, self._judged))
            case ShowLine(moves):
                self._line_shown = max(0, moves)
            case Action.HINT:
                self._task = Task(jobs.FindHint(position, JUDGING_SECONDS), self._advise)
            case Action.SHOW_ANSWER:
                self._fail(None)
            case Action.TRY_AGAIN:
                self._take_back(Note("Have another try."))
            case Action.ASK_AGAIN:
                self._own_games = self._games_to_search()
                self._move_on()
            case Action.NEXT_PUZZLE:
                self._move_on()
            case _:
                raise refusal(command)

    def task(self) -> Task[Any] | None:
        """Return the work that the stage calls for."""
        return self._task

    def _enter(self, stage: Stage, note: Note | None = None, task: Task[Any] | None = None) -> None:
        """Go to a stage. Each task's result leads to another."""
        self._stage, self._note, self._task = stage, note or Note(), task
        self._line_shown = None

    def _games_to_search(self) -> deque[OwnGame]:
        """List the person's own games, with the sides that they played."""
        games: deque[OwnGame] = deque()
        for game in self._archive.recent(OWN_GAMES) if self._mine else []:
            record = self._archive.from_own_side(game)
            if record.may_be_coached and self._board in (None, record.board):
                games.append(OwnGame(game.id, record))
        return games

    def _move_on(self) -> None:
        """Pose a missed chance that has been found, or else look for the next puzzle."""
        seen = set(map(canonical, self._seen)) if self._queued else set()
        while self._queued:
            if canonical((puzzle := self._queued.popleft()).position) not in seen:
                return self._pose(puzzle)
        if not self._mine:
            board = self._board or self._levels.next_board()
            level, seed = self._levels.on(board), self._rng.getrandbits(32)
            job = jobs.FindPuzzle(board.start(), FINDING_SECONDS, level, self._seen, seed)
            return self._enter(Stage.FINDING, task=Task(job, self._pose))
        if self._own_games:
            game = self._own_games.popleft()
            search = jobs.FindMissedChances(game.record.start, FINDING_SECONDS, game)
            return self._enter(Stage.FINDING, task=Task(search, self._queue))
        more = " more" if self._posed else ""
        none_left = Note(f"I find no{more} missed chances in your saved games.")
        return self._enter(Stage.NONE_LEFT, none_left)

    def _queue(self, puzzles: list[Puzzle]) -> None:
        """Take the missed chances of one game."""
        self._queued += puzzles
        self._move_on()

    def _pose(self, puzzle: Puzzle | None) -> None:
        """Set a puzzle."""
        if puzzle is None:
            return self._enter(Stage.NONE_LEFT, Note("I can find no more puzzles on this board."))
        self._puzzle, self._tried = puzzle, Record.begin(puzzle.position)
        self._seen = (*self._seen[-REMEMBERED:], puzzle.position)
        self._posed += 1
        self._clean, self._forgiven, self._hinted = True, False, None
        return self._enter(Stage.SOLVING)

    def _judged(self, attempt: Attempt) -> None:
        """Answer a move with the best defence, or with its refutation."""
        if attempt.value == "unknown":
            self._take_back(notes.wrong_note(attempt, self._words))
        elif attempt.value not in ("win", self._puzzle.goal):
            if self._forgiven:
                self._fail(attempt)
            else:
                self._clean, self._forgiven = False, True
                self._enter(Stage.REFUTED, notes.wrong_note(attempt, self._words))
        elif attempt.value == "win" and attempt.line:
            self._tried = self._tried.play(attempt.line[0])
            self._enter(Stage.SOLVING, notes.right_note(attempt, self._puzzle, self._words))
        else:
            self._solved += 1
            self._change_level(+1 if self._clean else 0)
            self._enter(Stage.SOLVED, notes.right_note(attempt, self._puzzle, self._words))

    def _take_back(self, note: Note) -> None:
        """Go back to before the last try."""
        self._tried = self._tried.take_back((self._puzzle.position.turn,))
        self._enter(Stage.SOLVING, note)

    def _fail(self, last_try: Attempt | None) -> None:
        """End the puzzle, and have its answer looked up."""

        def tell(hint: Hint) -> None:
            self._enter(Stage.FAILED, notes.answer_note(hint, last_try, self._words))

        if self._stage != Stage.SOLVING:
            self._take_back(Note())
        self._change_level(-1)
        job = jobs.FindHint(self._tried.position, JUDGING_SECONDS)
        self._enter(Stage.FAILED, task=Task(job, tell))

    def _advise(self, hint: Hint) -> None:
        """Give a clue the first time, and then the move."""
        note = notes.puzzle_hint(hint)
        if self._hinted == hint.position:
            note = notes.hint_note(hint, self._words)._replace(line=None)
        self._hinted, self._clean = hint.position, False
        self._enter(Stage.SOLVING, note)

    def _change_level(self, steps: int) -> None:
        """Move the level, unless the puzzles are the person's own."""
        if steps and not self._mine:
            self._levels.move(self._tried.board, steps)
