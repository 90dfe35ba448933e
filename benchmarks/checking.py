"""Checking one quick bot, beside checking ten, and a class's tournament."""

from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.measure import NOUGHTS, race, seconds

BOT = Path(__file__).parent.parent / "examples" / "tictactoe.py"


def run(_full: bool) -> None:
    """Time them."""
    one, ten = race([[NOUGHTS, "check", *[BOT] * count] for count in (1, 10)], runs=3)
    print(f"check one bot: {one:.2f} s; ten: {ten:.2f} s, ratio {ten / one:.1f}")
    with TemporaryDirectory() as folder:
        for number in range(30):  # every other one never varies
            source = BOT.read_text("utf-8")
            if number % 2:
                source = f"import random\n{source.replace('empty[0]', 'random.choice(empty)')}"
            Path(folder, f"student{number}.py").write_text(source, "utf-8")
        took = seconds(NOUGHTS, "match", folder, "--csv", "--seed", 1)
    print(f"a tournament of 30 bots, 8,700 games: {took:.1f} s, ratio {took / one:.1f}")
