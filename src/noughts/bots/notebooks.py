"""Running a notebook's cells in order, without those that wait for a person or never end."""

from noughts.bots.hosted import AsksForInputError, HostedFile
from noughts.common.errors import BotError, BotTimeoutError
from noughts.common.text import clipped

MOST_STATEMENTS = 5_000
MOST_STOPPED = 30  # cells, each of which costs a fresh start
MOST_ENDLESS = 3  # of those, each of which costs a deadline too


class NotebookLoader:
    """A notebook's starts. `remarks` names each statement that had to be stopped, or that failed.

    A statement is stopped by ending the process, as a game loop may swallow any exception. The
    notebook is then run again, with that statement and the rest of its cell left out.
    """

    def __init__(self, file: HostedFile) -> None:
        self._file = file
        self._stopped: dict[tuple[int, int], str] = {}
        self._endless = 0
        self.remarks: list[str] = []

    def run_cells(self) -> bool:
        """Run each cell until it ends or fails. Return False once another has to be stopped."""
        cells, self.remarks = self._file.request("cells"), []
        if sum(map(len, cells)) > MOST_STATEMENTS:
            raise BotError(f"A notebook may have {MOST_STATEMENTS:,} statements at the top level.")
        for cell, places in enumerate(cells):
            for index, place in enumerate(places):
                if (cell, index) in self._stopped:
                    self.remarks.append(self._stopped[cell, index])
                    break
                try:
                    failure = self._file.request("run", cell, index)
                except BotError as error:
                    self._stop(cell, index, clipped(str(place), 200), error)
                    return False
                if failure:
                    self.remarks.append(f"Cell {cell + 1} {self._file.described(failure)}")
                    if failure["ends"]:
                        break
        return True

    def _stop(self, cell: int, index: int, place: str, error: BotError) -> None:
        """Leave a statement out from now on, unless too many have been."""
        self._endless += isinstance(error, BotTimeoutError)
        why = "It asks for input." if isinstance(error, AsksForInputError) else error.fault
        self._stopped[cell, index] = f"Cell {cell + 1} was stopped at {place}. {why}"
        if len(self._stopped) > MOST_STOPPED or self._endless > MOST_ENDLESS:
            raise BotError(f"Too many of its cells had to be stopped. {self._stopped[cell, index]}")
