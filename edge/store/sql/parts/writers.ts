// The table `writers`. A recent post is a short JSON array, which keeps a row within one page.
import type { Sql } from "sql-template-tag";
import sql from "sql-template-tag";
import { SETTLES_AFTER } from "../../../../shared/base/time.ts";
import type { RecentPost } from "../../../../shared/scoring/standing/record.ts";
import { MAX_RECENT_POSTS } from "../../../../shared/scoring/standing/record.ts";
import type { Verdict } from "../../../../shared/scoring/verdict.ts";
import type { Decision } from "../../records.ts";
import { TRAINS } from "./label-state.ts";

type Packed = [at: number, key: string, verdict: Verdict, logOdds: number, findings: string, promoted: string];

const words = <Word extends string>(joined: string): Word[] => (joined ? (joined.split(" ") as Word[]) : []);

function packed({ at, key, verdict, logOdds, findings, promoted }: RecentPost): Packed {
  return [at, key, verdict, Math.round(100 * logOdds) / 100, findings.join(" "), promoted.join(" ")];
}

export function unpacked([at, key, verdict, logOdds, findings, promoted]: Packed): RecentPost {
  return { at, key, verdict, logOdds, findings: words(findings), promoted: words(promoted) };
}

const IS_FULL = sql`json_array_length(recent) >= ${MAX_RECENT_POSTS}`;

/** A post that a flood pushes out before it has settled counts for nothing. */
const oldestSettledAs = (verdict: Verdict): Sql => sql`(${IS_FULL} AND recent ->> '$[0][2]' = ${verdict}
  AND recent ->> '$[0][0]' <= excluded.last - ${SETTLES_AFTER}
  AND NOT EXISTS (SELECT 1 FROM labels WHERE post_key = recent ->> '$[0][1]' AND ${TRAINS}))`;

/** Adds each decision that was logged to its writer's record, as `withPost` does. */
export function addToRecords(decisions: Decision[]): Sql[] {
  const rows = decisions.flatMap(({ id, writer, sender, ofWriter }) =>
    ofWriter ? { ...ofWriter, id, writer, sender, post: packed(ofWriter.post) } : [],
  );
  if (rows.length === 0) return [];
  const statement = sql`INSERT INTO writers (writer, sender, name, hosts, since, last, last_allowed, recent, suspicion, is_suspect)
    SELECT value ->> 'writer', value ->> 'sender', value ->> 'name', value -> 'hosts', value ->> '$.post[0]', value ->> '$.post[0]',
      iif(value ->> '$.post[2]' = 'allow', value ->> '$.post[0]', 0), json_array(value -> 'post'), value ->> 'suspicion', value ->> 'isSuspect'
    FROM json_each(${JSON.stringify(rows)}) WHERE EXISTS (SELECT 1 FROM decisions WHERE decisions.id = value ->> 'id')
    ON CONFLICT DO UPDATE SET sender = excluded.sender, name = excluded.name, hosts = coalesce(excluded.hosts, hosts), posts = posts + 1,
      last = max(last, excluded.last), last_allowed = max(last_allowed, excluded.last_allowed),
      earlier_ham = earlier_ham + ${oldestSettledAs("allow")}, earlier_spam = earlier_spam + ${oldestSettledAs("spam")},
      recent = json_insert(iif(${IS_FULL}, json_remove(recent, '$[0]'), recent), '$[#]', excluded.recent -> 0),
      suspicion = excluded.suspicion, is_suspect = excluded.is_suspect
    WHERE NOT instr(recent, excluded.recent ->> '$[0][1]')`;
  return [statement];
}
