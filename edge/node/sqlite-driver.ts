import "./base64.ts";
import { setImmediate as nextTurn, setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import Database from "libsql";
import type { Sql } from "sql-template-tag";
import type { Driver } from "../store/driver.ts";
import { wipePages } from "./wipe-pages.ts";

/** In milliseconds. Another process, such as a restore, may hold the lock. SQLite's own wait would stop all requests. */
const MAX_WAIT = 120_000;
const WAIT_STEP = 20;
const MAX_PREPARED = 500;
/** While requests have come this lately, in milliseconds, a wipe rests so many times as long as it has worked. */
const BUSY_FOR = 100;
const WIPE_REST = 7;

/** A commit is on disk before it is acknowledged, and deleted rows are overwritten. */
const SETTINGS = `PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA secure_delete = ON;
  PRAGMA temp_store = FILE; PRAGMA journal_size_limit = 16777216; PRAGMA cache_size = -8000`;

const isBusy = (error: unknown): boolean => /^SQLITE_BUSY/.test((error as { code?: string }).code ?? "");

/** One connection to a file, or to `:memory:`. libsql ends the process on text that is not UTF-8, so read what users typed as JSON. */
export class SqliteDriver implements Driver {
  private readonly db: Database.Database;
  private readonly prepared = new Map<string, Database.Statement>();
  /** `restore` counts in `user_version`. */
  private readonly restores: number;
  private lastBatchAt = -Infinity;

  constructor(path: string) {
    this.db = new Database(path);
    this.db.exec(`PRAGMA busy_timeout = ${MAX_WAIT}; ${SETTINGS}; PRAGMA busy_timeout = 0`);
    this.restores = this.pragma("user_version");
  }

  /** With what is in its write-ahead log, and without changing it. */
  static copy(from: string, to: string): void {
    const db = new Database(`${pathToFileURL(from)}?mode=ro`);
    db.prepare("VACUUM INTO ?").run([to]);
    db.close();
  }

  get bytes(): number {
    return (this.pragma("page_count") - this.pragma("freelist_count")) * this.pragma("page_size");
  }

  /** If so, what its user remembers is of another database, and it writes no more. */
  get wasRestored(): boolean {
    return this.pragma("user_version") !== this.restores;
  }

  async query<Row>(statement: Sql): Promise<Row[]> {
    return (await this.batch<Row>([statement]))[0];
  }

  batch<Row>(statements: Sql[]): Promise<Row[][]> {
    this.lastBatchAt = performance.now();
    const onlyReads = statements.every(({ sql }) => sql.startsWith("SELECT"));
    return this.transaction(() => statements.map(({ sql, values }) => this.all<Row>(sql, values)), onlyReads);
  }

  /** Runs `work` as a whole or not at all, once other requests have had a turn. */
  transaction<T>(work: () => T, onlyReads = false): Promise<T> {
    return this.whenFree(() => {
      // The lock is taken first: libsql does not reset a statement that meets one, which then blocks this connection.
      this.db.exec(onlyReads ? "BEGIN" : "BEGIN IMMEDIATE");
      try {
        if (this.wasRestored) throw new Error("the database was restored meanwhile");
        const result = work();
        this.db.exec("COMMIT");
        return result;
      } finally {
        if (this.db.inTransaction) this.db.exec("ROLLBACK");
      }
    });
  }

  all<Row>(sql: string, values: unknown[] = []): Row[] {
    if (this.prepared.size === MAX_PREPARED) this.prepared.clear();
    const statement = this.prepared.get(sql) ?? this.db.prepare(sql);
    this.prepared.set(sql, statement);
    return statement.all(values.map((value) => value ?? null)) as Row[];
  }

  iterate<Row>(sql: string): Iterable<Row> {
    return this.db.prepare(sql).iterate([]) as Iterable<Row>;
  }

  exec(script: string): void {
    this.db.exec(script);
  }

  async wipeDeleted(): Promise<void> {
    for (let next: number | undefined = 2; next; ) {
      let start = 0;
      next = await this.transaction(() => {
        start = performance.now();
        return wipePages(this, next as number);
      });
      if (start - this.lastBatchAt < BUSY_FOR) await sleep(WIPE_REST * (performance.now() - start));
    }
    await this.emptyJournal();
  }

  /** Moves the write-ahead log into the file. It holds pages as they were before. */
  emptyJournal(): Promise<void> {
    return this.whenFree(() => {
      if (this.pragma("wal_checkpoint(TRUNCATE)"))
        throw Object.assign(new Error("the database is busy"), { code: "SQLITE_BUSY" });
    });
  }

  close(): void {
    this.prepared.clear();
    this.db.close();
  }

  pragma(name: string): number {
    return Object.values(this.all<Record<string, number>>(`PRAGMA ${name}`)[0])[0];
  }

  private async whenFree<T>(work: () => T): Promise<T> {
    await nextTurn();
    for (let waited = 0; ; waited += WAIT_STEP) {
      try {
        return work();
      } catch (error) {
        if (!isBusy(error) || waited >= MAX_WAIT) throw error;
      }
      await sleep(WAIT_STEP);
    }
  }
}
