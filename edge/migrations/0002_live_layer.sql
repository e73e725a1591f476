-- Marks the label by which a moderator judged its writer as a whole.
ALTER TABLE labels ADD COLUMN whole INTEGER NOT NULL DEFAULT 0;
UPDATE labels SET whole = 1, writer = iif(writer LIKE 'name:%', 'name:' || subjects, writer)
WHERE seq IN (SELECT min(seq) FROM labels WHERE via = 'writer' GROUP BY action);
CREATE INDEX labels_by_whole_writer ON labels (writer) WHERE whole;
CREATE INDEX labels_by_action ON labels (action);

-- What the live layer has learnt from the labels on one subject: a post's key, or a writer's hash.
CREATE TABLE lessons (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  subject TEXT NOT NULL UNIQUE,
  turn INTEGER NOT NULL,
  -- Of a post whose label may move weights, to ask a new model whether it trained on it.
  text_key TEXT,
  has_steps INTEGER NOT NULL,
  body TEXT NOT NULL
);

-- The sum of all lessons up to a change, in parts.
CREATE TABLE live_snapshot (
  through INTEGER NOT NULL,
  part INTEGER NOT NULL,
  bytes TEXT NOT NULL,
  PRIMARY KEY (through, part)
);

-- Each lesson added or taken back since. The triggers keep the snapshot and these equal to the lessons, whatever races.
CREATE TABLE lesson_changes (
  seq INTEGER PRIMARY KEY AUTOINCREMENT,
  turn INTEGER,
  removed TEXT,
  added TEXT
);
CREATE TRIGGER lesson_added AFTER INSERT ON lessons BEGIN
  INSERT INTO lesson_changes (turn, added) VALUES (NEW.turn, NEW.body);
END;
CREATE TRIGGER lesson_revised AFTER UPDATE OF body ON lessons WHEN OLD.body != NEW.body BEGIN
  INSERT INTO lesson_changes (turn, removed, added) VALUES (NEW.turn, OLD.body, NEW.body);
END;
CREATE TRIGGER lesson_removed AFTER DELETE ON lessons BEGIN
  INSERT INTO lesson_changes (removed) VALUES (OLD.body);
END;

-- Subjects whose lessons may not match their labels. Each change to the labels takes a new turn, and a lesson is
-- saved only while the turn that it was worked out for is still here.
CREATE TABLE stale_subjects (
  turn INTEGER PRIMARY KEY AUTOINCREMENT,
  subject TEXT NOT NULL UNIQUE
);
CREATE TRIGGER label_added AFTER INSERT ON labels WHEN NEW.post_key IS NOT NULL BEGIN
  INSERT OR REPLACE INTO stale_subjects (subject) SELECT NEW.post_key UNION ALL SELECT NEW.writer WHERE NEW.whole;
END;
CREATE TRIGGER label_completed AFTER UPDATE OF post_key ON labels BEGIN
  INSERT OR REPLACE INTO stale_subjects (subject) VALUES (NEW.post_key);
END;
INSERT INTO stale_subjects (subject) SELECT post_key FROM labels WHERE post_key IS NOT NULL GROUP BY 1 ORDER BY max(seq);
INSERT INTO stale_subjects (subject) SELECT DISTINCT writer FROM labels WHERE whole;

-- One row: which models the lessons are being revised for, and the last lesson reached, or null once all are.
CREATE TABLE live_revision (
  id INTEGER PRIMARY KEY CHECK (id = 1),
  models TEXT NOT NULL,
  reached INTEGER
);
