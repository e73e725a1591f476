// What a scored post adds to its writer's record and to the counters of rings.
import { fingerprint } from "../../../shared/base/hash.ts";
import type { Post } from "../../../shared/post/post.ts";
import { anonymised, normalise } from "../../../shared/post/subjects.ts";
import { writerOf } from "../../../shared/post/writer.ts";
import { gistOf } from "../../../shared/scoring/blog.ts";
import type { Result } from "../../../shared/scoring/result.ts";
import { hasRealPosts, withPost } from "../../../shared/scoring/standing/record.ts";
import type { Arm } from "../../arms/assignment.ts";
import type { Decision } from "../../store/records.ts";
import type { Sighting } from "../../store/search-terms.ts";
import { PERSON_DIGITS } from "../../store/search-terms.ts";
import type { Guidance } from "../guidance.ts";
import type { RuledScores } from "../ruled-scores.ts";
import { suspicionOf } from "./verdict.ts";

export interface Remembered extends Pick<Decision, "ofWriter"> {
  sighting: Sighting;
}

const MAX_HOSTS = 5;

/** One person may have many blogs, and comment on many under one name. */
function personOf(post: Post): string | undefined {
  const { authorId, author } = post;
  const isTyped = writerOf(post)?.kind === "name";
  const person = authorId ? `id:${authorId}` : isTyped ? normalise("author", author as string) : writerOf(post)?.key;
  return person && fingerprint(person).slice(0, PERSON_DIGITS);
}

/** The next post of the same request finds it there. */
export function remember(
  { records, rings, now = 0 }: Guidance,
  scores: RuledScores,
  arm: Arm,
  result: Result,
): Remembered {
  const { ties, history, record, parsed } = scores;
  const sighting = {
    shared: ties.flatMap(({ hash, isCited }) => (isCited ? [] : hash)),
    person: personOf(parsed.post),
    isNew: !history || !hasRealPosts(history.standing),
    ring: result.reasons.find((reason) => reason.code === "ring")?.ring,
  };
  rings?.add(sighting, now);
  if (!record) return { sighting };
  const promoted = ties.filter(({ kind }) => kind !== "text");
  const post = { ...gistOf(scores.key, result), at: now, promoted: promoted.map(({ hash }) => hash) };
  const linked = promoted.flatMap(({ kind, value }) => (kind === "host" && value) || []);
  const hosts = [...new Set([...linked, ...(record.hosts ?? [])])].slice(0, MAX_HOSTS);
  const updated = { ...withPost(record, post), hosts };
  records?.set(record.writer, updated);
  const { blog, authorId } = anonymised(parsed.post);
  const name = writerOf(parsed.post)?.kind === "blog" ? blog : authorId;
  return {
    sighting,
    ofWriter: { post, name, hosts: linked.length > 0 ? hosts : undefined, ...suspicionOf(arm, updated) },
  };
}
