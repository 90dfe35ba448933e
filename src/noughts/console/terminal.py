"""Reading lines and asking questions, and colour where a terminal wants it."""

import os
import sys
from collections.abc import Callable, Sequence
from typing import TypeVar

from noughts.errors import AnswerError, IllegalMoveError, UnreadableMoveError
from noughts.text import MAX_LINE, clipped, listed, quoted

Answer = TypeVar("Answer")

_CODES = {"bold": 1, "dim": 2, "reverse": 7, "yellow": 33, "cyan": 36}


def has_colour() -> bool:
    """Tell whether the output is a terminal that takes styles."""
    return sys.stdout.isatty() and not os.environ.get("NO_COLOR") and os.getenv("TERM") != "dumb"


def styled(text: str, *styles: str) -> str:
    """Style text for a terminal, and leave it plain anywhere else."""
    if not styles or not has_colour():
        return text
    return f"\x1b[{';'.join(str(_CODES[style]) for style in styles)}m{text}\x1b[0m"


def say(text: str, indent: str = "") -> None:
    """Print a paragraph: wrapped between words on a terminal, and as one line in a pipe."""
    if sys.stdout.isatty():
        import shutil
        import textwrap

        width = min(shutil.get_terminal_size().columns - 1, 100)
        wrapper = textwrap.TextWrapper(max(width, 20), indent, indent, break_on_hyphens=False)
        print(wrapper.fill(text))
    else:
        print(indent + text)


def print_json(fields: dict[str, object]) -> None:
    """Print one object on one line."""
    import json

    print(json.dumps(fields))


def warn(message: str) -> None:
    """Print to standard error, after what has been printed so far."""
    sys.stdout.flush()
    print(message, file=sys.stderr)


def read_line() -> str:
    """Return a line without its outer spaces. Raises EOFError, or AnswerError if it is too long."""
    line = sys.stdin.readline(MAX_LINE + 1)
    if not line:
        raise EOFError
    if len(line.removesuffix("\n")) > MAX_LINE:
        while line and not line.endswith("\n"):
            line = sys.stdin.readline(MAX_LINE)
        raise AnswerError(f"That line is too long: the limit is {MAX_LINE:,} characters.")
    return line.strip()


def ask(question: str, read: Callable[[str], Answer], default: str = "") -> Answer:
    """Ask until `read` accepts the answer. `quit`, like the end of input, raises EOFError."""
    prompt = f"{question} [{clipped(default, 60)}]: " if default else f"{question}: "
    while True:
        print(styled(prompt, "bold"), end="", flush=True)
        try:
            answer = _echoed_line()
            if answer.lower() == "quit":
                raise EOFError
            return read(answer or default)
        except (AnswerError, UnreadableMoveError, IllegalMoveError) as error:
            print(error)


def choose(question: str, choices: Sequence[str], default: str) -> str:
    """Ask for one of a few words, in any letter case. A first letter will do."""
    spellings = {key: word for word in choices for key in (word, word[0])}

    def read(answer: str) -> str:
        """Find the word."""
        if answer.lower() not in spellings:
            raise AnswerError(f"{quoted(answer)} is not a choice: type {listed(choices)}.")
        return spellings[answer.lower()]

    return ask(f"{question} ({listed(choices)})", read, default)


def _echoed_line() -> str:
    """Read an answer, and finish the prompt's line where a terminal will not have done so."""
    try:
        answer = read_line()
    except (EOFError, AnswerError) as error:
        if isinstance(error, EOFError) or not sys.stdin.isatty():
            print()
        raise
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        print(clipped(answer, 60))
    return answer
