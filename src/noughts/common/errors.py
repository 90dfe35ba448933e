"""The errors that Noughts raises. Each message is a sentence fit to show a user."""


class NoughtsError(Exception):
    """The base of every error below."""


class RulesError(NoughtsError, ValueError):
    """The board's size or line length is unreadable or out of range."""


class PositionError(NoughtsError, ValueError):
    """The position is unreadable, or no game can reach it."""


class UnreadableMoveError(NoughtsError, ValueError):
    """The text does not name a square."""


class IllegalMoveError(NoughtsError, ValueError):
    """The square is taken or off the board, or the game is over."""


class OffBoardError(IllegalMoveError):
    """The square would need a larger board."""


class AnswerError(NoughtsError, ValueError):
    """A name, a choice or a line of input is not one that can be used."""


class ArchiveError(AnswerError):
    """An archive is damaged, or past a limit."""


class RefusedError(NoughtsError):
    """A session cannot do that for this seat, or not now."""


class BotError(NoughtsError):
    """An outside bot could not start, crashed or hung."""

    where = ""  # the position or the call in which it happened

    @property
    def fault(self) -> str:
        """What went wrong, which may be the same in many places."""
        return super().__str__()

    def __str__(self) -> str:
        return f"{self.where}: {self.fault}" if self.where else self.fault


class BotMoveError(BotError):
    """An outside bot answered in time, but not with a legal move."""


class NoMoveError(BotMoveError):
    """A Python bot returned None."""


class BotTimeoutError(BotError):
    """An outside bot missed its deadline."""


class UntestableError(BotError):
    """An outside bot met one of our limits, or lacks a library. That is no fault of its own."""


class StoreError(NoughtsError):
    """The saved games could not be read or written."""


class StoreBusyError(StoreError):
    """Another program has the saved games locked for now."""


class LaunchError(NoughtsError):
    """The desktop window or the web server could not be started."""
