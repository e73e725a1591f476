import { percent } from "../../shared/base/percent.ts";
import type { Variant } from "../../shared/model/variant.ts";
import type { Table } from "../report/table.ts";
import type { Check, Trial } from "./gate.ts";

const MAX_LISTED = 10;

function outcomeOf({ passed, needed, name, posts }: Check): string {
  if (passed) return "ok";
  if (needed && needed > 20 * Math.max(posts, 100)) return "at the limit: train on more posts";
  return needed ? `too few rows: needs ${needed} ${name.split(" ")[0]}` : "worse";
}

/** Ids and counts only: this goes into CI logs. */
export function gateTables(variant: Variant, checks: Check[], changed: Trial[], note: string): Table[] {
  return [
    {
      title: `The challenger ${checks.every(({ passed }) => passed) ? "passes" : "does not pass"} as ${variant}`,
      head: ["check", "posts", "champion", "challenger", "bound", "limit", "outcome"],
      rows: checks.map((check) => [
        check.name,
        check.posts,
        check.champion ?? "",
        check.challenger,
        percent(check.bound, 2),
        percent(check.limit, 2),
        outcomeOf(check),
      ]),
      note: `Against a champion, the bound is how much worse the challenger could be, with 95% confidence. ${note}`,
    },
    {
      title: `Changed verdicts: ${changed.length}`,
      head: ["id", "label", "champion", "challenger"],
      rows: changed
        .slice(0, MAX_LISTED)
        .map(({ id, spam, champion, challenger }) => [
          id,
          spam ? "spam" : "ham",
          champion?.verdict ?? "",
          challenger.verdict,
        ]),
      note:
        changed.length > MAX_LISTED
          ? `These are the first ${MAX_LISTED}, real writers' posts before spam; --json lists all.`
          : undefined,
    },
  ];
}
