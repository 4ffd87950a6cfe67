"""The tables, as migrations. A released migration never changes: add another after it."""

from sqlite_utils import Database, Migrations

migrations = Migrations("understudy")

_FIRST_TABLES = """
CREATE TABLE players (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    folded_name TEXT NOT NULL UNIQUE,
    last_seen REAL NOT NULL DEFAULT 0,
    settings TEXT NOT NULL DEFAULT '{}'
);
CREATE TABLE agents (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    folded_name TEXT UNIQUE,
    game TEXT NOT NULL,
    kind TEXT NOT NULL,
    player_id INTEGER REFERENCES players (id),
    origin TEXT NOT NULL DEFAULT '{}',
    deleted INTEGER NOT NULL DEFAULT 0
);
CREATE TABLE agent_versions (
    id INTEGER PRIMARY KEY,
    agent_id INTEGER NOT NULL REFERENCES agents (id),
    saved REAL NOT NULL,
    note TEXT,
    method TEXT NOT NULL,
    moves INTEGER NOT NULL,
    presses INTEGER NOT NULL,
    settings TEXT NOT NULL,
    state TEXT NOT NULL
);
CREATE INDEX versions_by_agent ON agent_versions (agent_id);
CREATE TABLE games (
    id INTEGER PRIMARY KEY,
    player_id INTEGER NOT NULL REFERENCES players (id),
    game TEXT NOT NULL,
    mode TEXT NOT NULL,
    title TEXT NOT NULL,
    started REAL NOT NULL,
    seconds REAL NOT NULL DEFAULT 0,
    moves INTEGER NOT NULL DEFAULT 0,
    own_moves INTEGER NOT NULL DEFAULT 0,
    finished INTEGER NOT NULL DEFAULT 0,
    score REAL,
    won INTEGER,
    timed INTEGER NOT NULL DEFAULT 1,
    rules_version INTEGER NOT NULL,
    seed INTEGER NOT NULL,
    setup TEXT NOT NULL,
    lineup TEXT,
    fingerprint BLOB
);
CREATE INDEX games_by_player ON games (player_id, game);
CREATE TABLE rivals (
    game_id INTEGER NOT NULL REFERENCES games (id),
    seat INTEGER NOT NULL,
    agent_id INTEGER REFERENCES agents (id),
    skill REAL,
    score REAL NOT NULL,
    won INTEGER,
    PRIMARY KEY (game_id, seat)
) WITHOUT ROWID;
CREATE TABLE choices (
    game_id INTEGER NOT NULL REFERENCES games (id),
    number INTEGER NOT NULL,
    seat INTEGER NOT NULL,
    player_id INTEGER REFERENCES players (id),
    agent_id INTEGER REFERENCES agents (id),
    shown REAL NOT NULL,
    landed REAL NOT NULL,
    move TEXT NOT NULL,
    snapshot TEXT,
    PRIMARY KEY (game_id, number)
) WITHOUT ROWID;
CREATE TABLE presses (
    game_id INTEGER NOT NULL REFERENCES games (id),
    number INTEGER NOT NULL,
    player_id INTEGER REFERENCES players (id),
    agent_id INTEGER REFERENCES agents (id),
    time REAL NOT NULL,
    value REAL NOT NULL,
    back INTEGER,
    advice TEXT,
    undone INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (game_id, number)
) WITHOUT ROWID;
CREATE TABLE bests (
    player_id INTEGER NOT NULL REFERENCES players (id),
    game TEXT NOT NULL,
    event TEXT NOT NULL,
    value REAL NOT NULL,
    text TEXT NOT NULL,
    PRIMARY KEY (player_id, game, event)
) WITHOUT ROWID;
CREATE TABLE league_members (
    player_id INTEGER PRIMARY KEY REFERENCES players (id),
    member TEXT NOT NULL UNIQUE,
    secret BLOB NOT NULL,
    league TEXT NOT NULL,
    boards INTEGER NOT NULL,
    notices INTEGER NOT NULL,
    desktop INTEGER NOT NULL,
    enters_lessons INTEGER NOT NULL
);
CREATE TABLE league_folders (
    player_id INTEGER NOT NULL REFERENCES players (id),
    league TEXT NOT NULL,
    trouble TEXT NOT NULL DEFAULT '',
    PRIMARY KEY (player_id, league)
);
CREATE TABLE league_files (
    league TEXT NOT NULL,
    name TEXT NOT NULL,
    stamp TEXT NOT NULL,
    fault TEXT NOT NULL,
    PRIMARY KEY (league, name)
);
CREATE TABLE league_entries (
    league TEXT NOT NULL,
    member TEXT NOT NULL,
    game TEXT NOT NULL,
    player TEXT NOT NULL,
    agent TEXT NOT NULL,
    digest TEXT NOT NULL,
    entered INTEGER NOT NULL,
    day INTEGER,
    claimed REAL,
    agent_id INTEGER,
    shared INTEGER NOT NULL,
    card BLOB NOT NULL,
    PRIMARY KEY (league, game, member)
);
CREATE TABLE league_scores (
    course TEXT NOT NULL,
    day INTEGER NOT NULL,
    digest TEXT NOT NULL,
    score REAL NOT NULL,
    fault TEXT NOT NULL,
    PRIMARY KEY (course, day, digest)
) WITHOUT ROWID;
CREATE TABLE league_stars (
    player_id INTEGER NOT NULL REFERENCES players (id),
    member TEXT NOT NULL,
    PRIMARY KEY (player_id, member)
);
CREATE TABLE league_standings (
    player_id INTEGER NOT NULL REFERENCES players (id),
    league TEXT NOT NULL,
    game TEXT NOT NULL,
    sides TEXT NOT NULL,
    PRIMARY KEY (player_id, league, game)
);
CREATE TABLE league_notices (
    id INTEGER PRIMARY KEY,
    player_id INTEGER NOT NULL REFERENCES players (id),
    game TEXT NOT NULL,
    time REAL NOT NULL,
    rival TEXT NOT NULL,
    gained INTEGER NOT NULL,
    text TEXT NOT NULL,
    opened REAL,
    delivered INTEGER NOT NULL DEFAULT 0
);
CREATE TABLE league_looks (
    player_id INTEGER NOT NULL REFERENCES players (id),
    time REAL NOT NULL,
    game TEXT NOT NULL,
    board TEXT NOT NULL
);
CREATE TABLE league_unfinished (
    game_id INTEGER PRIMARY KEY REFERENCES games (id),
    player_id INTEGER NOT NULL REFERENCES players (id),
    game TEXT NOT NULL
)
"""


@migrations()
def first_tables(db: Database) -> None:
    for statement in _FIRST_TABLES.split(";"):
        db.execute(statement)


_STUDY_TABLES = """
CREATE TABLE participants (
    player_id INTEGER PRIMARY KEY REFERENCES players (id),
    owner_id INTEGER NOT NULL REFERENCES players (id),
    code TEXT NOT NULL,
    design TEXT NOT NULL,
    arm INTEGER NOT NULL,
    number INTEGER,
    folder TEXT,
    place TEXT,
    consented REAL NOT NULL
);
CREATE TABLE study_lines (
    player_id INTEGER NOT NULL REFERENCES participants (player_id),
    kind TEXT NOT NULL,
    number INTEGER NOT NULL,
    line TEXT NOT NULL,
    PRIMARY KEY (player_id, kind, number)
)
"""


@migrations()
def study_tables(db: Database) -> None:
    for statement in _STUDY_TABLES.split(";"):
        db.execute(statement)
