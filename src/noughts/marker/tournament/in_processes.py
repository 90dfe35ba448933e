"""The command's tournament, in which bots are processes and several matches go on at once."""

import shlex
import sys
from collections.abc import Callable, Coroutine, Sequence
from contextlib import AbstractContextManager
from random import Random

from noughts.bots.starting import DEADLINE_SECONDS, BotOptions, ready_to_play
from noughts.common.waiting import at_once
from noughts.engine.api import THINKING_SECONDS
from noughts.marker.parallel import as_finished
from noughts.marker.tournament.all_play_all import Item, Result, Tournament
from noughts.rules.opponents import BotKind, Computer, Level, OutsideBot
from noughts.rules.rounds import Player


class TournamentInProcesses(Tournament[tuple[Computer, BotOptions]]):
    def _ready(self, at: int, luck: Random) -> AbstractContextManager[Player]:
        player, options = self.players[at]
        if player == Level.EXPERT and len(self.players) > 3 and not self._plan.board.is_solved:
            player, options = _expert_apart(luck, options)
        return ready_to_play(player, luck, options)

    async def _each(
        self, work: Callable[[Item], Coroutine[object, None, Result]], items: Sequence[Item]
    ) -> list[Result]:
        """A lone match is played in this thread, where Ctrl-C reaches it."""
        if len(items) == 1:
            return [await work(items[0])]
        results = dict(as_finished(lambda item: at_once(work(item)), items))
        return [results[at] for at in range(len(items))]


def _expert_apart(rng: Random, options: BotOptions) -> tuple[OutsideBot, BotOptions]:
    """Run the expert as a bot. In threads, two would share one core and think half as well."""
    seconds = options.seconds or THINKING_SECONDS
    python = f'"{sys.executable}"' if sys.platform == "win32" else shlex.quote(sys.executable)
    command = f"{python} -P -m noughts bot --time {seconds} --seed {rng.getrandbits(32)}"
    return OutsideBot(BotKind.RUN, command), BotOptions(deadline=2 * seconds + DEADLINE_SECONDS)
