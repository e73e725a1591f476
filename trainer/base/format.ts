import { percent } from "../../shared/base/percent.ts";

/** A post's text on one line, without the control characters that could drive a terminal. */
export function printable(text: string): string {
  return text.replace(/[\p{Cc}\p{Bidi_Control}]+/gu, " ");
}

/** Columns padded to one width: the first to the left, the rest to the right. */
export function table(rows: (string | number)[][]): string {
  const widths = rows[0].map((_, column) => Math.max(...rows.map((row) => String(row[column]).length)));
  const pad = (cell: string | number, column: number): string =>
    column ? String(cell).padStart(widths[column]) : String(cell).padEnd(widths[0]);
  return rows.map((row) => row.map(pad).join("  ").trimEnd()).join("\n");
}

export function outOf(count: number, total: number): string {
  return total > 0 ? `${count} (${percent(count / total, 2)})` : "-";
}
