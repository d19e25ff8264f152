PRAGMA application_id = 1263421268;
PRAGMA user_version = 4;
BEGIN TRANSACTION;
CREATE TABLE "answers" (
    set_id      INTEGER NOT NULL REFERENCES question_sets ON DELETE CASCADE,
    user_id     INTEGER NOT NULL,
    question    INTEGER NOT NULL,
    moves       INTEGER,          -- NULL for a route that breaks the rules
    route       TEXT NOT NULL,    -- as typed, or as ridden so far
    points      INTEGER NOT NULL,
    riding      INTEGER NOT NULL,
    undos       INTEGER NOT NULL,
    turn        INTEGER NOT NULL, -- counts every change of the ride, so a stale button never matches
    overheard   INTEGER NOT NULL, -- typed where others could read it
    answered_at INTEGER NOT NULL,
    PRIMARY KEY (set_id, user_id, question)
) WITHOUT ROWID;
INSERT INTO "answers" VALUES(1,11,1,9,'',0,0,0,0,0,1799064000);
INSERT INTO "answers" VALUES(1,11,2,6,'60 54 44 38 21 4 14',2,0,0,0,0,1799064000);
INSERT INTO "answers" VALUES(1,11,3,7,'61 44 54 60 45 30 15 5',2,0,0,0,0,1799064000);
INSERT INTO "answers" VALUES(2,12,1,9,'',0,0,0,0,0,1799064040);
INSERT INTO "answers" VALUES(2,12,2,5,'23 38 53 59 42 27',2,0,0,0,0,1799064040);
INSERT INTO "answers" VALUES(2,12,3,2,'46 36 53',2,0,0,0,0,1799064040);
INSERT INTO "answers" VALUES(3,11,1,NULL,'12 5 16 13 24 17 20 11 18 7 10 1 8 19 22 15 6',2,0,0,16,0,1799064040);
INSERT INTO "answers" VALUES(4,12,1,NULL,'13 6 15 12 21 10 1 8 17 20 11',2,0,0,10,0,1799064080);
INSERT INTO "answers" VALUES(5,11,1,9,'',0,0,0,0,0,1799064080);
INSERT INTO "answers" VALUES(5,11,2,9,'',0,0,0,0,0,1799064080);
INSERT INTO "answers" VALUES(6,11,1,9,'',0,0,0,0,0,1799154000);
INSERT INTO "answers" VALUES(6,11,2,4,'34 49 43 60 54',2,0,0,0,0,1799154000);
INSERT INTO "answers" VALUES(6,11,3,5,'5 11 17 34 24 9',2,0,0,0,0,1799154000);
INSERT INTO "answers" VALUES(6,13,1,3,'50',1,1,0,0,0,1799154000);
INSERT INTO "answers" VALUES(6,14,1,9,'',0,0,0,0,1,1799154000);
INSERT INTO "answers" VALUES(7,12,1,9,'',0,0,0,0,0,1799154000);
INSERT INTO "answers" VALUES(7,12,2,4,'52 62 45 39 29',2,0,0,0,0,1799154000);
INSERT INTO "answers" VALUES(7,12,3,3,'58 52 37 27',2,0,0,0,0,1799154000);
INSERT INTO "answers" VALUES(8,12,1,NULL,'13 24',0,1,0,1,0,1799154000);
INSERT INTO "answers" VALUES(9,13,1,1,'44',1,1,0,0,0,1799154000);
INSERT INTO "answers" VALUES(9,14,1,9,'',0,0,0,0,0,1799154000);
INSERT INTO "answers" VALUES(11,11,1,9,'',0,0,0,0,0,1799154000);
INSERT INTO "answers" VALUES(11,11,2,9,'',0,0,0,0,0,1799154000);
INSERT INTO "answers" VALUES(11,11,3,9,'',0,0,0,0,0,1799154000);
INSERT INTO "answers" VALUES(16,12,1,151,'0',1,1,0,0,0,1799154000);
INSERT INTO "answers" VALUES(18,14,1,9,'',0,0,0,0,0,1799154000);
CREATE TABLE best_climbs (
    club_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    height  INTEGER NOT NULL,
    PRIMARY KEY (club_id, user_id)
) WITHOUT ROWID;
INSERT INTO "best_climbs" VALUES(1,11,1);
CREATE TABLE best_races (
    user_id   INTEGER NOT NULL,
    questions INTEGER NOT NULL,
    level     TEXT NOT NULL,
    kind      TEXT NOT NULL,
    points    INTEGER NOT NULL,
    PRIMARY KEY (user_id, questions, level, kind)
) WITHOUT ROWID;
CREATE TABLE best_tours (
    user_id INTEGER NOT NULL,
    files   INTEGER NOT NULL,
    ranks   INTEGER NOT NULL,
    squares INTEGER NOT NULL,
    PRIMARY KEY (user_id, files, ranks)
) WITHOUT ROWID;
INSERT INTO "best_tours" VALUES(11,5,5,2);
CREATE TABLE best_walks (
    user_id INTEGER NOT NULL,
    walk    TEXT NOT NULL,
    moves   INTEGER NOT NULL,
    PRIMARY KEY (user_id, walk)
) WITHOUT ROWID;
CREATE TABLE clubs (
    club_id       INTEGER PRIMARY KEY,
    level         TEXT NOT NULL,
    pictures      INTEGER NOT NULL,
    prefix        TEXT,
    coach_role_id INTEGER,
    zone          TEXT,
    season_at     INTEGER,
    channel_ids   TEXT NOT NULL
);
INSERT INTO "clubs" VALUES(1,'normal',0,NULL,NULL,'UTC',NULL,'');
CREATE TABLE coach_tries (
    set_id  INTEGER NOT NULL REFERENCES question_sets ON DELETE CASCADE,
    user_id INTEGER NOT NULL,
    PRIMARY KEY (set_id, user_id)
) WITHOUT ROWID;
CREATE TABLE "drills" (
    id         INTEGER PRIMARY KEY AUTOINCREMENT, -- button ids hold it, so it is never reused
    set_id     INTEGER NOT NULL UNIQUE REFERENCES question_sets ON DELETE CASCADE,
    user_id    INTEGER NOT NULL UNIQUE,
    club_id    INTEGER NOT NULL,
    mode       TEXT NOT NULL,
    level      TEXT NOT NULL,
    blindfold  INTEGER NOT NULL,
    total      INTEGER NOT NULL, -- 0 for practice with no end
    asked      INTEGER NOT NULL,
    correct    INTEGER NOT NULL,
    points     INTEGER NOT NULL,
    hinted     INTEGER NOT NULL,
    touched_at INTEGER NOT NULL
, missed_set_id INTEGER, missed_question INTEGER);
INSERT INTO "drills" VALUES(3,15,11,1,'climb','own',0,0,1,1,1,0,1799154000,NULL,NULL);
INSERT INTO "drills" VALUES(4,16,12,1,'pawn walk','own',0,0,0,0,0,0,1799154000,NULL,NULL);
INSERT INTO "drills" VALUES(5,17,13,1,'distance','own',0,0,0,0,0,0,1799154000,NULL,NULL);
INSERT INTO "drills" VALUES(6,18,14,1,'distance','own',0,0,1,0,0,0,1799154000,NULL,NULL);
CREATE TABLE games (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    user_id    INTEGER NOT NULL,
    club_id    INTEGER NOT NULL,
    files      INTEGER NOT NULL,
    ranks      INTEGER NOT NULL,
    path       TEXT NOT NULL,
    turn       INTEGER NOT NULL, -- counts every change, undoing too, so a stale button never matches
    touched_at INTEGER NOT NULL
, flipped INTEGER NOT NULL DEFAULT FALSE);
INSERT INTO "games" VALUES(1,11,1,5,5,'0 11',1,1799154000,0);
INSERT INTO "games" VALUES(2,12,1,5,5,'0 11 20 17 6 3 14 23 12 15 22 19 8 1 10 21 18 9 2 5 16 7 4 13 24',1,1799154000,0);
CREATE TABLE homework (
    id      INTEGER PRIMARY KEY REFERENCES question_sets ON DELETE CASCADE,
    club_id INTEGER NOT NULL,
    number  INTEGER NOT NULL,
    title   TEXT NOT NULL,
    set_at  INTEGER NOT NULL,
    due_at  INTEGER,
    closed  INTEGER NOT NULL, name TEXT NOT NULL DEFAULT '', again_of INTEGER,
    UNIQUE (club_id, number)
);
INSERT INTO "homework" VALUES(5,1,1,'2 questions (easy, distance)',1799064080,NULL,1,'',NULL);
INSERT INTO "homework" VALUES(9,1,2,'2 questions (easy, distance)',1799154000,NULL,0,'',NULL);
INSERT INTO "homework" VALUES(10,1,3,'1 question (easy, tour)',1799154000,NULL,0,'',NULL);
CREATE TABLE homework_posts (
    set_id     INTEGER PRIMARY KEY,
    club_id    INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    sent_at    INTEGER NOT NULL,
    message_id INTEGER, -- NULL until somebody presses its button, or it is found in the channel's history
    refresh_at INTEGER, -- when it is next to be edited
    tries      INTEGER NOT NULL DEFAULT 0
);
INSERT INTO "homework_posts" VALUES(5,1,1,1799064080,1,1799064080,0);
INSERT INTO "homework_posts" VALUES(9,1,1,1799154000,1,NULL,0);
INSERT INTO "homework_posts" VALUES(10,1,1,1799154000,1,NULL,0);
CREATE TABLE kind_totals (
    club_id  INTEGER NOT NULL,
    user_id  INTEGER NOT NULL,
    kind     TEXT NOT NULL,
    points   INTEGER NOT NULL,
    answered INTEGER NOT NULL,
    correct  INTEGER NOT NULL,
    PRIMARY KEY (club_id, user_id, kind)
) WITHOUT ROWID;
INSERT INTO "kind_totals" VALUES(1,11,'blockers',4,2,2);
INSERT INTO "kind_totals" VALUES(1,11,'collect',2,1,1);
INSERT INTO "kind_totals" VALUES(1,11,'distance',0,2,0);
INSERT INTO "kind_totals" VALUES(1,11,'enemies',2,1,1);
INSERT INTO "kind_totals" VALUES(1,12,'blockers',4,2,2);
INSERT INTO "kind_totals" VALUES(1,12,'collect',2,1,1);
INSERT INTO "kind_totals" VALUES(1,12,'distance',0,2,0);
INSERT INTO "kind_totals" VALUES(1,12,'enemies',2,1,1);
INSERT INTO "kind_totals" VALUES(1,13,'distance',1,1,1);
INSERT INTO "kind_totals" VALUES(1,14,'distance',0,1,0);
CREATE TABLE member_levels (
    club_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    level   TEXT NOT NULL,
    PRIMARY KEY (club_id, user_id)
) WITHOUT ROWID;
INSERT INTO "member_levels" VALUES(1,12,'easy');
CREATE TABLE members (
    user_id  INTEGER PRIMARY KEY,
    pictures INTEGER NOT NULL
);
CREATE TABLE outages (
    began_at INTEGER NOT NULL,
    ended_at INTEGER
, club_id INTEGER);
CREATE TABLE own_sheets (
    set_id  INTEGER PRIMARY KEY REFERENCES question_sets ON DELETE CASCADE,
    made_at INTEGER NOT NULL
);
INSERT INTO "own_sheets" VALUES(19,1799154000);
CREATE TABLE posts (
    quiz_id    INTEGER NOT NULL REFERENCES quizzes ON DELETE CASCADE,
    kind       TEXT NOT NULL CHECK (kind IN ('quiz', 'reveal')),
    channel_id INTEGER NOT NULL,
    due_at     INTEGER NOT NULL,
    failures   INTEGER NOT NULL DEFAULT 0,
    tried_at   INTEGER, -- set before each send: the message may be in the channel already
    message_id INTEGER, refresh_at INTEGER, refreshed_at INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (quiz_id, kind)
) WITHOUT ROWID;
INSERT INTO "posts" VALUES(1,'quiz',1,1799064005,0,1799064000,1,1799064040,0);
INSERT INTO "posts" VALUES(1,'reveal',1,1799139605,0,1799139600,2,NULL,0);
INSERT INTO "posts" VALUES(6,'quiz',1,1799139605,0,1799139600,3,1799154000,0);
INSERT INTO "posts" VALUES(6,'reveal',1,1799226000,0,NULL,NULL,NULL,0);
CREATE TABLE practice_ratings (
    user_id INTEGER NOT NULL,
    kind    TEXT NOT NULL,
    rating  INTEGER NOT NULL,
    PRIMARY KEY (user_id, kind)
) WITHOUT ROWID;
INSERT INTO "practice_ratings" VALUES(14,'distance',1);
CREATE TABLE practice_totals (
    user_id INTEGER PRIMARY KEY,
    asked   INTEGER NOT NULL,
    correct INTEGER NOT NULL
);
INSERT INTO "practice_totals" VALUES(11,2,1);
INSERT INTO "practice_totals" VALUES(14,1,0);
CREATE TABLE question_sets (
    id      INTEGER PRIMARY KEY AUTOINCREMENT, -- button ids hold it, so it is never reused
    club_id INTEGER NOT NULL,
    user_id INTEGER                            -- if it is one member's own
);
INSERT INTO "question_sets" VALUES(1,1,NULL);
INSERT INTO "question_sets" VALUES(2,1,NULL);
INSERT INTO "question_sets" VALUES(3,1,NULL);
INSERT INTO "question_sets" VALUES(4,1,NULL);
INSERT INTO "question_sets" VALUES(5,1,NULL);
INSERT INTO "question_sets" VALUES(6,1,NULL);
INSERT INTO "question_sets" VALUES(7,1,NULL);
INSERT INTO "question_sets" VALUES(8,1,NULL);
INSERT INTO "question_sets" VALUES(9,1,NULL);
INSERT INTO "question_sets" VALUES(10,1,NULL);
INSERT INTO "question_sets" VALUES(11,1,11);
INSERT INTO "question_sets" VALUES(12,1,13);
INSERT INTO "question_sets" VALUES(15,1,11);
INSERT INTO "question_sets" VALUES(16,1,12);
INSERT INTO "question_sets" VALUES(17,1,13);
INSERT INTO "question_sets" VALUES(18,1,14);
INSERT INTO "question_sets" VALUES(19,1,99);
INSERT INTO "question_sets" VALUES(20,1,NULL);
INSERT INTO "question_sets" VALUES(21,1,NULL);
CREATE TABLE "questions" (
    set_id INTEGER NOT NULL REFERENCES question_sets ON DELETE CASCADE,
    number INTEGER NOT NULL,
    kind   TEXT NOT NULL,
    level  TEXT NOT NULL,
    start  INTEGER NOT NULL,
    goals  TEXT NOT NULL, -- square numbers with spaces between
    pieces TEXT NOT NULL, -- a FEN's first field
    board  TEXT,          -- JSON, for a coach's position with its own size, avoided squares or rules
    moves  INTEGER NOT NULL,
    PRIMARY KEY (set_id, number)
) WITHOUT ROWID;
INSERT INTO "questions" VALUES(1,1,'distance','normal',20,'15','',NULL,2);
INSERT INTO "questions" VALUES(1,2,'blockers','normal',60,'14','8/8/8/8/1R3P1R/4P2Q/8/8',NULL,6);
INSERT INTO "questions" VALUES(1,3,'enemies','normal',61,'5','8/8/8/8/4b3/3r4/8/8',NULL,7);
INSERT INTO "questions" VALUES(2,1,'distance','easy',34,'19','',NULL,1);
INSERT INTO "questions" VALUES(2,2,'blockers','easy',23,'27','8/8/4K3/8/8/5B2/4P3/8',NULL,5);
INSERT INTO "questions" VALUES(2,3,'enemies','easy',46,'53','8/8/8/8/7r/8/8/8',NULL,2);
INSERT INTO "questions" VALUES(3,1,'tour','normal',12,'6','','[5, 5, [0, 2, 3, 4, 9, 14, 21, 23], true, false, true]',16);
INSERT INTO "questions" VALUES(4,1,'tour','easy',13,'11','','[5, 5, [0, 2, 3, 4, 5, 7, 9, 14, 16, 18, 19, 22, 23, 24], true, false, true]',10);
INSERT INTO "questions" VALUES(5,1,'distance','easy',4,'21','',NULL,1);
INSERT INTO "questions" VALUES(5,2,'distance','easy',8,'20','',NULL,3);
INSERT INTO "questions" VALUES(6,1,'distance','normal',50,'5','',NULL,3);
INSERT INTO "questions" VALUES(6,2,'blockers','normal',34,'54','8/8/4QR2/8/8/7P/6P1/3K2B1',NULL,4);
INSERT INTO "questions" VALUES(6,3,'collect','normal',5,'9 17 11','',NULL,5);
INSERT INTO "questions" VALUES(7,1,'distance','easy',6,'44','',NULL,3);
INSERT INTO "questions" VALUES(7,2,'blockers','easy',52,'29','8/8/6P1/3K4/8/8/2R5/8',NULL,4);
INSERT INTO "questions" VALUES(7,3,'collect','easy',58,'27 37','',NULL,3);
INSERT INTO "questions" VALUES(8,1,'tour','easy',13,'7','','[5, 5, [0, 1, 2, 4, 5, 6, 9, 10, 11, 15, 18, 20, 21, 22], true, false, true]',10);
INSERT INTO "questions" VALUES(9,1,'distance','easy',44,'38','',NULL,1);
INSERT INTO "questions" VALUES(9,2,'distance','easy',17,'22','',NULL,3);
INSERT INTO "questions" VALUES(10,1,'tour','easy',16,'20','','[5, 5, [0, 1, 2, 3, 4, 5, 8, 9, 10, 12, 19, 21], true, false, true]',12);
INSERT INTO "questions" VALUES(11,1,'distance','normal',20,'15','',NULL,2);
INSERT INTO "questions" VALUES(11,2,'blockers','normal',60,'14','8/8/8/8/1R3P1R/4P2Q/8/8',NULL,6);
INSERT INTO "questions" VALUES(11,3,'enemies','normal',61,'5','8/8/8/8/4b3/3r4/8/8',NULL,7);
INSERT INTO "questions" VALUES(11,4,'tour','normal',12,'6','','[5, 5, [0, 2, 3, 4, 9, 14, 21, 23], true, false, true]',16);
INSERT INTO "questions" VALUES(12,1,'distance','normal',20,'15','',NULL,2);
INSERT INTO "questions" VALUES(12,2,'blockers','normal',60,'14','8/8/8/8/1R3P1R/4P2Q/8/8',NULL,6);
INSERT INTO "questions" VALUES(12,3,'enemies','normal',61,'5','8/8/8/8/4b3/3r4/8/8',NULL,7);
INSERT INTO "questions" VALUES(12,4,'tour','normal',12,'6','','[5, 5, [0, 2, 3, 4, 9, 14, 21, 23], true, false, true]',16);
INSERT INTO "questions" VALUES(15,1,'distance','easy',28,'44','',NULL,2);
INSERT INTO "questions" VALUES(16,1,'via','normal',0,'1 2 3 4 5 6 7 15 13 10 8 16 17 19 20 22 23 31 30 29 28 27 26 25 24 32 34 37 39 47 46 44 43 41 40 48 49 50 51 52 53 54 55 63 62 61 60 59 58 57 56','8/8/2p2p2/8/8/2p2p2/8/8',NULL,151);
INSERT INTO "questions" VALUES(17,1,'distance','easy',62,'22','',NULL,3);
INSERT INTO "questions" VALUES(18,1,'distance','easy',21,'42','',NULL,2);
INSERT INTO "questions" VALUES(19,1,'distance','normal',0,'17','',NULL,1);
INSERT INTO "questions" VALUES(20,1,'distance','easy',51,'20','',NULL,3);
INSERT INTO "questions" VALUES(20,2,'distance','easy',58,'48','',NULL,1);
INSERT INTO "questions" VALUES(20,3,'distance','easy',44,'22','',NULL,3);
INSERT INTO "questions" VALUES(21,1,'distance','easy',30,'23','',NULL,2);
INSERT INTO "questions" VALUES(21,2,'distance','easy',51,'25','',NULL,3);
INSERT INTO "questions" VALUES(21,3,'distance','easy',21,'31','',NULL,1);
CREATE TABLE quiz_days (
    quiz_id  INTEGER NOT NULL REFERENCES quizzes ON DELETE CASCADE,
    user_id  INTEGER NOT NULL,
    club_id  INTEGER NOT NULL,
    points   INTEGER NOT NULL,
    answered INTEGER NOT NULL,
    streak   INTEGER NOT NULL, -- this and the best as they stood after the quiz; both 0 if it scored nothing
    best     INTEGER NOT NULL, division TEXT NOT NULL DEFAULT 'club', since_miss INTEGER, earlier_best INTEGER DEFAULT 6, tour_shown_at REAL, tour_ms INTEGER, shared INTEGER NOT NULL DEFAULT FALSE,
    PRIMARY KEY (quiz_id, user_id)
) WITHOUT ROWID;
INSERT INTO "quiz_days" VALUES(1,11,1,4,3,1,1,'club',1,NULL,1799064000.0,40000,0);
INSERT INTO "quiz_days" VALUES(1,12,1,4,3,1,1,'easy',1,NULL,1799064040.0,40000,0);
INSERT INTO "quiz_days" VALUES(6,11,1,4,3,2,2,'club',2,4,NULL,NULL,0);
INSERT INTO "quiz_days" VALUES(6,12,1,4,3,2,2,'easy',2,4,1799154000.0,NULL,0);
INSERT INTO "quiz_days" VALUES(6,13,1,1,1,1,1,'club',1,NULL,NULL,NULL,0);
INSERT INTO "quiz_days" VALUES(6,14,1,0,1,0,0,'club',NULL,NULL,NULL,NULL,0);
CREATE TABLE quiz_parts (
    set_id   INTEGER PRIMARY KEY REFERENCES question_sets ON DELETE CASCADE,
    quiz_id  INTEGER NOT NULL REFERENCES quizzes ON DELETE CASCADE,
    division TEXT NOT NULL,
    is_tour  INTEGER NOT NULL,
    UNIQUE (quiz_id, division, is_tour)
);
INSERT INTO "quiz_parts" VALUES(2,1,'easy',0);
INSERT INTO "quiz_parts" VALUES(3,1,'club',1);
INSERT INTO "quiz_parts" VALUES(4,1,'easy',1);
INSERT INTO "quiz_parts" VALUES(7,6,'easy',0);
INSERT INTO "quiz_parts" VALUES(8,6,'easy',1);
CREATE TABLE "quizzes" (
    id        INTEGER PRIMARY KEY REFERENCES question_sets ON DELETE CASCADE,
    club_id   INTEGER NOT NULL,
    number    INTEGER NOT NULL, -- the club's day number: the key that claims a day
    opened_at INTEGER NOT NULL,
    closes_at INTEGER NOT NULL,
    announced INTEGER NOT NULL, -- until it is, missing it breaks no streak
    closed    INTEGER NOT NULL, club_level TEXT, club_streak INTEGER NOT NULL DEFAULT 0, -- set once it is revealed or has a successor, so that no clock can reopen it
    UNIQUE (club_id, number)
);
INSERT INTO "quizzes" VALUES(1,1,1,1799064000,1799139600,1,1,'normal',1);
INSERT INTO "quizzes" VALUES(6,1,2,1799139600,1799226000,1,0,'normal',2);
CREATE TABLE race_totals (
    club_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    races   INTEGER NOT NULL,
    wins    INTEGER NOT NULL,
    PRIMARY KEY (club_id, user_id)
) WITHOUT ROWID;
CREATE TABLE racers (
    race_id INTEGER NOT NULL REFERENCES races ON DELETE CASCADE,
    user_id INTEGER NOT NULL,
    is_host INTEGER NOT NULL,
    PRIMARY KEY (race_id, user_id)
) WITHOUT ROWID;
INSERT INTO "racers" VALUES(20,11,1);
INSERT INTO "racers" VALUES(20,12,0);
INSERT INTO "racers" VALUES(21,12,1);
CREATE TABLE races (
    id         INTEGER PRIMARY KEY REFERENCES question_sets ON DELETE CASCADE,
    club_id    INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    style      TEXT NOT NULL,
    level      TEXT NOT NULL,
    kind       TEXT NOT NULL,
    phase      TEXT NOT NULL,
    number     INTEGER NOT NULL, -- of the question last asked
    began_at   REAL NOT NULL,    -- of this phase
    asked_at   REAL NOT NULL,    -- when the question's clock started
    ends_at    REAL NOT NULL,
    shown      INTEGER NOT NULL, -- whether the message is known to show this phase
    wake_at    REAL,             -- when it next needs the bot; NULL for never
    message_id INTEGER,
    ending     TEXT NOT NULL     -- why it ended early
);
INSERT INTO "races" VALUES(20,1,2,'race','easy','distance','lobby',0,1799154000.0,1799154000.0,1799154300.0,1,1799154300.0,1,'');
INSERT INTO "races" VALUES(21,1,3,'race','easy','distance','question',1,1799154003.0,1799154003.0,1799154024.0,1,1799154024.0,1,'');
CREATE TABLE replays (
    set_id    INTEGER PRIMARY KEY REFERENCES question_sets ON DELETE CASCADE,
    source_id INTEGER NOT NULL,
    title     TEXT NOT NULL,
    made_at   INTEGER NOT NULL
);
INSERT INTO "replays" VALUES(11,1,'Quiz #1',1799154000);
INSERT INTO "replays" VALUES(12,1,'Quiz #1',1799154000);
CREATE TABLE retries (
    set_id   INTEGER NOT NULL REFERENCES question_sets ON DELETE CASCADE,
    user_id  INTEGER NOT NULL,
    question INTEGER NOT NULL,
    tries    INTEGER NOT NULL,
    mended   INTEGER NOT NULL,
    PRIMARY KEY (set_id, user_id, question)
) WITHOUT ROWID;
CREATE TABLE "schedules" (
    club_id       INTEGER PRIMARY KEY,
    channel_id    INTEGER NOT NULL,
    time_of_day   TEXT NOT NULL,
    zone          TEXT NOT NULL,
    days          TEXT NOT NULL,    -- numbers with spaces between; Monday is 0
    horizon       INTEGER NOT NULL, -- seconds: a next quiz further off than this means that the clock went back
    role_id       INTEGER,
    next_at       INTEGER NOT NULL,
    last_error    TEXT,
    last_error_at INTEGER
);
INSERT INTO "schedules" VALUES(1,1,'09:00','UTC','0 1 2 3 4 5 6',345600,NULL,1799226000,NULL,NULL);
CREATE TABLE season_totals (
    club_id  INTEGER NOT NULL,
    division TEXT NOT NULL,
    user_id  INTEGER NOT NULL,
    points   INTEGER NOT NULL,
    answered INTEGER NOT NULL,
    tours    INTEGER NOT NULL,
    tour_ms  INTEGER NOT NULL,
    PRIMARY KEY (club_id, division, user_id)
) WITHOUT ROWID;
INSERT INTO "season_totals" VALUES(1,'club',11,8,6,1,40000);
INSERT INTO "season_totals" VALUES(1,'club',13,1,1,0,0);
INSERT INTO "season_totals" VALUES(1,'club',14,0,1,0,0);
INSERT INTO "season_totals" VALUES(1,'easy',12,8,6,1,40000);
CREATE TABLE servers (
    club_id         INTEGER PRIMARY KEY,
    removed_at INTEGER
);
CREATE TABLE shape_records (
    user_id INTEGER NOT NULL,
    shape   TEXT NOT NULL,
    asked   INTEGER NOT NULL,
    correct INTEGER NOT NULL,
    trouble INTEGER NOT NULL, -- rises with a miss and halves with a right answer
    PRIMARY KEY (user_id, shape)
) WITHOUT ROWID;
INSERT INTO "shape_records" VALUES(11,'0,3',1,0,6);
INSERT INTO "shape_records" VALUES(11,'1,2',1,1,0);
INSERT INTO "shape_records" VALUES(14,'3,3',1,0,6);
CREATE TABLE shown_questions (
    user_id   INTEGER NOT NULL,
    club_id   INTEGER NOT NULL,
    answer_id TEXT NOT NULL, -- what the ids of its number buttons start with
    shown_at  INTEGER NOT NULL,
    PRIMARY KEY (user_id, club_id)
) WITHOUT ROWID;
INSERT INTO "shown_questions" VALUES(11,1,'drill:3',1799154000);
INSERT INTO "shown_questions" VALUES(12,1,'drill:4',1799154000);
INSERT INTO "shown_questions" VALUES(13,1,'drill:5',1799154000);
INSERT INTO "shown_questions" VALUES(14,1,'drill:6',1799154000);
INSERT INTO "shown_questions" VALUES(15,1,'hwguess:10:1',1799154000);
CREATE INDEX unsent_posts ON posts (due_at) WHERE message_id IS NULL;
CREATE INDEX games_by_user ON games (user_id);
CREATE INDEX sets_by_club ON question_sets (club_id);
CREATE INDEX sets_by_user ON question_sets (user_id) WHERE user_id IS NOT NULL;
CREATE INDEX answers_by_user ON answers (user_id);
CREATE INDEX quizzes_by_opening ON quizzes (club_id, opened_at);
CREATE INDEX schedules_by_next ON schedules (next_at);
CREATE INDEX quiz_days_by_user ON quiz_days (user_id, club_id);
CREATE INDEX outages_by_end ON outages (ended_at);
CREATE INDEX races_by_waking ON races (wake_at) WHERE wake_at IS NOT NULL;
CREATE UNIQUE INDEX one_race_a_channel ON races (club_id, channel_id)
WHERE phase != 'over' AND NOT (style = 'duel' AND phase = 'lobby');
CREATE INDEX races_by_club ON races (club_id);
CREATE INDEX kind_totals_by_user ON kind_totals (user_id);
CREATE INDEX climbs_by_club ON drills (club_id) WHERE mode = 'climb';
CREATE INDEX season_totals_by_user ON season_totals (user_id);
CREATE INDEX posts_to_refresh ON posts (refresh_at) WHERE refresh_at IS NOT NULL;
CREATE INDEX homework_posts_to_refresh ON homework_posts (refresh_at) WHERE refresh_at IS NOT NULL;
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('question_sets',21);
INSERT INTO "sqlite_sequence" VALUES('drills',6);
INSERT INTO "sqlite_sequence" VALUES('games',2);
COMMIT;
