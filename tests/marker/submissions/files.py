"""Making what students hand in, and reading their marks."""

import csv
import io
import json
from zipfile import ZIP_DEFLATED, ZipFile


def says(word):
    """A bot that fails at once with a word, which shows that it was the one to be checked."""
    return f"def minimax(board): raise Exception({word!r})"


def zipped(files):
    with ZipFile(data := io.BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def notebook(*sources):
    cells = [{"cell_type": "code", "source": it.splitlines(keepends=True)} for it in sources]
    return json.dumps({"cells": [{"cell_type": "markdown", "source": "# Mine"}, *cells]})


def rows_of(result):
    return list(csv.DictReader(result.out.splitlines()))
