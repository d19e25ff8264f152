PRAGMA application_id = 1263421268;
PRAGMA user_version = 2;
BEGIN TRANSACTION;
CREATE TABLE answers (
    quiz_id     INTEGER NOT NULL REFERENCES quizzes ON DELETE CASCADE,
    user_id     INTEGER NOT NULL,
    question    INTEGER NOT NULL,
    moves       INTEGER,          -- NULL for a route that breaks the rules
    route       TEXT NOT NULL,    -- square numbers with spaces between; empty for a plain number
    overheard   INTEGER NOT NULL, -- typed where others could read it
    answered_at INTEGER NOT NULL,
    PRIMARY KEY (quiz_id, user_id, question)
) WITHOUT ROWID;
INSERT INTO "answers" VALUES(1,11,1,3,'',0,1799064000);
INSERT INTO "answers" VALUES(1,11,2,3,'48 58 43 26',0,1799064000);
INSERT INTO "answers" VALUES(1,12,3,6,'',0,1799064000);
INSERT INTO "answers" VALUES(2,11,1,2,'',0,1799150400);
INSERT INTO "answers" VALUES(2,11,2,2,'3 18 28',0,1799150400);
INSERT INTO "answers" VALUES(2,12,3,9,'',0,1799150400);
CREATE TABLE best_tours (
    user_id INTEGER NOT NULL,
    files   INTEGER NOT NULL,
    ranks   INTEGER NOT NULL,
    squares INTEGER NOT NULL,
    PRIMARY KEY (user_id, files, ranks)
) WITHOUT ROWID;
INSERT INTO "best_tours" VALUES(11,5,5,2);
CREATE TABLE drills (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    user_id    INTEGER NOT NULL UNIQUE,
    club_id    INTEGER NOT NULL,
    mode       TEXT NOT NULL,
    blindfold  INTEGER NOT NULL,
    hinted     INTEGER NOT NULL,
    touched_at INTEGER NOT NULL,
    start      INTEGER NOT NULL,
    target     INTEGER NOT NULL,
    pieces     TEXT NOT NULL,
    moves      INTEGER NOT NULL
);
INSERT INTO "drills" VALUES(2,11,1,'distance',0,0,1799150400,30,26,'',2);
CREATE TABLE games (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    user_id    INTEGER NOT NULL,
    club_id    INTEGER NOT NULL,
    files      INTEGER NOT NULL,
    ranks      INTEGER NOT NULL,
    path       TEXT NOT NULL,
    turn       INTEGER NOT NULL, -- counts every change, undoing too, so a stale button never matches
    touched_at INTEGER NOT NULL
);
INSERT INTO "games" VALUES(1,11,1,5,5,'0 11',1,1799150400);
CREATE TABLE posts (
    quiz_id    INTEGER NOT NULL REFERENCES quizzes ON DELETE CASCADE,
    kind       TEXT NOT NULL CHECK (kind IN ('quiz', 'reveal')),
    channel_id INTEGER NOT NULL,
    due_at     INTEGER NOT NULL,
    failures   INTEGER NOT NULL DEFAULT 0,
    tried_at   INTEGER, -- set before each send: the message may be in the channel already
    message_id INTEGER,
    PRIMARY KEY (quiz_id, kind)
) WITHOUT ROWID;
INSERT INTO "posts" VALUES(1,'quiz',1,1799064005,0,1799064000,1);
INSERT INTO "posts" VALUES(1,'reveal',1,1799150405,0,1799150400,2);
INSERT INTO "posts" VALUES(2,'quiz',1,1799150405,0,1799150400,3);
INSERT INTO "posts" VALUES(2,'reveal',1,1799222400,0,NULL,NULL);
CREATE TABLE questions (
    quiz_id INTEGER NOT NULL REFERENCES quizzes ON DELETE CASCADE,
    number  INTEGER NOT NULL,
    start   INTEGER NOT NULL,
    target  INTEGER NOT NULL,
    pieces  TEXT NOT NULL,
    moves   INTEGER NOT NULL,
    PRIMARY KEY (quiz_id, number)
) WITHOUT ROWID;
INSERT INTO "questions" VALUES(1,1,57,60,'',3);
INSERT INTO "questions" VALUES(1,2,48,26,'8/8/K7/4P3/8/8/P7/8',3);
INSERT INTO "questions" VALUES(1,3,28,0,'3q1r2/8/5p2/8/8/8/8/6b1',5);
INSERT INTO "questions" VALUES(2,1,27,54,'',2);
INSERT INTO "questions" VALUES(2,2,3,28,'7R/8/7P/6P1/2P3Q1/8/8/1R6',2);
INSERT INTO "questions" VALUES(2,3,42,14,'8/8/8/8/1p1q4/8/8/8',8);
CREATE TABLE quizzes (
    id        INTEGER PRIMARY KEY AUTOINCREMENT, -- button ids hold it, so it is never reused
    club_id   INTEGER NOT NULL,
    number    INTEGER NOT NULL,                  -- the club's day number: the key that claims a day
    opened_at INTEGER NOT NULL,
    closes_at INTEGER NOT NULL,
    announced INTEGER NOT NULL,                  -- until it is, missing it breaks no streak
    UNIQUE (club_id, number)
);
INSERT INTO "quizzes" VALUES(1,1,1,1799064000,1799136000,1);
INSERT INTO "quizzes" VALUES(2,1,2,1799150400,1799222400,1);
CREATE TABLE schedules (
    club_id       INTEGER PRIMARY KEY,
    channel_id    INTEGER NOT NULL,
    time_of_day   TEXT NOT NULL,
    zone          TEXT NOT NULL,
    weekdays_only INTEGER NOT NULL,
    role_id       INTEGER,
    next_at       INTEGER NOT NULL,
    last_error    TEXT,
    last_error_at INTEGER
);
INSERT INTO "schedules" VALUES(1,1,'09:00','Europe/Berlin',1,7,1799222400,NULL,NULL);
CREATE TABLE servers (
    id         INTEGER PRIMARY KEY,
    removed_at INTEGER
);
INSERT INTO "servers" VALUES(1,NULL);
CREATE TABLE shape_records (
    user_id INTEGER NOT NULL,
    shape   TEXT NOT NULL,
    asked   INTEGER NOT NULL,
    correct INTEGER NOT NULL,
    trouble INTEGER NOT NULL, -- rises with a miss and halves with a right answer
    PRIMARY KEY (user_id, shape)
) WITHOUT ROWID;
INSERT INTO "shape_records" VALUES(11,'1,7',1,0,6);
CREATE INDEX schedules_by_next ON schedules (next_at);
CREATE INDEX answers_by_user ON answers (user_id);
CREATE VIEW scored_answers AS
SELECT z.club_id, z.opened_at, z.closes_at, a.quiz_id, a.user_id, a.question, a.overheard,
       a.moves AS guess, q.moves AS distance, (a.moves IS q.moves) * (1 + (a.route != '')) AS points
FROM quizzes AS z
JOIN answers AS a ON a.quiz_id = z.id
JOIN questions AS q ON q.quiz_id = a.quiz_id AND q.number = a.question;
CREATE INDEX unsent_posts ON posts (due_at) WHERE message_id IS NULL;
CREATE INDEX games_by_user ON games (user_id);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('quizzes',2);
INSERT INTO "sqlite_sequence" VALUES('drills',2);
INSERT INTO "sqlite_sequence" VALUES('games',1);
COMMIT;
