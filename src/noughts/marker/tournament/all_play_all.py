"""All play all, in rounds, and the standings."""

import shlex
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import partial
from itertools import combinations
from random import Random

from noughts.bots.hosted import AsksForInputError, UnfitError
from noughts.bots.python_bot import LAST_MOVE, PythonBot
from noughts.bots.starting import DEADLINE_SECONDS, BotOptions, ready_to_play
from noughts.bots.submission import ProgramKind
from noughts.common.errors import BotError
from noughts.common.waiting import at_once
from noughts.engine.api import THINKING_SECONDS
from noughts.marker.parallel import as_finished
from noughts.marker.tournament.match import (
    Entrant,
    MatchResult,
    Played,
    Schedule,
    Standing,
    play_match,
)
from noughts.rules import Mark
from noughts.rules.opponents import BotKind, Computer, Level, OutsideBot

Pair = tuple[int, int]

GROUP = 8  # players; at most two groups are running at once, however large the class
ONLY_A_DIALOGUE = (
    "It is a console program, which can be played only through its dialogue, as noughts check does."
    " For a match it needs a choose(board, moves), and its game under if __name__ == '__main__'."
)


class Tournament:
    """A match between each pair of `players`, who are known by their places in the list."""

    def __init__(
        self, players: dict[int, tuple[Computer, BotOptions]], plan: Schedule, rng: Random
    ) -> None:
        self.players, self._plan = dict(players), plan
        self._seed = rng.getrandbits(64)
        self._luck = {at: Random(rng.getrandbits(64)) for at in players}
        self._entrants = {at: Entrant() for at in players}

    def enter(self) -> list[tuple[int, str]]:
        """Load each file once, and leave out any that cannot play. Return what to say of them."""
        said = []
        for index, (problem, remarks) in sorted(as_finished(self._try_out, list(self.players))):
            at = list(self._entrants)[index]
            said += [(at, f": {remark}") for remark in remarks]
            if problem:
                said.append((at, f" does not play. {problem}"))
                del self.players[at]
        return said

    def play(self, on_game: Callable[[Pair, Played], None]) -> list[MatchResult]:
        """Play the matches, several at once. `on_game` may be called from any thread.

        A bot has one match a round, so it meets the others in the same order on any number of
        cores, and a seed repeats its luck.
        """
        play_pair, played = partial(self._play_pair, on_game), list[MatchResult]()
        places = list(self.players)
        groups = [places[start : start + GROUP] for start in range(0, len(places), GROUP)]
        for number, hosts in enumerate(groups):
            with self._running(hosts):
                played += _play_rounds(play_pair, _rounds(hosts))
                for guests in groups[number + 1 :]:
                    with self._running(guests):
                        played += _play_rounds(play_pair, _rounds_between(hosts, guests))
        # Two bots that never move would share their games by forfeit, and gain by it.
        scores = {
            score.players: score
            for score in played
            if not all(self._entrants[at].never_moves for at in score.players)
        }
        return [scores.get(pair) or MatchResult(pair) for pair in combinations(self._entrants, 2)]

    def _try_out(self, at: int) -> tuple[str, list[str]]:
        """Return the reason why a player cannot play, if there is one, and any remarks on it."""
        player, options = self.players[at]
        with ready_to_play(player, Random(self._seed), options) as bot:
            if not isinstance(bot, PythonBot):
                return "", []
            talks = bot.submission.source.reads_input
            if talks and bot.submission.kind is ProgramKind.CONSOLE:
                return ONLY_A_DIALOGUE, bot.remarks
            try:
                at_once(bot.function_for(self._plan.board.start(Mark.X)))
                if talks and bot.function == "minimax":  # which may not be the course's
                    bot(LAST_MOVE)
            except BotError as error:
                has_run = bot.functions or isinstance(error, UnfitError)
                only_talks = isinstance(error, AsksForInputError) or (talks and has_run)
                return ONLY_A_DIALOGUE if only_talks else str(error), bot.remarks
            return "", bot.remarks

    @contextmanager
    def _running(self, group: list[int]) -> Iterator[None]:
        crowded = len(self.players) > 3 and not self._plan.board.is_solved
        with ExitStack() as stack:
            for at in group:
                (player, options), luck = self.players[at], self._luck[at]
                if crowded and player == Level.EXPERT:
                    player, options = _expert_apart(luck, options)
                self._entrants[at].player = stack.enter_context(
                    ready_to_play(player, luck, options)
                )
            yield

    def _play_pair(self, on_game: Callable[[Pair, Played], None], pair: Pair) -> MatchResult:
        games = []
        for game in play_match([self._entrants[at] for at in pair], self._plan, self._seed):
            games.append(game)
            on_game(pair, game)
        return MatchResult(pair, (Standing.of(0, games), Standing.of(1, games)), games[-1].varied)


def standings(count: int, scores: Sequence[MatchResult]) -> list[Standing]:
    matches: list[list[Standing]] = [[] for _ in range(count)]
    for score in scores:
        for at, side in zip(score.players, score.sides, strict=True):
            matches[at].append(side)
    return list(map(Standing.total, matches))


def _play_rounds(
    play: Callable[[Pair], MatchResult], rounds: Iterable[list[Pair]]
) -> Iterator[MatchResult]:
    """Play each round's matches at once. A lone match is played here, where Ctrl-C reaches it."""
    for pairs in rounds:
        if len(pairs) == 1:
            yield play(pairs[0])
        else:
            yield from (score for _, score in as_finished(play, pairs))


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


def _expert_apart(rng: Random, options: BotOptions) -> tuple[OutsideBot, BotOptions]:
    """Run the expert as a bot. In threads, two would share one core and think half as well."""
    seconds = options.seconds or THINKING_SECONDS
    python = f'"{sys.executable}"' if sys.platform == "win32" else shlex.quote(sys.executable)
    command = f"{python} -P -m noughts bot --time {seconds} --seed {rng.getrandbits(32)}"
    return OutsideBot(BotKind.RUN, command), BotOptions(deadline=2 * seconds + DEADLINE_SECONDS)
