// The export of Waline's dashboard. Its comments have the columns of Valine's, and a status.
import * as v from "valibot";
import { InputError } from "../../base/errors.ts";
import type { InputFormat } from "./format.ts";
import { parseJson } from "./json.ts";
import { entriesOfRecords } from "./record.ts";

const exportSchema = v.object({ data: v.object({ Comment: v.array(v.looseObject({})) }) });

export const waline: InputFormat = {
  matches: ({ start }) => start.startsWith("{") && /"data"\s*:\s*\{\s*"(?:Comment|Counter|Users)"\s*:\s*\[/.test(start),
  read({ file }, options) {
    const { success, output } = v.safeParse(exportSchema, parseJson(file.text(), file.path));
    if (!success) throw new InputError(`${file.path}: this Waline export has no table "Comment". Export it again.`);
    // A table that came from Valine keeps its `isSpam`, which Waline never updates.
    const records = output.data.Comment.map(({ isSpam, ...own }) => (own.status ? own : { ...own, isSpam })).map(
      (record, i) => ({ record, where: `${file.path}: comment ${i + 1}` }),
    );
    return entriesOfRecords(records, file.path, options);
  },
};
