import type { Sql } from "sql-template-tag";

/** All that the store asks of a database. A call may be tried again after a lost answer, so each must be safe to run twice. */
export interface Driver {
  query<Row>(statement: Sql): Promise<Row[]>;
  /** In one transaction. It gives each statement's rows. */
  batch<Row>(statements: Sql[]): Promise<Row[][]>;
  /** The database's size without its free pages, as of the last call. */
  readonly bytes: number;
  /** Leaves no trace of deleted rows, where the file is ours to reach. */
  wipeDeleted?(): Promise<void>;
}
