"""The format, as the steps that build it. A new file takes them all, and an old one the rest."""

from sqlite3 import Connection

from noughts.common.text import folded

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
# In version 2 a token was optional, and a copy shared its game's. The newest keeps it.
_OWN_TOKEN = """CASE WHEN id = (SELECT max(id) FROM main.games twin WHERE twin.token = games.token)
    THEN token ELSE 'game-' || id END"""
_VERSION_3 = (
    "ALTER TABLE games ADD COLUMN revision INTEGER NOT NULL DEFAULT 0",
    "ALTER TABLE games ADD COLUMN variant TEXT NOT NULL DEFAULT 'normal'",
    "ALTER TABLE rooms ADD COLUMN variant TEXT NOT NULL DEFAULT 'normal'",
    "DROP INDEX finished",
    """CREATE INDEX finished ON games (
        name, opponent_name, opponent, width, height, line, variant,
        guest, owner, mark, result, retry
    ) WHERE result != 'playing'""",
    "ALTER TABLE games ADD COLUMN start TEXT",
    "ALTER TABLE games ADD COLUMN taught TEXT",
    "ALTER TABLE games ADD COLUMN rung INTEGER",
    "CREATE INDEX ladder ON games (owner, revision) WHERE rung IS NOT NULL",
    "ALTER TABLE rooms ADD COLUMN request TEXT",
    f"UPDATE games SET revision = id, token = {_OWN_TOKEN}",
    "CREATE INDEX revisions ON games (revision)",
    "ALTER TABLE rooms ADD COLUMN earlier TEXT NOT NULL DEFAULT '[]'",
    """CREATE TABLE levels (
        owner TEXT NOT NULL,
        board TEXT NOT NULL,
        level INTEGER NOT NULL,
        used TEXT NOT NULL,
        PRIMARY KEY (owner, board)
    )""",
    """INSERT INTO levels
        SELECT owner, width || 'x' || height || '-' || line, level, used FROM puzzle_levels""",
    "DROP TABLE puzzle_levels",
    """CREATE TABLE findings (
        position TEXT PRIMARY KEY,
        value TEXT NOT NULL,
        best TEXT NOT NULL,
        line TEXT NOT NULL,
        explained INTEGER NOT NULL,
        opinion REAL,
        effort REAL NOT NULL,
        used TEXT NOT NULL,
        lasting INTEGER NOT NULL
    ) WITHOUT ROWID""",
    """CREATE TABLE lessons (
        owner TEXT NOT NULL,
        twin TEXT NOT NULL,
        position TEXT NOT NULL,
        game INTEGER NOT NULL,
        rank INTEGER NOT NULL,
        goal TEXT NOT NULL,
        level INTEGER NOT NULL,
        due TEXT,
        PRIMARY KEY (owner, twin)
    )""",
    "CREATE INDEX lesson_games ON lessons (game)",
)
_VERSION_4 = (
    "ALTER TABLE findings ADD COLUMN refuted TEXT NOT NULL DEFAULT ''",
    "ALTER TABLE findings ADD COLUMN advice TEXT",
    "ALTER TABLE findings ADD COLUMN tested REAL NOT NULL DEFAULT 0",
    "ALTER TABLE findings ADD COLUMN tries INTEGER NOT NULL DEFAULT 0",
    "ALTER TABLE rooms ADD COLUMN score TEXT",
    "ALTER TABLE rooms ADD COLUMN removed TEXT",
    "CREATE INDEX room_guests ON rooms (guest)",
    "CREATE INDEX seat_holders ON seats (holder)",
    "CREATE TABLE people (holder TEXT PRIMARY KEY, person TEXT)",
    "INSERT INTO people SELECT holder, '' FROM owners",
    "DROP TABLE owners",
    """CREATE TABLE studies (
        owner TEXT NOT NULL,
        name TEXT NOT NULL,
        study TEXT NOT NULL,
        position TEXT NOT NULL,
        used TEXT NOT NULL,
        shown REAL,
        PRIMARY KEY (owner, name)
    )""",
)
# Up to format 3 a room's score was three counts, for the pair who were playing. They move into
# `score`, as `Result`s. The table is made anew, as SQLite drops no column before 3.35.
_FIRST = """CASE opponent WHEN 'link' THEN 'host'
    ELSE 'person ' || folded(CAST(name AS BLOB)) END"""
_SECOND = """CASE opponent WHEN 'link' THEN 'guest'
    WHEN 'human' THEN 'person ' || folded(CAST(opponent_name AS BLOB)) ELSE opponent END"""
_PAIR = f"""CASE WHEN opponent = 'link' THEN '' WHEN variant != 'normal' THEN variant
        ELSE width || 'x' || height || '-' || line END,
    CASE mark WHEN 'x' THEN {_FIRST} ELSE {_SECOND} END,
    CASE mark WHEN 'x' THEN {_SECOND} ELSE {_FIRST} END"""
_ROOM = """link, used, owner, guest, width, height, line, variant, name, mark, opponent,
    opponent_name, starter, first, token, earlier, request, score, removed"""
_VERSION_5 = (
    f"""UPDATE rooms SET score = json_array(json_array(json_array({_PAIR}, 'x', x_wins),
        json_array({_PAIR}, 'o', o_wins), json_array({_PAIR}, 'draw', ties)), json_array())
        WHERE score IS NULL AND x_wins + o_wins + ties > 0""",
    f"CREATE TABLE new_rooms ({_ROOM}, PRIMARY KEY (link))",
    f"INSERT INTO new_rooms SELECT {_ROOM} FROM rooms",
    "DROP TABLE rooms",
    "ALTER TABLE new_rooms RENAME TO rooms",
    "ALTER TABLE rooms ADD COLUMN put_by TEXT",
    "ALTER TABLE rooms ADD COLUMN unseen TEXT",
    "ALTER TABLE games ADD COLUMN brought INTEGER",
    "ALTER TABLE games ADD COLUMN brought_by TEXT",
    "CREATE INDEX room_owners ON rooms (owner)",
    "CREATE INDEX room_guests ON rooms (guest)",
)
_STEPS = (_VERSION_1, _VERSION_2, _VERSION_3, _VERSION_4, _VERSION_5)
VERSION = len(_STEPS)


def migrate(database: Connection, version: int) -> None:
    """Bring a file up from `version`, inside the caller's transaction."""
    database.create_function("folded", 1, lambda name: folded(name.decode(errors="replace")))
    for step in _STEPS[version:]:
        for statement in step:
            database.execute(statement)
    database.execute(f"PRAGMA user_version = {VERSION}")
