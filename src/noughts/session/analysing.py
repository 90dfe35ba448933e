"""The analysis board, which is also the review. It has only records, so it can change no game."""

from typing import Any

from noughts.coach import notes
from noughts.coach.findings import Finding
from noughts.coach.hints import Hint
from noughts.coach.notes import Note
from noughts.engine.api import THINKING_SECONDS
from noughts.errors import RefusedError
from noughts.formats import files
from noughts.formats.study import Study
from noughts.record import Record
from noughts.session import jobs, presenting, setting_up
from noughts.session.activity import Context, offered, refusal
from noughts.session.branches import Branches, shared
from noughts.session.commands import (
    Action,
    Command,
    Load,
    Look,
    Play,
    PlayOn,
    Practise,
    Retry,
    ShowBranch,
    ShowLine,
    ShowMove,
)
from noughts.session.review import VERDICT, WHOLE, Review
from noughts.session.setting_up import SettingUp
from noughts.session.tasks import Task
from noughts.session.view import ReviewPart, Scene, View


class Analysing:
    """One reader's place among a game's branches, and the coach's word on it."""

    def __init__(self, look: Look, context: Context) -> None:
        """Open at the move that the command names, or else at the one that decided the game."""
        self._archive, self._words = context.archive, context.words
        self._own, self._notice = look.own, ""
        self.branches = Branches([look.record])
        self._game_review = self.review = look.review or Review(look.record, context.archive)
        self._has_a_place = look.number is not None
        self._hint: Task[Hint] | None = None
        self._setup: SettingUp | None = None
        self._flipped = self._showing_values = False
        self.branches.go_to(self.branches.number if look.number is None else look.number)
        self._arrive()

    @property
    def subject(self) -> object:
        """It is never left for another."""
        return self

    def view(self) -> View:
        """Return what the screen shows: the board after a move, with the mistakes so far."""
        self._find_a_place()
        if self._setup:
            return self._setup.view(self._words, flipped=self._flipped)
        line, here, words = self.branches.line, self.branches.here, self._words
        steps, note = self.review.steps[: len(here.moves)], self._note()
        scene = Scene(
            here.position,
            here.last,
            playable=here.to_move is not None,
            badges=presenting.badges(self._values.result or ()) if self._showing_values else (),
            flags=presenting.flags(steps, here.position),
            flipped=self._flipped,
        )
        scene = presenting.annotated(scene, note, self._line_shown)
        title = notes.move_title(steps[-1].position, steps[-1].cell, words) if steps else "Start"
        prompt = presenting.THINKING if self.task() else "Nothing to remark on here."
        idle = "Play any move to try it out." if steps or here.board.is_normal else here.board.goal
        keyed = scene._replace(flags=()) if self._hint else scene  # a hint is for the next move
        footnote = self._notice or presenting.key_to(keyed, words) or idle
        remark = presenting.remark(note, words, title=title, prompt=prompt, footnote=footnote)
        headline = f"Move {len(steps)} of {len(line.moves)}" if line.moves else "Analysis board"
        if line.resigned:
            headline += f": {line.outcome}"
        elif self.branches.index:
            headline += ", in a branch"
        return View(self._part(), scene, headline, remark, self.actions())

    def actions(self) -> tuple[Action, ...]:
        """Return the buttons. Those that wait for the coach come last, so that none moves."""
        if self._setup:
            return setting_up.ACTIONS
        return offered(
            (Action.HINT, True),
            (Action.VALUES, True),
            (Action.PLAY_FROM_HERE, True),
            (Action.RETRY, self._game_review.retry_from(self._own)),
            (Action.PRACTISE, self._game_review.lessons(self._own)),
        )

    def apply(self, command: Command) -> Command | None:
        """Carry out a command."""
        self._find_a_place()
        here = self.branches.here
        match command:
            case Load(data):
                self._load(files.read_anything(data, self.branches.line))
            case Action.FLIP:
                self._flipped = not self._flipped
            case _ if self._setup:
                self._set_up(self._setup, command)
            case Play() | ShowMove() | ShowBranch() | Action.DELETE_BRANCH:
                self._move(command)
            case ShowLine(moves):
                self._line_shown = max(0, moves)
            case Action.HINT | Action.PLAY_FROM_HERE if here.to_move is None:
                raise RefusedError("The game is over here. Go back a move first.")
            case Action.HINT:
                self._hint = Task(jobs.FindHint(here.position, THINKING_SECONDS), self._learn)
            case Action.VALUES:
                self._showing_values = not self._showing_values
            case Action.SET_UP if not here.board.is_normal:
                raise RefusedError("In this game, play the moves or load a position to set it up.")
            case Action.SET_UP:
                self._setup = SettingUp(here.position)
            case Action.PLAY_FROM_HERE:
                return PlayOn(here)
            case Action.RETRY if before := self._game_review.retry_from(self._own):
                return Retry(before)
            case Action.PRACTISE if lessons := self._game_review.lessons(self._own):
                self._game_review.teach()
                return Practise(tuple(lessons))
            case _:
                raise refusal(command)
        self._has_a_place = True
        return None

    def task(self) -> Task[Any] | None:
        """Return what the reader has asked for, or else the review's work, from where they are."""
        self._find_a_place()
        wanted = self._hint, self._values if self._showing_values else None
        asked = next((task for task in wanted if task and not task.done), None)
        focus = self.branches.number if self._has_a_place else None
        return asked or self.review.task(WHOLE._replace(focus=focus))

    def written(self, form: files.Format) -> str:
        """Write what is on the board as a file."""
        branches = self.branches
        return files.written(form, branches.lines, branches.line, branches.here.position)

    def _part(self) -> ReviewPart:
        """Describe the line, and the branches."""
        branches, review, words = self.branches, self.review, self._words
        left = review.seconds_left(WHOLE)
        return ReviewPart(
            moves=presenting.move_list(branches.line, words, review.steps),
            number=branches.number,
            leads=tuple(round(step.lead, 2) for step in review.steps),
            moments=tuple(sorted(step.number for step in review.moments)),
            progress=round(max(0.05, 1 - left / WHOLE.seconds), 2) if left else None,
            branches=tuple(map(self._name_of, range(len(branches.lines)))),
            branch=branches.index,
            showing_values=self._showing_values,
        )

    def _name_of(self, index: int) -> str:
        """Name a line by its first move of its own."""
        line, fork = self.branches.lines[index], self.branches.fork(index)
        if not index or fork == len(line.moves):
            return "The game" if not index else f"Up to move {fork}"
        move = notes.move_title(line.positions[fork], line.moves[fork], self._words)
        return f"Move {fork + 1}, {move}"

    def _note(self) -> Note:
        """Return a hint, or else what the last move did and how things now stand."""
        if self._hint and self._hint.result:
            return notes.hint_note(self._hint.result, self._words)
        number, review = self.branches.number, self.review
        step = review.steps[number - 1] if number else None
        position = review.record.positions[number]
        return notes.analysis_note(step, position, review.found[number], self._words)

    def _find_a_place(self) -> None:
        """Go to the move that decided the game, once: after that the reader keeps their place."""
        if not self._has_a_place and self.review.is_done(VERDICT):
            self._has_a_place = True
            if named := notes.named_step(self.review.record, self.review.steps, self._own):
                self.branches.go_to(named.number)
                self._arrive()

    def _move(self, command: Command) -> None:
        """Go to another position."""
        match command:
            case Play(move, seen):
                if seen not in (None, str(self.branches.here.position)):
                    raise RefusedError("The board had changed, so that move was not made.")
                self.branches.play(move)
            case ShowMove(number):
                self.branches.go_to(number)
            case ShowBranch(index):
                self.branches.switch_to(index)
            case _:
                self.branches.delete()
        self._notice = ""
        self._arrive()

    def _arrive(self) -> None:
        """Forget what was asked about the last position, and review this one's line."""
        line, before = self.branches.line, self.review
        if line.positions is not before.record.positions:
            is_the_game = line.positions is self._game_review.record.positions
            self.review = self._game_review if is_the_game else Review(line, self._archive)
            is_alike = line.start == before.record.start
            count = shared(line.moves, before.record.moves) + 1 if is_alike else 0
            self.review.add(before.found[:count])
        self._hint = None
        self._values = Task(jobs.FindValues(self.branches.here.position, THINKING_SECONDS))
        self._line_shown = 0

    def _learn(self, hint: Hint) -> None:
        """Keep a win that a hint has proven, so that the review says the same."""
        if hint.line:
            proof = Finding("win", hint.line[:1], hint.line, explained=True)
            self.review.add([*[Finding()] * self.branches.number, proof])

    def _load(self, study: Study) -> None:
        """Put another game on the board. It is nobody's own."""
        self.branches, self._own, self._setup = Branches(study.lines), (), None
        self._game_review = Review(study.lines[0], self._archive)
        self._notice, self._has_a_place = study.warning, True
        self._arrive()

    def _set_up(self, setup: SettingUp, command: Command) -> None:
        """Carry out a command while marks are being set up."""
        match command:
            case Play(square):
                setup.change(square)
            case Action.OTHER_SIDE:
                setup.turn = setup.turn.other
            case Action.CLEAR:
                setup.clear()
            case Action.DONE:
                self._load(Study((Record.begin(setup.position()),)))
            case Action.CANCEL | Action.SET_UP:
                self._setup = None
            case _:
                raise refusal(command)
