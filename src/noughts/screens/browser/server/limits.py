"""What the server refuses. Each limit is well above what a class of 40 behind one address needs."""

from noughts.common import clock

MESSAGE_BYTES = 2048  # the longest real one is a move on 20x20, of about 500
MESSAGES_A_SECOND, MESSAGE_BURST = 40, 120  # for each connection; a held-down key sends 30
LOADS_A_SECOND, LOAD_BURST = 2, 30  # of files and pastes, for each tab
CONNECTIONS_AN_ADDRESS = 1000
CONNECTIONS = 25_000
UNSENT_BYTES = 500_000  # a page that has fallen this far behind is dropped, and reconnects
ROOMS = 20_000  # in memory
INVITATIONS_A_VISITOR = 50  # games by link that are on their list
INVITATIONS_KEPT = 200  # with those that they have removed, until old ones expire
HOLDERS = 40  # of a game's two seats: its private links, and the browsers that used them
GAMES_A_VISITOR = 1000  # saved; past this the oldest go
WAITING_JOBS, JOBS_A_PERSON = 2000, 50  # in each of the three pools
OVERTIME_SECONDS = 60  # a job that overruns its time by this much is stopped
SILENT_SECONDS = 30  # a connection that is not a page's socket is closed within twice this
WORKERS = 8  # processes in a pool; each may come to hold 300 MB
IDLE_SECONDS = 600  # then a room that nobody is looking at leaves memory
EXPIRY_DAYS = 30
TIDY_SECONDS, EXPIRE_SECONDS = 60, 3600  # how often those last two are looked for


class Allowance:
    """A bucket that each request draws from, and that time refills."""

    __slots__ = ("_burst", "_checked", "_left", "_rate")

    def __init__(self, a_second: float, burst: int) -> None:
        self._rate, self._burst = a_second, burst
        self._left, self._checked = float(burst), clock.elapsed()

    def spend(self) -> bool:
        now = clock.elapsed()
        self._left = min(self._burst, self._left + (now - self._checked) * self._rate) - 1
        self._checked = now
        return self._left >= 0
