"""A series of games between two players, and its score."""

from collections.abc import AsyncIterator, Sequence
from typing import NamedTuple

from noughts.bots.python_bot import PythonBot
from noughts.common.errors import BotError, BotMoveError
from noughts.marker.tournament.openings import level_openings
from noughts.position import Position, Status, won_by
from noughts.rules import Mark
from noughts.rules.game_type import GameType
from noughts.rules.rounds import Game, Player

USUAL_GAMES = 20
BREAKDOWNS = 3  # a bot that crashes or hangs in this many games running forfeits the rest


class Schedule(NamedTuple):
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
        return {"x": 1 - self.x, "o": self.x}.get(self.result)


class Standing(NamedTuple):
    """One player's results. Of the games, it keeps only the forfeits and one loss to review."""

    wins: int = 0
    draws: int = 0
    losses: int = 0
    forfeits: tuple[Played, ...] = ()
    loss_to_review: Played | None = None

    @classmethod
    def of(cls, side: int, games: Sequence[Played]) -> "Standing":
        lost = [game for game in games if game.loser == side]
        draws = sum(game.loser is None for game in games)
        forfeits = tuple(game for game in lost if game.forfeit)
        return cls(len(games) - draws - len(lost), draws, len(lost), forfeits, _to_review(lost))

    @classmethod
    def total(cls, parts: Sequence["Standing"]) -> "Standing":
        return cls(
            sum(part.wins for part in parts),
            sum(part.draws for part in parts),
            sum(part.losses for part in parts),
            tuple(game for part in parts for game in part.forfeits),
            _to_review([part.loss_to_review for part in parts if part.loss_to_review]),
        )

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses

    @property
    def is_ranked(self) -> bool:
        """A bot that forfeits every game has not played."""
        return self.games > len(self.forfeits)

    @property
    def points(self) -> float:
        """One for a win, and a half for a draw."""
        return self.wins + self.draws / 2


def _to_review(losses: Sequence[Played]) -> Played | None:
    """Pick the shortest loss, and one that was played out if there is any."""
    with_moves = (game for game in losses if game.moves)
    return min(with_moves, key=lambda game: (bool(game.forfeit), len(game.moves)), default=None)


class MatchResult(NamedTuple):
    """A match of two `players`, by their places in the list, and whether its openings `varied`."""

    players: tuple[int, int]
    sides: tuple[Standing, Standing] = Standing(), Standing()
    varied: bool = False


class Entrant:
    player: Player  # set while it is ready to play

    def __init__(self) -> None:
        self.breakdowns, self.has_finished = 0, False
        self._has_moved = self._has_failed = False

    @property
    def never_moves(self) -> bool:
        """Whether it has been asked, and has failed every time."""
        return self._has_failed and not self._has_moved

    async def move_in(self, position: Position) -> str | int:
        """Ask for a move. One that has been given up on fails, but only when its turn comes."""
        if self.breakdowns >= BREAKDOWNS:
            raise BotError(f"It crashed or hung in {BREAKDOWNS} games running.")
        try:
            bot = self.player
            move = await bot.move_in(position) if isinstance(bot, PythonBot) else bot(position)
        except BotError as error:
            self.breakdowns = 0 if isinstance(error, BotMoveError) else self.breakdowns + 1
            self._has_failed = True
            raise
        self._has_moved = True
        return move


async def play_match(
    players: Sequence[Entrant], plan: Schedule, seed: int
) -> AsyncIterator[Played]:
    """Play the games. Without openings the first player has X, and the start alternates.

    But if the second two games only repeat the first two, they give way to varied openings. Not
    on 3x3, where a bot need never be ready for a position that its own moves do not lead to.
    """
    for player in players:
        if player.has_finished:  # then it has another chance against each opponent
            player.breakdowns = 0
    first_four: list[Played] = []
    is_varied = False
    for index in range(plan.games):
        if index == 2 and not plan.openings and plan.board != GameType.sized():
            first_four += [await _play(players, plan, at) for at in range(2, min(4, plan.games))]
            pairs = zip(first_four, first_four[2:], strict=False)
            if is_varied := all(
                one.moves == again.moves and not one.forfeit for one, again in pairs
            ):
                plan = plan._replace(
                    openings=level_openings(plan.board, (plan.games + 1) // 2, seed)
                )
                del first_four[2:]
        game = first_four[index] if index < len(first_four) else await _play(players, plan, index)
        first_four += [game] * (index < 2)
        yield game._replace(varied=is_varied)


async def _play(players: Sequence[Entrant], plan: Schedule, index: int) -> Played:
    x, first = (index % 2, Mark.X) if plan.openings else (0, list(Mark)[index % 2])
    game = Game(start=plan.board.start(first))
    for move in plan.openings[index // 2 % len(plan.openings)] if plan.openings else ():
        game.play(move)
    try:
        while (position := game.position).status == "playing":
            game.play(await players[x if position.turn == Mark.X else 1 - x].move_in(position))
    except BotError as error:
        error.__context__ = error.__traceback__ = None  # it is kept, and these hold much memory
        return Played(index + 1, x, first, game.moves, won_by(game.position.turn.other), error)
    for entrant in players:
        entrant.breakdowns, entrant.has_finished = 0, True
    return Played(index + 1, x, first, game.moves, game.position.status)
