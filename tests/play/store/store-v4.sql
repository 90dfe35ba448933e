-- A store of format 4, as its server and its console wrote it, on top of the sample of format 3.
BEGIN TRANSACTION;
CREATE TABLE findings (
        position TEXT PRIMARY KEY,
        value TEXT NOT NULL,
        best TEXT NOT NULL,
        line TEXT NOT NULL,
        explained INTEGER NOT NULL,
        opinion REAL,
        effort REAL NOT NULL,
        used TEXT NOT NULL,
        lasting INTEGER NOT NULL
    , refuted TEXT NOT NULL DEFAULT '', advice TEXT, tested REAL NOT NULL DEFAULT 0, tries INTEGER NOT NULL DEFAULT 0) WITHOUT ROWID;
INSERT INTO "findings" VALUES('........./........./........./........./........./........./........./........./......... x 5','unknown','','',0,0.5,9.37367800004540105418e-03,'2026-12-31T19:35:17+00:00',1,'',NULL,0.0,0);
INSERT INTO "findings" VALUES('........./........./........./........./....x..../........./........./........./......... o 5','unknown','','',0,-0.59,1.6666571566663879178e-01,'2026-12-31T19:35:17+00:00',1,'','e4',1.59999471199989806713e-01,0);
INSERT INTO "findings" VALUES('o......../........./........./........./....x..../........./........./........./......... x 5','unknown','','',0,0.92,9.37383799994495267582e-03,'2026-12-31T19:35:17+00:00',1,'',NULL,0.0,0);
INSERT INTO "findings" VALUES('o......../........./........./........./...xx..../........./........./........./......... o 5','unknown','','',0,-0.88,1.49999907900003370819e+00,'2026-12-31T19:35:17+00:00',1,'a2 f5 g5 e4 e6 d3 g6 d4 d6 f6 g7 c3 b2 c5 b5 c2 b1 c4 c6 c1','f5',1.59999615199922118335e-01,0);
INSERT INTO "findings" VALUES('o......../o......../........./........./...xx..../........./........./........./......... x 5','win','f5','f5 g5 e4 e6 d3 g6 d4 d6 f6 g7 c3 b2 c5 b5 c2 b1 c4 c6 c1',1,NULL,0.003,'2026-12-31T19:35:16+00:00',1,'',NULL,0.0,0);
INSERT INTO "findings" VALUES('o......../o......../........./........./...xxx.../........./........./........./......... o 5','loss','g5','',0,NULL,1.49999907900003370819e+00,'2026-12-31T19:35:16+00:00',1,'a3,g5 e4 e6 d3 g6 d4 d6 f6 g7 c3 b2 c5 b5 c2 b1 c4 c6 c1',NULL,0.0,0);
INSERT INTO "findings" VALUES('o......../o......../o......../........./...xxx.../........./........./........./......... x 5','win','c5','',0,NULL,0.003,'2026-12-31T19:35:15+00:00',1,'',NULL,0.0,0);
INSERT INTO "findings" VALUES('o......../o......../o......../........./...xxxx../........./........./........./......... o 5','loss','c5','',0,NULL,0.003,'2026-12-31T19:35:15+00:00',1,'a4',NULL,0.0,0);
INSERT INTO "findings" VALUES('o......../o......../o......../o......../...xxxx../........./........./........./......... x 5','win','c5','',0,NULL,0.0,'2026-12-31T19:35:14+00:00',1,'',NULL,0.0,0);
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
    , owner TEXT NOT NULL DEFAULT '', guest TEXT, resigned TEXT, token TEXT, revision INTEGER NOT NULL DEFAULT 0, variant TEXT NOT NULL DEFAULT 'normal', start TEXT, taught TEXT, rung INTEGER);
INSERT INTO "games" VALUES(1,'2026-12-31T05:45:59+00:00',3,3,3,'Player','x','ladder','ladder',0.1,'x',0,'c3 b2 b3 a3 c2 a1 a2 c1','o','',NULL,NULL,'43c08117c3626c08',1798695960592,'normal',NULL,'c3 b2 b3 a3 c2 a1 a2 c1',3);
INSERT INTO "games" VALUES(2,'2026-12-31T05:46:00+00:00',3,3,3,'Ann','x','link','Bob',0.1,'x',0,'a1','x','d3ae588106b41c158d1a8b83553427dc3f1511143beb6d0d1f749065fdfc685e','3b7e69a25ab4cc89d383358a894f745e2829201ff008fb25453d5e76651aeef8','o','799f324262f26f5e',1798695960659,'normal',NULL,NULL,NULL);
INSERT INTO "games" VALUES(3,'2026-12-31T05:46:00+00:00',3,3,3,'Ann','x','link','Bob',0.1,'o',0,'b2','playing','d3ae588106b41c158d1a8b83553427dc3f1511143beb6d0d1f749065fdfc685e','3b7e69a25ab4cc89d383358a894f745e2829201ff008fb25453d5e76651aeef8',NULL,'598dabd288352adf',1798695960675,'normal',NULL,NULL,NULL);
INSERT INTO "games" VALUES(4,'2026-12-31T19:35:14+00:00',3,3,3,'Player','x','link','Dee',0.1,'x',0,'a1 a2 b1 b2 c1','x','8ffc872caa24b8fc86a5775798aed7da698ab8f7f6227a652735a2d496a97f17','a4fe05ead11a7d08f4c6e5b1358a4e24454ea6ab8f54f0656d37ef561c71f53b',NULL,'9ff19214083190da',1798745714607,'normal',NULL,NULL,NULL);
INSERT INTO "games" VALUES(5,'2026-12-31T19:35:14+00:00',9,9,5,'Ann','x','human','Bob',NULL,'x',0,'e5 a1 d5 a2 f5 a3 g5 a4 c5','x','',NULL,NULL,'ade37ab48e7976b0',1798745714758,'normal',NULL,NULL,NULL);
CREATE TABLE lessons (
        owner TEXT NOT NULL,
        twin TEXT NOT NULL,
        position TEXT NOT NULL,
        game INTEGER NOT NULL,
        rank INTEGER NOT NULL,
        goal TEXT NOT NULL,
        level INTEGER NOT NULL,
        due TEXT,
        PRIMARY KEY (owner, twin)
    );
INSERT INTO "lessons" VALUES('','xxo/xo./..o x 3','o../.ox/oxx x 3',1,0,'win',1,'');
INSERT INTO "lessons" VALUES('','xxo/.o./... x 3','.../.o./oxx x 3',1,1,'draw',2,'');
CREATE TABLE levels (
        owner TEXT NOT NULL,
        board TEXT NOT NULL,
        level INTEGER NOT NULL,
        used TEXT NOT NULL,
        PRIMARY KEY (owner, board)
    );
INSERT INTO "levels" VALUES('','3x3-3',2,'2026-12-31T05:46:00+00:00');
INSERT INTO "levels" VALUES('d3ae588106b41c158d1a8b83553427dc3f1511143beb6d0d1f749065fdfc685e','3x3-3',2,'2026-12-31T05:46:00+00:00');
CREATE TABLE people (holder TEXT PRIMARY KEY, person TEXT);
INSERT INTO "people" VALUES('cef01f2b31a7d77fad0e2761ef43c7eebfab92446ce996d7ba57e59609ccb56d','');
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
    , variant TEXT NOT NULL DEFAULT 'normal', request TEXT, earlier TEXT NOT NULL DEFAULT '[]', score TEXT, removed TEXT);
INSERT INTO "rooms" VALUES('home ','2026-12-31T05:46:00+00:00','',NULL,3,3,3,'Player','x','ladder','ladder','x','x','9f487df58edf844c',0,0,0,'normal',NULL,'["43c08117c3626c08"]',NULL,NULL);
INSERT INTO "rooms" VALUES('home d3ae588106b41c158d1a8b83553427dc3f1511143beb6d0d1f749065fdfc685e','2026-12-31T05:46:00+00:00','d3ae588106b41c158d1a8b83553427dc3f1511143beb6d0d1f749065fdfc685e',NULL,3,3,3,'Ann','x','ladder','ladder','x','x','1ffa7b480a1da259',0,0,0,'normal',NULL,'[]',NULL,NULL);
INSERT INTO "rooms" VALUES('home 3b7e69a25ab4cc89d383358a894f745e2829201ff008fb25453d5e76651aeef8','2026-12-31T05:46:00+00:00','3b7e69a25ab4cc89d383358a894f745e2829201ff008fb25453d5e76651aeef8',NULL,3,3,3,'Bob','x','ladder','ladder','x','x','8b6d41a01fb108bb',0,0,0,'normal',NULL,'[]',NULL,NULL);
INSERT INTO "rooms" VALUES('qFAfynehiGWv3z-ryWfadQ','2026-12-31T05:46:00+00:00','d3ae588106b41c158d1a8b83553427dc3f1511143beb6d0d1f749065fdfc685e','3b7e69a25ab4cc89d383358a894f745e2829201ff008fb25453d5e76651aeef8',3,3,3,'Ann','x','link','Bob','me','o','598dabd288352adf',0,0,0,'normal',NULL,'["799f324262f26f5e"]',NULL,NULL);
INSERT INTO "rooms" VALUES('Z4nUqsJij-_-fUTqTuQARA','2026-12-31T19:35:14+00:00','8ffc872caa24b8fc86a5775798aed7da698ab8f7f6227a652735a2d496a97f17','a4fe05ead11a7d08f4c6e5b1358a4e24454ea6ab8f54f0656d37ef561c71f53b',3,3,3,'Player','x','link','Dee','me','x','9ff19214083190da',0,0,0,'normal',NULL,'[]','[[], []]','[]');
INSERT INTO "rooms" VALUES('home a4fe05ead11a7d08f4c6e5b1358a4e24454ea6ab8f54f0656d37ef561c71f53b','2026-12-31T19:35:14+00:00','a4fe05ead11a7d08f4c6e5b1358a4e24454ea6ab8f54f0656d37ef561c71f53b',NULL,3,3,3,'Dee','x','ladder','ladder','x','x','6953b73bba70298f',0,0,0,'normal',NULL,'[]','[[], [["person player", "person dee"]]]','[]');
CREATE TABLE seats (
        link TEXT NOT NULL,
        holder TEXT NOT NULL,
        role TEXT NOT NULL,
        PRIMARY KEY (link, holder)
    );
INSERT INTO "seats" VALUES('qFAfynehiGWv3z-ryWfadQ','link 940c2971040a3c27d260813675b57b1011b20bb31abc25b923c33209de8da6cd','host');
INSERT INTO "seats" VALUES('qFAfynehiGWv3z-ryWfadQ','b7a7aecef03d6f25ee4c32851115ac1ba43242270d6bbc1023af0f6c3191f309','host');
CREATE TABLE studies (
        owner TEXT NOT NULL,
        name TEXT NOT NULL,
        study TEXT NOT NULL,
        position TEXT NOT NULL,
        used TEXT NOT NULL,
        shown REAL,
        PRIMARY KEY (owner, name)
    );
INSERT INTO "studies" VALUES('8ffc872caa24b8fc86a5775798aed7da698ab8f7f6227a652735a2d496a97f17','moves fce216f984689382239c','{"name": "moves fce216f984689382239c", "study": [".../.../... x 3", "b2 a1", "b2 c3"], "line": 1, "number": 2, "flipped": false, "grows": false, "deleted": [], "before": null, "shown": null, "names": ["X", "O"], "ending": [null, "R"]}','.../.x./..o x 3','2026-12-31T19:35:14+00:00',NULL);
CREATE INDEX unfinished ON games (id) WHERE result = 'playing';
CREATE INDEX visitors ON games (owner) WHERE owner != '';
CREATE INDEX guests ON games (guest) WHERE guest IS NOT NULL;
CREATE INDEX tokens ON games (token) WHERE token IS NOT NULL;
CREATE INDEX room_owners ON rooms (owner);
CREATE INDEX finished ON games (
        name, opponent_name, opponent, width, height, line, variant,
        guest, owner, mark, result, retry
    ) WHERE result != 'playing';
CREATE INDEX ladder ON games (owner, revision) WHERE rung IS NOT NULL;
CREATE INDEX revisions ON games (revision);
CREATE INDEX lesson_games ON lessons (game);
CREATE INDEX room_guests ON rooms (guest);
CREATE INDEX seat_holders ON seats (holder);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('games',5);
COMMIT;
PRAGMA user_version = 4;
