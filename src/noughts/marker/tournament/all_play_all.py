"""All play all, in rounds, and the standings."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Coroutine, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager
from functools import partial
from itertools import combinations
from random import Random
from typing import Generic, TypeVar

from noughts.bots.hosted import AsksForInputError, UnfitError
from noughts.bots.python_bot import LAST_MOVE, PythonBot
from noughts.bots.submission import ProgramKind
from noughts.common.errors import BotError
from noughts.marker.tournament.match import (
    Entrant,
    MatchResult,
    Played,
    Schedule,
    Standing,
    play_match,
)
from noughts.rules import Mark
from noughts.rules.rounds import Player

Pair = tuple[int, int]
Program = TypeVar("Program")
Item = TypeVar("Item")
Result = TypeVar("Result")

GROUP = 8  # players; at most two groups are running at once, however large the class
ONLY_A_DIALOGUE = (
    "It is a console program, which can be played only through its dialogue, as noughts check does."
    " For a match it needs a choose(board, moves), and its game under if __name__ == '__main__'."
)


class Tournament(ABC, Generic[Program]):
    """A match between each pair of `players`, who are known by their places in the list."""

    def __init__(self, players: dict[int, Program], plan: Schedule, rng: Random) -> None:
        self.players, self._plan = dict(players), plan
        self._seed = rng.getrandbits(64)
        self._luck = {at: Random(rng.getrandbits(64)) for at in players}
        self._entrants = {at: Entrant() for at in players}

    @abstractmethod
    def _ready(self, at: int, luck: Random) -> AbstractContextManager[Player]:
        """Lend a player, ready to be asked for moves."""

    async def _each(
        self, work: Callable[[Item], Coroutine[object, None, Result]], items: Sequence[Item]
    ) -> list[Result]:
        """Do things that may be done in any order, or all at once."""
        return [await work(item) for item in items]

    async def enter(self) -> list[tuple[int, str]]:
        """Load each file once, and leave out any that cannot play. Return what to say of them."""
        said, places = [], list(self.players)
        tried = await self._each(self._try_out, places)
        for at, (problem, remarks) in zip(places, tried, strict=True):
            said += [(at, f": {remark}") for remark in remarks]
            if problem:
                said.append((at, f" does not play. {problem}"))
                del self.players[at]
        return said

    async def play(self, on_game: Callable[[Pair, Played], None]) -> list[MatchResult]:
        """Play the matches. `on_game` may be called from any thread.

        A bot has one match a round, so it meets the others in the same order on any number of
        cores, and a seed repeats its luck.
        """
        play_pair, played = partial(self._play_pair, on_game), list[MatchResult]()
        places = list(self.players)
        groups = [places[start : start + GROUP] for start in range(0, len(places), GROUP)]
        for number, hosts in enumerate(groups):
            with self._running(hosts):
                for pairs in _rounds(hosts):
                    played += await self._each(play_pair, pairs)
                for guests in groups[number + 1 :]:
                    with self._running(guests):
                        for pairs in _rounds_between(hosts, guests):
                            played += await self._each(play_pair, pairs)
        # Two bots that never move would share their games by forfeit, and gain by it.
        scores = {
            score.players: score
            for score in played
            if not all(self._entrants[at].never_moves for at in score.players)
        }
        return [scores.get(pair) or MatchResult(pair) for pair in combinations(self._entrants, 2)]

    async def _try_out(self, at: int) -> tuple[str, list[str]]:
        """Return the reason why a player cannot play, if there is one, and any remarks on it."""
        with self._ready(at, Random(self._seed)) as bot:
            if not isinstance(bot, PythonBot):
                return "", []
            talks = bot.submission.source.reads_input
            if talks and bot.submission.kind is ProgramKind.CONSOLE:
                return ONLY_A_DIALOGUE, bot.remarks
            try:
                await bot.function_for(self._plan.board.start(Mark.X))
                if talks and bot.function == "minimax":  # which may not be the course's
                    await bot.move_in(LAST_MOVE)
            except BotError as error:
                has_run = bot.functions or isinstance(error, UnfitError)
                only_talks = isinstance(error, AsksForInputError) or (talks and has_run)
                return ONLY_A_DIALOGUE if only_talks else str(error), bot.remarks
            return "", bot.remarks

    @contextmanager
    def _running(self, group: list[int]) -> Iterator[None]:
        with ExitStack() as stack:
            for at in group:
                self._entrants[at].player = stack.enter_context(self._ready(at, self._luck[at]))
            yield

    async def _play_pair(self, on_game: Callable[[Pair, Played], None], pair: Pair) -> MatchResult:
        games = []
        async for game in play_match([self._entrants[at] for at in pair], self._plan, self._seed):
            games.append(game)
            on_game(pair, game)
        return MatchResult(pair, (Standing.of(0, games), Standing.of(1, games)), games[-1].varied)


def standings(count: int, scores: Sequence[MatchResult]) -> list[Standing]:
    matches: list[list[Standing]] = [[] for _ in range(count)]
    for score in scores:
        for at, side in zip(score.players, score.sides, strict=True):
            matches[at].append(side)
    return list(map(Standing.total, matches))


def ranking(totals: Sequence[Standing]) -> list[int]:
    """Order the players by their points. Those who did not play come last."""
    return sorted(range(len(totals)), key=lambda at: (-totals[at].points, not totals[at].games))


def place_of(own: Standing, totals: Sequence[Standing]) -> int:
    """Players with the same points share a place."""
    return 1 + sum(other.points > own.points for other in totals)


def _rounds_between(hosts: list[int], guests: list[int]) -> Iterator[list[Pair]]:
    """Pair each host with each guest, of whom there are no more than hosts."""
    for shift in range(len(hosts)):
        yield list(zip(hosts[shift:] + hosts[:shift], guests, strict=False))


def _rounds(players: list[int]) -> Iterator[list[Pair]]:
    """Pair everybody off, as round a table at which all but one move on a seat each time."""
    seats: list[int | None] = [*players, *[None] * (len(players) % 2)]
    for _ in seats[1:]:
        facing = zip(seats, reversed(seats), strict=True)
        yield [(a, b) for a, b in facing if a is not None and b is not None and a < b]
        seats.insert(1, seats.pop())
