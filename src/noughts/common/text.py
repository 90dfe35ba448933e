"""Text from outside: its limits, and how to show it safely."""

import unicodedata
from collections.abc import Sequence

from noughts.common.errors import AnswerError

MAX_LINE = 4096
MAX_NAME = 40
JOINERS = "\u200c\u200d"  # invisible, but part of the spelling of Persian and Indic names
EMOJI = range(0x1F000, 0x1FB00)


def printable(text: str) -> str:
    """Spell out control codes, so that a terminal shows them and does not obey them."""
    if text.isprintable():
        return text
    return "".join(
        char if char.isprintable() or _is_harmless(char) else ascii(char)[1:-1] for char in text
    )


def _is_harmless(char: str) -> bool:
    """Tell a joiner, a space, or an emoji that is newer than this Python, from a control code."""
    return char in JOINERS or unicodedata.category(char) == "Zs" or ord(char) in EMOJI


def clipped(text: str, width: int) -> str:
    """Make text printable, and cut it to about `width` characters."""
    return printable(text[:width]) + ("..." if len(text) > width else "")


def quoted(text: str) -> str:
    """Quote a user's text inside a message."""
    return f"'{clipped(text, 30)}'"


def listed(words: Sequence[str], joiner: str = "or") -> str:
    """Join words as in 'a, b or c'."""
    *others, last = words
    return f"{', '.join(others)} {joiner} {last}" if others else last


def counted(number: int, noun: str) -> str:
    """Write '1 move' or '2 moves'."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def read_name(text: str) -> str:
    """Return the name without its outer spaces, or say why it cannot be one."""
    name = text.strip()
    if not 0 < len(name) <= MAX_NAME:
        raise AnswerError(f"A name has 1 to {MAX_NAME} characters, not {len(name)}.")
    if printable(name) != name or "\N{REPLACEMENT CHARACTER}" in name:
        raise AnswerError("A name has printable characters only.")
    return name


def folded(name: str) -> str:
    """Return the one spelling of a name in every letter case and Unicode form."""
    caseless = unicodedata.normalize("NFKD", name).casefold()
    return unicodedata.normalize("NFKD", caseless)  # folding can undo the first pass


def same_name(name: str, other: str) -> bool:
    return folded(name) == folded(other)
