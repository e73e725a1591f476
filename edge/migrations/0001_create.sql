-- A rollback does not undo a migration, so each one must leave the previous Worker working.

-- An id starts with the time, so the key alone orders and prunes the log, and a post costs one row write.
CREATE TABLE decisions (
  id TEXT PRIMARY KEY,
  bytes INTEGER NOT NULL,
  post_key TEXT NOT NULL,
  -- Hashes: of the writer, after its kind, and of the blog, author and author's id, joined by spaces.
  writer TEXT NOT NULL,
  subjects TEXT NOT NULL,
  experiment TEXT NOT NULL,
  arm TEXT NOT NULL,
  -- The real verdict, also in observe-only mode.
  verdict TEXT NOT NULL,
  -- Why it is in the review queue, and for how many posts it then stands.
  picked TEXT,
  weight REAL,
  -- JSON by arm: its stance, and its model, verdict and probability.
  stances TEXT NOT NULL,
  scores TEXT NOT NULL,
  post TEXT
) WITHOUT ROWID;
CREATE INDEX decisions_picked ON decisions (id) WHERE picked IS NOT NULL;

-- Every label given, with its own copy of what the log knew, since the log is pruned and this is not.
CREATE TABLE labels (
  seq INTEGER PRIMARY KEY AUTOINCREMENT,
  at INTEGER NOT NULL,
  label TEXT NOT NULL CHECK (label IN ('spam', 'ham')),
  source TEXT NOT NULL CHECK (source IN ('moderator', 'site')),
  -- queue: sampled, so it counts in the comparison. writer: given to all of a writer's posts.
  -- proposed: trains only once a moderator confirms it. direct: any other.
  via TEXT NOT NULL,
  action TEXT NOT NULL,
  undone INTEGER NOT NULL DEFAULT 0,
  decision TEXT,
  -- Null until the decision's log write arrives.
  post_key TEXT,
  writer TEXT,
  subjects TEXT,
  experiment TEXT,
  weight REAL,
  stances TEXT,
  post TEXT
);
CREATE INDEX labels_by_post ON labels (post_key);
CREATE INDEX labels_by_decision ON labels (decision);

-- The label that stands for each post: a moderator's before a site's, a mere proposal last, then the latest.
CREATE VIEW standing_labels AS
SELECT * FROM labels AS this WHERE seq = (
  SELECT seq FROM labels WHERE post_key = this.post_key
  ORDER BY undone, source = 'site', via = 'proposed', at DESC, seq DESC LIMIT 1
);

CREATE TABLE rules (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  action TEXT NOT NULL,
  kind TEXT NOT NULL,
  value TEXT NOT NULL,
  UNIQUE (action, kind, value)
);

CREATE TABLE erasures (
  subject TEXT PRIMARY KEY,
  at INTEGER NOT NULL
) WITHOUT ROWID;
