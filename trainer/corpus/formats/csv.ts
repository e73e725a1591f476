import { CsvError, type Info, parse } from "csv-parse/sync";
import { InputError } from "../../base/errors.ts";
import type { ReadOptions } from "../options.ts";
import { type Field, findColumns } from "./columns.ts";
import { dialectOf, hasStrayQuote } from "./csv-quotes.ts";
import type { NamedRecord, TableFormat } from "./format.ts";

const LENIENT = {
  relax_column_count: true,
  relax_quotes: true,
  info: true,
  raw: true,
} as const;
/** Spreadsheets put titles and notes above the header. */
const HEADER_WITHIN = 20;

const QUOTING = "Put quotes round the whole cell and double those inside it, or export the file as JSON.";

type Line = { record: string[]; info: Info; raw: string };

/**
 * The line that names the `needed` column and the most others, and the delimiter that makes it so.
 * Posts are full of commas and semicolons, so the header is the only safe guide to the delimiter.
 */
function findHeader(
  text: string,
  needed: Field,
  options: ReadOptions,
): { line: number; delimiter: string; known: number } | undefined {
  const candidates = text.split("\n", HEADER_WITHIN).flatMap((line, i) =>
    [",", ";", "\t", "|"].flatMap((delimiter) => {
      const columns = findColumns(line.split(delimiter), options);
      return columns[needed] ? { line: i + 1, delimiter, known: Object.keys(columns).length } : [];
    }),
  );
  return candidates.sort((a, b) => b.known - a.known)[0];
}

export const csv: TableFormat = {
  matches({ name, start }, needed, options) {
    if (/\.[ct]sv$/.test(name)) return true;
    const header = findHeader(start, needed, options);
    if (!header || header.known < 2) return false;
    // Excel's "Unicode Text" is tab-separated, under the name .txt.
    return header.delimiter === "\t" || (header.line === 1 && !/\.te?xt$/.test(name));
  },
  records: ({ file }, needed, options) => csvRecords(file.text(), file.path, needed, options),
};

function csvRecords(text: string, path: string, needed: Field, options: ReadOptions): NamedRecord[] {
  const header = findHeader(text, needed, options);
  if (!header)
    throw new InputError(
      `${path}: no header row with a ${needed} column. Add one, or name the column with --column ${needed}=NAME.`,
    );
  const skipped = header.line - 1;
  const start = text.split("\n", skipped).reduce((offset, line) => offset + line.length + 1, 0);
  // Joining two exports leaves a byte-order mark and a second header in the middle.
  const body = text.slice(start).replace(/^\ufeff/gm, "");
  const dialect = dialectOf(body, header.delimiter);
  let lines: Line[];
  try {
    lines = parse(body, { ...LENIENT, ...dialect, ltrim: header.delimiter !== "\t" }) as unknown as Line[];
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    const line = skipped + Number(error.lines) - String(error.raw).trim().split("\n").length + 1;
    throw new InputError(`${path}:${Math.max(header.line, line)}: a quote is never closed. ${QUOTING}`);
  }
  // A lone pair of quotes is an empty post, and whoever counts on a line for each row has to get one.
  const isEmpty = ({ record, raw }: Line): boolean =>
    record.join("").trim() === "" && !(options.everyRow && raw.trim() === '""');
  const [{ record: firstNames }, ...rows] = lines.filter((line) => !isEmpty(line));
  const columns = findColumns(firstNames, options);
  const twice = Object.values(columns).find((name) => firstNames.indexOf(name) !== firstNames.lastIndexOf(name));
  if (twice) throw new InputError(`${path}:${header.line}: two columns are named "${twice}". Rename one.`);
  const width = firstNames.findLastIndex((name) => name.trim()) + 1;
  const column = firstNames.indexOf(columns.label ?? columns.approved ?? "\n");
  const label = column < 0 ? undefined : { column, values: new Set(rows.map(({ record }) => record[column]?.trim())) };
  const inAnyOrder = (cells: string[]): string =>
    cells
      .map((cell) => cell.trim())
      .sort()
      .join();
  const headerCells = inAnyOrder(firstNames);

  let names = firstNames;
  return rows.flatMap(({ record, info, raw }) => {
    if (inAnyOrder(record) === headerCells) {
      names = record;
      return [];
    }
    const where = `${path}:${skipped + info.lines - record.join().split("\n").length + 1}`;
    if (hasStrayQuote(record, raw, { ...dialect, width, label }))
      throw new InputError(
        `${where}: a cell that starts with a quote runs on over the next rows, or ends too soon. ${QUOTING}`,
      );
    if (record.length < width || record.slice(width).some((cell) => cell.trim())) {
      throw new InputError(
        `${where}: the row has ${record.length} cells and the header ${width}. Put quotes round any text that holds ${JSON.stringify(header.delimiter)}, and remove notes and totals.`,
      );
    }
    return { record: Object.fromEntries(names.map((name, i) => [name, record[i]])), where };
  });
}
