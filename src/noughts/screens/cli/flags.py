"""The flags that several commands share, and how their values are read."""

import re
from argparse import SUPPRESS, ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable
from typing import TYPE_CHECKING, TypeVar

from noughts.common.errors import AnswerError, NoughtsError, PositionError
from noughts.common.text import MAX_LINE, listed, quoted
from noughts.position import Position
from noughts.rules import Rules
from noughts.rules.game_names import VARIANTS, variant_named
from noughts.rules.game_type import GameType
from noughts.rules.notation import looks_like_moves

if TYPE_CHECKING:
    from argparse import _ActionsContainer

MAX_SECONDS = 86_400
MAX_COUNT = 1_000_000
MOST_ANSWERS = 20

Parsed = TypeVar("Parsed")


def chosen_board(arguments: Namespace) -> GameType | None:
    """Combine `--board` and `--line`, or read `--variant`. None if none of them is given."""
    if arguments.variant and (arguments.board or arguments.line):
        raise AnswerError("--variant has its own board, so it goes without --board and --line.")
    if arguments.variant:
        return GameType.read(arguments.variant)
    width, height = arguments.board or (3, 3)
    is_given = arguments.board or arguments.line
    return GameType.sized(Rules(width, height, arguments.line)) if is_given else None


def board_from(arguments: Namespace) -> GameType:
    """Return the game that the flags ask for, which by default is the usual 3x3."""
    return chosen_board(arguments) or GameType.sized()


def position_from(text: str, arguments: Namespace) -> Position:
    """Parse a position, which must agree with `--board` and `--line`."""
    try:
        position = Position.parse(text, line=arguments.line)
    except PositionError:
        if looks_like_moves(text):
            raise PositionError(f"{quoted(text)} looks like moves: give them as --moves.") from None
        raise
    board, (width, height, line) = GameType.of(position), position.rules
    if (chosen := chosen_board(arguments)) and chosen.variant != board.variant:
        raise PositionError(f"The position is of {board.title}, unlike the flags.")
    if arguments.board not in (None, (width, height)) or arguments.line not in (None, line):
        raise PositionError(f"The position is {position.rules}, unlike --board or --line.")
    return position


def add_board(parser: ArgumentParser) -> None:
    """Add `--board`, `--line` and `--variant`."""
    parser.add_argument("--board", metavar="WxH", type=reader(_size), help="3x3 to 20x20")
    line = "how many in a row win (3, 4 or 5, by the board)"
    parser.add_argument("--line", metavar="K", type=reader(whole_number), help=line)
    other = f"another game, in place of --board: {listed(VARIANTS)}"
    parser.add_argument("--variant", metavar="NAME", type=reader(_variant), help=other)


def refuse_variants(parser: ArgumentParser) -> None:
    """Have a command that knows only the normal game say so, when it is asked for another."""

    def refuse(_: str) -> None:
        raise ArgumentTypeError(f"{parser.prog} is for the normal 3x3 game only")

    parser.add_argument("--variant", type=refuse, help=SUPPRESS)


def add_time(
    parser: ArgumentParser, purpose: str, default: float | None = None, flag: str = "--time"
) -> None:
    parser.add_argument(
        flag, metavar="S", type=reader(_seconds), default=default, help=f"seconds {purpose}"
    )


def add_count(parser: ArgumentParser, flag: str, job: str, default: int | None = None) -> None:
    parser.add_argument(flag, metavar="N", type=reader(whole_number), default=default, help=job)


def add_seed(parser: ArgumentParser) -> None:
    parser.add_argument("--seed", metavar="N", type=int, help="make the random choices repeatable")


def add_first(parser: ArgumentParser) -> None:
    """Add the `--first` that goes with `--moves`."""
    parser.add_argument("--first", type=word, choices=("x", "o"), help="who began --moves (x)")


def add_python(parser: ArgumentParser) -> None:
    parser.add_argument("--python", metavar="PATH", help="the Python that runs .py bots (this one)")


def add_trust(parser: ArgumentParser) -> None:
    job = "run Python bots unconfined, with your own rights"
    parser.add_argument("--trust", action="store_true", help=job)


def add_json(parser: "_ActionsContainer") -> None:
    parser.add_argument("--json", action="store_true", help="print one JSON object a line")


def reader(read: Callable[[str], Parsed]) -> Callable[[str], Parsed]:
    """Let argparse show the message of one of our errors."""

    def convert(text: str) -> Parsed:
        try:
            return read(text)
        except NoughtsError as error:
            raise ArgumentTypeError(str(error)) from None

    return convert


def word(text: str) -> str:
    """Ignore letter case and outer spaces."""
    return text.strip().lower()


def _variant(text: str) -> str:
    if variant := variant_named(text):
        return variant
    raise AnswerError(f"{quoted(text)} is not a variant: choose {listed(VARIANTS)}")


def _size(text: str) -> tuple[int, int]:
    if found := re.fullmatch(r"(\d{1,9}) *[x\N{MULTIPLICATION SIGN}] *(\d{1,9})", word(text)):
        return int(found[1]), int(found[2])
    raise AnswerError(f"{quoted(text)} is not a width and height, such as 6x6")


def _seconds(text: str) -> float:
    try:
        if 0 < float(text) <= MAX_SECONDS:
            return float(text)
    except ValueError:
        pass
    raise AnswerError(f"{quoted(text)} is not a time above 0 and up to {MAX_SECONDS:,} seconds")


def whole_number(text: str, most: int = MAX_COUNT) -> int:
    if re.fullmatch(r"\d{1,19}", text.strip()) and 1 <= int(text) <= most:
        return int(text)
    raise AnswerError(f"{quoted(text)} is not a whole number from 1 to {most:,}")


def answers(text: str) -> list[str]:
    """Read answers with commas between them. An empty one is the Enter key."""
    if len(text) > MAX_LINE or text.count(",") >= MOST_ANSWERS or not text.isprintable():
        raise AnswerError(f"{quoted(text)} is not one line of at most {MOST_ANSWERS} answers")
    return [answer.strip() for answer in text.split(",")]


def port(text: str) -> int:
    if re.fullmatch(r"\d{1,5}", text.strip()) and int(text) < 2**16:
        return int(text)
    raise AnswerError(f"{quoted(text)} is not a port from 0 to 65535")


def site(text: str) -> str:
    """Read a site's address, and write it as a browser writes an origin."""
    found = re.fullmatch(r"(https?)://([\w.-]+|\[[\da-f:]+\])(:\d{1,5})?/?", word(text), re.ASCII)
    if not found:
        raise AnswerError(
            f"{quoted(text)} is not an address with no path, such as https://example.org"
        )
    scheme, host, given_port = found.groups("")
    usual_port = ":443" if scheme == "https" else ":80"
    return f"{scheme}://{host}{'' if given_port == usual_port else given_port}"
