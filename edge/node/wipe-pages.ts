// SQLite's secure_delete overwrites a row where it lies. But when rows move between pages, old copies stay in the unused middle of
// a page. VACUUM would clear those too, by locking the database while it writes it all out twice.
// The layout is that of https://www.sqlite.org/fileformat2.html, "B-tree Pages".

const PAGES_AT_ONCE = 500;
/** By the first byte of a page of a tree. Other pages start with a page number, whose first byte is below 2 in a file of up to 128 GB. */
const HEADER_BYTES: Record<number, number> = { 2: 12, 5: 12, 10: 8, 13: 8 };
const MAX_PAGES = 2 ** 25;

const TREE_PAGES = `WITH RECURSIVE wanted(page) AS (SELECT CAST(?1 AS INTEGER) UNION ALL SELECT page + 1 FROM wanted WHERE page < ?2)
  SELECT page, data FROM wanted CROSS JOIN sqlite_dbpage ON pgno = page WHERE substr(data, 1, 1) >= x'02'`;

interface Connection {
  all<Row>(sql: string, values?: unknown[]): Row[];
  pragma(name: string): number;
}

/** Zeroes the unused part of some pages from `first` on, inside a transaction. Gives the page to go on from, if any. */
export function wipePages(db: Connection, first: number): number | undefined {
  const count = db.pragma("page_count");
  if (count >= MAX_PAGES) throw new Error("the database is too large to wipe");
  const last = Math.min(count, first + PAGES_AT_ONCE - 1);
  for (const { page, data } of db.all<{ page: number; data: ArrayBuffer }>(TREE_PAGES, [first, last])) {
    const bytes = Buffer.from(data);
    // The header gives the number of two-byte pointers that follow it, and where the rows start.
    const unused = bytes.subarray(
      HEADER_BYTES[bytes[0]] + 2 * bytes.readUInt16BE(3),
      bytes.readUInt16BE(5) || bytes.length,
    );
    if (unused.equals(Buffer.alloc(unused.length))) continue;
    unused.fill(0);
    db.all("UPDATE sqlite_dbpage SET data = ? WHERE pgno = ?", [bytes, page]);
  }
  return last < count ? last + 1 : undefined;
}
