-- From here on, triggers keep the derived tables true, whichever Worker writes, so that no request scans the log or the labels.

-- The key that the post has when it is sent with no author.
ALTER TABLE decisions ADD COLUMN unsigned_key TEXT;
-- JSON: the host's id for the post; each arm's model and variant; and the reasons of the time.
ALTER TABLE decisions ADD COLUMN host_id TEXT;
ALTER TABLE decisions ADD COLUMN lineup TEXT;
ALTER TABLE decisions ADD COLUMN reasons TEXT;
-- Hashes: what the post can be searched by, and what tells its near-copies.
ALTER TABLE decisions ADD COLUMN terms TEXT;
ALTER TABLE decisions ADD COLUMN likeness TEXT;

ALTER TABLE labels ADD COLUMN unsigned_key TEXT;
ALTER TABLE labels ADD COLUMN host_id TEXT;
ALTER TABLE labels ADD COLUMN lineup TEXT;
ALTER TABLE labels ADD COLUMN verdict TEXT;
-- JSON: every decision on this post that the label was given to, if there are several.
ALTER TABLE labels ADD COLUMN twins TEXT;
ALTER TABLE labels ADD COLUMN moderator TEXT;
ALTER TABLE labels ADD COLUMN undone_at INTEGER;
ALTER TABLE labels ADD COLUMN undone_by TEXT;
CREATE INDEX labels_by_writer ON labels (iif(writer LIKE 'name:%', 'name:' || subjects, writer));

-- A label may overtake its decision's log write, and is completed by whichever comes second.
-- No trigger is on a view, since a backup creates triggers first and could not be restored.
CREATE TRIGGER label_before_decision AFTER INSERT ON decisions BEGIN
  UPDATE labels SET (post_key, unsigned_key, writer, subjects, experiment, weight, stances, lineup, verdict, host_id, post) = (
    NEW.post_key, NEW.unsigned_key, NEW.writer, NEW.subjects, NEW.experiment, NEW.weight, NEW.stances, NEW.lineup, NEW.verdict, NEW.host_id, NEW.post
  ) WHERE decision = NEW.id AND +post_key IS NULL;
END;
CREATE TRIGGER label_without_post AFTER INSERT ON labels
WHEN NEW.post_key IS NULL AND EXISTS (SELECT 1 FROM decisions WHERE id = NEW.decision) BEGIN
  UPDATE labels SET (post_key, unsigned_key, writer, subjects, experiment, weight, stances, lineup, verdict, host_id, post) = (
    SELECT post_key, unsigned_key, writer, subjects, experiment, weight, stances, lineup, verdict, host_id, post
    FROM decisions WHERE id = NEW.decision
  ) WHERE seq = NEW.seq;
END;
UPDATE labels SET (post_key, writer, subjects, experiment, weight, stances, post) = (
  SELECT post_key, writer, subjects, experiment, weight, stances, post FROM decisions WHERE id = labels.decision
) WHERE post_key IS NULL AND EXISTS (SELECT 1 FROM decisions WHERE id = labels.decision);

CREATE INDEX erasures_by_time ON erasures (at);

-- The posts that each erasure took. No label keeps the text of one again.
CREATE TABLE erased_posts (
  post_key TEXT PRIMARY KEY,
  subject TEXT NOT NULL
) WITHOUT ROWID;
CREATE INDEX erased_posts_by_subject ON erased_posts (subject);
CREATE TRIGGER erased_text_inserted AFTER INSERT ON labels
WHEN NEW.post IS NOT NULL AND EXISTS (SELECT 1 FROM erased_posts WHERE post_key = NEW.post_key) BEGIN
  UPDATE labels SET post = NULL WHERE seq = NEW.seq;
END;
CREATE TRIGGER erased_text_set AFTER UPDATE OF post ON labels
WHEN NEW.post IS NOT NULL AND EXISTS (SELECT 1 FROM erased_posts WHERE post_key = NEW.post_key) BEGIN
  UPDATE labels SET post = NULL WHERE seq = NEW.seq;
END;

-- The subjects that a labelled post was also sent with, where no label has them.
CREATE TABLE other_identities (
  post_key TEXT NOT NULL,
  subjects TEXT NOT NULL,
  PRIMARY KEY (post_key, subjects)
) WITHOUT ROWID;

CREATE TRIGGER identity_pruned AFTER DELETE ON decisions
WHEN (SELECT min(subjects != OLD.subjects) FROM labels WHERE post_key = OLD.post_key) BEGIN
  INSERT INTO other_identities VALUES (OLD.post_key, OLD.subjects) ON CONFLICT DO NOTHING;
END;
