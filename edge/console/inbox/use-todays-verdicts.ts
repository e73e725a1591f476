import { useEffect, useState } from "preact/hooks";
import type { Verdict } from "../../../shared/scoring/verdict.ts";
import { MAX_RESCORED } from "../../http/schemas/limits.ts";
import type { QueueItem } from "../../http/schemas/posts.ts";
import { api } from "../state/api.ts";
import { changes } from "../state/saving.ts";
import { useShared } from "../state/shared-value.ts";

/** In milliseconds, so that a quick run of labels causes one round. */
const PAUSE = 600;

/** Today's verdicts on these held posts, by decision. They are asked for again after each change. */
export function useTodaysVerdicts(items: QueueItem[]): Record<string, Verdict> {
  const [verdicts, setVerdicts] = useState<Record<string, Verdict>>({});
  const wanted = items
    .flatMap(({ decision, verdict, post }) => (verdict === "review" && post && decision) || [])
    .join();
  const version = useShared(changes);
  useEffect(() => {
    let isWanted = true;
    const rescore = async (): Promise<void> => {
      for (let left = wanted ? wanted.split(",") : []; isWanted && left.length > 0; ) {
        const answer = await api<{ verdicts: Record<string, Verdict> }>("POST", "rescore", {
          decisions: left.slice(0, MAX_RESCORED),
        });
        setVerdicts((known) => ({ ...known, ...answer.verdicts }));
        const rest = left.filter((decision) => !answer.verdicts[decision]);
        left = rest.length < left.length ? rest : left.slice(MAX_RESCORED);
      }
    };
    // The list is whole without them.
    const timer = setTimeout(() => rescore().catch(() => {}), PAUSE);
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [wanted, version]);
  return verdicts;
}
