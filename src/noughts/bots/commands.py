"""Finding an outside bot's file or program."""

import os
from pathlib import Path

from noughts.common.errors import AnswerError, BotError, NoughtsError, RulesError
from noughts.common.text import printable, quoted
from noughts.rules.game_type import GameType
from noughts.rules.opponents import BotKind, Friend, Opponent, OutsideBot


def plays(player: Opponent, board: GameType) -> bool:
    is_an_engine = isinstance(player, OutsideBot) and player.kind == BotKind.GOMOCUP
    return not is_an_engine or board.is_gomoku


def ensure_plays(player: Opponent, board: GameType) -> None:
    """Refuse a bot whose command is unreadable, or whose protocol cannot describe the board."""
    if isinstance(player, OutsideBot) and player.kind != BotKind.FILE:
        command_of(player)
    if not plays(player, board):
        cure = "try --board 15x15"
        raise RulesError(f"A Gomocup engine plays five in a row only, not {board.title}: {cure}.")


def ensure_present(player: Opponent) -> None:
    """Raise BotError if the player is a file or a program that does not exist."""
    if not isinstance(player, OutsideBot):
        return
    if player.kind != BotKind.FILE:
        find_program(command_of(player)[0])
    elif not os.path.isfile(player.target):  # noqa: PTH113 (Path.is_file can raise)
        raise BotError(f"There is no file {printable(player.target)}.")


def is_confined(player: Opponent) -> bool:
    """Tell whether a player is safe to run on the word of a file of saved games."""
    if not isinstance(player, OutsideBot):
        return True
    from noughts.bots.sandbox.systems import obstacle

    return player.kind == BotKind.FILE and not obstacle()


def is_present(player: Opponent) -> bool:
    """Tell whether an opponent could be played now, at this computer."""
    try:
        ensure_present(player)
    except NoughtsError:
        return False
    return player != Friend.BY_LINK


def find_program(name: str) -> str:
    """Return a program's path. Windows needs it in full to start a `.cmd`, such as npx."""
    from shutil import which

    if path := which(name):
        return str(Path(path).absolute())
    raise BotError(f"There is no program {printable(name)} that can be run.")


def command_of(bot: OutsideBot, *, windows: bool = os.name == "nt") -> list[str]:
    """Split a command as a shell would. On Windows, \\ and ' are ordinary letters of a path."""
    from shlex import shlex

    lexer = shlex(bot.target, posix=True)
    lexer.whitespace_split, lexer.commenters = True, ""
    if windows:
        lexer.escape, lexer.quotes = "", '"'
    try:
        words = list(lexer)
    except ValueError as error:
        raise AnswerError(f"The command {quoted(bot.target)} cannot be split: {error}.") from None
    if not words or "\0" in bot.target:
        raise AnswerError(f"A command must follow {bot.kind}, as in 'run:java Bot.java'.")
    return words
