-- The question that each member is looking at in each club, which is where their typed answer goes.
CREATE TABLE shown_questions (
    user_id   INTEGER NOT NULL,
    club_id   INTEGER NOT NULL,
    answer_id TEXT NOT NULL, -- what the ids of its number buttons start with
    shown_at  INTEGER NOT NULL,
    PRIMARY KEY (user_id, club_id)
) WITHOUT ROWID;
-- Later rows replace earlier ones, so each member keeps what they saw last.
INSERT OR REPLACE INTO shown_questions (user_id, club_id, answer_id, shown_at)
SELECT user_id, club_id, 'guess:' || quiz_id || ':' || question, shown_at FROM last_shown
UNION ALL
SELECT user_id, club_id, 'drill:' || id, touched_at FROM drills
UNION ALL
SELECT user_id, club_id, 'hwguess:' || id || ':' || question, answered_at
FROM homework CROSS JOIN answers ON set_id = id WHERE NOT closed
ORDER BY 4;
DROP TABLE last_shown;

-- An outage with a club is a time for which that server had removed the bot.
ALTER TABLE outages ADD COLUMN club_id INTEGER;

-- A duel that is yet to be accepted leaves its channel free.
DROP INDEX one_race_a_channel;
CREATE UNIQUE INDEX one_race_a_channel ON races (club_id, channel_id)
WHERE phase != 'over' AND NOT (style = 'duel' AND phase = 'lobby');
CREATE INDEX races_by_club ON races (club_id);

CREATE TABLE race_totals (
    club_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    races   INTEGER NOT NULL,
    wins    INTEGER NOT NULL,
    PRIMARY KEY (club_id, user_id)
) WITHOUT ROWID;

-- Running totals of the daily quiz by kind of puzzle, written with each answer.
CREATE TABLE kind_totals (
    club_id  INTEGER NOT NULL,
    user_id  INTEGER NOT NULL,
    kind     TEXT NOT NULL,
    points   INTEGER NOT NULL,
    answered INTEGER NOT NULL,
    correct  INTEGER NOT NULL,
    PRIMARY KEY (club_id, user_id, kind)
) WITHOUT ROWID;
INSERT INTO kind_totals (club_id, user_id, kind, points, answered, correct)
SELECT club_id, user_id, kind, sum(points), count(*), sum(points > 0)
FROM answers AS a
CROSS JOIN quizzes AS z ON z.id = a.set_id
CROSS JOIN questions AS q ON q.set_id = a.set_id AND q.number = question
GROUP BY 1, 2, 3;
CREATE INDEX kind_totals_by_user ON kind_totals (user_id);

-- Where practice with no level named has got to, for each kind.
CREATE TABLE practice_ratings (
    user_id INTEGER NOT NULL,
    kind    TEXT NOT NULL,
    rating  INTEGER NOT NULL,
    PRIMARY KEY (user_id, kind)
) WITHOUT ROWID;

-- Missed questions that practice has asked again.
CREATE TABLE retries (
    set_id   INTEGER NOT NULL REFERENCES question_sets ON DELETE CASCADE,
    user_id  INTEGER NOT NULL,
    question INTEGER NOT NULL,
    tries    INTEGER NOT NULL,
    mended   INTEGER NOT NULL,
    PRIMARY KEY (set_id, user_id, question)
) WITHOUT ROWID;
ALTER TABLE drills ADD COLUMN missed_set_id INTEGER;
ALTER TABLE drills ADD COLUMN missed_question INTEGER;
CREATE INDEX climbs_by_club ON drills (club_id) WHERE mode = 'climb';

CREATE TABLE best_climbs (
    club_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    height  INTEGER NOT NULL,
    PRIMARY KEY (club_id, user_id)
) WITHOUT ROWID;

-- A division is who a member plays against: 'club' at the server's own level, or else the level that they chose.
CREATE TABLE member_levels (
    club_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    level   TEXT NOT NULL,
    PRIMARY KEY (club_id, user_id)
) WITHOUT ROWID;

-- A quiz's other sets, each made when it is first wanted: the questions of another division, and each one's tour.
CREATE TABLE quiz_parts (
    set_id   INTEGER PRIMARY KEY REFERENCES question_sets ON DELETE CASCADE,
    quiz_id  INTEGER NOT NULL REFERENCES quizzes ON DELETE CASCADE,
    division TEXT NOT NULL,
    is_tour  INTEGER NOT NULL,
    UNIQUE (quiz_id, division, is_tour)
);

-- The server's level when the quiz opened. NULL marks a quiz from before this format, which keeps the old streak rules.
ALTER TABLE quizzes ADD COLUMN club_level TEXT;
-- The quizzes in a row that somebody played, up to this one; 0 if nobody has played it.
ALTER TABLE quizzes ADD COLUMN club_streak INTEGER NOT NULL DEFAULT 0;
WITH marked AS (
    SELECT id, club_id, number, announced, EXISTS (SELECT 1 FROM quiz_days WHERE quiz_id = id) AS played FROM quizzes
), gaps AS (
    SELECT *, sum(announced AND NOT played) OVER (PARTITION BY club_id ORDER BY number) AS missed FROM marked
), runs AS (
    SELECT id, played * sum(played) OVER (PARTITION BY club_id, missed ORDER BY number) AS length FROM gaps
)
UPDATE quizzes SET club_streak = runs.length FROM runs WHERE runs.id = quizzes.id;

ALTER TABLE quiz_days ADD COLUMN division TEXT NOT NULL DEFAULT 'club';
-- The part of the streak since a miss was last forgiven; NULL means all of it.
ALTER TABLE quiz_days ADD COLUMN since_miss INTEGER;
-- The member's best score before this quiz; NULL if it is their first. Older rows claim no record.
ALTER TABLE quiz_days ADD COLUMN earlier_best INTEGER DEFAULT 6;
ALTER TABLE quiz_days ADD COLUMN tour_shown_at REAL;
ALTER TABLE quiz_days ADD COLUMN tour_ms INTEGER; -- NULL until it is solved
ALTER TABLE quiz_days ADD COLUMN shared INTEGER NOT NULL DEFAULT FALSE;

-- Each division's table for the present season, written with each answer.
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
INSERT INTO season_totals (club_id, division, user_id, points, answered, tours, tour_ms)
SELECT club_id, 'club', user_id, sum(t.points) - coalesce(past.points, 0), sum(t.answered) - coalesce(past.answered, 0), 0, 0
FROM quiz_totals AS t LEFT JOIN past_seasons AS past USING (club_id, user_id)
GROUP BY club_id, user_id;
CREATE INDEX season_totals_by_user ON season_totals (user_id);
DROP TABLE quiz_totals;
DROP TABLE past_seasons;

-- When a post's count of players is next to be brought up to date, and when it last was.
ALTER TABLE posts ADD COLUMN refresh_at INTEGER;
ALTER TABLE posts ADD COLUMN refreshed_at INTEGER NOT NULL DEFAULT 0;
CREATE INDEX posts_to_refresh ON posts (refresh_at) WHERE refresh_at IS NOT NULL;

-- A member's own copy of a set that has closed, which they play unscored.
CREATE TABLE replays (
    set_id    INTEGER PRIMARY KEY REFERENCES question_sets ON DELETE CASCADE,
    source_id INTEGER NOT NULL,
    title     TEXT NOT NULL,
    made_at   INTEGER NOT NULL
);

ALTER TABLE homework ADD COLUMN name TEXT NOT NULL DEFAULT ''; -- as the coach typed it
ALTER TABLE homework ADD COLUMN again_of INTEGER; -- the set whose most missed questions it repeats

-- A coach's own try at a set, which no figure of the class includes.
CREATE TABLE coach_tries (
    set_id  INTEGER NOT NULL REFERENCES question_sets ON DELETE CASCADE,
    user_id INTEGER NOT NULL,
    PRIMARY KEY (set_id, user_id)
) WITHOUT ROWID;

-- The message that announced a set. It outlives a deleted set until it has been edited to say so.
CREATE TABLE homework_posts (
    set_id     INTEGER PRIMARY KEY,
    club_id    INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    sent_at    INTEGER NOT NULL,
    message_id INTEGER, -- NULL until somebody presses its button, or it is found in the channel's history
    refresh_at INTEGER, -- when it is next to be edited
    tries      INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX homework_posts_to_refresh ON homework_posts (refresh_at) WHERE refresh_at IS NOT NULL;

-- The positions of a coach's latest worksheet, which are too long for its buttons to carry.
CREATE TABLE own_sheets (
    set_id  INTEGER PRIMARY KEY REFERENCES question_sets ON DELETE CASCADE,
    made_at INTEGER NOT NULL
);
