"""The format, as the steps that build it. A new file takes them all, and an old one the rest."""

from sqlite3 import Connection

_VERSION_1 = (
    """CREATE TABLE games (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        started TEXT NOT NULL,
        width INTEGER NOT NULL,
        height INTEGER NOT NULL,
        line INTEGER NOT NULL,
        name TEXT NOT NULL,
        mark TEXT NOT NULL,
        opponent TEXT NOT NULL,
        opponent_name TEXT NOT NULL,
        seconds REAL,
        first TEXT NOT NULL,
        retry INTEGER NOT NULL,
        moves TEXT NOT NULL,
        result TEXT NOT NULL
    )""",
    "CREATE INDEX unfinished ON games (id) WHERE result = 'playing'",
)
_VERSION_2 = (
    "ALTER TABLE games ADD COLUMN owner TEXT NOT NULL DEFAULT ''",
    "ALTER TABLE games ADD COLUMN guest TEXT",
    "ALTER TABLE games ADD COLUMN resigned TEXT",
    "ALTER TABLE games ADD COLUMN token TEXT",
    "CREATE INDEX visitors ON games (owner) WHERE owner != ''",
    "CREATE INDEX guests ON games (guest) WHERE guest IS NOT NULL",
    "CREATE INDEX tokens ON games (token) WHERE token IS NOT NULL",
    """CREATE INDEX finished ON games (
        name, opponent_name, opponent, width, height, line, guest, owner, mark, result, retry
    ) WHERE result != 'playing'""",
    """CREATE TABLE rooms (
        link TEXT PRIMARY KEY,
        used TEXT NOT NULL,
        owner TEXT NOT NULL,
        guest TEXT,
        width INTEGER NOT NULL,
        height INTEGER NOT NULL,
        line INTEGER NOT NULL,
        name TEXT NOT NULL,
        mark TEXT NOT NULL,
        opponent TEXT NOT NULL,
        opponent_name TEXT NOT NULL,
        starter TEXT NOT NULL,
        first TEXT NOT NULL,
        token TEXT NOT NULL,
        x_wins INTEGER NOT NULL,
        o_wins INTEGER NOT NULL,
        ties INTEGER NOT NULL
    )""",
    "CREATE INDEX room_owners ON rooms (owner)",
    """CREATE TABLE seats (
        link TEXT NOT NULL,
        holder TEXT NOT NULL,
        role TEXT NOT NULL,
        PRIMARY KEY (link, holder)
    )""",
    "CREATE TABLE owners (holder TEXT PRIMARY KEY)",
    """CREATE TABLE puzzle_levels (
        owner TEXT NOT NULL,
        width INTEGER NOT NULL,
        height INTEGER NOT NULL,
        line INTEGER NOT NULL,
        level INTEGER NOT NULL,
        used TEXT NOT NULL,
        PRIMARY KEY (owner, width, height, line)
    )""",
)
_STEPS = (_VERSION_1, _VERSION_2)
VERSION = len(_STEPS)

# Reading never writes, so that a read-only file opens. An old file is seen through this instead.
VERSION_1_AS_CURRENT = """CREATE TEMP VIEW games AS
    SELECT *, '' AS owner, NULL AS guest, NULL AS resigned, NULL AS token FROM main.games"""


def migrate(database: Connection, version: int) -> None:
    """Bring a file up from `version`, inside the caller's transaction."""
    for step in _STEPS[version:]:
        for statement in step:
            database.execute(statement)
    database.execute(f"PRAGMA user_version = {VERSION}")
