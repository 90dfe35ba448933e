"""A store of 100,000 games, beside none."""

import os
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.measure import NOUGHTS, peak_megabytes, seconds
from noughts.play.store.database import insertion

GAMES = 100_000
PLAY = [NOUGHTS, "--name", "A", "--mark", "x", "--friend", "B", "--first", "me"]


def fill(home: Path) -> None:
    """Play one game, and copy it under a thousand pairs of names."""
    one_game = {"input": b"1\n4\n2\n5\n3\n", "env": {"NOUGHTS_HOME": str(home)}}
    subprocess.run(PLAY, capture_output=True, check=True, **one_game)
    with closing(sqlite3.connect(home / "games.sqlite3")) as database, database:
        database.row_factory = sqlite3.Row
        game = dict(database.execute("SELECT * FROM games").fetchone()) | {"id": None}
        rows = (
            game | {"name": f"P{n % 50}", "opponent_name": f"Q{n % 1000}", "token": str(n)}
            for n in range(GAMES)
        )
        database.executemany(insertion("games", game), rows)


def run(_full: bool) -> None:
    """Time the start of a game, and the history."""
    with TemporaryDirectory() as many, TemporaryDirectory() as none:
        fill(Path(many))
        starts = [[seconds(*PLAY, NOUGHTS_HOME=home) for home in (many, none)] for _ in range(31)]
        slow, quick = map(median, zip(*starts, strict=True))
        print(
            f"start a game: {slow * 1000:.0f} ms with {GAMES:,} saved, "
            f"{quick * 1000:.0f} ms with none, ratio {slow / quick:.2f}"
        )
        for flags in [], ["--json"]:
            took = median(seconds(NOUGHTS, "history", *flags, NOUGHTS_HOME=many) for _ in range(3))
            print(f"{' '.join(['history', *flags])}: {took:.2f} s")
        os.environ["NOUGHTS_HOME"] = many
        print(f"history --json: {peak_megabytes(NOUGHTS, 'history', '--json'):.0f} MB")
        del os.environ["NOUGHTS_HOME"]
