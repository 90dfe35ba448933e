"""A series of games between two players."""

from collections.abc import Iterator
from typing import NamedTuple

from noughts.errors import BotError, BotMoveError
from noughts.game import Game
from noughts.players import Player
from noughts.rules import Mark, Rules

BREAKDOWNS = 3  # a bot that crashes or hangs in this many games running forfeits the rest
SIDES = tuple(Mark)


class Result(NamedTuple):
    """One game. `winner` is 0, 1 or None; `forfeit` is why the other player lost, if it did so."""

    winner: int | None
    forfeit: str | None = None


def play_match(players: tuple[Player, Player], rules: Rules, games: int) -> Iterator[Result]:
    """Play the games, the first player starting the first, and then by turns."""
    game = Game(rules, x=players[0], o=players[1])
    breakdowns = [0, 0]
    for number in range(games):
        if BREAKDOWNS in breakdowns:
            reason = f"Not played: it had crashed or hung in {BREAKDOWNS} games running."
            yield Result(1 - breakdowns.index(BREAKDOWNS), reason)
            continue
        game.restart(SIDES[number % 2])
        try:
            while player := game.computer:
                game.play(player(game.position))
        except BotError as error:
            loser = SIDES.index(game.position.turn)
            breakdowns[loser] = 0 if isinstance(error, BotMoveError) else breakdowns[loser] + 1
            yield Result(1 - loser, str(error))
        else:
            breakdowns = [0, 0]
            yield Result(SIDES.index(game.position.winner) if game.position.winner else None)
