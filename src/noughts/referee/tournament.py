"""All play all, in rounds, and the standings."""

import shlex
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from random import Random
from typing import NamedTuple

from noughts.engine.api import THINKING_SECONDS
from noughts.engine.solvers import is_small
from noughts.opponents import BotKind, Computer, Level, OutsideBot
from noughts.players.process_tree import allow_open_files
from noughts.players.roster import DEADLINE_SECONDS, BotOptions, ready_to_play
from noughts.referee.match import Entrant, Plan, Played, Score, play_match
from noughts.referee.parallel import as_finished

Pair = tuple[int, int]


class Standing(NamedTuple):
    """One player's games, over all its matches."""

    wins: int
    draws: int
    losses: list[Played]

    @property
    def games(self) -> int:
        """How many it played."""
        return self.wins + self.draws + len(self.losses)

    @property
    def forfeits(self) -> list[Played]:
        """The games that it lost by a fault."""
        return [game for game in self.losses if game.forfeit]

    @property
    def points(self) -> float:
        """One for a win, and a half for a draw."""
        return self.wins + self.draws / 2


def all_play_all(
    players: dict[int, Computer],
    plan: Plan,
    rng: Random,
    options: BotOptions,
    on_game: Callable[[Pair, Played], None],
) -> list[Score]:
    """Play a match between each pair, several at once. `on_game` may be called from any thread.

    A bot is started once. It has one match a round, so it meets the others in the same order on
    any number of cores, and a seed repeats its luck.
    """
    crowded, seed = len(players) > 3 and not is_small(plan.board.rules), rng.getrandbits(64)
    allow_open_files(4 * len(players) + 100)
    with ExitStack() as stack:
        entrants = {}
        for at, player in players.items():
            luck, apart = Random(rng.getrandbits(64)), crowded and player == Level.EXPERT
            entered, own_options = _expert_apart(luck, options) if apart else (player, options)
            entrants[at] = Entrant(stack.enter_context(ready_to_play(entered, luck, own_options)))

        def play_pair(pair: Pair) -> Score:
            score = Score(pair, [])
            for game in play_match([entrants[at] for at in pair], plan, seed):
                score.games.append(game)
                on_game(pair, game)
            return score

        scores = []
        for pairs in _rounds(list(players)):
            if len(pairs) == 1:
                scores.append(play_pair(pairs[0]))
            else:
                scores += [score for _, score in as_finished(play_pair, pairs)]
    return sorted(scores, key=lambda score: score.players)


def standings(count: int, scores: Sequence[Score]) -> list[Standing]:
    """Total the games of each of so many players."""
    found = [Standing(0, 0, []) for _ in range(count)]
    for score in scores:
        for side, at in enumerate(score.players):
            (wins, _, draws), before = score.totals(side), found[at]
            losses = before.losses + score.losses(side)
            found[at] = Standing(before.wins + wins, before.draws + draws, losses)
    return found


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
