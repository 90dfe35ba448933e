"""Playing every game that follows one opening, and holding each board to the rules."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from noughts.common.errors import BotError, UntestableError
from noughts.marker.dialogue.controls import TypedMove
from noughts.marker.dialogue.endings import Endings
from noughts.marker.dialogue.marks import MarkReader, gains, holds
from noughts.marker.dialogue.openings import Opening
from noughts.marker.dialogue.rounds import Round
from noughts.marker.dialogue.slips import try_slips
from noughts.marker.evidence import Event, Point, Run, Sighting
from noughts.marker.positions import SQUARES, Solved


class Reading(NamedTuple):
    """The `moves` that a screen is known to have shown since the last question, and their end."""

    moves: tuple[str, ...]
    board: Solved

    def after(self, move: str) -> "Reading":
        return Reading((*self.moves, move), self.board.after[move])


class GameSearch:
    """Every game from one opening. They are played depth first, which suits the host."""

    def __init__(self, opening: Opening, games: Round) -> None:
        self._round, self._program, self._evidence = games, games.program, games.evidence
        self._opening, self._controls = opening, opening.controls
        self._reader = reader = MarkReader(opening)
        self._boards, self._marks, self._computer = (
            reader.boards,
            reader.marks,
            reader.sides.computer,
        )
        self._move_sites = set[tuple[str, ...] | None]()  # those known to ask for a move
        self._start = self._evidence.start(reader.sides, opening.run)
        self._endings = games.endings.setdefault(reader.sides, Endings(reader.sides))

    async def play(self) -> None:
        self._move_sites.add((await self._program.step(self._opening.run)).site)
        point, begun_on = self._start, self._opening.side.begun_on
        if begun_on is not None:
            point = await self._advanced(point, [SQUARES[begun_on]], self._opening.run)
        if not self._computer:
            self._program.expect(self._runs_ahead(point.board, self._opening.run, set()))
        await self._from(point)

    def _runs_ahead(self, board: Solved, run: Run, seen: set[Solved]) -> Iterator[Run]:
        """Foresee what `_from` will type, in a game for two that has no fault and no pause."""
        for cell, after in board.after.items():
            if after not in seen:
                seen.add(after)
                further = run
                for answer in self._controls.names[SQUARES.index(cell)]:
                    yield (further := further.then(answer))
                yield from self._runs_ahead(after, further, seen)

    async def _from(self, point: Point) -> None:
        """Try each of the person's moves, in each way that the computer can answer it."""
        games, run = self._round, point.run
        assert run
        if point.board.marks <= 2:
            await try_slips(point, self._reader, games)
        for cell in point.board.after:
            if (
                games.is_cut_short
                or games.has_hung_enough
                or point.board.marks + 1 > games.most_marks
            ):
                return
            if twin := games.known(point, cell):
                self._evidence.link(point, cell, twin)
                continue
            effort, hangs = games.effort_for(point.board.after[cell]), self._program.hangs
            ways = await self._controls.each_way(self._program, run, SQUARES.index(cell), effort)
            if self._program.hangs > hangs:
                games.most_marks = point.board.marks
            going_on = [after for way in ways if (after := await self._followed(point, cell, way))]
            games.note_a_move()
            for after in going_on:
                await self._from(after)

    async def _followed(self, before: Point, cell: str, move: TypedMove) -> Point | None:
        """Record what a move has led to. Return any new point at which the person moves again."""
        self._evidence.is_sampled |= move.is_sampled
        played = Reading((), before.board).after(cell)
        shown, problem = self._read(before.board, played, move)
        reading = shown or played
        if move.last.fault or problem:
            is_known = shown or not played.board.position.winner
            point = await self._advanced(before, reading.moves, move.run) if is_known else before
            if move.last.fault:
                self._crashed(point, move)
            elif problem:
                self._note(problem, point, move.run)
            return None
        if not reading.board.after:
            await self._at_the_end(before, reading, move, is_shown=bool(shown))
            return None
        if not await self._goes_on(reading.board, move):
            await self._ended_early(before, reading, move, is_shown=bool(shown))
            return None
        point = await self._advanced(before, reading.moves, move.run, move.share)
        if point.is_the_computers_turn:
            self._note(Event.TURN_MISSED if shown else Event.NOT_FOLLOWED, point, move.run)
            return None
        self._endings.note_a_turn(point, move)
        return point if point.run is move.run else None

    async def _advanced(
        self, before: Point, moves: Sequence[str], run: Run, share: float = 1
    ) -> Point:
        """Add some moves. The ways in which the computer can answer one move share its point."""
        point = before
        for at, move in enumerate(moves):
            after = None
            if not point.is_the_computers_turn:
                after = next((known for cell, known in point.branches if cell == move), None)
            if after is None:
                after = self._evidence.reach(point, move, run)
                if not after.is_the_computers_turn and at + 1 == len(moves):
                    after = self._round.twin_of(after, (await self._program.step(run)).state)
                self._evidence.link(point, move, after, share, run)
            point = after
        return point

    async def _goes_on(self, board: Solved, move: TypedMove) -> bool:
        """Tell whether the person is asked for another move of the same game."""
        if self._starts_again(move) and (board.turn == self._computer or not board.can_be_won):
            return False
        return move.last.site in self._move_sites or bool(await self._takes_a_move(board, move))

    def _read(
        self, before: Solved, played: Reading, move: TypedMove
    ) -> tuple[Reading | None, Event | None]:
        """Follow the boards that were printed, to the last that follows. Say why any does not."""
        shown = None
        for marks in self._boards(move.printed):
            reading = shown or played
            if not any(marks) or (not shown and marks == self._marks(before)):
                continue  # a key to the squares, or the board as it was
            options = (later for later in self._next(reading) if self._marks(later.board) == marks)
            if following := next(options, None):
                shown = following
                continue
            (mine, theirs), (had_mine, had_theirs) = marks, self._marks(reading.board)
            if self._computer and mine == had_mine and gains(theirs, had_theirs):
                return reading, Event.PLAYS_ON if reading.board.position.winner else Event.TWO_MOVES
            is_overwritten = gains(had_mine, mine) and holds(mine | theirs, had_mine | had_theirs)
            if self._computer and is_overwritten:
                return shown, Event.COMPUTER_OVERWRITES
            if not self._could_end(reading.board):  # if it could, this is of the next game
                return shown, Event.NOT_FOLLOWED
            break
        return shown, None

    def _next(self, reading: Reading) -> Iterator[Reading]:
        """Yield a reading, and those that need nothing typed. A last square may be filled in."""
        yield reading
        moves = reading.board.after
        for move in moves if reading.board.turn == self._computer or len(moves) == 1 else ():
            yield from self._next(reading.after(move))

    async def _at_the_end(
        self, before: Point, end: Reading, move: TypedMove, *, is_shown: bool
    ) -> None:
        """See whether a game that is over has stopped. Many programs never print its last board."""
        asks = move.last.site in self._move_sites and not self._starts_again(move)
        if not is_shown and asks:
            self._note(Event.NOT_FOLLOWED, before, move.run)
            return
        point = await self._advanced(before, end.moves, move.run, move.share)
        point.is_over = True
        known = self._evidence.sightings.get(Event.PLAYS_ON)
        if asks and not end.board.position.winner:
            self._note(Event.ASKS_WHEN_FULL, point, move.run)
        elif known and known.point.board.marks <= end.board.marks:
            pass  # it has failed that step already, in as short a game
        elif move.last.site in self._move_sites and (
            run := await self._takes_a_move(end.board, move)
        ):
            self._note(Event.PLAYS_ON, point, run)
        else:
            self._endings.note_an_end(point, move)

    async def _ended_early(
        self, before: Point, end: Reading, move: TypedMove, *, is_shown: bool
    ) -> None:
        """Judge a game that has stopped at a board on which there are still moves."""
        if self._could_end(end.board) and (is_shown or not await self._pauses(end.board, move)):
            unseen = end.board.wins[:1] if end.board.turn == self._computer else []
            point = await self._advanced(before, [*end.moves, *unseen], move.run, move.share)
            point.is_over = True
            if not point.board.can_be_won:
                self._endings.note_an_end(point, move)
            return
        is_sure = not move.last.asks or (is_shown and not await self._pauses(end.board, move))
        point = await self._advanced(before, end.moves, move.run)
        self._note(Event.ENDS_TOO_SOON if is_sure else Event.NOT_FOLLOWED, point, move.run)

    def _could_end(self, board: Solved) -> bool:
        """Tell whether a game is as good as over, or would be after a reply that is not shown."""
        replies = board.after.values() if board.turn == self._computer else ()
        return any(one.position.winner or not one.can_be_won for one in (board, *replies))

    async def _takes_a_move(self, board: Solved, move: TypedMove) -> Run | None:
        """Type a free square at a question. If it is marked, that question asks for moves."""
        mine, theirs = self._marks(board)
        free = [square for square in range(9) if not (mine | theirs) >> square & 1]
        if not move.last.asks or not free:
            return None
        further = await self._controls.move(self._program, move.run, free[0])
        boards = self._boards(further.printed)
        kept = (
            shown for shown in boards if holds(shown.mine, mine) and holds(shown.theirs, theirs)
        )
        if not any(self._reader.people(shown) >> free[0] & 1 for shown in kept):
            return None
        self._move_sites.add(move.last.site)
        return further.run

    async def _pauses(self, board: Solved, move: TypedMove) -> bool:
        """Tell whether the game goes on after Enter, at a question that was not expected."""
        if not move.last.asks:
            return False
        step, mine = await self._program.step(move.run.then("")), self._marks(board).mine
        boards = self._boards(step.printed)
        is_asked_to_move = step.site in self._move_sites and not boards
        return is_asked_to_move or any(holds(shown.mine, mine) for shown in boards)

    def _starts_again(self, move: TypedMove) -> bool:
        """Tell whether the last board shown is that of a new game."""
        return any(not mine for mine, _ in self._boards(move.printed)[-1:])

    def _crashed(self, point: Point, move: TypedMove) -> None:
        is_ours = isinstance(move.last.fault, UntestableError)
        self._note(Event.NOT_FOLLOWED if is_ours else Event.CRASH, point, move.run, move.last.fault)

    def _note(self, event: Event, point: Point, run: Run, error: BotError | None = None) -> None:
        if event is Event.PLAYS_ON:
            point.is_over = True
        elif event is not Event.ASKS_WHEN_FULL:
            point.is_cut = True
        self._evidence.note(event, Sighting(point, run, error))
