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
