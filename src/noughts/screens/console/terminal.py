"""Reading lines and asking questions, and colour where a terminal wants it."""

import os
import sys
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext, suppress
from typing import TypeVar

from noughts.common.errors import AnswerError, IllegalMoveError, RefusedError, UnreadableMoveError
from noughts.common.text import MAX_LINE, clipped, listed, quoted

Answer = TypeVar("Answer")
Word = TypeVar("Word", bound=str)

_CODES = {"bold": 1, "dim": 2, "reverse": 7, "yellow": 33, "cyan": 36}
EASY_TO_READ = 100  # columns
TOO_LONG = f"That line is too long: the limit is {MAX_LINE:,} characters."
ROOM_TO_TYPE = 8  # columns after a prompt


def has_colour() -> bool:
    return sys.stdout.isatty() and not os.environ.get("NO_COLOR") and os.getenv("TERM") != "dumb"


def styled(text: str, *styles: str) -> str:
    """Style text for a terminal, and leave it plain anywhere else."""
    if not styles or not has_colour():
        return text
    return f"\x1b[{';'.join(str(_CODES[style]) for style in styles)}m{text}\x1b[0m"


def columns() -> int:
    """Return the width of the terminal. A pipe has no limit."""
    if not sys.stdout.isatty():
        return sys.maxsize
    from shutil import get_terminal_size

    return get_terminal_size().columns


def say(text: str, *styles: str, indent: str = "") -> None:
    """Print a paragraph: wrapped between words on a terminal, and as one line in a pipe."""
    if not sys.stdout.isatty():
        print(indent + text)
        return
    from textwrap import TextWrapper

    width = max(20, min(columns() - 1, EASY_TO_READ))
    print(styled(TextWrapper(width, indent, indent, break_on_hyphens=False).fill(text), *styles))


def print_json(fields: dict[str, object]) -> None:
    import json

    print(json.dumps(fields))


def warn(message: str) -> None:
    """Print to standard error, after what has been printed so far."""
    sys.stdout.flush()
    print(message, file=sys.stderr)


def read_line() -> str:
    """Return a line without its end. Raises EOFError, or AnswerError if it is too long."""
    line = sys.stdin.readline(MAX_LINE + 1)
    if not line:
        raise EOFError
    if len(line.removesuffix("\n")) > MAX_LINE:
        while line and not line.endswith("\n"):
            line = sys.stdin.readline(MAX_LINE)
        raise AnswerError(TOO_LONG)
    return line.removesuffix("\n")


def ask(
    question: str,
    read: Callable[[str], Answer],
    default: str = "",
    waiting: Callable[[], AbstractContextManager[None]] = nullcontext,
) -> Answer:
    """Ask until `read` accepts the answer. `quit`, like the end of input, raises EOFError."""
    prompt = f"{question} [{clipped(default, 60)}]: " if default else f"{question}: "
    while True:
        try:
            with waiting():
                answer = _prompted(prompt).strip()
            if answer.lower() == "quit":
                raise EOFError
            return read(answer or default)
        except (AnswerError, UnreadableMoveError, IllegalMoveError, RefusedError) as error:
            say(str(error))


def choose(question: str, choices: Sequence[Word], default: Word) -> Word:
    """Ask for one of a few words."""
    return ask(f"{question} ({listed(choices)})", one_of(choices), default)


def one_of(choices: Sequence[Word]) -> Callable[[str], Word]:
    """Read one of a few words, in any letter case. A letter picks the first that it begins."""
    spellings = {key: word for word in reversed(choices) for key in (word, word[0])}

    def read(answer: str) -> Word:
        if answer.lower() not in spellings:
            raise AnswerError(f"{quoted(answer)} is not a choice: type {listed(choices)}.")
        return spellings[answer.lower()]

    return read


def _prompted(prompt: str) -> str:
    """Show a prompt and read the answer. In a pipe it is echoed, so that the output reads well."""
    if len(prompt) + ROOM_TO_TYPE > columns():
        say(prompt, "bold")
        prompt = "> "
    try:
        if sys.stdin.isatty() and sys.stdout.isatty():
            return _edited_line(prompt)
        print(styled(prompt, "bold"), end="", flush=True)
        answer = read_line()
    except (EOFError, AnswerError):
        print()
        raise
    print(clipped(answer.strip(), 60))
    return answer


def _edited_line(prompt: str) -> str:
    """Read from a terminal, with the arrow keys and a history. Windows has these built in."""
    with suppress(ImportError):
        import readline  # noqa: F401 (importing it is what makes `input` use it)

        if has_colour():  # these two bytes tell readline that a code takes no room
            prompt = f"\x01\x1b[1m\x02{prompt}\x01\x1b[0m\x02"
    line = input(prompt)
    if len(line) > MAX_LINE:
        raise AnswerError(TOO_LONG)
    return line
