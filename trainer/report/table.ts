import { printable, table } from "../base/format.ts";

export interface Table {
  title: string;
  note?: string;
  head: string[];
  rows: (string | number)[][];
}

export function tablesAsText(tables: Table[]): string {
  return tables
    .map(({ title, note, head, rows }) => {
      const grid = rows.length > 0 && table([head, ...rows].map((row) => row.map((cell) => printable(String(cell)))));
      return [title, grid, note].filter(Boolean).join("\n");
    })
    .join("\n\n");
}

/** Cells are escaped, since ids come from posts. */
export function tablesAsMarkdown(tables: Table[]): string {
  const line = (cells: (string | number)[]): string =>
    `| ${cells.map((cell) => printable(String(cell)).replace(/[\\`*_[\]<>|&~@#$]|(?<=\w):(?=\/)|(?<=www)\./g, (mark) => `&#${mark.charCodeAt(0)};`)).join(" | ")} |`;
  return tables
    .map(({ title, note, head, rows }) => {
      const grid = rows.length > 0 && [line(head), line(head.map(() => "---")), ...rows.map(line)].join("\n");
      return [`### ${title}`, grid, note].filter(Boolean).join("\n\n");
    })
    .join("\n\n");
}
