"""The commands that answer positions: `analyse`, `solve` and `bot`."""

import sys
from argparse import Namespace
from collections.abc import Callable
from itertools import count
from random import Random
from time import perf_counter

import noughts
from noughts.cli.flags import rules_from
from noughts.console import values
from noughts.console.progress import showing_progress
from noughts.console.terminal import print_json, read_line, warn
from noughts.errors import NoughtsError, PositionError
from noughts.players import level_player
from noughts.position import Position


def analyse(arguments: Namespace) -> int:
    """Give the value of every move."""

    def answer(position: Position) -> None:
        """Analyse one position."""
        with showing_progress():
            analysis = noughts.analyse(position, seconds=arguments.time)
        if arguments.json:
            moves = [move._asdict() for move in analysis.moves]
            _print_answer(position, value=analysis.value, plies=analysis.plies, moves=moves)
        else:
            values.show_analysis(position, analysis)

    return _for_each_position(arguments, answer)


def solve(arguments: Namespace) -> int:
    """Give a position's value, and a move that keeps it."""

    def answer(position: Position) -> None:
        """Solve one position."""
        start = perf_counter()
        with showing_progress():
            solution = noughts.solve(position, seconds=arguments.time)
        seconds = round(perf_counter() - start, 4)
        if arguments.json:
            _print_answer(position, **solution._asdict(), seconds=seconds)
        else:
            values.show_solution(position, solution, seconds)

    return _for_each_position(arguments, answer)


def bot(arguments: Namespace) -> int:
    """Answer each position with a cell."""
    player = level_player(arguments.level, Random(arguments.seed), arguments.time)
    return _for_each_line(lambda line: print(player(Position.parse(line))), as_json=False)


def _for_each_position(arguments: Namespace, answer: Callable[[Position], None]) -> int:
    """Answer the position given, those on standard input, or an empty board."""

    def read(text: str) -> Position:
        """Parse a position, which must agree with the flags."""
        position = Position.parse(text, line=arguments.line)
        width, height, line = position.rules
        if arguments.board not in (None, (width, height)) or arguments.line not in (None, line):
            raise PositionError(f"The position is {position.rules}, unlike --board or --line.")
        return position

    def answer_line(line: str) -> None:
        """Answer one position of a stream, with a gap after a drawing."""
        answer(read(line))
        if not arguments.json:
            print()

    if arguments.position == ["-"]:
        return _for_each_line(answer_line, as_json=arguments.json)
    given = arguments.position
    answer(read(" ".join(given)) if given else Position(rules_from(arguments)))
    return 0


def _for_each_line(answer: Callable[[str], None], *, as_json: bool) -> int:
    """Answer each line as it comes. A bad one is reported, and makes the exit code 2."""
    code = 0
    for number in count(1):
        try:
            if line := read_line():
                answer(line)
        except EOFError:
            break
        except NoughtsError as error:
            code = 2
            if as_json:
                print_json({"error": str(error)})
            else:
                warn(f"noughts: line {number}: {error}")
        sys.stdout.flush()
    return code


def _print_answer(position: Position, **fields: object) -> None:
    """Print one answer."""
    print_json({"position": str(position), "status": position.status, **fields})
