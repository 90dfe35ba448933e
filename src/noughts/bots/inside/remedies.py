"""The usual slips of a beginner, each with what to do about it."""

from __future__ import annotations

PYTHON_2 = "That is Python 2. Write print(...) with brackets, and input in place of raw_input."
# By the error's kind, and the first of these words that its message has.
REMEDIES: list[tuple[type[BaseException], str, str]] = [
    (TabError, "", "That line starts with a tab, and others with spaces. Use spaces everywhere."),
    (IndentationError, "expected an indent", "After a colon, the next line must move in."),
    (IndentationError, "", "Make that line start level with the others of its block."),
    (SyntaxError, "U+201", 'Those are curly quotes, from a word processor. Type plain ones: "X".'),
    (SyntaxError, "U+00A0", "That line has a space from a word processor. Type its spaces again."),
    (SyntaxError, "null bytes", "The file was saved as UTF-16, or is not text. Save it as UTF-8."),
    (ValueError, "null bytes", "The file was saved as UTF-16, or is not text. Save it as UTF-8."),
    (SyntaxError, "utf-8", "Save the file as UTF-8."),
    (SyntaxError, "call to 'print'", PYTHON_2),
    (SyntaxError, "expected ':'", "Put a colon at the end of that line."),
    (SyntaxError, "'=='", "To compare two things, write == and not =."),
    (SyntaxError, "never closed", "Close the bracket that opens on that line."),
    (SyntaxError, "unterminated", "Close the quotes that open on that line."),
    (NameError, "'raw_input'", PYTHON_2),
    (NameError, "'xrange'", "That is Python 2. Write range in place of xrange."),
    (UnboundLocalError, "", "Give that name a value first or, if it is from outside, say global."),
    (NameError, "", "Check its spelling and its capitals. If it is text, put it in quotes."),
    (IndexError, "out of range", "A list of three has the places 0, 1 and 2."),
    (TypeError, "not tuple", "A square of the board is board[row][column]."),
    (RecursionError, "", "A function calls itself without end. Stop it when the game is over."),
]


def remedy_for(error: BaseException) -> str:
    message = str(error)
    fits = (cure for kind, words, cure in REMEDIES if isinstance(error, kind) and words in message)
    return next(fits, "")
