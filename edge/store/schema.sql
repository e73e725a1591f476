-- The whole schema. A new database is made from this file, and an older one is brought to it by edge/migrations.
-- Times are milliseconds from 1970. Keys, writers and senders are hashes.

-- The log: one row for each time that a post was scored. An id starts with the time, so it orders the log.
CREATE TABLE decisions (
  id TEXT PRIMARY KEY,
  -- The same for every copy of a post, and the key that it has when it is sent with no author.
  post_key TEXT NOT NULL,
  unsigned_key TEXT,
  -- Who answers for the post, after its kind. And the blog, name and account that it came with, joined by spaces.
  writer TEXT NOT NULL,
  sender TEXT NOT NULL,
  -- The real verdict, also in observe-only mode.
  verdict TEXT NOT NULL,
  -- Why it was picked for a moderator, for how many posts it then stands, and the list in which it still waits.
  picked TEXT,
  weight REAL,
  waits_in TEXT,
  experiment TEXT NOT NULL,
  arm TEXT NOT NULL,
  -- What it can be searched by and shares with other posts, and what tells its near-copies.
  terms TEXT,
  likeness TEXT,
  -- A filter of its text for searches, and as JSON the first things that it promotes. Both need storeText.
  grams TEXT,
  promotes TEXT,
  -- The rest is JSON, and the first three are by arm. With storeText off there are no reasons and no post.
  lineup TEXT,
  stances TEXT NOT NULL,
  scores TEXT NOT NULL,
  host_id TEXT,
  blog TEXT,
  reasons TEXT,
  post TEXT
) WITHOUT ROWID;
CREATE INDEX decisions_by_post ON decisions (post_key);
CREATE INDEX decisions_by_writer ON decisions (writer);
CREATE INDEX decisions_waiting ON decisions (id, waits_in) WHERE waits_in IS NOT NULL;
-- A post has any number of terms, and D1 bills each index row. So a search reads through this one narrow index.
CREATE INDEX decisions_searched ON decisions (id, verdict, sender, terms);

-- The record of each blog and verified account. Its labels are read from their own table.
CREATE TABLE writers (
  writer TEXT PRIMARY KEY,
  -- That of its latest post. With storeText off there are no hosts, and no name unless a webhook needs it.
  sender TEXT NOT NULL,
  name TEXT,
  hosts TEXT,
  since INTEGER NOT NULL,
  last INTEGER NOT NULL,
  last_allowed INTEGER NOT NULL,
  posts INTEGER NOT NULL DEFAULT 1,
  -- Its latest posts as JSON, and how many had settled by the time that they left that list.
  recent TEXT NOT NULL,
  earlier_ham INTEGER NOT NULL DEFAULT 0,
  earlier_spam INTEGER NOT NULL DEFAULT 0,
  -- Its log-odds as a whole, and whether that waits for a moderator.
  suspicion REAL NOT NULL,
  is_suspect INTEGER NOT NULL
) WITHOUT ROWID;
CREATE INDEX writers_suspect ON writers (suspicion) WHERE is_suspect;

-- How many posts were scored in an hour, and how many of them the log still has, with their size on disk.
CREATE TABLE hourly_counts (
  hour INTEGER NOT NULL,
  verdict TEXT NOT NULL,
  scored INTEGER NOT NULL,
  logged INTEGER NOT NULL,
  bytes INTEGER NOT NULL,
  PRIMARY KEY (hour, verdict)
) WITHOUT ROWID;

-- How the arms judged all posts, for their comparison.
CREATE TABLE arm_counts (
  experiment TEXT NOT NULL,
  lineup TEXT NOT NULL,
  verdict TEXT NOT NULL,
  stances TEXT NOT NULL,
  count INTEGER NOT NULL,
  first_id TEXT NOT NULL,
  last_id TEXT NOT NULL,
  PRIMARY KEY (experiment, lineup, verdict, stances)
) WITHOUT ROWID;

-- How many posts joined the sample in a day, for how many they stand, and the decision that was added last.
CREATE TABLE sample_days (
  day INTEGER PRIMARY KEY,
  taken INTEGER NOT NULL,
  offered REAL NOT NULL,
  last_id TEXT
);

-- Every label ever given. One action gives any number, and is undone as a whole.
CREATE TABLE labels (
  seq INTEGER PRIMARY KEY AUTOINCREMENT,
  action TEXT NOT NULL,
  at INTEGER NOT NULL,
  label TEXT NOT NULL CHECK (label IN ('spam', 'ham')),
  source TEXT NOT NULL CHECK (source IN ('moderator', 'site')),
  via TEXT NOT NULL,
  moderator TEXT,
  -- Whether it judges the writer as a whole.
  whole INTEGER NOT NULL DEFAULT 0,
  undone INTEGER NOT NULL DEFAULT 0,
  undone_at INTEGER,
  undone_by TEXT,
  -- Whether it is the label that stands on its post, and whether it waits to be confirmed.
  stands INTEGER NOT NULL DEFAULT 0 CHECK (NOT (stands AND undone)),
  waits INTEGER NOT NULL DEFAULT 0,
  -- The decision that it was given to, and as JSON all of them if there were several.
  decision TEXT,
  twins TEXT,
  -- A copy of what the log knew, since the log is pruned. All are null while a label is ahead of its log write.
  post_key TEXT,
  unsigned_key TEXT,
  writer TEXT,
  sender TEXT,
  verdict TEXT,
  weight REAL,
  experiment TEXT,
  lineup TEXT,
  stances TEXT,
  host_id TEXT,
  blog TEXT,
  terms TEXT,
  post TEXT
);
CREATE INDEX labels_by_post ON labels (post_key);
CREATE INDEX labels_by_decision ON labels (decision);
CREATE INDEX labels_by_action ON labels (action);
CREATE INDEX labels_by_writer ON labels (writer);
CREATE INDEX labels_standing ON labels (at) WHERE stands;
CREATE INDEX labels_waiting ON labels (seq) WHERE waits;

-- Who else sent a labelled post, where neither a label nor the log would tell an erasure so.
CREATE TABLE other_senders (
  post_key TEXT NOT NULL,
  sender TEXT NOT NULL,
  writer TEXT NOT NULL,
  PRIMARY KEY (post_key, sender)
) WITHOUT ROWID;

-- An erasure is known by the hash of a blog, of an account, or of a name on a site.
CREATE TABLE erasures (
  key TEXT PRIMARY KEY,
  at INTEGER NOT NULL
) WITHOUT ROWID;
CREATE INDEX erasures_by_time ON erasures (at);

CREATE TABLE erased_posts (
  erasure TEXT NOT NULL,
  post_key TEXT NOT NULL,
  PRIMARY KEY (erasure, post_key)
) WITHOUT ROWID;
CREATE INDEX erased_posts_by_post ON erased_posts (post_key);

-- The details are JSON: blog, expires, note, by and at. A rule for a time is apart from its lasting twin.
CREATE TABLE rules (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  action TEXT NOT NULL,
  kind TEXT NOT NULL,
  value TEXT NOT NULL,
  details TEXT NOT NULL
);
CREATE UNIQUE INDEX rules_once ON rules (action, kind, value, coalesce(details -> 'blog', ''), details -> 'expires' IS NULL);

-- A key is kept only as its SHA-256. Revoking one deletes its row, and labels keep the name. One with a blog reaches no other.
CREATE TABLE moderators (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  name TEXT NOT NULL UNIQUE COLLATE NOCASE,
  key_hash TEXT NOT NULL UNIQUE,
  blog TEXT,
  at INTEGER NOT NULL
);

-- Webhooks that the host has yet to take, in order. None is sent before it is due.
CREATE TABLE outbox (
  place INTEGER PRIMARY KEY,
  event TEXT NOT NULL UNIQUE,
  post_key TEXT,
  decision TEXT,
  at INTEGER NOT NULL,
  body TEXT NOT NULL,
  due INTEGER NOT NULL DEFAULT 0,
  tries INTEGER NOT NULL DEFAULT 0,
  problem TEXT
);
CREATE INDEX outbox_by_post ON outbox (post_key);
CREATE INDEX outbox_by_due ON outbox (due);

-- Each time that other models came to answer callers. Their ids are joined by spaces.
CREATE TABLE served_models (
  id INTEGER PRIMARY KEY,
  models TEXT NOT NULL,
  at INTEGER NOT NULL
);

-- Single values. sql/parts/state.ts lists them.
CREATE TABLE state (
  name TEXT PRIMARY KEY,
  number INTEGER,
  text TEXT
);

-- What the live layer has learnt from the label that stands on a post, or that judges a writer as a whole. The subject is that
-- post's key or that writer. Ids are in the order in which those labels came to stand. A new label has no body yet.
CREATE TABLE lessons (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  subject TEXT NOT NULL UNIQUE,
  label_seq INTEGER NOT NULL,
  has_steps INTEGER NOT NULL DEFAULT 0,
  body TEXT
);
CREATE INDEX lessons_untaught ON lessons (id) WHERE body IS NULL;

-- Sums of lessons, in parts. "served" is all of them up to a change, and "relearnt" is those up to an id.
CREATE TABLE live_sums (
  name TEXT NOT NULL,
  part INTEGER NOT NULL,
  through INTEGER NOT NULL,
  bytes TEXT NOT NULL,
  PRIMARY KEY (name, part)
);

-- Each lesson that was added, replaced or taken back since the served sum.
CREATE TABLE lesson_changes (
  seq INTEGER PRIMARY KEY AUTOINCREMENT,
  removed TEXT,
  added TEXT
);
