import type { JSX } from "preact";
import { changes } from "../state/saving.ts";
import { useShared } from "../state/shared-value.ts";
import { usePages } from "../state/use-pages.ts";
import { More, Pending } from "./controls.tsx";
import { LabelLine } from "./label-line.tsx";
import { loadActions } from "./undo-button.tsx";

/** Everyone's actions, or each label on one writer's posts. */
export function ActionList({ writer }: { writer?: string }): JSX.Element {
  const pages = usePages(
    writer ?? "",
    (after) => loadActions({ writer, after }),
    ({ action, seq }) => (writer ? String(seq) : action),
    useShared(changes),
  );
  return (
    <>
      <Pending of={pages} />
      {pages.value?.rows.length === 0 && <p class="hint">No labels yet.</p>}
      <ul class="lines">
        {pages.value?.rows.map((given) => (
          <LabelLine key={given.seq} given={given} />
        ))}
      </ul>
      <More of={pages} />
    </>
  );
}
