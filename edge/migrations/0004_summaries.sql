-- An index on the log would cost a write for each post. This costs one for each run of posts, which ends at last_id and
-- starts after the run before. The newest ends at 'g'. A stale one is worked out again before it is read.
CREATE TABLE log_segments (
  last_id TEXT NOT NULL UNIQUE,
  stale INTEGER NOT NULL DEFAULT 1,
  posts INTEGER,
  blocked INTEGER,
  allowed INTEGER,
  disk_bytes INTEGER,
  -- For each post, the newest first: what it can be found by, then "=" and its id.
  entries TEXT
);
CREATE INDEX stale_segments ON log_segments (last_id) WHERE stale;
INSERT INTO log_segments (last_id) VALUES ('g');

CREATE TRIGGER segment_grew AFTER INSERT ON decisions BEGIN
  UPDATE log_segments SET stale = 1 WHERE last_id = (SELECT min(last_id) FROM log_segments WHERE last_id >= NEW.id) AND NOT stale;
END;
CREATE TRIGGER segment_shrank AFTER DELETE ON decisions BEGIN
  UPDATE log_segments SET stale = 1 WHERE last_id = (SELECT min(last_id) FROM log_segments WHERE last_id >= OLD.id) AND NOT stale;
END;

-- Counts of the posts up to counted_through, which outlast the log. An hour is counted from 1970.
CREATE TABLE counted_through (id TEXT NOT NULL);
INSERT INTO counted_through VALUES ('');
CREATE TABLE hourly_verdicts (
  hour INTEGER PRIMARY KEY,
  allow INTEGER NOT NULL,
  review INTEGER NOT NULL,
  spam INTEGER NOT NULL
);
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

-- For each 100 labels by seq, as JSON: those given from the queue, and what became of each post, both counted.
-- They are null until they are worked out again.
CREATE TABLE label_pages (
  page INTEGER PRIMARY KEY,
  samples TEXT,
  outcomes TEXT
);
INSERT INTO label_pages (page) SELECT DISTINCT seq / 100 FROM labels;

CREATE TRIGGER page_label_inserted AFTER INSERT ON labels BEGIN
  INSERT INTO label_pages (page) SELECT seq / 100 FROM labels WHERE post_key = NEW.post_key
    ON CONFLICT DO UPDATE SET samples = NULL WHERE samples IS NOT NULL;
END;
CREATE TRIGGER page_label_updated AFTER UPDATE OF post_key, undone ON labels BEGIN
  INSERT INTO label_pages (page) SELECT seq / 100 FROM labels WHERE post_key = NEW.post_key
    ON CONFLICT DO UPDATE SET samples = NULL WHERE samples IS NOT NULL;
END;
CREATE TRIGGER page_label_deleted AFTER DELETE ON labels BEGIN
  UPDATE label_pages SET samples = NULL WHERE page = OLD.seq / 100 AND samples IS NOT NULL;
END;
