"""The questions before a game. Each is skipped if its flag gave the answer."""

from noughts.console.terminal import ask, choose
from noughts.errors import AnswerError, BotError, RulesError
from noughts.players.names import ensure_present, read_player
from noughts.players.roster import ensure_plays
from noughts.rules import STANDARD, Mark
from noughts.session.commands import NewRound
from noughts.session.play import chosen
from noughts.session.series import COIN
from noughts.settings import HUMAN, LEVELS, Choices, Settings, Starter
from noughts.text import listed, read_name, same_name

STARTERS: tuple[Starter, ...] = ("me", "opponent", "coin")


def ask_settings(choices: Choices, last: Settings) -> Settings:
    """Ask who plays, offering the last game's answers."""
    rules = choices.rules or STANDARD
    name = choices.name or ask("Your name", read_name, last.name)
    mark = choices.mark or choose("Your mark", list(Mark), last.mark)

    def read_opponent(text: str) -> str:
        opponent = read_player(text, HUMAN)
        try:
            ensure_present(opponent)
            ensure_plays(opponent, rules)
        except (BotError, RulesError) as error:
            raise AnswerError(f"{error} Choose another opponent.") from None
        return opponent

    def read_friend(text: str) -> str:
        if same_name(text, name):
            raise AnswerError(f"{name} is playing already: type a different name.")
        return read_name(text)

    question = f"Opponent ({listed([*LEVELS, HUMAN])})"
    opponent = choices.opponent or ask(question, read_opponent, last.opponent)
    choices = choices._replace(rules=rules, name=name, mark=mark, opponent=opponent)
    settings = chosen(last._replace(seconds=None), choices)
    if opponent == HUMAN and settings.opponent_name != choices.friend:
        friend = ask("Second player's name", read_friend, settings.opponent_name)
        return chosen(settings, Choices(friend=friend))
    return settings


def ask_start(name: str, starter: Starter | None, call: str | None) -> NewRound:
    """Ask who starts if no `starter` is given, and for a toss, the call if none is."""
    starter = starter or choose(f"Who starts, {name}?", STARTERS, "me")
    if starter != "coin":
        return NewRound(starter)
    call = call or choose(f"Call the toss, {name}", COIN, COIN[0])
    return NewRound("coin", "heads" if call == "heads" else "tails")
