-- A set of questions, and members' answers to them. A quiz, a practice question, a race and homework are each one set,
-- and share its id. Deleting the set deletes them.
CREATE TABLE question_sets (
    id      INTEGER PRIMARY KEY AUTOINCREMENT, -- button ids hold it, so it is never reused
    club_id INTEGER NOT NULL,
    user_id INTEGER                            -- if it is one member's own
);
CREATE INDEX sets_by_club ON question_sets (club_id);
CREATE INDEX sets_by_user ON question_sets (user_id) WHERE user_id IS NOT NULL;

CREATE TEMP TABLE drill_sets AS
SELECT *, id + coalesce((SELECT seq FROM sqlite_sequence WHERE name = 'quizzes'), 0) AS set_id FROM drills;
INSERT INTO sqlite_sequence SELECT 'question_sets', seq FROM sqlite_sequence WHERE name = 'quizzes';
INSERT INTO question_sets SELECT id, club_id, NULL FROM quizzes;
INSERT INTO question_sets SELECT set_id, club_id, user_id FROM drill_sets;

CREATE TABLE new_questions (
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
INSERT INTO new_questions
SELECT quiz_id, number, CASE number WHEN 1 THEN 'distance' WHEN 2 THEN 'blockers' ELSE 'enemies' END, 'normal',
       start, target, pieces, NULL, moves
FROM questions;
INSERT INTO new_questions
SELECT set_id, 1, CASE pieces WHEN '' THEN 'distance' ELSE 'enemies' END, 'normal', start, target, pieces, NULL, moves
FROM drill_sets;

CREATE TABLE new_answers (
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
-- These answers have all shown their solution, so none gets a ride.
INSERT INTO new_answers
SELECT a.quiz_id, user_id, question, a.moves, route, (a.moves IS q.moves) * (1 + (route != '')), FALSE, 0, 0,
       overheard, answered_at
FROM answers AS a CROSS JOIN questions AS q ON q.quiz_id = a.quiz_id AND q.number = question;

CREATE TABLE new_quizzes (
    id        INTEGER PRIMARY KEY REFERENCES question_sets ON DELETE CASCADE,
    club_id   INTEGER NOT NULL,
    number    INTEGER NOT NULL, -- the club's day number: the key that claims a day
    opened_at INTEGER NOT NULL,
    closes_at INTEGER NOT NULL,
    announced INTEGER NOT NULL, -- until it is, missing it breaks no streak
    closed    INTEGER NOT NULL, -- set once it is revealed or has a successor, so that no clock can reopen it
    UNIQUE (club_id, number)
);
INSERT INTO new_quizzes
SELECT *, EXISTS (SELECT 1 FROM posts WHERE quiz_id = id AND kind = 'reveal' AND tried_at IS NOT NULL)
       OR EXISTS (SELECT 1 FROM quizzes WHERE club_id = z.club_id AND number > z.number)
FROM quizzes AS z;

-- Each player's one open practice question, with the score of the set that it is part of.
CREATE TABLE new_drills (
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
);
INSERT INTO sqlite_sequence SELECT 'new_drills', seq FROM sqlite_sequence WHERE name = 'drills';
INSERT INTO new_drills
SELECT id, set_id, user_id, club_id, mode, 'normal', blindfold, 0, 0, 0, 0, hinted, touched_at FROM drill_sets;

CREATE TABLE new_schedules (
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
INSERT INTO new_schedules
SELECT club_id, channel_id, time_of_day, zone, CASE WHEN weekdays_only THEN '0 1 2 3 4' ELSE '0 1 2 3 4 5 6' END,
       4 * 86400, role_id, next_at, last_error, last_error_at
FROM schedules;

DROP VIEW scored_answers;
DROP TABLE drill_sets;
DROP TABLE answers;
DROP TABLE questions;
DROP TABLE quizzes;
DROP TABLE drills;
DROP TABLE schedules;
ALTER TABLE new_answers RENAME TO answers;
ALTER TABLE new_questions RENAME TO questions;
ALTER TABLE new_quizzes RENAME TO quizzes;
ALTER TABLE new_drills RENAME TO drills;
ALTER TABLE new_schedules RENAME TO schedules;
ALTER TABLE servers RENAME COLUMN id TO club_id;
CREATE INDEX answers_by_user ON answers (user_id);
CREATE INDEX quizzes_by_opening ON quizzes (club_id, opened_at);
CREATE INDEX schedules_by_next ON schedules (next_at);

-- Running totals, written with each answer: for all time by the question's distance, and for each quiz.
CREATE TABLE quiz_totals (
    club_id  INTEGER NOT NULL,
    user_id  INTEGER NOT NULL,
    moves    INTEGER NOT NULL,
    points   INTEGER NOT NULL,
    answered INTEGER NOT NULL,
    correct  INTEGER NOT NULL,
    PRIMARY KEY (club_id, user_id, moves)
) WITHOUT ROWID;
INSERT INTO quiz_totals
SELECT club_id, user_id, q.moves, sum(points), count(*), sum(points > 0)
FROM answers AS a
CROSS JOIN quizzes AS z ON z.id = a.set_id
CROSS JOIN questions AS q ON q.set_id = a.set_id AND q.number = question
GROUP BY 1, 2, 3;
CREATE INDEX quiz_totals_by_user ON quiz_totals (user_id);

CREATE TABLE quiz_days (
    quiz_id  INTEGER NOT NULL REFERENCES quizzes ON DELETE CASCADE,
    user_id  INTEGER NOT NULL,
    club_id  INTEGER NOT NULL,
    points   INTEGER NOT NULL,
    answered INTEGER NOT NULL,
    streak   INTEGER NOT NULL, -- this and the best as they stood after the quiz; both 0 if it scored nothing
    best     INTEGER NOT NULL,
    PRIMARY KEY (quiz_id, user_id)
) WITHOUT ROWID;
CREATE TEMP TABLE counted_quizzes (id INTEGER PRIMARY KEY, club_id, announced, announced_so_far);
INSERT INTO counted_quizzes
SELECT id, club_id, announced, sum(announced) OVER (PARTITION BY club_id ORDER BY number) FROM quizzes;
-- Quizzes belong to one streak if the member has missed equally many before each.
INSERT INTO quiz_days
WITH days AS (
    SELECT set_id, user_id, sum(points) AS points, count(*) AS answered FROM answers GROUP BY 1, 2
), misses AS (
    SELECT days.*, club_id,
           announced_so_far - sum(announced AND points) OVER (PARTITION BY club_id, user_id ORDER BY set_id) AS missed
    FROM days CROSS JOIN counted_quizzes ON id = set_id
), streaks AS (
    SELECT *, sum(points > 0) OVER (PARTITION BY club_id, user_id, missed ORDER BY set_id) AS streak FROM misses
)
SELECT set_id, user_id, club_id, points, answered, (points > 0) * streak,
       (points > 0) * max(streak) OVER (PARTITION BY club_id, user_id ORDER BY set_id)
FROM streaks ORDER BY 1, 2;
DROP TABLE counted_quizzes;
CREATE INDEX quiz_days_by_user ON quiz_days (user_id, club_id);

-- What each member had when the present season began.
CREATE TABLE past_seasons (
    club_id  INTEGER NOT NULL,
    user_id  INTEGER NOT NULL,
    points   INTEGER NOT NULL,
    answered INTEGER NOT NULL,
    PRIMARY KEY (club_id, user_id)
) WITHOUT ROWID;

-- The quiz question that each member was last shown.
CREATE TABLE last_shown (
    user_id  INTEGER NOT NULL,
    club_id  INTEGER NOT NULL,
    quiz_id  INTEGER NOT NULL,
    question INTEGER NOT NULL,
    shown_at INTEGER NOT NULL,
    PRIMARY KEY (user_id, club_id)
) WITHOUT ROWID;

-- When the bot was down. The one row with no end holds the last moment at which it was known to be up.
CREATE TABLE outages (
    began_at INTEGER NOT NULL,
    ended_at INTEGER
);
CREATE INDEX outages_by_end ON outages (ended_at);

CREATE TABLE practice_totals (
    user_id INTEGER PRIMARY KEY,
    asked   INTEGER NOT NULL,
    correct INTEGER NOT NULL
);
INSERT INTO practice_totals SELECT user_id, sum(asked), sum(correct) FROM shape_records GROUP BY 1;

ALTER TABLE games ADD COLUMN flipped INTEGER NOT NULL DEFAULT FALSE;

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
INSERT INTO clubs SELECT club_id, 'normal', FALSE, NULL, NULL, zone, NULL, '' FROM schedules;

CREATE TABLE members (
    user_id  INTEGER PRIMARY KEY,
    pictures INTEGER NOT NULL
);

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
CREATE UNIQUE INDEX one_race_a_channel ON races (club_id, channel_id) WHERE phase != 'over';
CREATE INDEX races_by_waking ON races (wake_at) WHERE wake_at IS NOT NULL;

CREATE TABLE racers (
    race_id INTEGER NOT NULL REFERENCES races ON DELETE CASCADE,
    user_id INTEGER NOT NULL,
    is_host INTEGER NOT NULL,
    PRIMARY KEY (race_id, user_id)
) WITHOUT ROWID;

CREATE TABLE best_races (
    user_id   INTEGER NOT NULL,
    questions INTEGER NOT NULL,
    level     TEXT NOT NULL,
    kind      TEXT NOT NULL,
    points    INTEGER NOT NULL,
    PRIMARY KEY (user_id, questions, level, kind)
) WITHOUT ROWID;

CREATE TABLE homework (
    id      INTEGER PRIMARY KEY REFERENCES question_sets ON DELETE CASCADE,
    club_id INTEGER NOT NULL,
    number  INTEGER NOT NULL,
    title   TEXT NOT NULL,
    set_at  INTEGER NOT NULL,
    due_at  INTEGER,
    closed  INTEGER NOT NULL,
    UNIQUE (club_id, number)
);
