"""The analysis board, which is also the review. It has only records, so it can change no game."""

from typing import Any

from noughts.coach import game_notes, move_notes, notes
from noughts.coach.notes import Note
from noughts.coach.steps import plainest_step
from noughts.common.errors import IllegalMoveError, RefusedError
from noughts.play.formats import files
from noughts.play.formats.study import Study
from noughts.play.session import presenting, setting_up, studies
from noughts.play.session.activity import Context, offered, refusal
from noughts.play.session.branches import Branches, shared
from noughts.play.session.coaching import Coaching
from noughts.play.session.commands import (
    Action,
    Command,
    Load,
    Look,
    OpenStudy,
    Play,
    PlayOn,
    Practise,
    Retry,
    ShowBranch,
    ShowMove,
    ShowStudy,
)
from noughts.play.session.review import LESSON, VERDICT, WHOLE, Review
from noughts.play.session.setting_up import SettingUp
from noughts.play.session.tasks import Task
from noughts.play.session.view import ReviewPart, Scene, View
from noughts.play.store.studies import save_study, study_in
from noughts.rules.record import Record

DELETED = "The branch is deleted. Undo brings it back."


class Analysing:
    """A study, a reader's place in it, and the coach's note there. Every change is saved."""

    def __init__(self, opening: Look | OpenStudy, context: Context) -> None:
        """Open a game with its branches, or a study on the analysis board."""
        self._archive, self._words = context.archive, context.words
        look = opening if isinstance(opening, Look) else None
        if isinstance(opening, Look):
            self._saved, self._is_kept = studies.study_of(opening, self._archive)
        else:
            saved = opening.fresh or studies.study_on_the_board(self._archive, opening.name)
            self._saved, self._is_kept = saved or studies.empty_board(), saved is not None
        self.is_the_board = look is None
        self._own = look.own if look else ()
        self._follows_the_coach = look is not None and look.number is None  # until the reader moves
        self._notice = self._saved.study.warning
        self._setup: SettingUp | None = None
        self.branches = Branches(self._saved)
        self._stored = studies.text_of(self._archive, self._saved.name)
        game = look.game if look else None
        self._game_review = self.review = Review(self.branches.game, self._archive, game)
        self._coaching = Coaching(self.branches.here.position, self._archive)
        self._arrive()
        self.refresh()
        if isinstance(opening, OpenStudy) and (opening.name or opening.fresh):
            self._save()

    @property
    def subject(self) -> str:
        return self._saved.name

    @property
    def move_chosen(self) -> int | None:
        """The move of the game that is shown, unless the coach has yet to choose it."""
        branches = self.branches
        in_the_game = min(branches.number, shared(branches.line.moves, branches.game.moves))
        return None if self._follows_the_coach else in_the_game

    def refresh(self) -> None:
        """Catch up with the coach, and go to the move that decided the game once that is known."""
        self._follow_other_screens()
        self.review.refresh()
        self._game_review.refresh()
        if self._follows_the_coach and self.review.is_done(VERDICT):
            self._follows_the_coach = not self.review.is_done(LESSON)
            record, steps = self.review.record, self.review.steps
            named = game_notes.named_step(record, steps, self._own)
            if not named and (record.loser in self._own or len(self._own) != 1):
                named = plainest_step(steps, record.loser)
            if named and named.number != self.branches.number:
                self.branches.go_to(named.number)
                self._arrive()

    def view(self) -> View:
        flipped = self._saved.flipped
        words = self._words._replace(flipped=flipped)
        if self._setup:
            return self._setup.view(words)
        line, here = self.branches.line, self.branches.here
        steps, note = self.review.steps[: len(here.moves)], self._note()
        flags = presenting.flags(steps, here.position)
        scene = Scene(
            here.position, here.last, here.to_move is not None, flags=flags, flipped=flipped
        )
        scene = self._coaching.drawn(scene, note)
        if scene.rings and self._instead_of_the_last():
            scene = scene._replace(playable=True, rings_replace=True)
        title = (
            move_notes.move_title(steps[-1].position, steps[-1].cell, words) if steps else "Start"
        )
        prompt = presenting.THINKING if self.task() else "Play any move to try it out."
        remark = presenting.remark(note, scene, words, title=title, prompt=prompt)
        headline = f"Move {len(steps)} of {len(line.moves)}" if line.moves else "Analysis board"
        if line.resigned:
            headline += f": {line.outcome}"
        elif self.branches.index:
            headline += ", in a branch"
        return View(
            self._part(), scene, headline, remark._replace(footnote=self._notice), self.actions()
        )

    def actions(self) -> tuple[Action, ...]:
        """Return the buttons. Those that come and go are last, so that no other moves."""
        if self._setup:
            return setting_up.ACTIONS
        return offered(
            (Action.HINT, True),
            (Action.VALUES, True),
            (Action.PLAY_FROM_HERE, True),
            (Action.RETRY, self._game_review.retry_from(self._own)),
            (Action.PRACTISE, self._own and self._game_review.mistakes(self._own)),
            (Action.OTHER_BOARD, self._saved.study.other),
            (Action.UNDO, self._notice == DELETED or self.branches.can_take_back),
            (Action.BRING_BACK, self.branches.deleted or self._saved.before),
        )

    def apply(self, command: Command) -> Command | None:
        here, game = self.branches.here, self._game_review
        match command:
            case Load(data):
                return ShowStudy(files.read_anything(data, self.branches.line))
            case ShowStudy(study):
                return self._replaced_by(study)
            case Action.FLIP:
                self._saved = self._saved._replace(flipped=not self._saved.flipped)
                self._save()
            case _ if self._setup:
                return self._set_up(self._setup, command)
            case Action.HINT | Action.PLAY_FROM_HERE if here.to_move is None:
                raise RefusedError("The game is over here. Go back a move first.")
            case _ if self._coaching.handles(command):
                pass
            case Action.BRING_BACK if self._saved.before and not self.branches.deleted:
                return OpenStudy(self._saved.before)
            case Play() | ShowMove() | ShowBranch() | Action.DELETE_BRANCH:
                self._move(command)
            case Action.UNDO | Action.BRING_BACK:
                self._move(command)
            case Action.OTHER_BOARD if other := self._saved.study.other:
                return self._replaced_by(Study(other, other=self.branches.game))
            case Action.SET_UP if not here.board.can_be_set_up:
                raise RefusedError("In this game, play the moves or load a position to set it up.")
            case Action.SET_UP:
                self._setup = SettingUp(here.position)
            case Action.PLAY_FROM_HERE:
                return PlayOn(here, self._own[0] if len(self._own) == 1 else here.position.turn)
            case Action.RETRY if before := game.retry_from(self._own):
                return Retry(before)
            case Action.PRACTISE if game.mistakes(self._own):
                return Practise(game.record, game.game, self._own)
            case _:
                raise refusal(command)
        self._follows_the_coach = False
        return None

    def task(self) -> Task[Any] | None:
        """Return what the reader has asked for, or else the review's work, from where they are."""
        focus = None if self._follows_the_coach else self.branches.number
        return self._coaching.task() or self.review.task(WHOLE._replace(focus=focus))

    def written(self, form: files.Format) -> str:
        branches = self.branches
        return files.written(form, branches.study, branches.line, branches.here.position)

    def _part(self) -> ReviewPart:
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
            showing_values=self._coaching.showing_values,
        )

    def _name_of(self, index: int) -> str:
        """Name a line by its number, and its first move of its own."""
        moves, fork, start = (
            self.branches.lines[index],
            self.branches.forks[index],
            self.branches.game.start,
        )
        if not index or fork == len(moves):
            return "The game" if not index else f"{index}: to move {fork}"
        mark = start.turn.other if fork % 2 else start.turn
        square = self._words.squares(start, [moves[fork]])
        return f"{index}: {mark.upper()} {square}, move {fork + 1}"

    def _note(self) -> Note:
        """Return a hint, or else what the last move did and how things now stand."""
        number, review = self.branches.number, self.review
        position, found = review.record.positions[number], review.found[number]
        if self._coaching.has_a_hint:
            return notes.hint_note(position, self._coaching.found, self._words)
        step = review.steps[number - 1] if number else None
        return move_notes.position_note(step, position, found, self._words)

    def _move(self, command: Command) -> None:
        branches = self.branches
        match command:
            case Play(move, seen):
                if seen not in (None, str(branches.here.position)):
                    raise RefusedError("The board had changed, so that move was not made.")
                if move in self._instead_of_the_last():
                    branches.go_to(branches.number - 1)
                try:
                    branches.play(move)
                except IllegalMoveError as error:
                    as_drawn = self._words._replace(flipped=self._saved.flipped).as_drawn
                    raise type(error)(as_drawn(str(error))) from None
                self._is_kept = True
            case ShowMove(number):
                branches.go_to(number)
            case ShowBranch(index):
                branches.switch_to(index)
            case Action.UNDO if self._notice != DELETED and branches.can_take_back:
                branches.take_back()
            case Action.UNDO | Action.BRING_BACK if branches.deleted and command in self.actions():
                branches.undelete()
            case Action.DELETE_BRANCH:
                branches.delete()
            case _:
                raise refusal(command)
        self._notice = DELETED if command == Action.DELETE_BRANCH else ""
        self._arrive()
        self._save()

    def _instead_of_the_last(self) -> tuple[str, ...]:
        """Return the green squares, unless they are a hint for the move to come."""
        return () if self._coaching.has_a_hint else self._note().rings

    def _arrive(self) -> None:
        line = self.branches.line
        if line.positions != self.review.record.positions:
            is_the_game = line.positions == self._game_review.record.positions
            self.review = self._game_review if is_the_game else Review(line, self._archive)
        self._coaching = self._coaching.moved_to(self.branches.here.position)

    def _save(self) -> None:
        """Store the study, once there is something of the person's own in it."""
        if self._is_kept:
            branches = self.branches
            saved = self._saved._replace(
                study=branches.study,
                line=branches.index,
                number=branches.number,
                deleted=tuple(branches.deleted),
            )
            store, person = self._archive.store, self._archive.person
            self._stored = save_study(store, person, saved, branches.here.position)

    def _follow_other_screens(self) -> None:
        """Take in what another screen has saved of this study, so as never to write over it."""
        before, self._stored = self._stored, studies.text_of(self._archive, self._saved.name)
        if self._stored == before or not (saved := study_in(self._stored)):
            return
        ours, theirs = self.branches.game, saved.study.game
        if theirs.positions == ours.positions:  # ours also knows who played it
            saved = saved._replace(study=saved.study._replace(game=ours))
        elif not (self.is_the_board or saved.grows):  # the same game, at another time
            saved = studies.with_the_game(saved, ours)
        self._saved, self._is_kept, self.branches = saved, True, Branches(saved)
        self._follows_the_coach = False
        self._arrive()

    def _replaced_by(self, study: Study) -> OpenStudy:
        """Put another study on the board, with a way back to this one unless it is blank."""
        game = self.branches.game
        is_blank = game.starts_empty and not any(self.branches.lines) and not self.branches.deleted
        self._is_kept |= not is_blank
        self._save()
        self._setup = None
        fresh = studies.new_study(study, self._saved.before if is_blank else self._saved.name)
        return OpenStudy(
            fresh=fresh._replace(name=self._saved.name) if is_blank and self.is_the_board else fresh
        )

    def _set_up(self, setup: SettingUp, command: Command) -> Command | None:
        match command:
            case Play(square):
                setup.change(square)
            case Action.OTHER_SIDE:
                setup.turn = setup.turn.other
            case Action.CLEAR:
                setup.clear()
            case Action.DONE:
                return ShowStudy(Study(Record.begin(setup.position())))
            case Action.CANCEL | Action.SET_UP:
                self._setup = None
            case _:
                raise refusal(command)
        return None
