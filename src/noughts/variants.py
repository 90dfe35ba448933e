"""The other games. Each is a folder of `games/`, which is imported when it is first played."""

from importlib import import_module
from typing import Any, Literal

NORMAL = "normal"
VARIANTS = ("ultimate", "vanishing", "misere")


def variant_named(word: str) -> str | None:
    """Return the variant that a word names, in any letter case and with or without its accent."""
    plain = word.strip().lower().replace("\u00e8", "e").replace("\u0300", "")
    return plain if plain in VARIANTS else None


def part_of(variant: str, part: Literal["position", "solver", "coach"]) -> Any:
    """Return one of the three modules that every variant has. `games` says what is in each."""
    return import_module(f"noughts.games.{variant}.{part}")
