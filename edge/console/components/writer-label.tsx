import type { JSX } from "preact";
import type { QueueItem } from "../../http/schemas/posts.ts";
import { ownBlog } from "../state/reach.ts";
import { ago, nameOfWriter, whoGave } from "../words.ts";
import { UndoButton } from "./undo-button.tsx";

/** A label on one post does not lift one on its writer. */
export function WriterLabel({ item }: { item: QueueItem }): JSX.Element | null {
  const { writerLabel: given, writer } = item;
  if (given?.label !== "spam") return null;
  return (
    <div class="card warning row">
      <span class="wide">
        {`${whoGave(given)} labelled ${nameOfWriter(item)} spam as a whole ${ago(given.at)}, so its next post will be ${writer?.kind === "name" ? "held" : "blocked"}.`}
      </span>
      {!ownBlog.value && <UndoButton given={given} name="Lift that" />}
    </div>
  );
}
