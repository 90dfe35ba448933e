"""The commands, their flags and their help. What only some need is imported late, for speed."""

import argparse
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple, NoReturn

from noughts import __version__
from noughts.common.text import clipped, listed, quoted, read_name
from noughts.engine.api import ANALYSE_SECONDS, SOLVE_SECONDS
from noughts.screens.cli import flags

ALIASES = {"analyze": "analyse", "help": "--help"}
ABOUT = "Tic-tac-toe, from 3x3 up to five in a row. With no command, it plays."
EXAMPLES = """examples:
  noughts                              play, after a few questions
  noughts --vs expert --board 15x15    five in a row against the computer
  noughts --variant ultimate           or vanishing, or misere
  noughts window                       play in a desktop window
  noughts web --share                  play in a browser, on phones too
  noughts analyse x../.o./...          the value of every move
  noughts review --moves "5 2 1 9"     where a game was won and lost
  noughts check tictactoe.py           can this bot be beaten?

noughts COMMAND --help lists a command's flags."""

MOVES = "moves from the empty board, such as 'b2 a1' or h8i9h7"

_game_id = flags.reader(lambda text: flags.whole_number(text, most=10**18))


def _id_or_record(text: str) -> int | str:
    return _game_id(text) if text.strip().lstrip("-").isdecimal() else text


class _Parser(argparse.ArgumentParser):
    """A parser whose errors are one line."""

    def __init__(self, name: str, description: str, epilog: str) -> None:
        """A fixed width spares every start the import that asks the terminal for one."""
        formatter = partial(argparse.RawDescriptionHelpFormatter, width=79)
        super().__init__(name, description=description, epilog=epilog, formatter_class=formatter)

    def error(self, message: str) -> NoReturn:
        if message.startswith("unrecognized arguments: -") and "/" in message:
            message += " (put -- before a position that starts with -)"
        self.exit(2, f"noughts: {clipped(message, 300).rstrip('.')}. See {self.prog} --help\n")


class _Command(NamedTuple):
    """A subcommand. Its function has the same name, in `module` of this package."""

    module: str
    add_arguments: Callable[[_Parser], None]
    job: str
    example: str


def parse(argv: Sequence[str]) -> argparse.Namespace:
    """Read a command line. The result also names the `module` and `function` that run it."""
    name, *rest = argv or ["play"]
    name = ALIASES.get(name, name)
    if name.startswith("-") and name not in ("-h", "--help", "--version"):
        name, rest = "play", list(argv)
    if name not in _COMMANDS:
        _answer_without_a_command(name)
    module, add_arguments, job, example = _COMMANDS[name]
    parser = _Parser(
        f"noughts {name}", f"{job.capitalize()}.", f"example: noughts {name} {example}"
    )
    parser.set_defaults(module=module, function=name)
    add_arguments(parser)
    return parser.parse_args(rest)


def _answer_without_a_command(word: str) -> NoReturn:
    """Print the overview or the version, or refuse an unknown command."""
    jobs = "".join(f"\n  {name:9}{command.job}" for name, command in _COMMANDS.items())
    parser = _Parser("noughts", f"{ABOUT}\n\ncommands:{jobs}", EXAMPLES)
    parser.add_argument("--version", action="version", version=f"noughts {__version__}")
    parser.usage = "noughts [COMMAND] [FLAGS]"
    parser.parse_known_args([word])
    parser.error(f"{quoted(word)} is not a command: choose {listed(list(_COMMANDS))}")


def _game(parser: _Parser, starters: Sequence[str]) -> None:
    """Add the flags that the console and the window share."""
    from noughts.rules.opponents import BOTS, LEVELS

    add = parser.add_argument
    add("--name", type=flags.reader(read_name), help="your name")
    add("--mark", type=flags.word, choices=("x", "o"), help="your mark")
    add("--vs", metavar="PLAYER", help=f"your opponent: human, ladder, {LEVELS}, {BOTS}")
    add("--friend", metavar="NAME", type=flags.reader(read_name), help="the second person's name")
    add("--first", type=flags.word, choices=starters, help="who starts")
    flags.add_board(parser)
    flags.add_time(parser, "for a move by the expert or the coach (1), or by a bot (30)")
    flags.add_seed(parser)
    flags.add_trust(parser)
    add("--no-save", action="store_true", help="leave the saved games alone")
    resume = "carry on the last unfinished game, or the one with this number"
    start = parser.add_mutually_exclusive_group().add_argument
    start("--moves", metavar="LIST", help=f"play on after {MOVES}")
    start("--position", help="play on from a position, such as x../.o./...")
    start("--resume", metavar="ID", nargs="?", const=True, type=_game_id, help=resume)


def _play(parser: _Parser) -> None:
    _game(parser, ("coin", "me", "opponent", "ask"))
    parser.add_argument(
        "--call", type=flags.word, choices=("heads", "tails"), help="your call of a toss"
    )
    flags.add_count(parser, "--games", "play this many games, without asking to play again")


def _classic(parser: _Parser) -> None:
    flags.add_seed(parser)
    flags.refuse_variants(parser)


def _window(parser: _Parser) -> None:
    _game(parser, ("coin", "me", "opponent"))
    parser.add_argument("--classic", action="store_true", help="the bare form, for two people")


def _web(parser: _Parser) -> None:
    add = parser.add_argument
    add("--share", action="store_true", help="let other devices on the local network connect")
    add("--host", metavar="ADDRESS", help="listen on this address (this computer alone)")
    port = "listen on this port, or 0 for any (3333, or the next free one)"
    add("--port", metavar="N", type=flags.reader(flags.port), help=port)
    add("--url", type=flags.reader(flags.site), help="the public address, behind a proxy")
    add("--no-open", action="store_true", help="do not open a browser")
    flags.add_time(parser, "for a move by the expert or the coach (1)")
    add("--no-save", action="store_true", help="leave the saved games alone")


def _position(parser: _Parser, seconds: float) -> None:
    """Add the arguments of `analyse` and `solve`."""
    parser.add_argument(
        "position",
        nargs="*",
        metavar="POSITION",
        help="ROWS [TURN [LINE]], or - to read one a line; an empty board if left out",
    )
    parser.add_argument("--moves", metavar="LIST", help=f"in place of a POSITION: {MOVES}")
    flags.add_first(parser)
    flags.add_board(parser)
    flags.add_time(parser, f"for each position ({seconds:g})", seconds)
    flags.add_json(parser)


def _analyse(parser: _Parser) -> None:
    _position(parser, ANALYSE_SECONDS)
    parser.add_argument("--tree", action="store_true", help="draw the minimax tree, on 3x3")


def _review(parser: _Parser) -> None:
    source = parser.add_mutually_exclusive_group()
    game = "a saved game's number (the last), or a .psq or SGF record"
    source.add_argument("game", nargs="?", metavar="ID|FILE", type=_id_or_record, help=game)
    source.add_argument("--moves", metavar="LIST", help=MOVES)
    flags.add_first(parser)
    flags.add_board(parser)
    flags.add_time(parser, f"for the whole game ({ANALYSE_SECONDS:g})", ANALYSE_SECONDS)
    flags.add_json(parser)


def _export(parser: _Parser) -> None:
    parser.add_argument("id", metavar="ID", type=_game_id, help="a saved game's number")
    parser.add_argument("file", metavar="FILE", help="ending in .psq, .sgf or .svg")


def _puzzle(parser: _Parser) -> None:
    parser.add_argument("--mine", action="store_true", help="the chances missed in your own games")
    flags.add_board(parser)
    flags.add_seed(parser)


def _check(parser: _Parser) -> None:
    from noughts.rules.opponents import LEVELS

    players = f"{LEVELS}, FILE.py, a notebook, run:COMMAND, or a class's folder, .zip or wildcard"
    parser.add_argument("players", nargs="+", metavar="PLAYER", help=players)
    repeat = "ask this often where chance cannot be tried in full (20, or 30 outside Python)"
    flags.add_count(parser, "--repeat", repeat)
    parser.add_argument(
        "--answers",
        metavar="TEXT",
        type=flags.reader(flags.answers),
        default=(),
        help="what to type at a console program's opening questions, such as Ann,X,1",
    )
    flags.add_time(parser, "of a bot's own time for each move (30)")
    flags.add_python(parser)
    flags.add_trust(parser)
    flags.add_seed(parser)
    parser.add_argument("--reports", metavar="DIR", help="save each bot's full report there")
    _for_a_class(parser)
    flags.refuse_variants(parser)
    parser.set_defaults(deadline=None)


def _match(parser: _Parser) -> None:
    from noughts.rules.opponents import BOTS, LEVELS

    parser.add_argument(
        "players",
        nargs="+",
        metavar="PLAYER",
        help=f"two or more of: {LEVELS}, {BOTS}; or a class's folder or .zip",
    )
    flags.add_count(parser, "--games", "for each pair (20, or two for each opening)")
    parser.add_argument("--openings", metavar="FILE", help="move lists to play with both colours")
    parser.add_argument("--list", action="store_true", help="show each game as it ends")
    flags.add_board(parser)
    flags.add_time(parser, "for a move by the expert (1), or by a bot (30)")
    flags.add_time(parser, "for a move by a bot, leaving --time to the expert", flag="--deadline")
    flags.add_python(parser)
    flags.add_trust(parser)
    flags.add_seed(parser)
    _for_a_class(parser)


def _for_a_class(parser: _Parser) -> None:
    assignment = "which to mark, if a download from Teams has several"
    parser.add_argument("--assignment", metavar="NAME", default="", help=assignment)
    form = parser.add_mutually_exclusive_group()
    form.add_argument("--csv", action="store_true", help="print a table for a spreadsheet")
    flags.add_json(form)


def _bot(parser: _Parser) -> None:
    from noughts.rules.opponents import LEVELS, Level

    parser.add_argument(
        "level",
        nargs="?",
        type=flags.word,
        choices=[level.value for level in Level],
        metavar="LEVEL",
        default="expert",
        help=f"one of {LEVELS} (expert)",
    )
    parser.add_argument("--gomocup", action="store_true", help="speak the Gomocup protocol")
    flags.add_time(parser, "for a move by the expert (1, or what a Gomocup manager allows)")
    flags.add_seed(parser)


_COMMANDS = {
    "play": _Command("playing", _play, "play in the console", "--name Sam --vs expert --first me"),
    "classic": _Command("playing", _classic, "play two people in a fixed dialogue", "--seed 1"),
    "window": _Command("playing", _window, "play in a desktop window", "--vs medium --board 6x6"),
    "web": _Command("web", _web, "play in a browser, or with a friend by link", "--share"),
    "analyse": _Command(
        "solving",
        _analyse,
        "show the value of every move",
        "x../.o./... x",
    ),
    "solve": _Command(
        "solving",
        partial(_position, seconds=SOLVE_SECONDS),
        "prove a position's value",
        "--board 6x6 --line 4",
    ),
    "review": _Command("learning", _review, "show where a game turned", '--moves "5 2 1 9"'),
    "puzzle": _Command("learning", _puzzle, "play out a win, or save a game", "--board 5x5"),
    "history": _Command("history", flags.add_json, "list saved games and your record", "--json"),
    "export": _Command("history", _export, "save a game as a record or a picture", "7 game.sgf"),
    "check": _Command("marking", _check, "prove a 3x3 bot unbeatable, or beat it", "bot.py"),
    "match": _Command("marking", _match, "play players against each other", "bot.py easy"),
    "bot": _Command("bot", _bot, "serve a level over the bot protocol", "medium --seed 1"),
}
