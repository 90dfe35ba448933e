"""Where the puzzles from a person's own games come from: the store, and games not yet reviewed."""

from collections.abc import Collection
from typing import Any

from noughts.coach.puzzles import Puzzle
from noughts.play.session.archive import Archive
from noughts.play.session.commands import Practise
from noughts.play.session.review import LESSON, Review
from noughts.play.session.tasks import Task
from noughts.play.store.game_rows import SavedGame
from noughts.position import Position, canonical
from noughts.rules import Mark
from noughts.rules.game_type import GameType


class Lessons:
    """The supply of a person's own mistakes. The newest game's come first."""

    def __init__(self, archive: Archive, board: GameType | None) -> None:
        """With a `board`, games on others are passed over."""
        self._archive, self._board = archive, board
        self._asked_for: tuple[Review, tuple[Mark, ...]] | None = None
        self._review: Review | None = None
        self._reviewed: set[object] = set()  # games, and the lessons that sent us back to one
        self._drawn: list[Puzzle] = []  # here, so that there are lessons while saving fails

    def start_with(self, practise: Practise) -> None:
        """Put one game's lessons first, whether or not they are due."""
        self._asked_for = Review(practise.record, self._archive, practise.game), practise.marks

    def next(self, seen: Collection[Position]) -> Puzzle | Task[Any] | None:
        """Return a lesson whose twin is not among those `seen`, or the work that may find one."""
        if self._asked_for and (found := self._from(*self._asked_for, seen, due_only=False)):
            return found
        while True:
            if review := self._review:
                marks = review.record.seats.here
                if found := self._from(review, marks, seen) or review.task(review.for_lessons):
                    return found
                self._drawn += review.lessons(marks)
                self._review = None
            lesson = self._first_due(seen)
            if not (self._review or self._take_up_a_game((lesson and lesson.origin) or 0)):
                return lesson

    def _from(
        self,
        review: Review,
        marks: tuple[Mark, ...],
        seen: Collection[Position],
        *,
        due_only: bool = True,
    ) -> Puzzle | Task[Any] | None:
        """Return a game's next lesson. The losing move's comes first, so its answer is awaited."""
        review.refresh()
        if review.record.loser in marks and (task := review.task(LESSON)):
            return task
        unseen = (
            lesson for lesson in review.lessons(marks) if canonical(lesson.position) not in seen
        )
        return next(
            (lesson for lesson in unseen if not due_only or self._archive.day_due(lesson) == ""),
            None,
        )

    def _first_due(self, seen: Collection[Position]) -> Puzzle | None:
        """Return the first lesson that is waiting. One with no answer sends us back to its game."""
        archive = self._archive
        for lesson in archive.due_lessons() + (self._drawn if archive.store.trouble else []):
            if canonical(lesson.position) in seen or not self._is_wanted(
                GameType.of(lesson.position)
            ):
                continue
            if lesson.stands(archive.finding(lesson.position)):
                return lesson
            if self.look_again(lesson):
                break
        return None

    def look_again(self, lesson: Puzzle) -> bool:
        """Go back to the game of a lesson that has lost its answer, once. Tell whether we do."""
        game = self._archive.game(lesson.origin or 0) if lesson not in self._reviewed else None
        self._reviewed.add(lesson)
        if game:
            self._begin(game.saved)
        return game is not None

    def _take_up_a_game(self, from_id: int) -> bool:
        for game in self._archive.untaught(from_id):
            record = game.record
            is_new = (game.token, record.moves) not in self._reviewed
            if is_new and record.may_be_coached and self._is_wanted(record.board):
                self._begin(game)
                return True
        return False

    def _begin(self, game: SavedGame) -> None:
        self._reviewed.add((game.token, game.record.moves))
        self._review = Review(self._archive.from_own_side(game), self._archive, game)

    def _is_wanted(self, board: GameType) -> bool:
        return self._board in (None, board)
