import { useLayoutEffect, useState } from "preact/hooks";
import type { QueueItem } from "../../http/schemas/posts.ts";
import { referenceOf } from "../components/post-line.tsx";
import { goTo } from "../state/address.ts";
import type { Query } from "../state/api.ts";

export interface OpenReference {
  reference: string | undefined;
  /** With `isAsked`, the post goes into the page's address, which on a phone hides the list. */
  show(item: QueueItem | undefined, isAsked?: boolean): void;
}

/** The open post is always one by name, never a place in the list. So nothing that is loaded can put another under the keys. */
export function useOpenReference(query: Query, post: string | undefined, first: QueueItem | undefined): OpenReference {
  const [unasked, setUnasked] = useState<string>();
  const reference = post ?? unasked ?? (first && referenceOf(first));
  useLayoutEffect(() => setUnasked(post ? undefined : reference), [post, reference]);
  return {
    reference,
    show(item, isAsked = false) {
      const next = item && referenceOf(item);
      if (post || isAsked) goTo("inbox", { ...query, post: next }, { replace: true });
      else setUnasked(next);
    },
  };
}
