"""Rows of CSV."""

import csv
import re
from collections.abc import Sequence
from io import StringIO

from noughts.common.text import printable


def csv_row(cells: Sequence[str]) -> str:
    """Write one line. A cell that would be taken for a formula gets a ' before it."""
    safe = [re.sub(r"^(?=\s*[=+\-@])", "'", printable(cell)) for cell in cells]
    csv.writer(line := StringIO(), lineterminator="\n").writerow(safe)
    return line.getvalue()
