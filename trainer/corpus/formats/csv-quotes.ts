// A misplaced quote makes a parser join rows or cut cells without complaint. These find such rows.

export interface Dialect {
  delimiter: string;
  /** What stands before a quote inside a quoted cell. */
  escape: '"' | "\\";
}

/** MySQL writes \" for a quote. Where quotes are doubled, one after a backslash is followed by another, or ends its cell. */
export function dialectOf(text: string, delimiter: string): Dialect {
  return {
    delimiter,
    escape: new RegExp(String.raw`\\"[^"\n${delimiter}]`).test(text) && !text.includes('\\""') ? "\\" : '"',
  };
}

/** Whether the cell opened with a quote that did not close it, and so has taken in a line break or an escape. */
function isMisquoted(cell: string, raw: string, { escape: mark }: Dialect): boolean {
  if (!cell.startsWith('"') || !/\n|\\"/.test(cell)) return false;
  return !raw.includes(`"${mark}"`);
}

export interface TableShape extends Dialect {
  width: number;
  /** The label's column, and each text that it has elsewhere. */
  label?: { column: number; values: Set<string> };
}

/** Whether two stray quotes enclose whole rows: each of the record's lines is then a row by itself. */
function holdsRows(raw: string, { delimiter, width, label }: TableShape): boolean {
  const lines = raw
    .trim()
    .split("\n")
    .filter(Boolean)
    .map((line) => line.split(delimiter));
  if (lines.length < 2 || width < 2) return false;
  // Tabs are rare in a post, but commas are not, so with those each line must also have a label.
  if (delimiter === "\t") return lines.every((cells) => cells.length === width);
  if (!label) return false;
  const labels = lines.map((cells) => (cells.length === width && cells[label.column].trim()) || "");
  const isLabel = (text: string): boolean =>
    /^(?:spam|ham)$/i.test(text) || (lines.length > 2 && text !== "" && label.values.has(text));
  return labels.every(isLabel);
}

export function hasStrayQuote(record: string[], raw: string, shape: TableShape): boolean {
  return record.some((cell) => isMisquoted(cell, raw, shape)) || holdsRows(raw, shape);
}
