import { avalanche, HASH_SEED, hashStep, hashText } from "../../base/hash.ts";
import { hostOfSite, partsOfHost } from "../../markup/url.ts";
import { promotionsOf } from "../../promotion/promotions.ts";
import type { PostView } from "../../text/post-view.ts";
import type { Workspace } from "../../wasm/workspace.ts";
import { CountedVector } from "../counter.ts";
import { readFields } from "../fields.ts";
import type { Partition, Reading } from "../partition.ts";
import type { FeatureSettings } from "../space.ts";

/** The largest prime that the counter has room for. */
const BUCKETS = 65521;
/** Every link gives its host; only this many also give their words. */
const MAX_SPELLED_LINKS = 100;
const MAX_SPELLED_LENGTH = 200;

// One seed for each kind of term, so that the host "a" and the tag "a" differ.
const [HOST, DOMAIN, SUFFIX, URL_WORD, TAG, EMBED, AUTHOR, AUTHOR_SITE, OWN_SITE, TARGET] = Array.from(
  { length: 10 },
  (_, kind) => hashStep(HASH_SEED, kind + 1),
);

interface Terms extends Reading {
  /** Each run of terms that is credited to a host. */
  runs: { host: string; start: number; end: number }[];
}

class TermList {
  readonly buckets: number[] = [];
  readonly runs: Terms["runs"] = [];
  private readonly seenHosts = new Set<string>();

  add(hash: number): void {
    this.buckets.push((hash >>> 1) % BUCKETS);
  }

  addWords(text: string, seed: number): void {
    let hash = seed;
    for (let i = 0, end = Math.min(text.length, MAX_SPELLED_LENGTH); i <= end; i++) {
      const code = i < end ? text.charCodeAt(i) | 32 : 0;
      if ((code >= 97 && code <= 122) || code > 127) hash = hashStep(hash, code);
      else if (hash !== seed) {
        this.add(avalanche(hash));
        hash = seed;
      }
    }
  }

  /** Only a host's first address gives its names. */
  addAddress(host: string, url: string): void {
    if (!this.seenHosts.has(host)) {
      this.seenHosts.add(host);
      const { domain, suffix } = partsOfHost(host);
      this.add(hashText(host, HOST));
      this.add(hashText(domain, DOMAIN));
      this.add(hashText(suffix, SUFFIX));
    }
    this.addWords(url, URL_WORD);
  }

  /** The terms from `start` on go to `host`. */
  credit(host: string, start: number): void {
    const end = this.buckets.length;
    const last = this.runs.at(-1);
    if (last?.end === start && last.host === host) last.end = end;
    else if (end > start) this.runs.push({ host, start, end });
  }
}

function readTerms(view: PostView, { ignoredFields, promotions }: FeatureSettings, workspace: Workspace): Terms {
  const { post, surface } = view;
  const terms = new TermList();
  const { buckets } = terms;
  const promoted = promotions ? promotionsOf(view).promoted.filter(({ kind }) => kind !== "site") : undefined;
  const linked = promoted ?? view.links.map(({ link }) => ({ ...link, target: link.host }));
  linked.forEach(({ host, url, target }, i) => {
    const start = buckets.length;
    if (host && url !== undefined) terms.addAddress(host, i < MAX_SPELLED_LINKS ? url : "");
    else terms.add(hashText(target, TARGET));
    if (host) terms.credit(host, start);
  });
  const tagNames = new Set<string>();
  for (const { text } of surface.tags) tagNames.add(text);
  for (const name of tagNames) terms.add(hashText(name, TAG));
  for (const { embeds } of surface.tags) {
    if (!embeds) continue;
    terms.add(hashText(embeds, EMBED));
    terms.credit(embeds, buckets.length - 1);
  }
  const { author, authorUrl, url, blog } = readFields(post, ignoredFields);
  if (author) terms.addWords(author.normalize("NFKC").toLowerCase(), AUTHOR);
  const authorHost = authorUrl && hostOfSite(authorUrl);
  if (authorHost) {
    const start = buckets.length;
    terms.add(AUTHOR_SITE);
    terms.addAddress(authorHost, authorUrl);
    terms.credit(authorHost, start);
  }
  const ownSite = url ?? blog;
  if (ownSite) terms.addWords(ownSite, OWN_SITE);
  const symbols = workspace.blankInt32s(buckets.length);
  for (let i = 0; i < buckets.length; i++) symbols[i] = buckets[i];
  return { symbols, runs: terms.runs };
}

/** Where a post points and who signed it. */
export const links: Partition<Terms, CountedVector> = {
  name: "links",
  scaling: "idf",
  unitLength: true,
  dimensions: () => BUCKETS,
  read: readTerms,
  vectorize: (buckets, _, workspace) => CountedVector.ofPresences(buckets, workspace),
  explain({ runs }, vector, contributions, credits) {
    for (const { host, start, end } of runs) {
      let weight = 0;
      for (let term = start; term < end; term++) weight += vector.shareOf(term, contributions);
      credits.creditHost(host, weight);
    }
  },
};
