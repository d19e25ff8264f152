-- Each player's one open practice question. Button ids hold the id, so it is never reused.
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

CREATE TABLE shape_records (
    user_id INTEGER NOT NULL,
    shape   TEXT NOT NULL,
    asked   INTEGER NOT NULL,
    correct INTEGER NOT NULL,
    trouble INTEGER NOT NULL, -- rises with a miss and halves with a right answer
    PRIMARY KEY (user_id, shape)
) WITHOUT ROWID;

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
CREATE INDEX games_by_user ON games (user_id);

CREATE TABLE best_tours (
    user_id INTEGER NOT NULL,
    files   INTEGER NOT NULL,
    ranks   INTEGER NOT NULL,
    squares INTEGER NOT NULL,
    PRIMARY KEY (user_id, files, ranks)
) WITHOUT ROWID;
