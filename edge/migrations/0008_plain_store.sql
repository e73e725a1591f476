-- Ordinary indexes and explicit statements take the place of triggers, views and their tables. Old rows are filled in here.
-- An earlier Worker can write nothing to this schema, so it cannot damage it while the new one is being deployed.
DROP TRIGGER lesson_added;
DROP TRIGGER lesson_revised;
DROP TRIGGER lesson_removed;
DROP TRIGGER label_added;
DROP TRIGGER label_completed;
DROP TRIGGER label_before_decision;
DROP TRIGGER label_without_post;
DROP TRIGGER erased_text_inserted;
DROP TRIGGER erased_text_set;
DROP TRIGGER identity_pruned;
DROP TRIGGER segment_grew;
DROP TRIGGER segment_shrank;
DROP TRIGGER page_label_inserted;
DROP TRIGGER page_label_updated;
DROP TRIGGER page_label_deleted;
DROP TRIGGER began_to_wait;
DROP TRIGGER ceased_to_wait;
DROP TRIGGER queue_label_inserted;
DROP TRIGGER queue_label_updated;
DROP TRIGGER queue_label_deleted;
DROP TRIGGER queue_decision_inserted;
DROP TRIGGER queue_decision_deleted;
DROP TRIGGER rule_inserted;
DROP TRIGGER rule_updated;
DROP TRIGGER rule_deleted;
DROP VIEW standing_labels;
DROP VIEW all_that_may_wait;
DROP VIEW picked_posts;
DROP VIEW unconfirmed_labels;
DROP VIEW whole_rules;
DROP INDEX decisions_picked;
DROP INDEX labels_by_writer;
DROP INDEX labels_by_whole_writer;
DROP TABLE log_segments;
DROP TABLE label_pages;
DROP TABLE waiting_counts;
DROP TABLE rule_pages;
DROP TABLE rules_version;

-- The two large tables change in place, since a full database has no room for a copy.
ALTER TABLE decisions DROP COLUMN bytes;
ALTER TABLE decisions RENAME COLUMN subjects TO sender;
ALTER TABLE decisions ADD COLUMN waits_in TEXT;
ALTER TABLE decisions ADD COLUMN blog TEXT;
ALTER TABLE decisions ADD COLUMN grams TEXT;
ALTER TABLE decisions ADD COLUMN promotes TEXT;
UPDATE decisions SET
  writer = iif(writer LIKE 'name:%', 'name:' || sender, writer),
  host_id = coalesce(host_id, post -> 'id'),
  blog = post -> 'blog',
  lineup = coalesce(lineup, (SELECT json_group_object(key, value ->> 'model') FROM json_each(scores))),
  waits_in = (SELECT list FROM waiting WHERE list IN ('held', 'sample') AND waiting.id = decisions.id);
CREATE INDEX decisions_by_post ON decisions (post_key);
CREATE INDEX decisions_by_writer ON decisions (writer);
CREATE INDEX decisions_waiting ON decisions (id, waits_in) WHERE waits_in IS NOT NULL;
CREATE INDEX decisions_searched ON decisions (id, verdict, sender, terms);

ALTER TABLE labels RENAME COLUMN subjects TO sender;
ALTER TABLE labels ADD COLUMN blog TEXT;
ALTER TABLE labels ADD COLUMN terms TEXT;
ALTER TABLE labels ADD COLUMN stands INTEGER NOT NULL DEFAULT 0 CHECK (NOT (stands AND undone));
ALTER TABLE labels ADD COLUMN waits INTEGER NOT NULL DEFAULT 0;
UPDATE labels AS this SET
  writer = iif(writer LIKE 'name:%', 'name:' || sender, writer),
  host_id = coalesce(host_id, post -> 'id'),
  blog = post -> 'blog',
  lineup = coalesce(lineup, (SELECT lineup FROM decisions WHERE id = this.decision)),
  verdict = coalesce(verdict, (SELECT verdict FROM decisions WHERE id = this.decision)),
  undone_at = iif(undone, coalesce(undone_at, at), NULL),
  stands = seq IS (SELECT seq FROM labels WHERE post_key = this.post_key AND NOT undone
    ORDER BY via IN ('proposed', 'reported'), source = 'site', at DESC, seq DESC LIMIT 1),
  waits = EXISTS (SELECT 1 FROM waiting WHERE list = 'proposed' AND id = printf('%012d', this.seq));
CREATE INDEX labels_by_writer ON labels (writer);
CREATE INDEX labels_standing ON labels (at) WHERE stands;
CREATE INDEX labels_waiting ON labels (seq) WHERE waits;
DROP TABLE waiting;

ALTER TABLE moderators ADD COLUMN blog TEXT;

CREATE TABLE writers (
  writer TEXT PRIMARY KEY,
  sender TEXT NOT NULL,
  name TEXT,
  hosts TEXT,
  since INTEGER NOT NULL,
  last INTEGER NOT NULL,
  last_allowed INTEGER NOT NULL,
  posts INTEGER NOT NULL DEFAULT 1,
  recent TEXT NOT NULL,
  earlier_ham INTEGER NOT NULL DEFAULT 0,
  earlier_spam INTEGER NOT NULL DEFAULT 0,
  suspicion REAL NOT NULL,
  is_suspect INTEGER NOT NULL
) WITHOUT ROWID;
CREATE INDEX writers_suspect ON writers (suspicion) WHERE is_suspect;

CREATE TABLE hourly_counts (
  hour INTEGER NOT NULL,
  verdict TEXT NOT NULL,
  scored INTEGER NOT NULL,
  logged INTEGER NOT NULL,
  bytes INTEGER NOT NULL,
  PRIMARY KEY (hour, verdict)
) WITHOUT ROWID;
INSERT INTO hourly_counts SELECT hour, key, value, 0, 0
FROM hourly_verdicts, json_each(json_object('allow', allow, 'review', review, 'spam', spam)) WHERE value > 0;
INSERT INTO hourly_counts SELECT hour, verdict, sum(id > (SELECT id FROM counted_through)), count(*),
  sum(4096 * ((n + 3089) / 4092) + max(min(n, 489), n - 4092 * ((n + 3089) / 4092)) * 100 / 85 + 240 + terms)
FROM (
  SELECT id, verdict, coalesce(length(terms), 0) AS terms,
    (SELECT sum((instr('123456789abcdef', substr(decisions.id, key + 1, 1))) << (44 - 4 * key)) FROM json_each('[0,0,0,0,0,0,0,0,0,0,0,0]')) / 3600000 AS hour,
    110 + octet_length(writer) + octet_length(sender) + octet_length(stances) + octet_length(scores) + octet_length(lineup)
      + coalesce(octet_length(terms), 0) + coalesce(octet_length(likeness), 0) + coalesce(octet_length(host_id), 0)
      + coalesce(octet_length(blog), 0) + coalesce(octet_length(reasons), 0) + coalesce(octet_length(post), 0) AS n
  FROM decisions
) GROUP BY 1, 2
ON CONFLICT DO UPDATE SET scored = scored + excluded.scored, logged = excluded.logged, bytes = excluded.bytes;
INSERT INTO arm_counts SELECT experiment, lineup, verdict, stances, count(*), min(id), max(id)
FROM decisions WHERE id > (SELECT id FROM counted_through) GROUP BY 1, 2, 3, 4
ON CONFLICT DO UPDATE SET count = count + excluded.count, last_id = excluded.last_id;
DROP TABLE hourly_verdicts;
DROP TABLE counted_through;
ALTER TABLE sample_days ADD COLUMN last_id TEXT;

-- Of the writer only the kind is read. A sender as long as that of a label on the same post has an account.
CREATE TABLE other_senders (
  post_key TEXT NOT NULL,
  sender TEXT NOT NULL,
  writer TEXT NOT NULL,
  PRIMARY KEY (post_key, sender)
) WITHOUT ROWID;
INSERT INTO other_senders SELECT post_key, subjects,
  iif(length(subjects) >= (SELECT max(length(sender)) FROM labels WHERE post_key = other_identities.post_key), 'id:', 'name:')
FROM other_identities;
DROP TABLE other_identities;

ALTER TABLE erasures RENAME COLUMN subject TO key;
ALTER TABLE erased_posts RENAME TO old_erased_posts;
CREATE TABLE erased_posts (
  erasure TEXT NOT NULL,
  post_key TEXT NOT NULL,
  PRIMARY KEY (erasure, post_key)
) WITHOUT ROWID;
INSERT INTO erased_posts SELECT subject, post_key FROM old_erased_posts;
DROP TABLE old_erased_posts;
CREATE INDEX erased_posts_by_post ON erased_posts (post_key);

ALTER TABLE rules RENAME TO old_rules;
CREATE TABLE rules (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  action TEXT NOT NULL,
  kind TEXT NOT NULL,
  value TEXT NOT NULL,
  details TEXT NOT NULL
);
INSERT INTO sqlite_sequence SELECT 'rules', seq FROM sqlite_sequence WHERE name = 'old_rules';
INSERT INTO rules SELECT id, action, substr(kind, 1, instr(kind || ' ', ' ') - 1), value, coalesce(details, '{}') FROM old_rules;
DROP TABLE old_rules;
CREATE UNIQUE INDEX rules_once ON rules (action, kind, value, coalesce(details -> 'blog', ''), details -> 'expires' IS NULL);

CREATE TABLE state (
  name TEXT PRIMARY KEY,
  number INTEGER,
  text TEXT
);
INSERT INTO state SELECT 'rules', 1, json_group_array(json_remove(
  json_patch(json_object('id', id, 'action', action, 'kind', kind, 'value', value), details), '$.note', '$.by', '$.at'
)) FROM rules;
DROP TABLE live_revision;

CREATE TABLE served_models (
  id INTEGER PRIMARY KEY,
  models TEXT NOT NULL,
  at INTEGER NOT NULL
);
-- The latest models have served since their first post, or since the last that others judged.
INSERT INTO served_models (models, at)
SELECT (SELECT group_concat(model, ' ') FROM (SELECT DISTINCT substr(value, 1, 16) AS model FROM json_each(lineup) ORDER BY 1)),
  (SELECT sum((instr('123456789abcdef', substr(since, key + 1, 1))) << (44 - 4 * key)) FROM json_each('[0,0,0,0,0,0,0,0,0,0,0,0]'))
FROM (
  SELECT lineup, max((SELECT min(first_id) FROM arm_counts WHERE lineup = latest.lineup),
    coalesce((SELECT max(last_id) FROM arm_counts WHERE lineup != latest.lineup), '')) AS since
  FROM arm_counts AS latest WHERE lineup != '{}' ORDER BY last_id DESC LIMIT 1
);

-- An event now holds its body, with the label that stood at its time.
ALTER TABLE outbox RENAME TO old_outbox;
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
INSERT INTO outbox (place, event, post_key, decision, at, problem, body)
SELECT place, event, post_key, decision, at, problem, json_patch(json_patch(
  json_object('type', iif(is_undo, 'label.undone', 'label.given'), 'decision', decision),
  coalesce(
    (SELECT json_object('id', json(host_id), 'verdict', verdict, 'blog', json(blog), 'url', post -> 'url') FROM decisions WHERE id = sent.decision),
    (SELECT json_object('id', json(host_id), 'verdict', verdict, 'blog', json(blog), 'url', post -> 'url') FROM labels
      WHERE (decision = sent.decision AND post_key IS NOT NULL) OR (sent.decision IS NULL AND seq = sent.seq)),
    '{}'
  )),
  coalesce((SELECT json_object('label', label, 'source', source) FROM labels
    WHERE (post_key = sent.post_key OR seq = sent.seq) AND seq <= sent.through AND via NOT IN ('proposed', 'reported')
      AND NOT coalesce(undone_at < sent.at + sent.is_undo, 0)
    ORDER BY source = 'site', at DESC, seq DESC LIMIT 1), '{}')
) FROM old_outbox AS sent WHERE EXISTS (SELECT 1 FROM labels WHERE seq = sent.seq);
DROP TABLE old_outbox;
CREATE INDEX outbox_by_post ON outbox (post_key);
CREATE INDEX outbox_by_due ON outbox (due);

-- A lesson now names its label, and each step its model. What is remembered exactly stays, and the steps are worked out afresh.
ALTER TABLE lessons RENAME TO old_lessons;
CREATE TABLE lessons (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  subject TEXT NOT NULL UNIQUE,
  label_seq INTEGER NOT NULL,
  has_steps INTEGER NOT NULL DEFAULT 0,
  body TEXT
);
INSERT INTO lessons (subject, label_seq, has_steps, body)
SELECT subject, seq, coalesce(has_steps, 0), json_set(body, '$.steps', json('[]'), '$.vectors', json('[]')) FROM (
  SELECT post_key AS subject, seq FROM labels WHERE stands
  UNION ALL SELECT writer, seq FROM labels AS this WHERE whole AND seq = (
    SELECT seq FROM labels WHERE writer = this.writer AND whole AND NOT undone ORDER BY at DESC, seq DESC LIMIT 1)
) LEFT JOIN (SELECT * FROM old_lessons WHERE subject NOT IN (SELECT subject FROM stale_subjects)) USING (subject) ORDER BY seq;
CREATE INDEX lessons_untaught ON lessons (id) WHERE body IS NULL;
DROP TABLE old_lessons;
DROP TABLE stale_subjects;

-- The sums are now 32 bits wide, and are added up again from the lessons.
DROP TABLE live_snapshot;
CREATE TABLE live_sums (
  name TEXT NOT NULL,
  part INTEGER NOT NULL,
  through INTEGER NOT NULL,
  bytes TEXT NOT NULL,
  PRIMARY KEY (name, part)
);
DELETE FROM lesson_changes;
ALTER TABLE lesson_changes DROP COLUMN turn;
INSERT INTO lesson_changes (added) SELECT body FROM lessons WHERE body IS NOT NULL ORDER BY id;

INSERT INTO state (name, text) SELECT 'arms counted', max(id) FROM decisions;
