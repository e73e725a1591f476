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
td:last-child { overflow-wrap: anywhere; }
th, p { color: #59636e; }
.charts { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(440px, 100%), 1fr)); gap: 0 24px; }
svg { width: 100%; height: auto; }`;

export function tableHtml({ title, note, head, rows }: Table): Html {
  const grid = html`<table><tr>${head.map((name) => html`<th>${name}</th>`)}</tr>${rows.map((row) => html`<tr>${row.map((cell) => html`<td dir="auto">${cell}</td>`)}</tr>`)}</table>`;
  return html`<section><h2>${title}</h2>${rows.length > 0 ? grid : ""}${note ? html`<p>${note}</p>` : ""}</section>`;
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
