"""The commands that play at this screen: `play`, `classic` and `window`."""

from argparse import Namespace
from contextlib import closing
from random import Random

from noughts.bots.commands import ensure_plays, ensure_present, is_confined, is_present
from noughts.common.errors import AnswerError
from noughts.common.text import clipped, same_name
from noughts.play.session.choosing import chosen
from noughts.play.session.jobs import JobRunner
from noughts.play.settings import Choices, Settings, Starter
from noughts.play.store.database import default_path
from noughts.play.store.game_rows import SavedGame
from noughts.play.store.store import Store
from noughts.rules import Mark
from noughts.rules.game_type import GameType
from noughts.rules.opponents import Friend, Opponent, read_opponent
from noughts.rules.record import Record
from noughts.screens.cli.flags import chosen_board
from noughts.screens.cli.history import numbered_game, own_games
from noughts.screens.console import play as console
from noughts.screens.console.driver import Driver
from noughts.screens.console.terminal import warn


def play(arguments: Namespace) -> None:
    starter: Starter | None = None if arguments.first == "ask" else arguments.first or "coin"
    opening, resumed = _opening(arguments), _resumed(arguments)
    choices = _choices(arguments, opening)._replace(starter=starter)
    flags = console.ConsoleFlags(arguments.call, arguments.games)
    with Driver(_store(arguments), Random(arguments.seed), trust=arguments.trust) as driver:
        console.play(choices, flags, resumed or opening, driver)


def classic(arguments: Namespace) -> None:
    """Play the fixed dialogue."""
    from noughts.screens.console import classic as dialogue

    dialogue.run(Random(arguments.seed))


def window(arguments: Namespace) -> int:
    from noughts.screens.window import launch

    opening = _opening(arguments)
    choices = _choices(arguments, opening)._replace(starter=arguments.first)
    if arguments.classic:
        if choices not in (Choices(), Choices(GameType.sized())) or arguments.resume or opening:
            raise AnswerError(
                "--classic is always two people on the normal 3x3, so it takes no settings."
            )
        return launch.classic()
    resumed, runner = _resumed(arguments), JobRunner(trust=arguments.trust, warn=warn)
    with closing(_store(arguments)) as store:
        return launch.full(choices, resumed or opening, Random(arguments.seed), store, runner)


def _opening(arguments: Namespace) -> Record | None:
    """Return the game that `--moves` or `--position` asks to play on."""
    if arguments.moves is None and arguments.position is None:
        return None
    from noughts.screens.cli.moves import game_to_play_on

    return game_to_play_on(arguments)


def _choices(arguments: Namespace, opening: Record | None) -> Choices:
    opponent: Opponent | None = Friend.HERE if arguments.friend else None
    board = opening.board if opening else chosen_board(arguments)
    if arguments.vs is not None:
        opponent = read_opponent(arguments.vs)
        ensure_present(opponent)
        ensure_plays(opponent, board or GameType.sized())
    if arguments.friend and opponent != Friend.HERE:
        raise AnswerError("--friend names a second person, so it goes with --vs human only.")
    if arguments.friend and arguments.name and same_name(arguments.friend, arguments.name):
        raise AnswerError("--name and --friend must differ.")
    return Choices(
        board=board,
        name=arguments.name,
        mark=arguments.mark and Mark(arguments.mark),
        opponent=opponent,
        friend=arguments.friend,
        seconds=arguments.time,
    )


def _resumed(arguments: Namespace) -> SavedGame | None:
    if not arguments.resume:
        return None
    if arguments.resume is True:
        with own_games() as games:
            left = games.unfinished()
            game = next((game for game in left if is_present(game.record.seats.opponent)), None)
        if game is None:
            warn("There is no unfinished game to resume, so this is a new one.")
            return None
    else:
        game = numbered_game(arguments.resume)
        if game is None or game.record.to_move is None:
            number = arguments.resume
            raise AnswerError(f"There is no unfinished game {number}: see noughts history.")
        if game.record.seats.opponent == Friend.BY_LINK:
            raise AnswerError(f"Game {game.id} is played by link: noughts web carries it on.")
        ensure_present(game.record.seats.opponent)
    opponent = game.record.seats.opponent
    typed = arguments.vs and chosen(
        Settings(game.record.board), Choices(opponent=read_opponent(arguments.vs))
    )
    is_typed_again = typed and typed.seats.opponent == opponent
    if not (is_typed_again or is_confined(opponent)):
        raise AnswerError(
            f"Game {game.id} is against {clipped(str(opponent), 200)}, which would run with your"
            " rights. If you trust it, type it again after --vs."
        )
    another = arguments.vs and not is_typed_again
    names_a_player = arguments.name or arguments.mark or another or arguments.friend
    if names_a_player or chosen_board(arguments):
        warn("A resumed game keeps its own players and board.")
    return game


def _store(arguments: Namespace) -> Store:
    return Store(None if arguments.no_save else default_path())
