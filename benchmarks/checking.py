"""Checking a class, confined beside trusted, and a class's tournament."""

from pathlib import Path
from subprocess import DEVNULL
from tempfile import TemporaryDirectory
from time import sleep

import psutil

from benchmarks.measure import NOUGHTS, race, seconds

EXAMPLES = Path(__file__).parent.parent / "examples"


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


def run(_full: bool) -> None:
    """Time them."""
    with TemporaryDirectory() as name:
        folder = Path(name)
        check = [NOUGHTS, "check", make_class(folder / "check", 30), "--csv"]
        confined, trusted = race([check, [*check, "--trust"]], runs=5)
        ratio = confined / trusted
        print(f"check 30 bots: {confined:.1f} s; with --trust: {trusted:.1f} s, ratio {ratio:.2f}")
        took = seconds(NOUGHTS, "match", make_class(folder / "match", 30, vary=True), "--csv")
        print(f"a tournament of 30 bots, 8,700 games: {took:.1f} s")
        for students in 30, 120:
            players = make_class(folder / str(students), students)
            megabytes = most_megabytes(NOUGHTS, "match", players, "--games", 1)
            print(f"a tournament of {students} bots, all processes together: {megabytes:.0f} MB")
