"""A run of puzzles, each played out to the win, at a level that follows the solver."""

from enum import Enum, auto
from typing import Any

from noughts.coach import notes, puzzle_notes
from noughts.coach.advice import ADVICE_SECONDS, TESTING_SHARE
from noughts.coach.findings import inferred
from noughts.coach.notes import Note
from noughts.coach.puzzles import Attempt, Goal, Puzzle
from noughts.common.errors import RefusedError
from noughts.play.session import jobs, presenting
from noughts.play.session.activity import Context, refusal
from noughts.play.session.coaching import Coaching
from noughts.play.session.commands import Action, Command, Play, Practise
from noughts.play.session.lessons import Lessons
from noughts.play.session.puzzle_levels import PuzzleLevels
from noughts.play.session.tasks import Task
from noughts.play.session.view import PuzzlePart, Scene, View
from noughts.play.store.lessons import reschedule
from noughts.position import Position, canonical
from noughts.rules.game_type import GameType
from noughts.rules.record import Record

FINDING_SECONDS = 1.2  # with the last line played out and drawn, the wait stays under two seconds
JUDGING_SECONDS = ADVICE_SECONDS * TESTING_SHARE  # an answer gets the test that advice has had
REMEMBERED = 500  # puzzles that will not come again
WITHDRAWN = "That last one had no answer after all, so it does not count."
COMES_BACK = "This one comes back tomorrow."


class Phase(Enum):
    FINDING = auto()
    SOLVING = auto()
    JUDGING = auto()
    REFUTED = auto()
    SOLVED = auto()
    FAILED = auto()
    NONE_LEFT = auto()


HEADLINES = {
    Phase.FINDING: "Finding a puzzle",
    Phase.REFUTED: "Not that one",
    Phase.SOLVED: "Solved!",
    Phase.FAILED: "Not this time",
    Phase.NONE_LEFT: "No more puzzles",
}
ACTIONS = {
    Phase.SOLVING: (Action.HINT, Action.SHOW_ANSWER, Action.NEXT_PUZZLE),
    Phase.REFUTED: (Action.TRY_AGAIN, Action.SHOW_ANSWER),
    Phase.SOLVED: (Action.NEXT_PUZZLE,),
    Phase.FAILED: (Action.NEXT_PUZZLE,),
}


class Try:
    """One puzzle, and how the person has got on with it."""

    def __init__(self, puzzle: Puzzle, title: str = "") -> None:
        self.puzzle, self.title, self.moves = puzzle, title, Record.begin(puzzle.position)
        self.is_clean, self.is_forgiven = True, False
        self.hints = 0  # for the present move: the first is a clue, and the second the move
        self.last_wrong: Attempt | None = None


class Puzzling:
    """Puzzles. One wrong move is forgiven. A clean solve raises the level, and a miss lowers it."""

    def __init__(self, board: GameType | None, context: Context, *, mine: bool = False) -> None:
        """With `mine`, they come from the person's own games: on any board, or on `board`."""
        self._board, self._archive, self._rng, self._words = board, *context
        self._levels = PuzzleLevels(self._archive)
        self._lessons = Lessons(self._archive, board) if mine else None
        self._seen: list[Position] = []
        self._skipped: list[Position] = []  # lessons, which come again when the rest are done
        self._posed = self._solved = 0
        self._try = Try(Puzzle((board or self._levels.next_board()).start(), Goal.WIN, 1))
        self._coaching = Coaching(self._try.puzzle.position, self._archive)
        self._task: Task[Any] | None = None
        self._stage, self._note, self._news = Phase.FINDING, Note(), ""
        self.refresh()

    @property
    def subject(self) -> str:
        return str(self._posed)

    def refresh(self) -> None:
        puzzle, is_set = self._try.puzzle, self._stage in (*ACTIONS, Phase.JUDGING)
        if is_set and self._stage != Phase.SOLVED and self._lessons and self._is_void(puzzle):
            reschedule(self._archive.store, self._archive.person, puzzle, learnt=True)
            self._lessons.look_again(puzzle)
            self._posed, self._news = self._posed - 1, WITHDRAWN
            self._enter(Phase.FINDING)
        is_looking = self._lessons and self._stage in (Phase.FINDING, Phase.NONE_LEFT)
        if is_looking or (self._stage == Phase.FINDING and self._task is None):
            self._move_on()

    def view(self) -> View:
        puzzle, stage, moves, note = self._try.puzzle, self._stage, self._try.moves, self._said()
        scene = Scene(moves.position, moves.last, playable=stage == Phase.SOLVING)
        scene = self._coaching.drawn(scene, note)
        scene = scene._replace(playable=scene.playable or bool(scene.rings))
        title = "" if stage in (Phase.FINDING, Phase.NONE_LEFT) else self._try.title
        prompt = presenting.THINKING if self.task() else self._words.goal(moves.board)
        remark = presenting.remark(note, scene, self._words, title=title, prompt=prompt)
        keep_going = f"{puzzle.position.turn.upper()} to move: keep going."
        over = stage in (Phase.SOLVED, Phase.FAILED, Phase.NONE_LEFT)
        return View(
            PuzzlePart(self._solved, self._posed, over, stage == Phase.SOLVED),
            scene,
            HEADLINES.get(stage) or (keep_going if moves.moves else puzzle_notes.task(puzzle)),
            remark._replace(footnote=self._news),
            self.actions(),
        )

    def actions(self) -> tuple[Action, ...]:
        return ACTIONS.get(self._stage, ())

    def apply(self, command: Command) -> None:
        if isinstance(command, Action) and command not in self.actions():
            raise refusal(command)
        now = self._try
        if command == Action.HINT:
            now.hints, now.is_clean = now.hints + 1, False
        match command:
            case _ if self._coaching.handles(command):
                pass
            case Play(move) if self._stage == Phase.FAILED and move in self._said().rings:
                now.moves = now.moves.play(move)
                self._enter(Phase.FAILED, Note("Yes, that was the move."))
            case Play(move, seen):
                if self._stage != Phase.SOLVING or seen not in (None, str(now.moves.position)):
                    raise RefusedError("No move is asked for just now.")
                self._have_judged(now.moves.play(move))
            case Action.SHOW_ANSWER:
                self._fail(None)
            case Action.TRY_AGAIN:
                self._take_back(Note("Have another try."))
            case Practise() if self._lessons:
                self._posed -= self._stage == Phase.SOLVING and now.is_clean and not now.moves.moves
                self._seen, self._skipped, self._news = [], [], ""
                self._lessons.start_with(command)
                self._enter(Phase.FINDING)
            case Action.NEXT_PUZZLE:
                if self._lessons and self._stage == Phase.SOLVING:
                    self._skipped.append(now.puzzle.position)
                self._news = ""
                self._enter(Phase.FINDING)
            case _:
                raise refusal(command)

    def task(self) -> Task[Any] | None:
        return self._task or self._coaching.task()

    def _said(self) -> Note:
        coaching, now, words = self._coaching, self._try, self._words
        if not coaching.has_a_hint:
            return self._note
        if self._stage == Phase.FAILED:
            return puzzle_notes.answer_note(
                coaching.position, coaching.found, now.last_wrong, words
            )
        if now.hints == 1:
            return puzzle_notes.clue_note(coaching.position, coaching.found, words)
        return notes.hint_note(coaching.position, coaching.found, words)._replace(line=None)

    def _is_void(self, puzzle: Puzzle) -> bool:
        """Tell whether a puzzle's position has been proven not to have what it asks for."""
        value = self._archive.finding(puzzle.position).value
        return value == "loss" or (value == "draw" and puzzle.goal == Goal.WIN)

    def _enter(self, stage: Phase, note: Note | None = None, task: Task[Any] | None = None) -> None:
        """Go to a stage. Each task's result leads to another."""
        self._stage, self._note, self._task = stage, note or Note(), task
        self._coaching, self._try.hints = self._coaching.moved_to(self._try.moves.position), 0

    def _move_on(self) -> None:
        """Pose the next puzzle, or set about finding it."""
        if self._lessons is None:
            board = self._board or self._levels.next_board()
            level, seed = self._levels.on(board), self._rng.getrandbits(32)
            if self._posed and board != self._try.moves.board:
                self._news = (
                    f"A new board! {board.name} has levels of its own, and you start at {level}."
                )
            job = jobs.FindPuzzle(board.start(), FINDING_SECONDS, level, tuple(self._seen), seed)
            return self._enter(Phase.FINDING, task=Task(job, self._pose))
        found = self._lessons.next(set(map(canonical, self._seen)))
        if found is None and self._skipped:
            self._seen = [position for position in self._seen if position not in self._skipped]
            self._skipped, self._news = [], "You skipped this one, and there are no others."
            return self._move_on()
        if isinstance(found, Puzzle):
            return self._pose(found)
        if found:
            return self._enter(Phase.FINDING, task=found)
        more = " more" if self._posed else ""
        return self._enter(
            Phase.NONE_LEFT, Note(f"I find no{more} missed chances in your saved games.")
        )

    def _pose(self, puzzle: Puzzle | None) -> None:
        """Set a puzzle. Its title stays as it is, whatever then happens to the level."""
        if puzzle is None:
            return self._enter(Phase.NONE_LEFT, Note("I can find no more puzzles on this board."))
        self._posed += 1
        source = f"level {self._levels.on(GameType.of(puzzle.position))}"
        if self._lessons:
            is_numbered = puzzle.origin and not self._archive.is_served  # as noughts history has it
            source = f"from game {puzzle.origin}" if is_numbered else "from your own game"
        self._try = Try(puzzle, f"Puzzle {self._posed}, {source}")
        self._seen = [*self._seen[-REMEMBERED:], puzzle.position]
        return self._enter(Phase.SOLVING)

    def _have_judged(self, tried: Record) -> None:
        """Have the last of some moves judged, with the help of all that the coach knows."""
        before = tried.positions[-2]
        known = inferred(tried, list(map(self._archive.finding, tried.positions)))[-2]
        job = jobs.JudgeAnswer(before, JUDGING_SECONDS, self._try.puzzle, tried, known)
        self._try.moves, self._news = tried, ""
        self._enter(Phase.JUDGING, task=Task(job, self._judged))

    def _judged(self, attempt: Attempt) -> None:
        now, goal, words = self._try, self._try.puzzle.goal, self._words
        self._archive.learn(attempt.position, attempt.finding)
        if (
            attempt.is_too_slow
            or attempt.value == "loss"
            or (attempt.value, goal) == ("draw", Goal.WIN)
        ):
            if now.is_forgiven:
                return self._fail(attempt)
            now.is_clean, now.is_forgiven = False, True
            return self._enter(Phase.REFUTED, puzzle_notes.wrong_note(attempt, words))
        if attempt.value == "unknown" and goal != Goal.HOLD_ON:
            return self._take_back(puzzle_notes.wrong_note(attempt, words))
        is_timed = now.puzzle.moves_to_win and len(now.moves.moves) == 1
        is_slow = bool(is_timed) and len(attempt.line) >= now.puzzle.level
        has_a_reply = attempt.value == "win" and bool(attempt.line) and goal != Goal.HOLD_ON
        now.is_clean &= not is_slow
        if has_a_reply:
            now.moves = now.moves.play(attempt.line[0])
            self._archive.learn(
                now.moves.position, attempt.finding.after(attempt.cell).after(attempt.line[0])
            )
        goes_on = has_a_reply and now.moves.to_move is not None
        note = puzzle_notes.right_note(attempt, words, is_slow=is_slow, goes_on=goes_on)
        if not goes_on:
            self._solved += 1
            self._score(+1 if now.is_clean else 0)
        return self._enter(Phase.SOLVING if goes_on else Phase.SOLVED, note)

    def _take_back(self, note: Note) -> None:
        self._try.moves = self._try.moves.take_back((self._try.puzzle.position.turn,))
        self._enter(Phase.SOLVING, note)

    def _fail(self, last_wrong: Attempt | None) -> None:
        """End the puzzle, and have its answer shown."""
        if self._stage != Phase.SOLVING:
            self._take_back(Note())
        self._score(-1)
        self._enter(Phase.FAILED)
        self._try.last_wrong, self._coaching.wants_a_hint = last_wrong, True

    def _score(self, steps: int) -> None:
        """Move the level or, for one of the person's own mistakes, the day it is due. Say which."""
        puzzle, archive = self._try.puzzle, self._archive
        if self._lessons is None:
            self._news = self._levels.move(GameType.of(puzzle.position), steps) if steps else ""
            return
        is_learnt = steps > 0 and not archive.day_due(puzzle)  # not if it was missed earlier today
        reschedule(archive.store, archive.person, puzzle, learnt=is_learnt)
        self._news = "" if is_learnt else COMES_BACK
