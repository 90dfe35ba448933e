"""The settings that a screen offers, and what comes of choosing among them."""

from pathlib import Path

from noughts.bots.commands import ensure_plays
from noughts.common.text import clipped, same_name
from noughts.play.settings import NAMELESS, NAMELESS_FRIEND, Choices, Limits, Settings, Starter
from noughts.rules import Mark, Rules
from noughts.rules.game_names import VARIANTS
from noughts.rules.game_type import GameType
from noughts.rules.opponents import RUNGS, BotKind, Friend, Ladder, Level, Opponent, OutsideBot
from noughts.rules.record import Record, Seats

SIDES = 3, 4, 5, 6, 9, 15, 19
# One scale. Its top is the expert, who is as strong as level 10 and also heeds the clock.
OPPONENTS: dict[Opponent, str] = {
    Friend.HERE: "Friend, here",
    Ladder.LADDER: "Your level",
    **{level: level.caption for level in RUNGS[:-1]},
    Level.EXPERT: "Expert",
}
STARTERS: dict[Starter, str] = {"x": "X starts", "o": "O starts", "coin": "Coin toss"}


def boards() -> list[GameType]:
    """List the games on offer. Only a screen with a picker asks, as this loads each variant."""
    return [*(GameType.sized(Rules(side, side)) for side in SIDES), *map(GameType.read, VARIANTS)]


def chosen(settings: Settings, choices: Choices) -> Settings:
    """Apply choices to settings. A file's path is made absolute, to resume from anywhere."""
    seats, board = settings.seats, choices.board or settings.board
    name, opponent = choices.name or seats.name, choices.opponent or seats.opponent
    ensure_plays(opponent, board)
    if isinstance(opponent, Friend):
        known = seats.opponent_name if seats.opponent == opponent else None
        offered = filter(None, (choices.friend, known, NAMELESS_FRIEND, NAMELESS))
        opponent_name = next(friend for friend in offered if not same_name(friend, name))
    elif isinstance(opponent, OutsideBot) and opponent.kind == BotKind.FILE:
        path = Path(opponent.target).absolute()
        opponent, opponent_name = opponent._replace(target=str(path)), clipped(path.name, 37)
    else:
        opponent_name = clipped(str(opponent), 37)
    return Settings(
        board=board,
        seats=Seats(name, choices.mark or seats.mark, opponent, opponent_name),
        starter=choices.starter or settings.starter,
        limits=Limits.of(choices.seconds, opponent).or_else(settings.limits),
    )


def opponent_shown(seats: Seats) -> str:
    """Return a picker's name for an opponent, which a flag or a saved game may have brought."""
    other = seats.opponent.caption if isinstance(seats.opponent, Level) else seats.opponent_name
    return OPPONENTS.get(seats.opponent, other)


def starter_shown(settings: Settings, game: Record) -> Starter:
    """Return the one of `STARTERS` that a picker shows. It agrees with the game that is on."""
    if settings.first is None:
        return "coin"
    return "x" if (settings.first if game.practice else game.start.turn) == Mark.X else "o"
