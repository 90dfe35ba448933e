"""Playing every game that follows one opening, and holding each board to the rules."""

from collections import defaultdict
from collections.abc import Container, Iterable, Iterator
from enum import Enum, auto
from functools import cache
from typing import NamedTuple

from noughts.marker.dialogue.controls import TypedMove
from noughts.marker.dialogue.openings import Opening, Start
from noughts.marker.dialogue.program import Program, Run
from noughts.marker.functions.diagnosis import Answers, wins_in_one
from noughts.position import Position, grid_of
from noughts.rules import Mark

SQUARES = grid_of(Position()).names

Marks = tuple[frozenset[int], frozenset[int]]  # the person's squares, and the computer's


class Event(Enum):
    CRASH = auto()
    COMPUTER_OVERWRITES = auto()
    TURN_MISSED = auto()
    TWO_MOVES = auto()
    ENDS_TOO_SOON = auto()
    PLAYS_ON = auto()
    ASKS_WHEN_FULL = auto()
    PERSON_OVERWRITES = auto()
    BEATEN = auto()
    NOT_FOLLOWED = auto()


class Transcript(NamedTuple):
    """A run, and the moves of its game, in which whoever starts is X. A crash has its `fault`."""

    run: Run
    side: Start
    moves: tuple[str, ...]
    fault: str = ""


class Results:
    """What some games have shown: the shortest run to each event, and the computer's moves."""

    def __init__(self) -> None:
        self.events: dict[Event, Transcript] = {}
        self.answers: Answers = defaultdict(list)
        self.openings: list[Opening] = []
        self.games = 0

    def note(self, event: Event, transcript: Transcript) -> None:
        both = self.events.get(event, transcript), transcript
        self.events[event] = min(both, key=lambda game: (len(game.moves), len(game.run.answers)))

    def add(self, other: "Results") -> None:
        for event, transcript in other.events.items():
            self.note(event, transcript)
        for position, moves in other.answers.items():
            self.answers[position] += moves
        self.openings += other.openings
        self.games += other.games


class Point(NamedTuple):
    """A point in a game: what has been typed, and the moves that are known to have been made."""

    run: Run
    moves: tuple[str, ...] = ()
    position: Position = Position()

    def after(self, move: str) -> "Point":
        return Point(self.run, (*self.moves, move), self.position.play(move))


class GameSearch:
    """Every game from one opening. They are played depth first, which suits the host's forks."""

    def __init__(self, program: Program, opening: Opening, results: Results) -> None:
        """What is found goes into the `results`."""
        self._program, self._results, self._opening = program, results, opening
        self._controls, self._side = opening.controls, opening.side
        self._person = Mark.X if self._side.begun_on is None else Mark.O
        self._move_sites = {program.step(opening.run).site}  # those known to ask for a move
        self._hangs, self._has_tried_a_taken_square = program.hangs, False

    def play(self, *, until_beaten: bool = False) -> None:
        """Play them. A missed deadline ends them all, as each further one would be as slow."""
        self._results.openings.append(self._opening)
        start, begun_on = Point(self._opening.run), self._side.begun_on
        if begun_on is not None:
            self._results.answers[start.position].append(SQUARES[begun_on])
            start = start.after(SQUARES[begun_on])
        for _ in self._from(start):
            is_beaten = until_beaten and Event.BEATEN in self._results.events
            if is_beaten or self._program.hangs > self._hangs:
                break

    def _from(self, point: Point) -> Iterator[None]:
        """Try each of the person's moves, and pause after each."""
        if point.moves and not self._has_tried_a_taken_square:
            self._try_a_taken_square(point)
        for cell in point.position.moves:
            square, is_last = SQUARES.index(cell), cell == point.position.moves[-1]
            move = self._controls.move(self._program, point.run, square, is_last=is_last)
            following = self._followed(point, cell, move)
            self._results.games += not following
            yield
            if following:
                yield from self._from(following)

    def _followed(self, before: Point, cell: str, move: TypedMove) -> Point | None:
        """Read what a move has led to. Return the point at which the person moves again, if any."""
        played = before._replace(run=move.run).after(cell)
        shown, problem = self._read(before, played, move)
        point = shown or played
        if point.position.winner == self._person and shown:
            self._note(Event.BEATEN, point)
        if shown and len(shown.moves) > len(played.moves) and played.position.turn != self._person:
            self._results.answers[played.position].append(shown.moves[len(played.moves)])
        if move.last.fault:
            self._note(Event.CRASH, point, move.last.fault)
        elif problem:
            self._note(problem, point)
        elif not point.position.moves:
            self._at_the_end(point, move, is_shown=bool(shown))
        elif not self._goes_on(point, move):
            self._ended_early(point, move, is_shown=bool(shown))
        elif point.position.turn != self._person:
            self._note(Event.TURN_MISSED if shown else Event.NOT_FOLLOWED, point)
        else:
            return point
        return None

    def _goes_on(self, point: Point, move: TypedMove) -> bool:
        """Tell whether the person is asked for another move of the same game."""
        if self._starts_again(move) and point.position.turn != self._person:
            return False
        return move.last.site in self._move_sites or bool(self._takes_a_move(point, move))

    def _read(
        self, before: Point, played: Point, move: TypedMove
    ) -> tuple[Point | None, Event | None]:
        """Follow the boards that were printed, to the last that follows. Say why any does not."""
        shown = None
        for marks in self._boards(move.printed):
            point = shown or played
            if not any(marks) or (not shown and marks == self._marks(before.position)):
                continue  # a key to the squares, or the board as it was
            options = (later for later in self._next(point) if self._marks(later.position) == marks)
            if following := next(options, None):
                shown = following
                continue
            (mine, theirs), (had_mine, had_theirs) = marks, self._marks(point.position)
            if mine == had_mine and theirs > had_theirs:
                return point, Event.PLAYS_ON if point.position.winner else Event.TWO_MOVES
            if mine < had_mine <= mine | theirs and theirs >= had_theirs:
                return shown, Event.COMPUTER_OVERWRITES
            if not self._could_end(point.position):  # if it could, this is of the next game
                return shown, Event.NOT_FOLLOWED
            break
        return shown, None

    def _next(self, point: Point) -> Iterator[Point]:
        """Yield a point, and those that need nothing typed. A last square may be filled in."""
        yield point
        moves = point.position.moves
        for move in moves if point.position.turn != self._person or len(moves) == 1 else ():
            yield from self._next(point.after(move))

    def _at_the_end(self, point: Point, move: TypedMove, *, is_shown: bool) -> None:
        """See whether a game that is over has stopped. Many programs never print its last board."""
        asks = move.last.site in self._move_sites and not self._starts_again(move)
        if not is_shown and asks:
            self._note(Event.NOT_FOLLOWED, point)
            return
        if point.position.winner == self._person:
            self._note(Event.BEATEN, point)
        if asks and point.position.status == "draw":
            self._note(Event.ASKS_WHEN_FULL, point)
        elif move.last.site in self._move_sites and (further := self._takes_a_move(point, move)):
            self._note(Event.PLAYS_ON, point._replace(run=further))

    def _ended_early(self, point: Point, move: TypedMove, *, is_shown: bool) -> None:
        """Judge a game that has stopped at a board on which there are still moves."""
        if self._could_end(point.position) and (is_shown or not self._pauses(point, move)):
            if wins := wins_in_one(point.position):
                self._results.answers[point.position].append(wins[0])
            return
        is_sure = not move.last.asks or (is_shown and not self._pauses(point, move))
        self._note(Event.ENDS_TOO_SOON if is_sure else Event.NOT_FOLLOWED, point)

    def _could_end(self, position: Position) -> bool:
        """Tell whether a game is as good as over, or would be after a reply that is not shown."""
        replies = position.moves if position.turn != self._person else ()
        after = [position, *map(position.play, replies)]
        return any(board.winner or not _can_be_won(board) for board in after)

    def _takes_a_move(self, point: Point, move: TypedMove) -> Run | None:
        """Type a free square at a question. If it is marked, that question asks for moves."""
        mine, theirs = self._marks(point.position)
        if not move.last.asks or not (free := set(range(9)) - mine - theirs):
            return None
        further = self._controls.move(self._program, move.run, min(free))
        if not any(
            shown > mine and others >= theirs for shown, others in self._boards(further.printed)
        ):
            return None
        self._move_sites.add(move.last.site)
        return further.run

    def _pauses(self, point: Point, move: TypedMove) -> bool:
        """Tell whether the game goes on after Enter, at a question that was not expected."""
        if not move.last.asks:
            return False
        step, (mine, _) = self._program.step(move.run.then("")), self._marks(point.position)
        boards = self._boards(step.printed)
        return any(shown >= mine for shown, _ in boards) or (
            step.site in self._move_sites and not boards
        )

    def _starts_again(self, move: TypedMove) -> bool:
        """Tell whether the last board shown is that of a new game."""
        return any(not mine for mine, _ in self._boards(move.printed)[-1:])

    def _try_a_taken_square(self, point: Point) -> None:
        """Type the computer's last square. A program may refuse that in any way that it likes."""
        self._has_tried_a_taken_square = True
        square = SQUARES.index(point.moves[-1])
        move = self._controls.move(self._program, point.run, square)
        had_mine, _ = self._marks(point.position)
        if any(mine == had_mine | {square} for mine, _ in self._boards(move.printed)):
            self._note(Event.PERSON_OVERWRITES, point._replace(run=move.run))
        self._takes_a_move(point, move)

    def _boards(self, printed: str) -> list[Marks]:
        """Read the marks of each board in some text."""
        mine, theirs = {self._side.mark}, self._controls.marks - {self._side.mark}
        return [
            (_squares_with(mine, board), _squares_with(theirs, board))
            for board in self._controls.layout.read(printed)
        ]

    def _marks(self, position: Position) -> Marks:
        board = [position[square] for square in SQUARES]
        return _squares_with({self._person}, board), _squares_with({self._person.other}, board)

    def _note(self, event: Event, point: Point, fault: str = "") -> None:
        self._results.note(event, Transcript(point.run, self._side, point.moves, fault))


def _squares_with(marks: Container[object], board: Iterable[object]) -> frozenset[int]:
    return frozenset(square for square, mark in enumerate(board) if mark in marks)


@cache
def _can_be_won(position: Position) -> bool:
    return bool(position.winner) or any(_can_be_won(position.play(move)) for move in position.moves)
