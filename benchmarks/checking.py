"""Checking one quick bot, beside checking ten."""

from pathlib import Path

from benchmarks.measure import NOUGHTS, race

BOT = Path(__file__).parent.parent / "examples" / "tictactoe.py"


def run(_full: bool) -> None:
    """Time both."""
    one, ten = race([[NOUGHTS, "check", *[BOT] * count] for count in (1, 10)], runs=3)
    print(f"check one bot: {one:.2f} s; ten: {ten:.2f} s, ratio {ten / one:.1f}")
