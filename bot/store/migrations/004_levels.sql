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
    answered INTEGER NOT NULL,
    correct  INTEGER NOT NULL,
    PRIMARY KEY (club_id, user_id, kind)
) WITHOUT ROWID;
INSERT INTO kind_totals (club_id, user_id, kind, answered, correct)
SELECT club_id, user_id, kind, count(*), sum(points > 0)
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
