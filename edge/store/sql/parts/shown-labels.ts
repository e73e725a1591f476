// Labels, as people are shown them.
import type { Sql } from "sql-template-tag";
import sql from "sql-template-tag";
import type { ShownLabel } from "../../reports.ts";
import { fromRow, iso } from "./rows.ts";

/** A row of `labels`, as JSON for `shownLabel`. */
export const SHOWN_LABEL: Sql = sql`json_object('seq', seq, 'action', action, 'at', at, 'label', label, 'source', source, 'via', via,
  'by', moderator, 'whole', nullif(whole, 0), 'undone', undone_at, 'undoneBy', undone_by)`;

type Stored = Omit<ShownLabel, "at" | "undone"> & { at: number; undone?: number };

export function shownLabel(json: object): ShownLabel {
  const { at, whole, undone, ...label } = fromRow<Stored>(json);
  return { ...label, at: iso(at), whole: whole && true, undone: undone === undefined ? undefined : iso(undone) };
}

/** Two columns about the post of a row called `copy`: its labels in time order, and the seq of the one that stands. */
export const HISTORY: Sql = sql`(SELECT json_group_array(${SHOWN_LABEL}) FROM (SELECT * FROM labels WHERE post_key = copy.post_key ORDER BY at, seq)) AS history,
  (SELECT seq FROM labels WHERE post_key = copy.post_key AND stands) AS standing`;

export interface HistoryColumns {
  history: string;
  standing?: number | null;
}

export function historyOf(row: HistoryColumns): { history: ShownLabel[]; standing?: ShownLabel } {
  const history = (JSON.parse(row.history) as object[]).map(shownLabel);
  return { history, standing: history.find(({ seq }) => seq === row.standing) };
}
