-- The sums are now 32 bits wide. The old ones may have wrapped round, so they are added up again from the lessons.
DROP TABLE live_snapshot;
CREATE TABLE live_sums (
  through INTEGER NOT NULL,
  part INTEGER NOT NULL,
  bytes TEXT NOT NULL,
  PRIMARY KEY (through, part)
);
DELETE FROM lesson_changes;
INSERT INTO lesson_changes (turn, added) SELECT turn, body FROM lessons ORDER BY id;
