"""The numbered schema. A released migration is never edited: add the next one."""

# `PRAGMA user_version` is the number of these that have run.
MIGRATIONS: tuple[tuple[str, ...], ...] = (
    (
        """CREATE TABLE games (
            key INTEGER PRIMARY KEY AUTOINCREMENT,
            id TEXT NOT NULL UNIQUE,
            watch_id TEXT NOT NULL UNIQUE,
            match_id TEXT NOT NULL,
            started REAL NOT NULL,
            settings TEXT NOT NULL
        )""",
        "CREATE INDEX games_by_match ON games (match_id, started)",
        """CREATE TABLE entries (
            game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
            number INTEGER NOT NULL,
            event TEXT NOT NULL,
            deal INTEGER NOT NULL,
            at REAL NOT NULL,
            request_id TEXT,
            phone TEXT NOT NULL,
            PRIMARY KEY (game, number)
        ) WITHOUT ROWID""",
        """CREATE TABLE members (
            browser TEXT NOT NULL,
            game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
            opened REAL NOT NULL,
            PRIMARY KEY (browser, game)
        ) WITHOUT ROWID""",
        "CREATE INDEX members_by_recency ON members (browser, opened)",
        "CREATE INDEX members_by_game ON members (game)",
        # The requests that started games, so that a repeat starts no other.
        """CREATE TABLE starts (
            request TEXT PRIMARY KEY,
            game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE
        ) WITHOUT ROWID""",
        "CREATE INDEX starts_by_game ON starts (game)",
        "CREATE TABLE decks (browser TEXT PRIMARY KEY, glyphs BLOB NOT NULL)",
    ),
)
