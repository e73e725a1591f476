// One HTML file with no scripts and nothing to fetch. `html` escapes all that is put into it.
import { html, raw } from "hono/html";
import type { Table } from "./table.ts";

export type Html = ReturnType<typeof html>;

const STYLE = `
body { max-width: 1040px; margin: auto; padding: 16px 24px 64px; color: #1c2128; font: 15px/1.5 system-ui, sans-serif; }
h2 { margin: 36px 0 8px; font-size: 18px; }
section { overflow-x: auto; }
table { width: 100%; border-collapse: collapse; font-size: 14px; font-variant-numeric: tabular-nums; }
th, td { padding: 5px 14px 5px 0; border-bottom: 1px solid #d8dde3; text-align: left; vertical-align: top; }
td { white-space: nowrap; }
td.text { white-space: normal; overflow-wrap: break-word; min-width: 14em; max-width: 36em; }
@media (max-width: 600px) {
  body { padding: 12px 12px 48px; }
  .stacked tr:first-child { display: none; }
  .stacked, .stacked tbody { display: block; }
  .stacked tr { display: flex; flex-wrap: wrap; padding: 6px 0; border-bottom: 1px solid #d8dde3; }
  .stacked td { padding-block: 1px; border: 0; }
  .stacked td.text { width: 100%; min-width: 0; padding-right: 0; }
  .stacked td:first-child { width: 100%; white-space: normal; font-weight: 600; }
  .stacked td.text:first-child { font-weight: 400; }
  .stacked td:empty { display: none; }
  .stacked td::before { content: attr(data-name) " "; color: #59636e; }
}
th, p { color: #59636e; }
.charts { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(440px, 100%), 1fr)); gap: 0 24px; }
svg { width: 100%; height: auto; }`;

/** In characters. */
const MAX_UNBROKEN = 32;
const PHONE_WIDTH = 42;
const CELL_GAP = 2;

export function tableHtml({ title, note, head, rows }: Table): Html {
  // A column of sentences wraps, and no other cell breaks. A table that a phone cannot hold becomes a list there.
  const widths = head.map((name, column) =>
    rows.reduce((most, row) => Math.max(most, String(row[column]).length), Math.min(name.length, 10)),
  );
  const isText = widths.map((width) => width > MAX_UNBROKEN);
  const isWide = isText.includes(true) || widths.reduce((sum, width) => sum + width + CELL_GAP, 0) > PHONE_WIDTH;
  const cells = (row: Table["rows"][number]): Html[] =>
    row.map(
      (cell, column) =>
        html`<td dir="auto" data-name="${head[column]}" class="${isText[column] ? "text" : ""}">${cell}</td>`,
    );
  const grid = html`<table class="${isWide ? "stacked" : ""}"><tr>${head.map((name) => html`<th>${name}</th>`)}</tr>${rows.map((row) => html`<tr>${cells(row)}</tr>`)}</table>`;
  return html`<section tabindex="0"><h2>${title}</h2>${rows.length > 0 ? grid : ""}${note ? html`<p>${note}</p>` : ""}</section>`;
}

export function chartsHtml(charts: [title: string, svg: string][]): Html {
  return html`<div class="charts">${charts.map(([title, svg]) => html`<section><h2>${title}</h2>${raw(svg)}</section>`)}</div>`;
}

export async function page(title: string, lead: string, sections: Html[]): Promise<string> {
  return String(
    await html`<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${title}</title><style>${raw(STYLE)}</style><h1>${title}</h1><p>${lead}</p>${sections}</html>\n`,
  );
}
