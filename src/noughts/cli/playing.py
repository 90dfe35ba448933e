"""The commands that play at this screen: `play`, `classic` and `window`."""

from argparse import Namespace
from random import Random

from noughts.cli.flags import rules_from
from noughts.cli.saved import numbered_game, own_games
from noughts.console import play as console
from noughts.console.driver import Driver
from noughts.console.terminal import warn
from noughts.errors import AnswerError
from noughts.players.names import ensure_present, read_player
from noughts.players.roster import ensure_plays
from noughts.rules import STANDARD, Mark
from noughts.session.archive import Archive, resumable
from noughts.settings import HUMAN, LINK, Choices, Starter
from noughts.store.database import default_path
from noughts.store.games import SavedGame
from noughts.text import same_name


def play(arguments: Namespace) -> None:
    """Play in the console."""
    starter: Starter | None = None if arguments.first == "ask" else arguments.first or "coin"
    choices, resumed = _choices(arguments)._replace(starter=starter), _resumed(arguments)
    routine = console.Routine(arguments.call, arguments.games)
    with Driver(_archive(arguments)) as driver:
        console.play(choices, routine, resumed, Random(arguments.seed), driver)


def classic(arguments: Namespace) -> None:
    """Play the fixed dialogue."""
    from noughts.console import classic as dialogue

    dialogue.run(Random(arguments.seed))


def window(arguments: Namespace) -> int:
    """Play in a window."""
    from noughts.window import launch

    choices = _choices(arguments)._replace(starter=arguments.first)
    if arguments.classic:
        if choices != Choices(STANDARD) or arguments.resume:
            raise AnswerError("--classic is always two people on 3x3, so it takes no settings.")
        return launch.classic()
    resumed, archive = _resumed(arguments), _archive(arguments)
    try:
        return launch.full(choices, resumed, Random(arguments.seed), archive)
    finally:
        shown = archive.warnings
        archive.close()
        for warning in set(archive.warnings) - set(shown):
            warn(warning)


def _choices(arguments: Namespace) -> Choices:
    """Check the flags that settle who plays what."""
    opponent, rules = HUMAN if arguments.friend else None, rules_from(arguments)
    if arguments.vs is not None:
        opponent = read_player(arguments.vs, HUMAN)
        ensure_present(opponent)
        ensure_plays(opponent, rules)
    if arguments.friend and opponent != HUMAN:
        raise AnswerError("--friend names a second person, so it goes with --vs human only.")
    if arguments.friend and arguments.name and same_name(arguments.friend, arguments.name):
        raise AnswerError("--name and --friend must differ.")
    return Choices(
        rules=rules,
        name=arguments.name,
        mark=arguments.mark and Mark(arguments.mark),
        opponent=opponent,
        friend=arguments.friend,
        seconds=arguments.time,
    )


def _resumed(arguments: Namespace) -> SavedGame | None:
    """Return the game for `--resume`. It keeps its settings, but `--time` may change."""
    if not arguments.resume:
        return None
    if arguments.resume is True:
        game = next(resumable(own_games(), Archive().can_play), None)
        if game is None:
            warn("There is no unfinished game to resume, so this is a new one.")
            return None
    else:
        game = numbered_game(arguments.resume)
        if game is None or game.result != "playing":
            raise AnswerError(
                f"There is no unfinished game {arguments.resume}: see noughts history."
            )
        if game.settings.opponent == LINK:
            raise AnswerError(f"Game {game.id} is played by link: noughts web carries it on.")
        ensure_present(read_player(game.settings.opponent, HUMAN))
    if any(getattr(arguments, flag) for flag in ("name", "mark", "vs", "friend", "board", "line")):
        warn("A resumed game keeps its own players and board.")
    seconds = arguments.time or game.settings.seconds
    return game._replace(settings=game.settings._replace(seconds=seconds))


def _archive(arguments: Namespace) -> Archive:
    """Save, unless told not to."""
    return Archive.at(None if arguments.no_save else default_path())
