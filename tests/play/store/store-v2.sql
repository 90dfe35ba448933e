-- A store in format version 2. Every release must open it, so never change this file.
PRAGMA user_version = 2;
CREATE TABLE games (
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
);
CREATE INDEX unfinished ON games (id) WHERE result = 'playing';
ALTER TABLE games ADD COLUMN owner TEXT NOT NULL DEFAULT '';
ALTER TABLE games ADD COLUMN guest TEXT;
ALTER TABLE games ADD COLUMN resigned TEXT;
ALTER TABLE games ADD COLUMN token TEXT;
CREATE INDEX visitors ON games (owner) WHERE owner != '';
CREATE INDEX guests ON games (guest) WHERE guest IS NOT NULL;
CREATE INDEX tokens ON games (token) WHERE token IS NOT NULL;
CREATE INDEX finished ON games (
    name, opponent_name, opponent, width, height, line, guest, owner, mark, result, retry
) WHERE result != 'playing';
CREATE TABLE rooms (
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
);
CREATE INDEX room_owners ON rooms (owner);
CREATE TABLE seats (
    link TEXT NOT NULL,
    holder TEXT NOT NULL,
    role TEXT NOT NULL,
    PRIMARY KEY (link, holder)
);
CREATE TABLE owners (holder TEXT PRIMARY KEY);
CREATE TABLE puzzle_levels (
    owner TEXT NOT NULL,
    width INTEGER NOT NULL,
    height INTEGER NOT NULL,
    line INTEGER NOT NULL,
    level INTEGER NOT NULL,
    used TEXT NOT NULL,
    PRIMARY KEY (owner, width, height, line)
);
INSERT INTO games VALUES
    (1, '2026-12-25T10:00:00+00:00', 3, 3, 3, 'Sam', 'o', 'expert', 'expert', NULL, 'x', 0,
     'b2 b1 a1 c3 a3 c1 a2', 'x', '', NULL, NULL, NULL),
    (2, '2026-12-25T10:01:00+00:00', 3, 3, 3, 'Sam', 'x', 'link', 'Zoë', NULL, 'x', 0,
     'b2 a1', 'o', '', 'c0ffee', 'x', '00000000000000a1'),
    (3, '2026-12-25T10:02:00+00:00', 20, 20, 5, 'Zoë', 'x', 'easy', 'easy', 0.5, 'x', 0,
     't20', 'playing', 'c0ffee', NULL, NULL, '00000000000000a2'),
    (4, '2026-12-25T10:03:00+00:00', 3, 3, 3, 'Sam', 'x', 'link', 'Zoë', NULL, 'o', 0,
     'c3', 'playing', '', 'c0ffee', NULL, '00000000000000a3');
INSERT INTO rooms VALUES
    ('sample-invitation-link', '2026-12-25T10:03:00+00:00', '', 'c0ffee', 3, 3, 3, 'Sam', 'x', 'link',
     'Zoë', 'me', 'o', '00000000000000a3', 0, 1, 0);
INSERT INTO seats VALUES ('sample-invitation-link', 'decade', 'guest');
INSERT INTO owners VALUES ('facade');
INSERT INTO puzzle_levels VALUES ('', 3, 3, 3, 4, '2026-12-25T10:04:00+00:00');
