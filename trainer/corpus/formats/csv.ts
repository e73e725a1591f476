import { CsvError, type Info, parse } from "csv-parse/sync";
import { InputError } from "../../base/errors.ts";
import type { ReadOptions } from "../options.ts";
import { type Field, findColumns } from "./columns.ts";
import type { NamedRecord, TableFormat } from "./format.ts";

const LENIENT = {
  relax_column_count: true,
  relax_quotes: true,
  skip_records_with_empty_values: true,
  info: true,
} as const;
/** Spreadsheets put titles and notes above the header. */
const HEADER_WITHIN = 20;

type Line = { record: string[]; info: Info };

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

/** Databases write TSV without quoting, so two stray quotes can enclose whole rows, with just their number of tabs. */
function holdsRows(cell: string, width: number): boolean {
  const breaks = cell.split("\n").length - 1;
  return breaks > 0 && width > 1 && cell.split("\t").length - 1 === breaks * (width - 1);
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
  const body = text.slice(text.split("\n", skipped).reduce((offset, line) => offset + line.length + 1, 0));
  let lines: Line[];
  try {
    lines = parse(body, {
      ...LENIENT,
      delimiter: header.delimiter,
      ltrim: header.delimiter !== "\t",
    }) as unknown as Line[];
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    throw new InputError(
      `${path}: a quote is never closed, after row ${error.records}. Put quotes round the whole cell, and double those inside it.`,
    );
  }
  const [{ record: names }, ...rows] = lines;
  const twice = Object.values(findColumns(names, options)).find(
    (name) => names.indexOf(name) !== names.lastIndexOf(name),
  );
  if (twice) throw new InputError(`${path}:${header.line}: two columns are named "${twice}". Rename one.`);
  const width = names.findLastIndex((name) => name.trim()) + 1;
  // Joining two exports leaves a second header in the middle.
  return rows
    .filter(({ record }) => record.join().trim() !== names.join().trim())
    .map(({ record, info }) => {
      const where = `${path}:${skipped + info.lines - record.join().split("\n").length + 1}`;
      if (header.delimiter === "\t" && record.some((cell) => holdsRows(cell, width))) {
        throw new InputError(
          `${where}: a cell that starts with a quote runs on over the next rows. Export the file as CSV or JSON.`,
        );
      }
      if (record.length < width || record.slice(width).some((cell) => cell.trim())) {
        throw new InputError(
          `${where}: the row has ${record.length} cells and the header ${width}. Put quotes round any text that holds ${JSON.stringify(header.delimiter)}, and remove notes and totals.`,
        );
      }
      return { record: Object.fromEntries(names.map((name, i) => [name, record[i]])), where };
    });
}
