"""A series of games between two players, and its score."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple

from noughts.errors import BotError, BotMoveError
from noughts.game import Game, Player
from noughts.game_type import GameType
from noughts.position import Position, Status, won_by
from noughts.referee.openings import level_openings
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
    varied: bool = False  # its opening was chosen for two players that never vary

    @property
    def loser(self) -> int | None:
        """Which player lost."""
        return {"x": 1 - self.x, "o": self.x}.get(self.result)


class Score(NamedTuple):
    """Two players, by their places in the list, and their games. Every total comes from here."""

    players: tuple[int, int]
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


class Entrant:
    """A player, and how its last games have gone."""

    def __init__(self, player: Player) -> None:
        """Start with a clean sheet."""
        self._player = player
        self.breakdowns, self.has_finished = 0, False

    def __call__(self, position: Position) -> str | int:
        """Ask for a move. One that has been given up on fails, but only when its turn comes."""
        if self.breakdowns >= BREAKDOWNS:
            raise BotError(f"It crashed or hung in {BREAKDOWNS} games running.")
        try:
            return self._player(position)
        except BotError as error:
            self.breakdowns = 0 if isinstance(error, BotMoveError) else self.breakdowns + 1
            raise


def play_match(players: Sequence[Entrant], plan: Plan, seed: int) -> Iterator[Played]:
    """Play the games. Without openings the first player has X, and the start alternates.

    But if the second two games only repeat the first two, they give way to varied openings.
    """
    for player in players:
        if player.has_finished:  # then it has another chance against each opponent
            player.breakdowns = 0
    games = (_play(players, plan, index) for index in range(plan.games))
    first_two = []
    for game in islice(games, 2):
        first_two.append(game)
        yield game
    next_two = list(islice(games, 2))
    pairs = zip(first_two, next_two, strict=False)
    repeats = all(one.moves == again.moves and not one.forfeit for one, again in pairs)
    if plan.openings or not (next_two and repeats):
        yield from chain(next_two, games)
        return
    plan = plan._replace(openings=level_openings(plan.board, (plan.games + 1) // 2, seed))
    for index in range(2, plan.games):
        yield _play(players, plan, index)._replace(varied=True)


def _play(players: Sequence[Entrant], plan: Plan, index: int) -> Played:
    """Play one of the games."""
    x, first = (index % 2, Mark.X) if plan.openings else (0, list(Mark)[index % 2])
    game = Game(start=plan.board.start(first), x=players[x], o=players[1 - x])
    for move in plan.openings[index // 2 % len(plan.openings)] if plan.openings else ():
        game.play(move)
    try:
        while player := game.computer:
            game.play(player(game.position))
    except BotError as error:
        return Played(index + 1, x, first, game.moves, won_by(game.position.turn.other), error)
    for entrant in players:
        entrant.breakdowns, entrant.has_finished = 0, True
    return Played(index + 1, x, first, game.moves, game.position.status)
