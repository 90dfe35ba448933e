"""A run of puzzles, each played out to the win, at a level that follows the solver."""

from collections import deque
from enum import Enum, auto
from typing import Any

from noughts.coach import notes, puzzle_notes
from noughts.coach.findings import inferred
from noughts.coach.hints import Hint
from noughts.coach.notes import Note
from noughts.coach.puzzles import Attempt, Goal, Puzzle
from noughts.errors import RefusedError
from noughts.game_type import GameType
from noughts.position import Position, canonical
from noughts.record import Record
from noughts.session import jobs, presenting
from noughts.session.activity import Context, refusal
from noughts.session.commands import Action, Command, Play, Practise, ShowLine
from noughts.session.lessons import Lessons
from noughts.session.puzzle_levels import PuzzleLevels
from noughts.session.tasks import Task
from noughts.session.view import PuzzlePart, Scene, View
from noughts.store.lessons import reschedule

FINDING_SECONDS = 1.2  # with the last line played out and drawn, the wait stays under two seconds
JUDGING_SECONDS = 1.0
REFUTING_SECONDS = 3.0  # where a move that is not refuted will be accepted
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
}


class Puzzling:
    """One wrong move is forgiven. The level rises after a clean solve, and falls after a miss."""

    def __init__(self, board: GameType | None, context: Context, *, mine: bool = False) -> None:
        """With `mine`, they come from the person's own games: on any board, or on `board`."""
        self._board, self._archive, self._rng, self._words = board, *context
        self._levels = PuzzleLevels(self._archive)
        self._lessons = Lessons(self._archive, board) if mine else None
        self._queued: deque[Puzzle] = deque()
        self._seen: tuple[Position, ...] = ()
        self._posed = self._solved = self._line_shown = self._level = self._waiting = 0
        self._puzzle = Puzzle((board or self._levels.next_board()).start(), Goal.WIN, 1)
        self._tried = Record.begin(self._puzzle.position)
        self._hinted: Position | None = None
        self._clean, self._forgiven = True, False
        self._task: Task[Any] | None = None
        self._stage, self._note = Stage.FINDING, Note()

    @property
    def subject(self) -> Puzzle:
        """The puzzle that is set."""
        return self._puzzle

    def view(self) -> View:
        """Return what the screen shows."""
        is_thinking = self.task() is not None
        puzzle, stage, tried = self._puzzle, self._stage, self._tried
        scene = Scene(tried.position, tried.last, playable=stage == Stage.SOLVING)
        scene = presenting.annotated(scene, self._note, self._line_shown)
        source = f"from game {puzzle.origin}" if puzzle.origin else f"level {self._level}"
        has_puzzle = stage not in (Stage.FINDING, Stage.NONE_LEFT)
        title = f"Puzzle {self._posed}, {source}" if has_puzzle else ""
        keep_going = f"{puzzle.position.turn.upper()} to move: keep going."
        prompt = presenting.THINKING if is_thinking else f"Solved: {self._solved} of {self._posed}."
        if self._posed == 1 and not (is_thinking or tried.board.is_normal):
            prompt = tried.board.goal
        footnote = f"Your level: {self._level}. Your own mistakes waiting: {self._waiting}."
        footnote = f"{presenting.caption(tried.position, self._words)} {footnote}".strip()
        over = stage in (Stage.SOLVED, Stage.FAILED, Stage.NONE_LEFT)
        return View(
            PuzzlePart(self._solved, self._posed, over),
            scene,
            HEADLINES.get(stage) or (keep_going if tried.moves else puzzle_notes.task(puzzle)),
            presenting.remark(
                self._note, self._words, title=title, prompt=prompt, footnote=footnote
            ),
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
                self._answer(move)
            case ShowLine(moves):
                self._line_shown = max(0, moves)
            case Action.HINT:
                self._task = Task(jobs.FindHint(position, JUDGING_SECONDS), self._advise)
            case Action.SHOW_ANSWER:
                self._fail(None)
            case Action.TRY_AGAIN:
                self._take_back(Note("Have another try."))
            case Practise(puzzles):
                self._withdraw_an_untried_puzzle()
                self._queued = deque(puzzles)
                self._move_on()
            case Action.NEXT_PUZZLE:
                self._move_on()
            case _:
                raise refusal(command)

    def task(self) -> Task[Any] | None:
        """Return the work that the stage calls for. A new lesson is posed as soon as it comes."""
        is_looking = self._lessons and self._stage in (Stage.FINDING, Stage.NONE_LEFT)
        if is_looking or (self._stage == Stage.FINDING and self._task is None):
            self._move_on()
        return self._task

    def _enter(self, stage: Stage, note: Note | None = None, task: Task[Any] | None = None) -> None:
        """Go to a stage. Each task's result leads to another."""
        self._stage, self._note, self._task, self._line_shown = stage, note or Note(), task, 0

    def _move_on(self) -> None:
        """Pose the next puzzle, or set about finding it."""
        if self._queued:
            return self._pose(self._queued.popleft())
        if self._lessons is None:
            board = self._board or self._levels.next_board()
            level, seed = self._levels.on(board), self._rng.getrandbits(32)
            job = jobs.FindPuzzle(board.start(), FINDING_SECONDS, level, self._seen, seed)
            self._look_up_standing(board)
            return self._enter(Stage.FINDING, task=Task(job, self._pose))
        found = self._lessons.next(set(map(canonical, self._seen)))
        if isinstance(found, Puzzle):
            return self._pose(found)
        if found:
            return self._enter(Stage.FINDING, task=found)
        more = " more" if self._posed else ""
        self._look_up_standing(self._tried.board)
        return self._enter(
            Stage.NONE_LEFT, Note(f"I find no{more} missed chances in your saved games.")
        )

    def _withdraw_an_untried_puzzle(self) -> None:
        """A puzzle that makes way for another, perhaps unseen, is not counted, and can return."""
        if self._stage == Stage.SOLVING and self._clean and not self._tried.moves:
            self._posed, self._seen = self._posed - 1, self._seen[:-1]

    def _look_up_standing(self, board: GameType) -> None:
        """Look up the person's level, and how many of their own mistakes are waiting."""
        self._level, self._waiting = self._levels.on(board), self._archive.count_lessons()

    def _pose(self, puzzle: Puzzle | None) -> None:
        """Set a puzzle."""
        if puzzle is None:
            return self._enter(Stage.NONE_LEFT, Note("I can find no more puzzles on this board."))
        self._puzzle, self._tried = puzzle, Record.begin(puzzle.position)
        self._seen = (*self._seen[-REMEMBERED:], puzzle.position)
        self._posed += 1
        self._clean, self._forgiven, self._hinted = True, False, None
        self._look_up_standing(self._tried.board)
        return self._enter(Stage.SOLVING)

    def _answer(self, move: str) -> None:
        """Have a move judged, with the help of what a review has proven."""
        tried = self._tried.play(move)
        last = tried._replace(positions=tried.positions[-2:], moves=tried.moves[-1:])
        known = inferred(last, self._archive.findings(last.positions))[-1]
        is_unaided = self._hinted != last.start  # a hint is held to the look that found it
        is_open = self._puzzle.goal == Goal.HOLD_ON and is_unaided
        seconds = REFUTING_SECONDS if is_open else JUDGING_SECONDS
        job = jobs.JudgeAnswer(last.start, seconds, last.moves[0], known)
        self._tried = tried
        self._enter(Stage.JUDGING, task=Task(job, self._judged))

    def _judged(self, attempt: Attempt) -> None:
        """Answer a move with the best defence, or with its refutation."""
        puzzle, words = self._puzzle, self._words
        if attempt.value == "unknown" and puzzle.goal != Goal.HOLD_ON:
            self._take_back(puzzle_notes.wrong_note(attempt, words))
        elif attempt.value == "loss" or (attempt.value == "draw" and puzzle.goal == Goal.WIN):
            if self._forgiven:
                self._fail(attempt)
            else:
                self._clean, self._forgiven = False, True
                self._enter(Stage.REFUTED, puzzle_notes.wrong_note(attempt, words))
        else:
            goes_on = attempt.value == "win" and attempt.line and puzzle.goal != Goal.HOLD_ON
            self._clean &= not puzzle_notes.is_slow(attempt, puzzle)
            if goes_on:
                self._tried = self._tried.play(attempt.line[0])
            if goes_on and self._tried.to_move:
                return self._enter(Stage.SOLVING, puzzle_notes.right_note(attempt, puzzle, words))
            self._solved += 1
            news = self._score(+1 if self._clean else 0)
            self._enter(Stage.SOLVED, _with(puzzle_notes.right_note(attempt, puzzle, words), news))
        return None

    def _take_back(self, note: Note) -> None:
        """Go back to before the last try."""
        self._tried = self._tried.take_back((self._puzzle.position.turn,))
        self._enter(Stage.SOLVING, note)

    def _fail(self, last_try: Attempt | None) -> None:
        """End the puzzle, and have its answer looked up."""

        def tell(hint: Hint) -> None:
            is_hopeless = self._lessons and hint.move.value == "loss"  # as a longer look now shows
            note = puzzle_notes.answer_note(hint, last_try, self._words)
            if is_hopeless:
                self._score(+1)
                note = Note("I can find no way out either, so this one will not come back.")
            self._enter(Stage.FAILED, _with(note, "" if is_hopeless else news))

        if self._stage != Stage.SOLVING:
            self._take_back(Note())
        news = self._score(-1)
        job = jobs.FindHint(self._tried.position, JUDGING_SECONDS)
        self._enter(Stage.FAILED, task=Task(job, tell))

    def _advise(self, hint: Hint) -> None:
        """Give a clue the first time, and then the move."""
        note = puzzle_notes.puzzle_hint(hint)
        if self._hinted == hint.position:
            note = notes.hint_note(hint, self._words)._replace(line=None)
        self._hinted, self._clean = hint.position, False
        self._enter(Stage.SOLVING, note)

    def _score(self, steps: int) -> str:
        """Move the level or, for one of the person's own mistakes, the day it is due. Say which."""
        if self._lessons:
            reschedule(self._archive.store, self._archive.person, self._puzzle, learnt=steps > 0)
            news = "" if steps > 0 else "This one will come back on another day."
        else:
            news = self._levels.move(self._tried.board, steps) if steps else ""
        self._look_up_standing(self._tried.board)
        return news


def _with(note: Note, news: str) -> Note:
    """Add a sentence to a note."""
    return note._replace(text=f"{note.text} {news}".strip())
