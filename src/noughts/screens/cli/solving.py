"""The commands that answer positions: `analyse` and `solve`."""

import sys
from argparse import Namespace
from collections.abc import Callable
from itertools import count

from noughts.common import clock
from noughts.common.errors import AnswerError, NoughtsError
from noughts.engine.solvers import Solvers
from noughts.position import Position
from noughts.screens.cli.flags import board_from, position_from
from noughts.screens.console import values
from noughts.screens.console.progress import watched_budget
from noughts.screens.console.terminal import print_json, read_line, warn


def analyse(arguments: Namespace) -> int:
    if arguments.tree and arguments.json:
        raise AnswerError("--tree is a drawing, so it goes without --json.")
    if arguments.tree:
        return _for_each_position(arguments, values.show_tree)
    solvers = Solvers()

    def answer(position: Position) -> None:
        with watched_budget(arguments.time) as budget:
            analysis = solvers.of(position).analyse(position, budget)
        if arguments.json:
            moves = [move._asdict() for move in analysis.moves]
            _print_answer(position, value=analysis.value, plies=analysis.plies, moves=moves)
        else:
            values.show_analysis(position, analysis)

    return _for_each_position(arguments, answer)


def solve(arguments: Namespace) -> int:
    """Give a position's value, and a move that keeps it."""
    solvers = Solvers()

    def answer(position: Position) -> None:
        solver = solvers.of(position)  # loaded first, so that only the search is timed
        start = clock.elapsed()
        with watched_budget(arguments.time) as budget:
            solution = solver.solve(position, budget)
        seconds = round(clock.elapsed() - start, 4)
        if arguments.json:
            _print_answer(position, **solution._asdict(), seconds=seconds)
        else:
            values.show_solution(position, solution, seconds)

    return _for_each_position(arguments, answer)


def _for_each_position(arguments: Namespace, answer: Callable[[Position], None]) -> int:
    """Answer the position given, those on standard input, or an empty board."""

    def answer_line(line: str) -> None:
        """Answer one position of a stream, with a gap after a drawing."""
        answer(position_from(line, arguments))
        if not arguments.json:
            print()

    if arguments.moves is not None:
        from noughts.screens.cli.moves import typed_game

        if arguments.position:
            raise AnswerError("Give a POSITION or --moves, but not both.")
        answer(typed_game(arguments, arguments.first).position)
        return 0
    if arguments.first:
        raise AnswerError("--first goes with --moves. A POSITION gives its own turn.")
    if arguments.position == ["-"]:
        return for_each_line(answer_line, as_json=arguments.json)
    given = arguments.position
    answer(position_from(" ".join(given), arguments) if given else board_from(arguments).start())
    return 0


def for_each_line(answer: Callable[[str], None], *, as_json: bool) -> int:
    """Answer each line as it comes. A bad one is reported, and makes the exit code 2."""
    code = 0
    for number in count(1):
        try:
            if (line := read_line()).strip():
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
    print_json({"position": str(position), "status": position.status, **fields})
