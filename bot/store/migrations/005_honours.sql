-- When a backup was last restored. `knightbot restore` makes this table in a backup of any format.
CREATE TABLE IF NOT EXISTS restores (restored_at INTEGER NOT NULL);

-- A question stays on record once it has ended, since a late answer may still be meant for it.
ALTER TABLE shown_questions ADD COLUMN has_ended INTEGER NOT NULL DEFAULT FALSE;
-- The id of the button that redraws it.
ALTER TABLE shown_questions ADD COLUMN view_id TEXT NOT NULL DEFAULT '';

-- A change of schedule gave this quiz less than its usual time, so missing it breaks no streak.
ALTER TABLE quizzes ADD COLUMN cut_short INTEGER NOT NULL DEFAULT FALSE;
-- A member opened this quiz in private, and its post has not been in the channel yet.
ALTER TABLE quizzes ADD COLUMN unposted INTEGER NOT NULL DEFAULT FALSE;

-- The day's streak rests on an answer typed in public, and would show that it was right.
ALTER TABLE quiz_days ADD COLUMN streak_is_secret INTEGER NOT NULL DEFAULT FALSE;
WITH open_sets AS (
    SELECT id AS quiz_id, id AS set_id FROM quizzes WHERE NOT closed
    UNION ALL SELECT id, set_id FROM quizzes JOIN quiz_parts ON quiz_id = id WHERE NOT closed AND NOT is_tour
), overheard AS (
    SELECT quiz_id, user_id FROM open_sets CROSS JOIN answers USING (set_id)
    GROUP BY 1, 2 HAVING max(overheard) AND NOT max(points AND NOT overheard) AND count(*) < 3
)
UPDATE quiz_days SET streak_is_secret = TRUE WHERE (quiz_id, user_id) IN overheard;

-- The last number that a club's homework was given, which outlives a deleted set.
CREATE TABLE homework_numbers (
    club_id INTEGER PRIMARY KEY,
    last    INTEGER NOT NULL
);
INSERT INTO homework_numbers (club_id, last) SELECT club_id, max(number) FROM homework GROUP BY club_id;

-- A member has one open practice question in each club.
CREATE TABLE new_drills (
    id              INTEGER PRIMARY KEY AUTOINCREMENT, -- button ids hold it, so it is never reused
    set_id          INTEGER NOT NULL UNIQUE REFERENCES question_sets ON DELETE CASCADE,
    user_id         INTEGER NOT NULL,
    club_id         INTEGER NOT NULL,
    mode            TEXT NOT NULL,
    level           TEXT NOT NULL,
    blindfold       INTEGER NOT NULL,
    total           INTEGER NOT NULL, -- 0 for practice with no end
    asked           INTEGER NOT NULL,
    correct         INTEGER NOT NULL,
    points          INTEGER NOT NULL,
    hinted          INTEGER NOT NULL,
    touched_at      INTEGER NOT NULL,
    missed_set_id   INTEGER,
    missed_question INTEGER,
    UNIQUE (user_id, club_id)
);
INSERT INTO sqlite_sequence SELECT 'new_drills', seq FROM sqlite_sequence WHERE name = 'drills';
INSERT INTO new_drills SELECT * FROM drills;
DROP TABLE drills;
ALTER TABLE new_drills RENAME TO drills;
CREATE INDEX climbs_by_club ON drills (club_id) WHERE mode = 'climb';

-- Whose table a day counts in: 'club' if the member followed the server's level, or else the level that they chose.
-- Unlike `division`, it keeps a chosen level even while that is the server's too. `season_totals` goes by it.
ALTER TABLE quiz_days ADD COLUMN choice TEXT NOT NULL DEFAULT 'club';
UPDATE quiz_days SET choice = division WHERE division != 'club';
CREATE TEMP TABLE chose_the_servers AS
SELECT club_id, user_id, m.level FROM member_levels AS m LEFT JOIN clubs AS c USING (club_id)
WHERE m.level = coalesce(c.level, 'normal');
UPDATE quiz_days SET choice = c.level FROM chose_the_servers AS c
WHERE quiz_days.user_id = c.user_id AND quiz_days.club_id = c.club_id AND choice = 'club';
INSERT INTO season_totals (club_id, division, user_id, points, answered, tours, tour_ms)
SELECT club_id, level, user_id, points, answered, tours, tour_ms
FROM season_totals JOIN chose_the_servers USING (club_id, user_id) WHERE division = 'club'
ON CONFLICT (club_id, division, user_id) DO UPDATE
SET points = points + excluded.points, answered = answered + excluded.answered,
    tours = tours + excluded.tours, tour_ms = tour_ms + excluded.tour_ms;
DELETE FROM season_totals
WHERE division = 'club' AND (club_id, user_id) IN (SELECT club_id, user_id FROM chose_the_servers);
DROP TABLE chose_the_servers;

-- Everyone's points in a quiz, at every level, for the club's goal.
ALTER TABLE quizzes ADD COLUMN club_points INTEGER NOT NULL DEFAULT 0;
UPDATE quizzes SET club_points = (SELECT coalesce(sum(points), 0) FROM quiz_days WHERE quiz_id = id);

-- Those who have won easy so well that they are not crowned there again.
CREATE TABLE graduates (
    club_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    quiz_id INTEGER NOT NULL, -- whose reveal said so
    PRIMARY KEY (club_id, user_id)
) WITHOUT ROWID;

CREATE TABLE reminders (
    user_id     INTEGER NOT NULL,
    club_id     INTEGER NOT NULL,
    channel_id  INTEGER NOT NULL, -- where it was asked for
    played_at   INTEGER NOT NULL, -- when the member last began a quiz
    reminded_at INTEGER NOT NULL, -- set before the DM is sent, so that a kill cannot double it
    ignored     INTEGER NOT NULL, -- the DMs sent since they last played
    due_at      INTEGER NOT NULL, -- when it is next to be looked at
    PRIMARY KEY (user_id, club_id)
) WITHOUT ROWID;
CREATE INDEX reminders_by_due ON reminders (due_at);

-- '' for each kind's usual time, 'slow' for twice that, or seconds such as '60s'.
ALTER TABLE races ADD COLUMN pace TEXT NOT NULL DEFAULT '';


-- For a question that was found in a real game: its moves there, and the game's number among several.
ALTER TABLE questions ADD COLUMN played TEXT NOT NULL DEFAULT '';
ALTER TABLE questions ADD COLUMN game INTEGER NOT NULL DEFAULT 0;

-- The role of the class that a set is for, or 0.
ALTER TABLE homework ADD COLUMN role_id INTEGER NOT NULL DEFAULT 0;
-- What a set holds, in place of `title`. Its kind is a kind of puzzle, 'mixed', or 'own' for a coach's positions.
ALTER TABLE homework ADD COLUMN size INTEGER NOT NULL DEFAULT 0;
ALTER TABLE homework ADD COLUMN level TEXT NOT NULL DEFAULT 'normal';
ALTER TABLE homework ADD COLUMN kind TEXT NOT NULL DEFAULT 'own';
-- The number of the set whose misses it sets again, which outlives that set; or 0.
ALTER TABLE homework ADD COLUMN again_number INTEGER NOT NULL DEFAULT 0;
UPDATE homework SET
    size = (SELECT count(*) FROM questions WHERE set_id = id),
    level = coalesce((SELECT min(q.level) FROM questions AS q WHERE set_id = id), 'normal');
UPDATE homework SET kind = rtrim(substr(title, instr(title, ', ') + 2), ')') WHERE title GLOB '* (*, *)';
UPDATE homework SET again_number = CAST(substr(title, instr(title, '#') + 1) AS INTEGER) WHERE title GLOB '*#* again';
UPDATE homework SET title = ''; -- SQLite 3.34 cannot take a column out

-- A set that its coach has yet to post.
CREATE TABLE previews (
    set_id  INTEGER PRIMARY KEY REFERENCES question_sets ON DELETE CASCADE,
    made_at INTEGER NOT NULL,
    kind    TEXT NOT NULL,
    name    TEXT NOT NULL,
    role_id INTEGER NOT NULL,
    due_at  INTEGER,
    dropped TEXT NOT NULL -- the numbers of the questions to leave out
);


ALTER TABLE clubs ADD COLUMN language TEXT; -- NULL for the bot's own

CREATE TABLE member_languages (
    user_id  INTEGER PRIMARY KEY,
    language TEXT NOT NULL
);

-- These held English sentences, and now hold the facts.
UPDATE replays SET title = replace(lower(title), ' #', ':');
UPDATE races SET ending = CASE ending
    WHEN 'It was stopped.' THEN 'stopped'
    WHEN 'It was called off.' THEN 'called-off'
    WHEN 'Nobody accepted.' THEN 'unaccepted'
    WHEN 'Nobody started it.' THEN 'unstarted'
    WHEN 'I was cut off for too long.' THEN 'cut-off'
    WHEN 'Nobody was answering.' THEN 'unanswered'
    ELSE ending
END;
