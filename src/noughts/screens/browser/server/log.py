"""What a running server tells whoever started it."""

import sys
from contextlib import suppress
from typing import TextIO


def tell(text: str, stream: TextIO | None = None) -> None:
    """Print, by default to standard error. That may be a file on a full disk: play goes on."""
    with suppress(OSError):
        print(text, file=stream or sys.stderr, flush=True)
