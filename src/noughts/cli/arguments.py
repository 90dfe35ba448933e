"""The commands, their flags and their help."""

import argparse
import re
from collections.abc import Callable, Sequence
from typing import NoReturn, TypeVar

from noughts import __version__
from noughts.engine.analysis import ANALYSE_SECONDS, SOLVE_SECONDS
from noughts.errors import AnswerError, NoughtsError
from noughts.players import LEVELS
from noughts.rules import Rules
from noughts.text import clipped, quoted, read_name

MAX_SECONDS = 86_400
MAX_COUNT = 1_000_000
PLAYERS = f"{', '.join(LEVELS)}, FILE.py or run:COMMAND"
EXAMPLES = """examples:
  noughts                              play, after a few questions
  noughts --vs expert --board 15x15    five in a row against the computer
  noughts window                       play in a desktop window
  noughts analyse x../.o./...          the value of every move
  noughts review --moves "5 2 1 9"     where a game was won and lost
  noughts check tictactoe.py           can this bot be beaten?

noughts COMMAND --help lists a command's flags."""

Parsed = TypeVar("Parsed")


class _Parser(argparse.ArgumentParser):
    """A parser whose errors are one line."""

    def error(self, message: str) -> NoReturn:
        """Give the cause, and where to find help."""
        self.exit(2, f"noughts: {clipped(message, 300).rstrip('.')}. See {self.prog} --help\n")


def parse(argv: Sequence[str]) -> argparse.Namespace:
    """Read a command line. Its `command` is a function in this package, as `module.function`."""
    parser = _Parser(
        prog="noughts",
        description="Tic-tac-toe, from 3x3 up to five in a row. With no command, it plays.",
        epilog=EXAMPLES,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=f"noughts {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)

    def add(command: str, job: str, example: str, *aliases: str) -> _Parser:
        """Add one subcommand."""
        name = command.partition(".")[2]
        subparser = commands.add_parser(
            name,
            aliases=aliases,
            help=job,
            description=f"{job[0].upper()}{job[1:]}.",
            epilog=f"example: noughts {name} {example}",
        )
        subparser.set_defaults(command=command)
        return subparser

    _play(add("playing.play", "play in the console", "--name Sam --vs expert --first me"))
    _seed(add("playing.classic", "play two people in a fixed dialogue", "--seed 1"))
    _window(add("playing.window", "play in a desktop window", "--vs medium --board 6x6"))
    analyse = add("solving.analyse", "show the value of every move", "x../.o./... x", "analyze")
    _position(analyse, ANALYSE_SECONDS)
    _position(
        add("solving.solve", "prove a position's value", "--board 6x6 --line 4"), SOLVE_SECONDS
    )
    _review(add("learning.review", "show where a game was won and lost", '--moves "5 2 1 9"'))
    _puzzle(add("learning.puzzle", "find the winning or saving move", "--board 5x5"))
    _json(add("learning.history", "list saved games and your record", "--json > games.jsonl"))
    _check(add("refereeing.check", "prove a 3x3 bot unbeatable, or beat it", "tictactoe.py"))
    _match(add("refereeing.match", "play two players against each other", "bot.py expert"))
    _bot(add("solving.bot", "serve a level over the bot protocol", "medium < positions.txt"))

    if not argv or (argv[0].startswith("-") and argv[0] not in ("-h", "--help", "--version")):
        argv = ["play", *argv]
    return parser.parse_args(argv)


def rules_from(arguments: argparse.Namespace) -> Rules:
    """Combine `--board` and `--line`."""
    width, height = arguments.board or (3, 3)
    return Rules(width, height, arguments.line)


def _game(parser: _Parser, starters: Sequence[str]) -> None:
    """Add the flags that the console and the window share."""
    add = parser.add_argument
    add("--name", type=_reader(read_name), help="your name")
    add("--mark", type=_word, choices=("x", "o"), help="your mark")
    add("--vs", metavar="PLAYER", help=f"your opponent: human, {PLAYERS}")
    add("--friend", metavar="NAME", type=_reader(read_name), help="the second person's name")
    add("--first", type=_word, choices=starters, help="who starts")
    _board(parser)
    _time(parser, "for a move by the expert or the coach (1), or by a bot (30)")
    _seed(parser)
    add("--no-save", action="store_true", help="leave the saved games alone")
    add("--resume", action="store_true", help="carry on the last unfinished game")


def _play(parser: _Parser) -> None:
    """Add the flags of `play`."""
    _game(parser, ("coin", "me", "opponent", "ask"))
    parser.add_argument(
        "--call", type=_word, choices=("heads", "tails"), help="your call of a toss"
    )
    _count(parser, "--games", "play this many games, without asking to play again")


def _window(parser: _Parser) -> None:
    """Add the flags of `window`."""
    _game(parser, ("coin", "me", "opponent"))
    parser.add_argument("--classic", action="store_true", help="the bare form, for two people")
    parser.set_defaults(call=None, games=None)


def _position(parser: _Parser, seconds: float) -> None:
    """Add the arguments of `analyse` and `solve`."""
    parser.add_argument(
        "position",
        nargs="*",
        metavar="POSITION",
        help="ROWS [TURN [LINE]], or - to read one a line; an empty board if left out",
    )
    _board(parser)
    _time(parser, f"for each position ({seconds:g})", seconds)
    _json(parser)


def _review(parser: _Parser) -> None:
    """Add the arguments of `review`."""
    source = parser.add_mutually_exclusive_group()
    number = _reader(lambda text: _whole_number(text, 10**18))
    source.add_argument("id", nargs="?", metavar="ID", type=number, help="a saved game (the last)")
    source.add_argument("--moves", help="the moves of a game, with spaces between")
    parser.add_argument("--first", type=_word, choices=("x", "o"), help="who began --moves (x)")
    _board(parser)
    _time(parser, f"for the whole game ({ANALYSE_SECONDS:g})", ANALYSE_SECONDS)


def _puzzle(parser: _Parser) -> None:
    """Add the flags of `puzzle`."""
    _board(parser)
    _seed(parser)


def _check(parser: _Parser) -> None:
    """Add the arguments of `check`."""
    parser.add_argument("players", nargs="+", metavar="PLAYER", help=PLAYERS)
    _count(parser, "--repeat", "ask this often in each position, and judge by the worst (1)", 1)
    _time(parser, "for each move (30)")
    _seed(parser)
    _json(parser)


def _match(parser: _Parser) -> None:
    """Add the arguments of `match`."""
    parser.add_argument("players", nargs=2, metavar="PLAYER", help=PLAYERS)
    _count(parser, "--games", "how many games (20)", 20)
    _board(parser)
    _time(parser, "for a move by the expert (1), or by a bot (30)")
    _seed(parser)
    _json(parser)


def _bot(parser: _Parser) -> None:
    """Add the arguments of `bot`."""
    parser.add_argument(
        "level", nargs="?", type=_word, choices=LEVELS, default="expert", help="the level (expert)"
    )
    _time(parser, "for a move by the expert (1)")
    _seed(parser)


def _board(parser: _Parser) -> None:
    """Add `--board` and `--line`."""
    parser.add_argument("--board", metavar="WxH", type=_reader(_size), help="3x3 to 19x19")
    _count(parser, "--line", "how many in a row win (3, 4 or 5, by the board)")


def _time(parser: _Parser, purpose: str, default: float | None = None) -> None:
    """Add `--time`."""
    parser.add_argument(
        "--time", metavar="S", type=_reader(_seconds), default=default, help=f"seconds {purpose}"
    )


def _count(parser: _Parser, flag: str, job: str, default: int | None = None) -> None:
    """Add a flag that takes a positive whole number."""
    parser.add_argument(flag, metavar="N", type=_reader(_whole_number), default=default, help=job)


def _seed(parser: _Parser) -> None:
    """Add `--seed`."""
    parser.add_argument("--seed", metavar="N", type=int, help="make the random choices repeatable")


def _json(parser: _Parser) -> None:
    """Add `--json`."""
    parser.add_argument("--json", action="store_true", help="print one JSON object a line")


def _reader(read: Callable[[str], Parsed]) -> Callable[[str], Parsed]:
    """Let argparse show the message of one of our errors."""

    def convert(text: str) -> Parsed:
        """Read one argument."""
        try:
            return read(text)
        except NoughtsError as error:
            raise argparse.ArgumentTypeError(str(error)) from None

    return convert


def _word(text: str) -> str:
    """Ignore letter case and outer spaces."""
    return text.strip().lower()


def _size(text: str) -> tuple[int, int]:
    """Read `WxH`."""
    if found := re.fullmatch(r"(\d{1,9}) *[x\N{MULTIPLICATION SIGN}] *(\d{1,9})", _word(text)):
        return int(found[1]), int(found[2])
    raise AnswerError(f"{quoted(text)} is not a width and height, such as 6x6")


def _seconds(text: str) -> float:
    """Read a time."""
    try:
        if 0 < float(text) <= MAX_SECONDS:
            return float(text)
    except ValueError:
        pass
    raise AnswerError(f"{quoted(text)} is not a time above 0 and up to {MAX_SECONDS:,} seconds")


def _whole_number(text: str, most: int = MAX_COUNT) -> int:
    """Read a count."""
    if re.fullmatch(r"\d{1,19}", text.strip()) and 1 <= int(text) <= most:
        return int(text)
    raise AnswerError(f"{quoted(text)} is not a whole number from 1 to {most:,}")
