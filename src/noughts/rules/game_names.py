"""The names of the games. Each is that of a folder of `games/`."""

NORMAL = "normal"
VARIANTS = ("ultimate", "vanishing", "misere")


def variant_named(word: str) -> str | None:
    """Return the variant that a word names, in any letter case and with or without its accent."""
    plain = word.strip().lower().replace("\u00e8", "e").replace("\u0300", "")
    return plain if plain in VARIANTS else None
