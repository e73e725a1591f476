-- Triggers keep the derived tables here true, whichever Worker writes, so that no request has to scan the log or the labels.

ALTER TABLE labels ADD COLUMN undone_at INTEGER;
-- The key that the post has when it is sent with no author.
ALTER TABLE labels ADD COLUMN unsigned_key TEXT;
ALTER TABLE decisions ADD COLUMN unsigned_key TEXT;

UPDATE labels SET (post_key, writer, subjects, experiment, weight, stances, post) = (
  SELECT post_key, writer, subjects, experiment, weight, stances, post FROM decisions WHERE id = labels.decision
) WHERE post_key IS NULL AND decision IN (SELECT id FROM decisions);

-- Erasure

CREATE INDEX erasures_by_time ON erasures (at);

-- The posts that each erasure took. No label keeps the text of one again.
CREATE TABLE erased_posts (
  post_key TEXT PRIMARY KEY,
  subject TEXT NOT NULL
) WITHOUT ROWID;
CREATE INDEX erased_posts_by_subject ON erased_posts (subject);

-- The subjects that a labelled post was also sent with, where no label has them.
CREATE TABLE other_identities (
  post_key TEXT NOT NULL,
  subjects TEXT NOT NULL,
  PRIMARY KEY (post_key, subjects)
) WITHOUT ROWID;

-- Inserting here notes that a post was sent with these subjects.
CREATE VIEW sent_as (post_key, subjects) AS SELECT NULL, NULL WHERE 0;
CREATE TRIGGER keep_identity INSTEAD OF INSERT ON sent_as
WHEN (SELECT min(subjects != NEW.subjects) FROM labels WHERE post_key = NEW.post_key) BEGIN
  INSERT INTO other_identities VALUES (NEW.post_key, NEW.subjects) ON CONFLICT DO NOTHING;
END;

-- The log's index

-- An index would cost a write for each post. This costs one for each run of posts, which ends at last_id and starts
-- after the run before. The newest ends at 'g'. A stale one is worked out again before it is read.
CREATE TABLE log_segments (
  last_id TEXT NOT NULL UNIQUE,
  stale INTEGER NOT NULL DEFAULT 1,
  disk_bytes INTEGER,
  -- JSON: the queued posts, counted by experiment, stances and weight.
  picks TEXT,
  -- For each post, the newest first: what it can be found by, then "=" and its id.
  entries TEXT
);
INSERT INTO log_segments (last_id) VALUES ('g');

-- What waits for a moderator

DROP INDEX decisions_picked;
CREATE INDEX decisions_picked ON decisions (post_key) WHERE picked IS NOT NULL;

-- A queued post stays until it is labelled from the queue: letting other labels remove it would bias the sample.
CREATE VIEW due_for_review AS SELECT id, post_key FROM decisions WHERE picked IS NOT NULL AND NOT EXISTS (
  SELECT 1 FROM labels WHERE post_key = decisions.post_key AND via IN ('queue', 'writer') AND NOT undone
);
CREATE TABLE review_queue (id TEXT PRIMARY KEY) WITHOUT ROWID;
INSERT INTO review_queue SELECT id FROM due_for_review;

CREATE VIEW due_for_confirmation AS SELECT seq, post_key FROM labels AS this
WHERE via IN ('proposed', 'reported') AND NOT undone AND NOT EXISTS (
  SELECT 1 FROM labels WHERE post_key = this.post_key AND NOT undone AND (source = 'moderator' OR seq > this.seq)
);
CREATE TABLE confirmation_queue (seq INTEGER PRIMARY KEY);
INSERT INTO confirmation_queue SELECT seq FROM due_for_confirmation;

-- JSON: the labels given from the queue, counted, for each 100 labels by seq. Null until it is worked out again.
CREATE TABLE sample_pages (
  page INTEGER PRIMARY KEY,
  samples TEXT
);
INSERT INTO sample_pages (page) SELECT DISTINCT seq / 100 FROM labels WHERE via = 'queue';

-- Inserting here brings all that depends on a post's labels into line.
CREATE VIEW labels_changed (post_key) AS SELECT NULL WHERE 0;
CREATE TRIGGER follow_labels INSTEAD OF INSERT ON labels_changed WHEN NEW.post_key IS NOT NULL BEGIN
  UPDATE labels SET post = NULL
  WHERE EXISTS (SELECT 1 FROM erased_posts WHERE post_key = NEW.post_key) AND post_key = NEW.post_key AND post IS NOT NULL;
  DELETE FROM review_queue WHERE id IN (SELECT id FROM decisions WHERE post_key = NEW.post_key AND picked IS NOT NULL)
    AND NOT EXISTS (SELECT 1 FROM due_for_review WHERE id = review_queue.id);
  INSERT INTO review_queue SELECT id FROM due_for_review WHERE post_key = NEW.post_key ON CONFLICT DO NOTHING;
  DELETE FROM confirmation_queue WHERE seq IN (SELECT seq FROM labels WHERE post_key = NEW.post_key)
    AND NOT EXISTS (SELECT 1 FROM due_for_confirmation WHERE seq = confirmation_queue.seq);
  INSERT INTO confirmation_queue SELECT seq FROM due_for_confirmation WHERE post_key = NEW.post_key ON CONFLICT DO NOTHING;
  INSERT INTO sample_pages (page) SELECT seq / 100 FROM labels WHERE post_key = NEW.post_key AND via = 'queue'
    ON CONFLICT DO UPDATE SET samples = NULL WHERE samples IS NOT NULL;
END;

CREATE TRIGGER label_inserted AFTER INSERT ON labels BEGIN
  INSERT INTO labels_changed VALUES (NEW.post_key);
END;
CREATE TRIGGER label_updated AFTER UPDATE OF post_key, undone ON labels BEGIN
  INSERT INTO labels_changed VALUES (NEW.post_key);
END;
CREATE TRIGGER label_deleted AFTER DELETE ON labels BEGIN
  DELETE FROM confirmation_queue WHERE seq = OLD.seq;
  UPDATE sample_pages SET samples = NULL WHERE OLD.via = 'queue' AND page = OLD.seq / 100 AND samples IS NOT NULL;
END;

-- A label may overtake its decision's log write, and is completed by whichever comes second.
CREATE VIEW decision_and_label (id) AS SELECT NULL WHERE 0;
CREATE TRIGGER complete_label INSTEAD OF INSERT ON decision_and_label BEGIN
  UPDATE labels SET (post_key, unsigned_key, writer, subjects, experiment, weight, stances, post) = (
    SELECT post_key, unsigned_key, writer, subjects, experiment, weight, stances, post FROM decisions WHERE id = NEW.id
  ) WHERE decision = NEW.id AND +post_key IS NULL AND EXISTS (SELECT 1 FROM decisions WHERE id = NEW.id);
END;
CREATE TRIGGER label_without_post AFTER INSERT ON labels WHEN NEW.post_key IS NULL BEGIN
  INSERT INTO decision_and_label VALUES (NEW.decision);
END;

CREATE TRIGGER decision_inserted AFTER INSERT ON decisions BEGIN
  INSERT INTO decision_and_label VALUES (NEW.id);
  INSERT INTO review_queue SELECT id FROM due_for_review WHERE NEW.picked IS NOT NULL AND id = NEW.id ON CONFLICT DO NOTHING;
  UPDATE log_segments SET stale = 1 WHERE last_id = (SELECT min(last_id) FROM log_segments WHERE last_id >= NEW.id) AND NOT stale;
END;
CREATE TRIGGER decision_deleted AFTER DELETE ON decisions BEGIN
  INSERT INTO sent_as VALUES (OLD.post_key, OLD.subjects);
  DELETE FROM review_queue WHERE OLD.picked IS NOT NULL AND id = OLD.id;
  UPDATE log_segments SET stale = 1 WHERE last_id = (SELECT min(last_id) FROM log_segments WHERE last_id >= OLD.id) AND NOT stale;
END;

-- The rules

-- Every rule again, as JSON by id, so that an isolate reads a few rows for them, and one to learn that none has changed.
CREATE TABLE rule_pages (
  page INTEGER PRIMARY KEY,
  count INTEGER NOT NULL,
  rules TEXT NOT NULL
);
CREATE TABLE rules_version (version INTEGER NOT NULL);
INSERT INTO rules_version VALUES (1);
INSERT INTO rule_pages
SELECT id % 32, count(*), json_group_object('r' || id, json_object('id', id, 'action', action, 'kind', kind, 'value', value))
FROM rules GROUP BY 1;

CREATE TRIGGER rule_inserted AFTER INSERT ON rules BEGIN
  INSERT INTO rule_pages VALUES (
    NEW.id % 32, 1, json_object('r' || NEW.id, json_object('id', NEW.id, 'action', NEW.action, 'kind', NEW.kind, 'value', NEW.value))
  ) ON CONFLICT DO UPDATE SET count = count + 1, rules = json_patch(rules, excluded.rules);
  UPDATE rules_version SET version = version + 1;
END;
CREATE TRIGGER rule_deleted AFTER DELETE ON rules BEGIN
  UPDATE rule_pages SET count = count - 1, rules = json_remove(rules, '$.r' || OLD.id) WHERE page = OLD.id % 32;
  UPDATE rules_version SET version = version + 1;
END;
