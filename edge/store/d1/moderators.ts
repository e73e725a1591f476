import type { Moderator } from "../reports.ts";
import { iso, run, selectAll } from "./queries.ts";

async function select(db: D1Database, sql: string, ...parameters: unknown[]): Promise<Moderator[]> {
  const rows = await selectAll<{ id: number; name: string; at: number }>(db, sql, ...parameters);
  return rows.map(({ id, name, at }) => ({ id, name, at: iso(at) }));
}

export const listModerators = (db: D1Database): Promise<Moderator[]> =>
  select(db, "SELECT * FROM moderators ORDER BY name");

export async function moderatorWithKey(db: D1Database, keyHash: string): Promise<Moderator | undefined> {
  return (await select(db, "SELECT * FROM moderators WHERE key_hash = ?", keyHash))[0];
}

export async function addModerator(db: D1Database, name: string, keyHash: string): Promise<Moderator | undefined> {
  await run(
    db,
    "INSERT INTO moderators (name, key_hash, at) VALUES (?, ?, ?) ON CONFLICT DO NOTHING",
    name,
    keyHash,
    Date.now(),
  );
  return moderatorWithKey(db, keyHash);
}

export async function deleteModerator(db: D1Database, id: string): Promise<boolean> {
  return (await run(db, "DELETE FROM moderators WHERE id = ?", id)).meta.changes > 0;
}
