// A Bloom filter of the labelled posts that a model learnt from, so that tests can leave them out.

import type { ModelFile } from "../../shared/model/schema.ts";
import type { Post } from "../../shared/post/post.ts";
import { textKey } from "../../shared/post/same-post.ts";

/** One post in 15,000 is then wrongly taken for a training row. Past the size limit more are, and none is ever missed. */
const BITS_PER_POST = 20;
const MAX_BYTES = 250_000;

function bitsOf(post: Post, { length }: Uint8Array, hashes: number): number[] {
  const key = textKey(post);
  const [start, step] = [key.slice(0, 8), key.slice(8)].map((half) => Number.parseInt(half, 16));
  return Array.from({ length: hashes }, (_, i) => (start + i * step + i ** 3) % (8 * length));
}

export function recordTrainedOn(posts: Post[]): ModelFile["trainedOn"] {
  const filter = new Uint8Array(Math.min(MAX_BYTES, Math.ceil((BITS_PER_POST * posts.length) / 8)));
  const hashes = Math.ceil((Math.LN2 * 8 * filter.length) / posts.length);
  for (const post of posts) for (const bit of bitsOf(post, filter, hashes)) filter[bit >> 3] |= 1 << (bit & 7);
  return { hashes, bits: Buffer.from(filter).toString("base64") };
}

export function wasTrainedOn({ trainedOn }: ModelFile): (post: Post) => boolean {
  const filter = Buffer.from(trainedOn.bits, "base64");
  return (post) => bitsOf(post, filter, trainedOn.hashes).every((bit) => filter[bit >> 3] & (1 << (bit & 7)));
}
