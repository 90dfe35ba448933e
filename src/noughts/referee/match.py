"""A series of games between two players, and its score."""

import shlex
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from itertools import combinations
from random import Random
from typing import NamedTuple

from noughts.engine.api import THINKING_SECONDS
from noughts.engine.solvers import is_small
from noughts.errors import BotError, BotMoveError
from noughts.game import Game, Player
from noughts.game_type import GameType
from noughts.opponents import BotKind, Computer, Level, OutsideBot
from noughts.players.roster import DEADLINE_SECONDS, BotOptions, ready_to_play
from noughts.position import Status, won_by
from noughts.rules import Mark

BREAKDOWNS = 3  # a bot that crashes or hangs in this many games running forfeits the rest


class Plan(NamedTuple):
    """What is to be played. Each of the `openings`, which X begins, is played with both colours."""

    board: GameType
    games: int
    openings: Sequence[Sequence[str]] = ()


class Played(NamedTuple):
    """One game, in which player `x`, 0 or 1, had X. `forfeit` is the error that lost it, if any."""

    number: int
    x: int
    first: Mark
    moves: tuple[str, ...]
    result: Status
    forfeit: BotError | None = None

    @property
    def loser(self) -> int | None:
        """Which player lost."""
        return {"x": 1 - self.x, "o": self.x}.get(self.result)


class Score(NamedTuple):
    """Two players, and their games. Every total comes from here."""

    players: tuple[Computer, Computer]
    games: list[Played]

    def losses(self, side: int) -> list[Played]:
        """Return the games that a player lost."""
        return [game for game in self.games if game.loser == side]

    def forfeits(self, side: int) -> list[Played]:
        """Return those that it lost by a fault."""
        return [game for game in self.losses(side) if game.forfeit]

    def totals(self, side: int) -> tuple[int, int, int]:
        """Count a player's wins, losses and ties."""
        wins, losses = len(self.losses(1 - side)), len(self.losses(side))
        return wins, losses, len(self.games) - wins - losses


def all_play_all(
    players: Sequence[Computer],
    plan: Plan,
    rng: Random,
    options: BotOptions,
    on_game: Callable[[tuple[Computer, Computer], Played], None],
) -> list[Score]:
    """Play a match between each pair, several at once. `on_game` may be called from any thread."""
    pairs = [(pair, rng.getrandbits(64)) for pair in combinations(players, 2)]
    crowded = len(pairs) > 1 and not is_small(plan.board.rules)

    def play_pair(pair_and_seed: tuple[tuple[Computer, Computer], int]) -> Score:
        score, luck = Score(pair_and_seed[0], []), Random(pair_and_seed[1])
        with ExitStack() as stack:
            entered = []
            for player in score.players:
                apart = crowded and player == Level.EXPERT
                entrant, own_options = _expert_apart(luck, options) if apart else (player, options)
                entered.append(stack.enter_context(ready_to_play(entrant, luck, own_options)))
            for game in play_match(entered, plan):
                score.games.append(game)
                on_game(score.players, game)
        return score

    if len(pairs) == 1:
        return [play_pair(pairs[0])]
    from noughts.referee.parallel import as_finished

    return [score for _, score in sorted(as_finished(play_pair, pairs), key=lambda done: done[0])]


def play_match(players: Sequence[Player], plan: Plan) -> Iterator[Played]:
    """Play the games. Without openings the first player has X, and the start alternates."""
    breakdowns = [0, 0]
    for index in range(plan.games):
        x, first = (index % 2, Mark.X) if plan.openings else (0, list(Mark)[index % 2])
        game = Game(start=plan.board.start(first), x=players[x], o=players[1 - x])
        if BREAKDOWNS in breakdowns:
            loser = breakdowns.index(BREAKDOWNS)
            reason = BotError(f"Not played: it had crashed or hung in {BREAKDOWNS} games running.")
            yield Played(index + 1, x, first, (), won_by(Mark.O if loser == x else Mark.X), reason)
            continue
        for move in plan.openings[index // 2 % len(plan.openings)] if plan.openings else ():
            game.play(move)
        try:
            while player := game.computer:
                game.play(player(game.position))
        except BotError as error:
            loser = x if game.position.turn == Mark.X else 1 - x
            breakdowns[loser] = 0 if isinstance(error, BotMoveError) else breakdowns[loser] + 1
            yield Played(index + 1, x, first, game.moves, won_by(game.position.turn.other), error)
        else:
            breakdowns = [0, 0]
            yield Played(index + 1, x, first, game.moves, game.position.status)


def _expert_apart(rng: Random, options: BotOptions) -> tuple[OutsideBot, BotOptions]:
    """Run the expert as a bot. In threads, two would share one core and think half as well."""
    seconds = options.seconds or THINKING_SECONDS
    python = f'"{sys.executable}"' if sys.platform == "win32" else shlex.quote(sys.executable)
    command = f"{python} -P -m noughts bot --time {seconds} --seed {rng.getrandbits(32)}"
    return OutsideBot(BotKind.RUN, command), BotOptions(deadline=2 * seconds + DEADLINE_SECONDS)
