"""Where the puzzles from a person's own games come from: the store, and games not yet reviewed."""

from collections.abc import Collection
from typing import Any

from noughts.coach.puzzles import Puzzle
from noughts.game_type import GameType
from noughts.position import Position, canonical
from noughts.session.archive import Archive
from noughts.session.review import Review
from noughts.session.tasks import Task


class Lessons:
    """The newest game's come first, so any game that is newer is reviewed before them."""

    def __init__(self, archive: Archive, board: GameType | None) -> None:
        """With a `board`, games on others are passed over."""
        self._archive, self._board = archive, board
        self._review: Review | None = None
        self._reviewed: set[tuple[str, tuple[str, ...]]] = set()
        self._unsaved: list[Puzzle] = []  # so that there are lessons while saving fails

    def next(self, seen: Collection[Position]) -> Puzzle | Task[Any] | None:
        """Return a lesson whose twin is not among those `seen`, or the work that may find one."""
        while True:
            if self._review:
                self._review.teach()
            review, lesson = self._review, self._first_due(seen)
            if review and (task := review.task(review.for_lessons)):
                is_from_it = lesson is not None and lesson.position in review.record.positions
                return lesson if is_from_it else task
            if review:
                self._unsaved += review.lessons(review.record.seats.here)
                self._review = None
            elif not self._take_up_a_game(from_id=(lesson and lesson.origin) or 0):
                return lesson

    def _first_due(self, seen: Collection[Position]) -> Puzzle | None:
        """Return the first lesson that is waiting."""
        due = self._archive.due_lessons() + (self._unsaved if self._archive.store.trouble else [])
        wanted = (lesson for lesson in due if self._is_wanted(GameType.of(lesson.position)))
        return next((lesson for lesson in wanted if canonical(lesson.position) not in seen), None)

    def _take_up_a_game(self, from_id: int) -> bool:
        """Begin the review of a game whose lessons have not been drawn, if there is one."""
        for game in self._archive.untaught(from_id):
            record = self._archive.from_own_side(game)
            is_new = (game.token, record.moves) not in self._reviewed
            if is_new and record.may_be_coached and self._is_wanted(record.board):
                self._reviewed.add((game.token, record.moves))
                self._review = Review(record, self._archive, game)
                return True
        return False

    def _is_wanted(self, board: GameType) -> bool:
        """Tell whether puzzles on a board were asked for."""
        return self._board in (None, board)
