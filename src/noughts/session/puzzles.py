"""A run of puzzles, each played out to the win, at a level that follows the solver."""

from collections import deque
from random import Random
from typing import Any, Literal

from noughts.coach import notes
from noughts.coach.hints import Hint
from noughts.coach.notes import Note
from noughts.coach.puzzles import Attempt, OwnGame, Puzzle
from noughts.engine.solver import is_small
from noughts.errors import RefusedError
from noughts.position import Position, canonical, grid_of
from noughts.rules import STANDARD, Mark, Rules
from noughts.session import jobs
from noughts.session.activity import Activity, refusal
from noughts.session.archive import Archive
from noughts.session.commands import Action, Command, Play, Seat, ShowLine
from noughts.session.jobs import Job
from noughts.session.view import Scene, View, annotated, entries
from noughts.settings import HUMAN, Settings
from noughts.store.games import SavedGame

# With no board chosen, each is left when its level passes this: on 3x3, as far as one can foresee.
LADDER = {STANDARD: 6, Rules(5, 5): 7, Rules(15, 15): 21}
TOP_LEVEL = 21
FINDING_SECONDS = 1.2  # with the last line played out and drawn, the wait stays under two seconds
JUDGING_SECONDS = 1.0
OWN_GAMES = 100  # the newest, searched for missed chances
REMEMBERED = 500  # puzzles that will not come again

Stage = Literal["finding", "solving", "judging", "refuted", "solved", "failed", "none left"]


class PuzzleSession(Activity):
    """One wrong move is forgiven. The level rises after a clean solve, and falls after a miss."""

    def __init__(
        self, rules: Rules | None, archive: Archive, rng: Random, *, mine: bool = False
    ) -> None:
        """With `mine`, they come from the person's own games: on any board, or on `rules`."""
        self._chosen, self._archive, self._rng, self._mine = rules, archive, rng, mine
        self._own_games = self._games_to_search()
        self._queued: deque[Puzzle] = deque()
        self._seen: tuple[Position, ...] = ()
        self._set = self._solved = 0
        self._puzzle = Puzzle(Position(self._rules), "win", self._level(self._rules))
        self._position, self._last = self._puzzle.position, ""
        self._asked = self._position  # the board before the move that is being judged
        self._hinted: Position | None = None
        self._wanted: Literal["clue", "answer", None] = None
        self._line_shown: int | None = None
        self._move_on()

    def view(self, seat: Seat) -> View:
        """Return what the screen shows."""
        puzzle, stage = self._puzzle, self._stage
        scene = Scene(self._position, self._last or None, playable=stage == "solving")
        source = f"from game {puzzle.origin}" if puzzle.origin else f"level {puzzle.level}"
        headlines = {
            "finding": "Finding a puzzle",
            "refuted": "Not that one",
            "solved": "Solved!",
            "failed": "Not this time",
            "none left": "No more puzzles",
        }
        under_way = self._position != puzzle.position and stage in ("solving", "judging")
        task = (
            f"{puzzle.position.turn.upper()} to move: keep going."
            if under_way
            else notes.task(puzzle)
        )
        has_puzzle = stage not in ("finding", "none left")
        return View(
            revision=self.revision,
            scene=annotated(scene, self._note, self._line_shown),
            settings=Settings(self._position.rules, mark=puzzle.position.turn),
            headline=headlines.get(stage, task),
            actions=self._actions(),
            title=f"Puzzle {self._set}, {source}" if has_puzzle else "",
            note=self._note,
            line=entries(*self._note.line) if self._note.line else (),
            solved=(self._solved, self._set),
            over=stage in ("solved", "failed", "none left"),
            thinking=self.pending() is not None,
            warnings=self._archive.warnings,
        )

    def pending(self) -> Job | None:
        """Return the work that the stage calls for."""
        rules = self._position.rules
        if self._stage == "finding" and self._mine:
            game = self._own_games[0]
            return Job(jobs.find_missed_chances, game.start.rules, FINDING_SECONDS, (game,))
        if self._stage == "finding":
            wanted = self._rules, self._level(self._rules), self._seen, self._seed
            return Job(jobs.find_puzzle, self._rules, FINDING_SECONDS, wanted)
        if self._stage == "judging":
            return Job(jobs.judge_answer, rules, JUDGING_SECONDS, (self._asked, self._last))
        if self._wanted:
            return Job(jobs.find_hint, rules, JUDGING_SECONDS, (self._position,))
        return None

    @property
    def _rules(self) -> Rules:
        """The board of the next puzzle."""
        unfinished = (rules for rules, top in LADDER.items() if self._level(rules) <= top)
        return self._chosen or next(unfinished, list(LADDER)[-1])

    def _level(self, rules: Rules) -> int:
        """Return the level on a board. On a large one, a win in one is no puzzle."""
        return max(self._archive.puzzle_level(rules) or 1, 1 if is_small(rules) else 3)

    def _games_to_search(self) -> deque[OwnGame]:
        """List the person's own games, but for any that is still on with a friend by link."""
        return deque(
            _own_game(game, self._archive.person)
            for game in (self._archive.recent(OWN_GAMES) if self._mine else [])
            if self._chosen in (None, game.settings.rules)
            if game.result != "playing" or game.guest is None
        )

    def _actions(self) -> tuple[Action, ...]:
        """Return what may be done now, the likeliest first."""
        return {
            "solving": (Action.HINT, Action.SHOW_ANSWER, Action.NEXT_PUZZLE),
            "refuted": (Action.TRY_AGAIN, Action.SHOW_ANSWER),
            "solved": (Action.NEXT_PUZZLE,),
            "failed": (Action.NEXT_PUZZLE,),
            "none left": (Action.ASK_AGAIN,),
        }.get(self._stage, ())

    def _obey(self, seat: Seat, command: Command) -> None:
        """Carry out a command."""
        if isinstance(command, Action) and command not in self._actions():
            raise refusal(command)
        match command:
            case Play(move, seen):
                if self._stage != "solving" or seen not in (None, str(self._position)):
                    raise RefusedError("No move is asked for just now.")
                self._asked, self._position = self._position, self._position.play(move)
                self._last = grid_of(self._position).name(move)
                self._enter("judging")
            case ShowLine(moves):
                self._line_shown = max(0, moves)
            case Action.HINT:
                self._wanted = "answer" if self._hinted == self._position else "clue"
                self._hinted, self._clean = self._position, False
            case Action.SHOW_ANSWER:
                self._fail()
            case Action.TRY_AGAIN:
                self._take_back(Note("Have another try."))
            case Action.ASK_AGAIN:
                self._own_games = self._games_to_search()
                self._move_on()
            case Action.NEXT_PUZZLE:
                self._move_on()
            case _:
                raise refusal(command)

    def _take(self, job: Job, result: Any) -> None:
        """Take the result of the pending job."""
        if job.task is jobs.find_missed_chances:
            self._own_games.popleft()
            self._queued += result
            self._move_on()
        elif job.task is jobs.find_puzzle:
            self._pose(result)
        elif job.task is jobs.judge_answer:
            self._judged(result)
        else:
            self._advise(result)

    def _give_up(self, job: Job, reason: str) -> None:
        """Say what went wrong, and give up this puzzle."""
        self._enter("none left" if self._stage == "finding" else "failed", Note(reason))

    def _enter(self, stage: Stage, note: Note = Note()) -> None:  # noqa: B008 (a Note is immutable)
        """Go to a stage."""
        self._stage, self._note, self._line_shown = stage, note, None
        self._wanted = None

    def _move_on(self) -> None:
        """Pose a missed chance that has been found, or else look for the next puzzle."""
        seen = set(map(canonical, self._seen)) if self._queued else set()
        while self._queued:
            if canonical((puzzle := self._queued.popleft()).position) not in seen:
                return self._pose(puzzle)
        if self._mine and not self._own_games:
            more = " more" if self._set else ""
            return self._enter(
                "none left", Note(f"I find no{more} missed chances in your saved games.")
            )
        self._seed = self._rng.getrandbits(32)
        return self._enter("finding")

    def _pose(self, puzzle: Puzzle | None) -> None:
        """Set a puzzle."""
        if puzzle is None:
            return self._enter("none left", Note("I can find no more puzzles on this board."))
        self._puzzle, self._position, self._last = puzzle, puzzle.position, ""
        self._seen = (*self._seen[-REMEMBERED:], puzzle.position)
        self._set += 1
        self._clean, self._forgiven = True, False
        self._hinted = None
        return self._enter("solving")

    def _judged(self, attempt: Attempt) -> None:
        """Answer a move with the best defence, or with its refutation."""
        if attempt.value == "unknown":
            self._take_back(notes.wrong_note(attempt))
        elif attempt.value not in ("win", self._puzzle.goal):
            self._clean = False
            if self._forgiven:
                self._fail(notes.wrong_note(attempt).text)
            else:
                self._forgiven = True
                self._enter("refuted", notes.wrong_note(attempt))
        elif attempt.value == "win" and attempt.line:
            self._position, self._last = self._position.play(attempt.line[0]), attempt.line[0]
            self._enter("solving", notes.right_note(attempt, self._puzzle))
        else:
            self._solved += 1
            self._change_level(+1 if self._clean else 0)
            self._enter("solved", notes.right_note(attempt, self._puzzle))

    def _take_back(self, note: Note) -> None:
        """Go back to before the last try."""
        self._position, self._last = self._asked, ""
        self._enter("solving", note)

    def _fail(self, why: str = "") -> None:
        """End the puzzle, and have its answer looked up."""
        if self._stage != "solving":
            self._position, self._last = self._asked, ""
        self._change_level(-1)
        self._enter("failed", Note(why))
        self._wanted = "answer"

    def _advise(self, hint: Hint) -> None:
        """Give a clue the first time, and then the move."""
        if self._wanted == "clue":
            note = notes.puzzle_hint(hint)
        elif self._stage == "failed":
            note = notes.answer_note(hint, self._note.text)
        else:
            note = notes.hint_note(hint)._replace(line=None)
        self._enter(self._stage, note)

    def _change_level(self, steps: int) -> None:
        """Move the level. On a large board all puzzles are wins, so it goes by whole moves."""
        rules = self._puzzle.position.rules
        if steps and not self._mine:
            level = self._level(rules) + steps * (1 if is_small(rules) else 2)
            top = LADDER.get(rules, TOP_LEVEL) + 1  # one past, which opens the next board
            self._archive.save_puzzle_level(rules, max(1, min(level, top)))


def _own_game(game: SavedGame, person: str) -> OwnGame:
    """Pick out the sides that a person played: both, if two people shared their screen."""
    settings = game.settings
    mark = settings.mark.other if game.guest == person else settings.mark
    marks = tuple(Mark) if settings.opponent == HUMAN else (mark,)
    return OwnGame(game.id or 0, Position(settings.rules, game.first), game.moves, marks)
