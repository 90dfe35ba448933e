"""Checking programs, beside the last release, and a class's tournament."""

from pathlib import Path
from subprocess import DEVNULL
from tempfile import TemporaryDirectory
from time import sleep

import psutil

from benchmarks.measure import NOUGHTS, RELEASED, both_versions, race, seconds

EXAMPLES = Path(__file__).parent.parent / "examples"
STARTER = (EXAMPLES / "starter.py").read_text("utf-8")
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
# What pupils add to the starter, in turn.
CHANGES = [
    "",
    "for move in moves:\n        if winner(after(board, move, them)): return move",
    "if (1, 1) in moves: return 1, 1",
    "if good := [move for move in moves if 1 not in move]: return random.choice(good)",
]
SAFELY = """
from functools import cache
@cache
def score(rows):
    if winner(rows) or not free_squares(rows):
        return -1 if winner(rows) else 0
    return max(-score(played(rows, move)) for move in free_squares(rows))
def played(board, move):
    return tuple(map(tuple, after(board, move, whose_turn(board))))
def choose(board, moves):
    scores = {move: score(played(board, move)) for move in moves}
    return random.choice([move for move in moves if scores[move] == min(scores.values())])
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


def changed_starters(folder: Path, students: int) -> Path:
    """Write a class with as many at each of five stages, of which the last is unbeatable."""
    folder.mkdir()
    for number in range(students):
        added = "\n    ".join(['them = "XO".replace(me, "")', *CHANGES[: number % 5 + 1]])
        source = STARTER.replace("# Next, can you make it block?", added)
        (folder / f"pupil{number}.py").write_text(source + SAFELY * (number % 5 == 4), "utf-8")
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
    starter = STARTER.replace("choose", "pick")
    rules = starter.partition("if __name__")[0] + SEARCH
    sources = starter, f"{rules}\npick = best\nplay()", rules + AS_IN_THE_COURSE
    paths = folder / "beatable.py", folder / "console.py", folder / "course.py"
    for path, source in zip(paths, sources, strict=True):
        path.write_text(source, "utf-8")
    return paths


def game_for_two(folder: Path) -> None:
    """Time the model game for two, beside the same game with a random computer as O."""
    for_two, against = EXAMPLES / "steps/5_survives_typos.py", folder / "against.py"
    asks = 'input(player + ", your square: ")'
    plays = 'random.choice([square for square in board if square not in "XO"])'
    source = for_two.read_text("utf-8").replace(asks, f'{asks} if player == "X" else {plays}')
    against.write_text(f"import random\n{source}", "utf-8")
    two, one = race([[NOUGHTS, "check", path, "--csv"] for path in (for_two, against)], runs=3)
    print(f"a correct game for two: {two:.1f} s, {two / one:.2f} of one with a random computer")


def run(full: bool) -> None:
    """Time them."""
    with TemporaryDirectory() as name:
        folder = Path(name)
        game_for_two(folder)
        starters = changed_starters(folder / "starters", 30)
        beatable, console, course = plain_minimax(folder)
        with both_versions() as versions:
            for title, path in {
                "a class of 30 changed starters": starters,
                "plain minimax, as a function": course,
                "plain minimax, as a console program": console,
                "a beatable console program": beatable,
            }.items():
                checks = [[*noughts, "check", path, "--csv"] for noughts in versions]
                now, released = race(checks, runs=3 if full else 1)
                print(f"{title}: {now:.1f} s, {now / released:.2f} of {RELEASED}'s time")
        if not full:
            return
        check = [NOUGHTS, "check", starters, "--csv"]
        confined, trusted = race([check, [*check, "--trust"]], runs=5)
        print(f"the class, confined: {confined / trusted:.2f} of its time with --trust")
        took = seconds(NOUGHTS, "match", make_class(folder / "match", 30, vary=True), "--csv")
        print(f"a tournament of 30 bots, 8,700 games: {took:.1f} s")
        for students in 30, 120:
            players = make_class(folder / str(students), students)
            megabytes = most_megabytes(NOUGHTS, "match", players, "--games", 1)
            print(f"a tournament of {students} bots, all processes together: {megabytes:.0f} MB")
