"""The questions before a game. Each is skipped if its flag gave the answer."""

from random import Random

from noughts.console.terminal import ask, choose
from noughts.errors import AnswerError, BotError
from noughts.players import LEVELS
from noughts.referee.entrants import ensure_present, read_player
from noughts.rules import Mark
from noughts.settings import HUMAN, Settings, Wishes
from noughts.sitting import against
from noughts.text import listed, read_name, same_name

COIN = ("heads", "tails")


def ask_settings(wishes: Wishes, last: Settings) -> Settings:
    """Ask who plays, offering the last game's answers."""
    name = wishes.name or ask("Your name", read_name, last.name)
    mark = wishes.mark or Mark(choose("Your mark", list(Mark), last.mark))
    question = f"Opponent ({listed([*LEVELS, HUMAN])})"
    opponent = wishes.opponent or ask(question, _read_opponent, last.opponent)
    settings = against(Settings(wishes.rules, name, mark, seconds=wishes.seconds), opponent)
    if opponent != HUMAN:
        return settings

    def read_friend(text: str) -> str:
        """Accept any name but the first."""
        if same_name(text, name):
            raise AnswerError(f"{name} is playing already: type a different name.")
        return read_name(text)

    friend = wishes.friend
    if not friend or same_name(friend, name):
        known = last.opponent == HUMAN and not same_name(last.opponent_name, name)
        friend = ask(
            "Second player's name", read_friend, (last if known else settings).opponent_name
        )
    return against(settings, HUMAN, friend)


def ask_starter(wishes: Wishes, settings: Settings, rng: Random) -> Mark:
    """Settle who starts: by a toss, unless `--first` says otherwise."""
    first = wishes.first or "coin"
    if first == "ask":
        first = choose(f"Who starts, {settings.name}?", ("me", "opponent", "coin"), "me")
    if first == "coin":
        call = wishes.call or choose(f"Call the toss, {settings.name}", COIN, COIN[0])
        coin = rng.choice(COIN)
        print(f"The coin shows {coin}.", end=" ")
        first = "me" if call == coin else "opponent"
    return settings.mark if first == "me" else settings.mark.other


def _read_opponent(text: str) -> str:
    """Accept a level, a second person, or a bot that exists."""
    opponent = read_player(text, HUMAN)
    try:
        ensure_present(opponent)
    except BotError as error:
        raise AnswerError(f"{error} Choose another opponent.") from None
    return opponent
