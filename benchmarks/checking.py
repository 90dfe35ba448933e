"""Checking a class, confined beside trusted, and a class's tournament."""

from pathlib import Path
from subprocess import DEVNULL
from tempfile import TemporaryDirectory
from time import sleep

import psutil

from benchmarks.measure import NOUGHTS, race, seconds

EXAMPLES = Path(__file__).parent.parent / "examples"
SEARCH = """
def value(board):
    if winner(board) or not free_squares(board):
        return -1 if winner(board) else 0
    mark = whose_turn(board)
    return max(-value(after(board, move, mark)) for move in free_squares(board))

def best(board, moves):
    return min(moves, key=lambda move: value(after(board, move, whose_turn(board))))
"""
AS_IN_THE_COURSE = """
def minimax(board):
    return None if winner(board) or not free_squares(board) else best(board, free_squares(board))
"""


def make_class(folder: Path, students: int, *, vary: bool = False) -> Path:
    """Give each student a copy of the example. If they `vary`, every other one uses chance."""
    for number in range(students):
        source = (EXAMPLES / "tictactoe.py").read_text("utf-8")
        if vary and number % 2:
            source = f"import random\n{source.replace('empty[0]', 'random.choice(empty)')}"
        (own := folder / f"student{number}").mkdir(parents=True)
        (own / "tictactoe.py").write_text(source, "utf-8")
    return folder


def most_megabytes(*command: object) -> float:
    """Run a command, and return the most resident memory that it and its children had at once."""
    most, process = 0, psutil.Popen(list(map(str, command)), stdout=DEVNULL)
    while process.poll() is None:
        try:
            family = [process, *process.children(recursive=True)]
            most = max(most, sum(member.memory_info().rss for member in family))
        except psutil.Error:  # one has just ended
            continue
        sleep(0.1)
    return most / 1e6


def plain_minimax(folder: Path) -> tuple[Path, Path, Path]:
    """Write the starter as a beatable console program, and with one search in both shapes."""
    starter = (EXAMPLES / "starter.py").read_text("utf-8").replace("choose", "pick")
    rules = starter.partition("if __name__")[0] + SEARCH
    sources = starter, f"{rules}\npick = best\nplay()", rules + AS_IN_THE_COURSE
    paths = folder / "beatable.py", folder / "console.py", folder / "course.py"
    for path, source in zip(paths, sources, strict=True):
        path.write_text(source, "utf-8")
    return paths


def run(_full: bool) -> None:
    """Time them."""
    with TemporaryDirectory() as name:
        folder = Path(name)
        check = [NOUGHTS, "check", make_class(folder / "check", 30), "--csv"]
        confined, trusted = race([check, [*check, "--trust"]], runs=5)
        ratio = confined / trusted
        print(f"check 30 bots: {confined:.1f} s; with --trust: {trusted:.1f} s, ratio {ratio:.2f}")
        programs = [[NOUGHTS, "check", path] for path in plain_minimax(folder)]
        beatable, console, course = race(programs, runs=3)
        print(f"a beatable console program: {beatable:.1f} s")
        print(
            f"plain minimax, as a console program: {console:.1f} s; as a function: {course:.1f} s"
        )
        took = seconds(NOUGHTS, "match", make_class(folder / "match", 30, vary=True), "--csv")
        print(f"a tournament of 30 bots, 8,700 games: {took:.1f} s")
        for students in 30, 120:
            players = make_class(folder / str(students), students)
            megabytes = most_megabytes(NOUGHTS, "match", players, "--games", 1)
            print(f"a tournament of {students} bots, all processes together: {megabytes:.0f} MB")
