// What a key for one blog asks.
import sql from "sql-template-tag";
import type { Driver } from "../driver.ts";
import type { OneBlog } from "../records.ts";
import { byOwner, isOn } from "./parts/rows.ts";

/** Undefined unless the log or the labels have each of them on that blog. A post's key goes with one blog only. */
export async function allOnBlog(
  db: Driver,
  blog: OneBlog,
  named: { decision?: string; key?: string }[],
): Promise<{ hasOwnPost: boolean } | undefined> {
  const fits = sql`coalesce(post_key = value ->> 'key', 1) AND ${isOn(blog)}`;
  const rows = await db.query<{ writer: string | null }>(sql`SELECT iif(value ->> 'decision' IS NULL,
      (SELECT writer FROM labels WHERE post_key = value ->> 'key' AND ${fits}),
      coalesce((SELECT writer FROM decisions WHERE decisions.id = value ->> 'decision' AND ${fits}),
        (SELECT writer FROM labels WHERE decision = value ->> 'decision' AND ${fits}))
    ) AS writer FROM json_each(${JSON.stringify(named)})`);
  if (rows.some(({ writer }) => !writer)) return undefined;
  return { hasOwnPost: rows.some(({ writer }) => writer?.startsWith("blog:")) };
}

/** Whether all of its labels were given with keys for that blog. */
export async function isOwnersAction(db: Driver, blog: OneBlog, action: string): Promise<boolean> {
  const [{ isOwn }] = await db.query<{ isOwn: number | null }>(
    sql`SELECT min(coalesce(${byOwner(blog)}, 0)) AS isOwn FROM labels WHERE action = ${action}`,
  );
  return Boolean(isOwn);
}

export async function heldOnBlog(db: Driver, blog: OneBlog): Promise<number> {
  const [{ held }] = await db.query<{ held: number }>(
    sql`SELECT count(*) AS held FROM decisions INDEXED BY decisions_waiting WHERE waits_in = 'held' AND ${isOn(blog)}`,
  );
  return held;
}
