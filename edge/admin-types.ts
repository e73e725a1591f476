// What the admin routes answer, for the Worker and the console alike.
import type { ModelFile } from "../shared/model/schema.ts";
import type { Post } from "../shared/post.ts";
import type { Variant, Verdict } from "../shared/result.ts";
import type { Rule } from "../shared/rules.ts";

export const QUEUE_VIEWS = ["queue", "proposed", "spam", "allow"] as const;
export type QueueView = (typeof QUEUE_VIEWS)[number];

export interface QueueItem {
  /** Pass the last one as `after` for the next page. */
  cursor: string;
  decision?: string;
  at: string;
  verdict?: Verdict;
  arm?: string;
  picked?: string | null;
  scores: Record<string, { verdict: Verdict; probability: number }>;
  post?: Post;
  /** The label that stands, if any. */
  label?: string;
  source?: string;
}

export interface StoredRule extends Rule {
  id: number;
}

export interface ModelCard extends Pick<ModelFile, "id" | "provenance" | "variants"> {
  words: number;
  alphas: { partition: string; psvm: number; plr: number }[];
  /** `lean` is the PSVM's weight on the topic: above zero is towards spam. */
  topics: { words: string[]; lean: number }[];
}

export interface Overview {
  experiment: string;
  observeOnly: boolean;
  arms: { name: string; model: string; variant: Variant; weight: number }[];
  models: ModelCard[];
}
