-- Instants are seconds since 1970. A club is a server, or one user in DMs, or 0 for the terminal.
PRAGMA application_id = 1263421268; -- "KNGT"

CREATE TABLE servers (
    id         INTEGER PRIMARY KEY,
    removed_at INTEGER
);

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
CREATE INDEX schedules_by_next ON schedules (next_at);

CREATE TABLE quizzes (
    id        INTEGER PRIMARY KEY AUTOINCREMENT, -- button ids hold it, so it is never reused
    club_id   INTEGER NOT NULL,
    number    INTEGER NOT NULL,                  -- the club's day number: the key that claims a day
    opened_at INTEGER NOT NULL,
    closes_at INTEGER NOT NULL,
    announced INTEGER NOT NULL,                  -- until it is, missing it breaks no streak
    UNIQUE (club_id, number)
);

CREATE TABLE questions (
    quiz_id INTEGER NOT NULL REFERENCES quizzes ON DELETE CASCADE,
    number  INTEGER NOT NULL,
    start   INTEGER NOT NULL,
    target  INTEGER NOT NULL,
    pieces  TEXT NOT NULL,
    moves   INTEGER NOT NULL,
    PRIMARY KEY (quiz_id, number)
) WITHOUT ROWID;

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
CREATE INDEX answers_by_user ON answers (user_id);

CREATE VIEW scored_answers AS
SELECT z.club_id, z.opened_at, z.closes_at, a.quiz_id, a.user_id, a.question, a.overheard,
       a.moves AS guess, q.moves AS distance, (a.moves IS q.moves) * (1 + (a.route != '')) AS points
FROM quizzes AS z
JOIN answers AS a ON a.quiz_id = z.id
JOIN questions AS q ON q.quiz_id = a.quiz_id AND q.number = a.question;

-- The outbox: a row is written before its message is sent, and gets the message's id after.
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
CREATE INDEX unsent_posts ON posts (due_at) WHERE message_id IS NULL;
