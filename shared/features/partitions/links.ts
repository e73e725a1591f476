import { avalanche, HASH_SEED, hashStep, hashText } from "../../base/hash.ts";
import { hostOfSite, partsOfHost } from "../../markup/url.ts";
import type { PostView } from "../../text/post-view.ts";
import type { CountedVector } from "../counter.ts";
import { countFeatures, perOccurrence } from "../counter.ts";
import { readFields } from "../fields.ts";
import type { Partition, Reading } from "../partition.ts";
import type { FeatureSettings } from "../space.ts";

/** The largest prime that the counter has room for. */
const BUCKETS = 65521;
/** Every link gives its host; only this many also give their words. */
const MAX_SPELLED_LINKS = 100;
const MAX_SPELLED_LENGTH = 200;

// One seed for each kind of term, so that the host "a" and the tag "a" differ.
const [HOST, DOMAIN, SUFFIX, URL_WORD, TAG, EMBED, AUTHOR, AUTHOR_SITE, OWN_SITE] = Array.from(
  { length: 9 },
  (_, kind) => hashStep(HASH_SEED, kind + 1),
);

interface Terms extends Reading {
  /** The host that each term is credited to, if any. */
  hosts: (string | undefined)[];
}

function readTerms({ post, links, surface }: PostView, { ignoredFields }: FeatureSettings): Terms {
  const terms: number[] = [];
  const hosts: (string | undefined)[] = [];
  const add = (hash: number, host?: string): void => {
    terms.push((hash >>> 1) % BUCKETS);
    hosts.push(host);
  };
  const addWords = (text: string, seed: number, host?: string): void => {
    let hash = seed;
    for (let i = 0, end = Math.min(text.length, MAX_SPELLED_LENGTH); i <= end; i++) {
      const code = i < end ? text.charCodeAt(i) | 32 : 0;
      if ((code >= 97 && code <= 122) || code > 127) hash = hashStep(hash, code);
      else if (hash !== seed) {
        add(avalanche(hash), host);
        hash = seed;
      }
    }
  };
  const seenHosts = new Set<string>();
  const addHost = (host: string): void => {
    if (seenHosts.has(host)) return;
    seenHosts.add(host);
    const { domain, suffix } = partsOfHost(host);
    add(hashText(host, HOST), host);
    add(hashText(domain, DOMAIN), host);
    add(hashText(suffix, SUFFIX), host);
  };

  links.forEach(({ link }, i) => {
    addHost(link.host);
    if (i < MAX_SPELLED_LINKS) addWords(link.url, URL_WORD, link.host);
  });
  for (const name of new Set(surface.tags.map((tag) => tag.text))) add(hashText(name, TAG));
  for (const { embeds } of surface.tags) if (embeds) add(hashText(embeds, EMBED), embeds);
  const { author, authorUrl, url, blog } = readFields(post, ignoredFields);
  if (author) addWords(author.normalize("NFKC").toLowerCase(), AUTHOR);
  const authorHost = authorUrl && hostOfSite(authorUrl);
  if (authorHost) {
    add(AUTHOR_SITE, authorHost);
    addHost(authorHost);
    addWords(authorUrl, URL_WORD, authorHost);
  }
  const ownSite = url ?? blog;
  if (ownSite) addWords(ownSite, OWN_SITE);
  return { symbols: new Int32Array(terms), hosts };
}

/** Where a post points and who signed it. */
export const links: Partition<Terms, CountedVector> = {
  name: "links",
  scaling: "idf",
  unitLength: true,
  dimensions: () => BUCKETS,
  read: readTerms,
  vectorize: (buckets, _, workspace) => countFeatures(buckets, workspace),
  explain({ hosts }, vector, contributions, credits) {
    const each = perOccurrence(vector, contributions);
    hosts.forEach((host, term) => {
      if (host) credits.creditHost(host, each[vector.occurrences[term]]);
    });
  },
};
