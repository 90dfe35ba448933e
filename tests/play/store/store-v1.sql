-- A store in format version 1. Every release must open it, so never change this file.
PRAGMA user_version = 1;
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
INSERT INTO games VALUES
    (1, '2026-12-25T10:00:00+00:00', 3, 3, 3, 'Sam', 'o', 'expert', 'expert', NULL, 'x', 0,
     'b2 b1 a1 c3 a3 c1 a2', 'x'),
    (2, '2026-12-25T10:01:00+00:00', 3, 3, 3, 'Sam', 'o', 'expert', 'expert', NULL, 'x', 1,
     'b2 a1 c3 c1 b1 b3 a2 c2 a3', 'draw'),
    (3, '2026-12-25T10:02:00+00:00', 5, 4, 4, 'Zoë', 'x', 'human', 'O''Neil', 0.5, 'o', 0,
     'c2 e4', 'playing');
