-- A key is kept only as its SHA-256. Revoking one deletes its row, and labels keep the name.
CREATE TABLE moderators (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  name TEXT NOT NULL UNIQUE COLLATE NOCASE,
  key_hash TEXT NOT NULL UNIQUE,
  at INTEGER NOT NULL
);

-- What the host has yet to be told, in order: one row for each decision that a label or an undo bears on.
CREATE TABLE outbox (
  place INTEGER PRIMARY KEY,
  event TEXT NOT NULL,
  seq INTEGER NOT NULL,
  post_key TEXT,
  decision TEXT,
  is_undo INTEGER NOT NULL,
  at INTEGER NOT NULL,
  -- The latest label of all at the time, which tells the one that then stood.
  through INTEGER NOT NULL,
  tries INTEGER NOT NULL DEFAULT 0,
  problem TEXT
);
