DROP INDEX decisions_picked;
CREATE INDEX decisions_picked ON decisions (post_key) WHERE picked IS NOT NULL;

-- Any moderator's label settles a held post. A sampled one stays until it is labelled from the queue, since letting
-- other labels remove it would bias the sample.
CREATE VIEW picked_posts AS
SELECT id, post_key, iif(picked IN ('disagreement', 'audit'), 'sample', 'held') AS list, NOT EXISTS (
  SELECT 1 FROM labels WHERE post_key = decisions.post_key AND NOT undone
    AND (via IN ('queue', 'writer') OR (source = 'moderator' AND picked NOT IN ('disagreement', 'audit')))
) AS waits FROM decisions WHERE picked IS NOT NULL;

CREATE VIEW unconfirmed_labels AS
SELECT printf('%012d', seq) AS id, post_key, 'proposed' AS list, NOT undone AND NOT EXISTS (
  SELECT 1 FROM labels WHERE post_key = this.post_key AND NOT undone AND (source = 'moderator' OR seq > this.seq)
) AS waits FROM labels AS this WHERE via IN ('proposed', 'reported');

-- What waits for a moderator: a decision's id, or an Akismet client's label by its seq.
CREATE TABLE waiting (
  list TEXT NOT NULL,
  id TEXT NOT NULL,
  PRIMARY KEY (list, id)
) WITHOUT ROWID;
INSERT INTO waiting SELECT list, id FROM picked_posts WHERE waits;
INSERT INTO waiting SELECT list, id FROM unconfirmed_labels WHERE waits;

CREATE TABLE waiting_counts (
  list TEXT PRIMARY KEY,
  count INTEGER NOT NULL
) WITHOUT ROWID;
INSERT INTO waiting_counts SELECT value, (SELECT count(*) FROM waiting WHERE list = value) FROM json_each('["held", "sample", "proposed"]');
CREATE TRIGGER began_to_wait AFTER INSERT ON waiting BEGIN
  UPDATE waiting_counts SET count = count + 1 WHERE list = NEW.list;
END;
CREATE TRIGGER ceased_to_wait AFTER DELETE ON waiting BEGIN
  UPDATE waiting_counts SET count = count - 1 WHERE list = OLD.list;
END;

CREATE VIEW all_that_may_wait AS SELECT * FROM picked_posts UNION ALL SELECT * FROM unconfirmed_labels;

CREATE TRIGGER queue_label_inserted AFTER INSERT ON labels BEGIN
  DELETE FROM waiting WHERE (list, id) IN (SELECT list, id FROM (SELECT * FROM all_that_may_wait WHERE post_key = NEW.post_key AND NOT waits));
  INSERT INTO waiting SELECT list, id FROM all_that_may_wait WHERE post_key = NEW.post_key AND waits ON CONFLICT DO NOTHING;
END;
CREATE TRIGGER queue_label_updated AFTER UPDATE OF post_key, undone ON labels BEGIN
  DELETE FROM waiting WHERE (list, id) IN (SELECT list, id FROM (SELECT * FROM all_that_may_wait WHERE post_key = NEW.post_key AND NOT waits));
  INSERT INTO waiting SELECT list, id FROM all_that_may_wait WHERE post_key = NEW.post_key AND waits ON CONFLICT DO NOTHING;
END;
CREATE TRIGGER queue_label_deleted AFTER DELETE ON labels WHEN OLD.via IN ('proposed', 'reported') BEGIN
  DELETE FROM waiting WHERE list = 'proposed' AND id = printf('%012d', OLD.seq);
END;
CREATE TRIGGER queue_decision_inserted AFTER INSERT ON decisions WHEN NEW.picked IS NOT NULL BEGIN
  INSERT INTO waiting SELECT list, id FROM picked_posts WHERE id = NEW.id AND waits ON CONFLICT DO NOTHING;
END;
CREATE TRIGGER queue_decision_deleted AFTER DELETE ON decisions WHEN OLD.picked IS NOT NULL BEGIN
  DELETE FROM waiting WHERE list IN ('held', 'sample') AND id = OLD.id;
END;

-- By the day, counted from 1970: how many posts joined the sample, and for how many that would have with no cap they stand.
CREATE TABLE sample_days (
  day INTEGER PRIMARY KEY,
  taken INTEGER NOT NULL,
  offered REAL NOT NULL
);
