-- A rule for one blog, or one that expires, has " on " and the blog after its kind. That makes it a rule of its own, and
-- an earlier Worker passes it over, where it would otherwise apply it everywhere and for ever.
-- JSON: its blog, expiry and note, and who made it when.
ALTER TABLE rules ADD COLUMN details TEXT;

CREATE VIEW whole_rules AS SELECT id, json_patch(
  json_object('id', id, 'action', action, 'kind', substr(kind, 1, instr(kind || ' ', ' ') - 1), 'value', value), coalesce(details, '{}')
) AS rule FROM rules;

-- Every rule again, as JSON by id, so that an isolate reads a few rows for them, and one to learn that none has changed.
CREATE TABLE rule_pages (
  page INTEGER PRIMARY KEY,
  count INTEGER NOT NULL,
  rules TEXT NOT NULL
);
INSERT INTO rule_pages SELECT id % 32, count(*), json_group_object('r' || id, json(rule)) FROM whole_rules GROUP BY 1;
CREATE TABLE rules_version (version INTEGER NOT NULL);
INSERT INTO rules_version VALUES (1);

CREATE TRIGGER rule_inserted AFTER INSERT ON rules BEGIN
  INSERT INTO rule_pages SELECT id % 32, 1, json_object('r' || id, json(rule)) FROM whole_rules WHERE id = NEW.id
    ON CONFLICT DO UPDATE SET count = count + 1, rules = json_patch(rules, excluded.rules);
  UPDATE rules_version SET version = version + 1;
END;
CREATE TRIGGER rule_updated AFTER UPDATE OF details ON rules BEGIN
  UPDATE rule_pages SET rules = json_set(rules, '$.r' || NEW.id, json((SELECT rule FROM whole_rules WHERE id = NEW.id))) WHERE page = NEW.id % 32;
  UPDATE rules_version SET version = version + 1;
END;
CREATE TRIGGER rule_deleted AFTER DELETE ON rules BEGIN
  UPDATE rule_pages SET count = count - 1, rules = json_remove(rules, '$.r' || OLD.id) WHERE page = OLD.id % 32;
  UPDATE rules_version SET version = version + 1;
END;
