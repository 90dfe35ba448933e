"""The commands that play: `play`, `classic` and `window`."""

from argparse import Namespace
from random import Random

from noughts.cli.flags import rules_from
from noughts.console import classic as dialogue
from noughts.console import play as console
from noughts.console.terminal import warn
from noughts.errors import AnswerError
from noughts.referee.entrants import ensure_present, read_player
from noughts.rules import Mark
from noughts.settings import HUMAN, Wishes
from noughts.sitting import Autosave
from noughts.store import SavedGame, Store, default_path
from noughts.text import same_name
from noughts.window import launch


def play(arguments: Namespace) -> None:
    """Play in the console."""
    wishes = _wishes(arguments)
    console.play(wishes, _resumed(arguments), Random(arguments.seed), _autosave(arguments))


def classic(arguments: Namespace) -> None:
    """Play the fixed dialogue."""
    dialogue.run(Random(arguments.seed))


def window(arguments: Namespace) -> int:
    """Play in a window."""
    wishes = _wishes(arguments)
    if not arguments.classic:
        return launch.full(
            wishes, _resumed(arguments), Random(arguments.seed), _autosave(arguments)
        )
    if wishes != Wishes() or arguments.resume:
        raise AnswerError("--classic is always two people on 3x3, so it takes no settings.")
    return launch.classic()


def _wishes(arguments: Namespace) -> Wishes:
    """Check the flags that settle who plays what."""
    opponent = HUMAN if arguments.friend else None
    if arguments.vs is not None:
        opponent = read_player(arguments.vs, HUMAN)
        ensure_present(opponent)
    if arguments.friend and opponent != HUMAN:
        raise AnswerError("--friend names a second person, so it goes with --vs human only.")
    if arguments.friend and arguments.name and same_name(arguments.friend, arguments.name):
        raise AnswerError("--name and --friend must differ.")
    return Wishes(
        rules=rules_from(arguments),
        name=arguments.name,
        mark=arguments.mark and Mark(arguments.mark),
        opponent=opponent,
        friend=arguments.friend,
        seconds=arguments.time,
        first=arguments.first,
        call=arguments.call,
        games=arguments.games,
    )


def _resumed(arguments: Namespace) -> SavedGame | None:
    """Return the game for `--resume`. It keeps its settings, but `--time` may change."""
    if not arguments.resume:
        return None
    store, last = Store(default_path()), arguments.resume is True
    game = store.last_unfinished() if last else store.game(arguments.resume)
    if game is None and last:
        warn("There is no unfinished game to resume, so this is a new one.")
        return None
    if game is None or game.result != "playing":
        raise AnswerError(f"There is no unfinished game {arguments.resume}: see noughts history.")
    if any(getattr(arguments, flag) for flag in ("name", "mark", "vs", "friend", "board", "line")):
        warn("A resumed game keeps its own players and board.")
    seconds = arguments.time or game.settings.seconds
    return game._replace(settings=game.settings._replace(seconds=seconds))


def _autosave(arguments: Namespace) -> Autosave:
    """Save, unless told not to."""
    return Autosave(None if arguments.no_save else Store(default_path()), warn)
