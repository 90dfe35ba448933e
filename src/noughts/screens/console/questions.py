"""The questions before a game. Each is skipped if its flag gave the answer."""

from noughts.bots.commands import ensure_plays, ensure_present
from noughts.common.errors import AnswerError, BotError, RulesError
from noughts.common.text import listed, read_name, same_name
from noughts.play.session.choosing import chosen
from noughts.play.session.commands import NewGame
from noughts.play.session.series import COIN
from noughts.play.settings import Choices, Settings, Starter
from noughts.rules import Mark
from noughts.rules.game_type import GameType
from noughts.rules.opponents import LEVELS, Friend, Ladder, Opponent, read_opponent
from noughts.rules.record import Seats
from noughts.screens.console.terminal import ask, choose

STARTERS: tuple[Starter, ...] = ("me", "opponent", "coin")


def ask_settings(choices: Choices, last: Seats) -> Settings:
    board = choices.board or GameType.sized()
    name = choices.name or ask("Your name", read_name, last.name)
    mark = choices.mark or choose("Your mark", list(Mark), last.mark)

    def read_playable(text: str) -> Opponent:
        opponent = read_opponent(text)
        try:
            ensure_present(opponent)
            ensure_plays(opponent, board)
        except (BotError, RulesError) as error:
            raise AnswerError(f"{error} Choose another opponent.") from None
        return opponent

    def read_friend(text: str) -> str:
        if same_name(text, name):
            raise AnswerError(f"{name} is playing already: type a different name.")
        return read_name(text)

    question = f"Opponent ({listed([LEVELS, Ladder.LADDER, Friend.HERE])})"
    opponent = choices.opponent or ask(question, read_playable, str(last.opponent))
    choices = choices._replace(name=name, mark=mark, opponent=opponent)
    settings = chosen(Settings(board, last), choices)
    if opponent == Friend.HERE and settings.seats.opponent_name != choices.friend:
        friend = ask("Second player's name", read_friend, settings.seats.opponent_name)
        return chosen(settings, Choices(friend=friend))
    return settings


def ask_start(name: str, starter: Starter | None, call: str | None) -> NewGame:
    """Ask who starts if no `starter` is given, and for a toss, the call if none is."""
    starter = starter or choose(f"Who starts, {name}?", STARTERS, "me")
    if starter != "coin":
        return NewGame(starter)
    call = call or choose(f"Call the toss, {name}", COIN, COIN[0])
    return NewGame("coin", "heads" if call == "heads" else "tails")
