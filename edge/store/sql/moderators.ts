import type { Sql } from "sql-template-tag";
import sql from "sql-template-tag";
import type { Driver } from "../driver.ts";
import type { Moderator } from "../reports.ts";
import { iso } from "./parts/rows.ts";

async function select(db: Driver, which: Sql): Promise<Moderator[]> {
  const rows = await db.query<{ id: number; name: string; blog: string | null; at: number }>(
    sql`SELECT * FROM moderators ${which}`,
  );
  return rows.map(({ id, name, blog, at }) => ({ id, name, blog: blog ?? undefined, at: iso(at) }));
}

export const listModerators = (db: Driver): Promise<Moderator[]> => select(db, sql`ORDER BY name`);

export async function moderatorWithKey(db: Driver, keyHash: string): Promise<Moderator | undefined> {
  return (await select(db, sql`WHERE key_hash = ${keyHash}`))[0];
}

/** Undefined if the name is taken. */
export async function addModerator(
  db: Driver,
  name: string,
  keyHash: string,
  blog?: string,
): Promise<Moderator | undefined> {
  await db.query(
    sql`INSERT OR IGNORE INTO moderators (name, key_hash, blog, at) VALUES (${name}, ${keyHash}, ${blog}, ${Date.now()})`,
  );
  return moderatorWithKey(db, keyHash);
}

export async function deleteModerator(db: Driver, id: string): Promise<boolean> {
  return (await db.query(sql`DELETE FROM moderators WHERE id = ${id} RETURNING 1`)).length > 0;
}
