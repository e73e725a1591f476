// AssemblyScript. Collapsed Gibbs sampling (Griffiths and Steyvers 2004) of one block of tokens.
// With the token itself left out of the counts, and r_k = 1 / (n_k + Vβ):
//   p(z = k) ∝ (n_dk + α) · n_wk · r_k  +  β · (n_dk + α) · r_k
// The first part is summed over the word's few topics. The second is small and spans all topics, so a
// draw is made against a bound on it, and it is only worked out if the draw lands there; past its true
// mass the draw is made again, which keeps the sampler exact. Most tokens stay in their topic, so that
// is tested first, and costs no writes.
//
// A topic is its offset in a row, and an entry is four times its place in a word's list. Past a list's end, all is 0.

import { GROUP_BYTES, HEADER_BYTES, OWN_ROW_BYTES, TOKEN_BYTES } from "../layout";

/** From a topic in a list to its count. */
const COUNT = GROUP_BYTES / 2;

// The block's own rows. By topic: n_k, r_k, r_k with one token fewer, and the topic's entry in the current word's list.
const TOTALS = 0;
const INVERSES = OWN_ROW_BYTES;
const INVERSES_LESS = 2 * OWN_ROW_BYTES;
const ENTRIES = 3 * OWN_ROW_BYTES;
// By entry: n_wk · r_k, and that times n_dk + α.
const WEIGHTS = 4 * OWN_ROW_BYTES;
const MASSES = 5 * OWN_ROW_BYTES;

/** A linear congruential generator, with Knuth's multiplier. Only its top bits are used. */
function nextState(state: u64): u64 {
  return state * ((u64(0x5851f42d) << 32) | 0x4c957f2d) + 1;
}

/** In [0, 1). */
function uniform(state: u64): f32 {
  return f32(i32(state >> 40)) * f32(1.0 / 16777216);
}

function total(four: v128): f32 {
  const pairs = f32x4.add(four, f32x4.shuffle(four, four, 2, 3, 0, 1));
  return f32x4.extract_lane(pairs, 0) + f32x4.extract_lane(pairs, 1);
}

function runningSums(four: v128): v128 {
  const zero = f32x4.splat(0);
  const pairs = f32x4.add(four, f32x4.shuffle(zero, four, 3, 4, 5, 6));
  return f32x4.add(pairs, f32x4.shuffle(zero, pairs, 2, 3, 4, 5));
}

/** What a row has for a group's four topics. */
function gather(row: usize, group: usize): v128 {
  let four = v128.load32_zero(row + load<usize>(group));
  four = v128.load32_lane(row + load<usize>(group, 4), four, 1);
  four = v128.load32_lane(row + load<usize>(group, 8), four, 2);
  return v128.load32_lane(row + load<usize>(group, 12), four, 3);
}

function addressOf(list: usize, entry: usize): usize {
  return list + entry + (entry & ~15);
}

/** An empty topic has no token to leave out, and any finite number will do for it. */
function inverseLess(tokens: f32, betaSum: f32): f32 {
  return 1 / (abs(tokens - 1) + betaSum);
}

function enterWord(own: usize, list: usize, end: usize): void {
  // Backwards, so that the padding does not stand for topic 0 if the word has that.
  for (let entry = (end + 15) & ~15; entry > 0; ) {
    entry -= 16;
    const group = list + 2 * entry;
    v128.store(own + entry, f32x4.mul(v128.load(group, COUNT), gather(own + INVERSES, group)), WEIGHTS);
    store<usize>(own + load<usize>(group, 12), entry + 12, ENTRIES);
    store<usize>(own + load<usize>(group, 8), entry + 8, ENTRIES);
    store<usize>(own + load<usize>(group, 4), entry + 4, ENTRIES);
    store<usize>(own + load<usize>(group), entry, ENTRIES);
  }
}

/** Writes each entry's mass, and returns their sum. */
function weigh(own: usize, list: usize, end: usize, document: usize): f32 {
  let sums = f32x4.splat(0);
  let at = own;
  let group = list;
  do {
    const mass = f32x4.mul(gather(document, group), v128.load(at, WEIGHTS));
    v128.store(at, mass, MASSES);
    sums = f32x4.add(sums, mass);
    at += 16;
    group += GROUP_BYTES;
  } while (at < own + end);
  return total(sums);
}

/** The entry at `draw` along the masses of the topics other than `old`. Only rounding gets to `end` or past it. */
function findEntry(own: usize, list: usize, end: usize, old: usize, draw: f32): usize {
  const skipped = i32x4.splat(i32(old));
  let left = f32x4.splat(draw);
  let passed: usize = 0;
  for (let at = own, group = list; at < own + end; at += 16, group += GROUP_BYTES) {
    const sums = runningSums(v128.andnot(v128.load(at, MASSES), i32x4.eq(v128.load(group), skipped)));
    passed += popcnt(i32x4.bitmask(f32x4.le(sums, left)));
    left = f32x4.sub(left, f32x4.shuffle(sums, sums, 3, 3, 3, 3));
  }
  return passed << 2;
}

/** (n_dk + α) · r_k of 16 topics, in four parts. Rows are padded with zeros to a multiple of 16 topics. */
function sixteenSmoothed(d: usize, r: usize): v128 {
  return f32x4.add(
    f32x4.add(f32x4.mul(v128.load(d), v128.load(r)), f32x4.mul(v128.load(d, 16), v128.load(r, 16))),
    f32x4.add(f32x4.mul(v128.load(d, 32), v128.load(r, 32)), f32x4.mul(v128.load(d, 48), v128.load(r, 48))),
  );
}

/** Σ (n_dk + α) · r_k */
function smoothingSum(document: usize, inverses: usize, topicBytes: usize): f32 {
  let sums = f32x4.splat(0);
  for (let at: usize = 0; at < topicBytes; at += 64)
    sums = f32x4.add(sums, sixteenSmoothed(document + at, inverses + at));
  return total(sums);
}

/** The topic other than `old` at `draw` along the smoothing part, or `old`, whose own mass comes last. */
function findSmoothed(document: usize, inverses: usize, topicBytes: usize, old: usize, draw: f32): usize {
  const oldMass = load<f32>(document + old) * load<f32>(inverses + old);
  let left = draw;
  let topic: usize = 0;
  for (; topic + 64 < topicBytes; topic += 64) {
    const mass = total(sixteenSmoothed(document + topic, inverses + topic)) - ((old & ~63) === topic ? oldMass : 0);
    if (left < mass) break;
    left -= mass;
  }
  for (; topic < topicBytes; topic += 4) {
    if (topic === old) continue;
    left -= load<f32>(document + topic) * load<f32>(inverses + topic);
    if (left < 0) return topic;
  }
  return old;
}

/** Counts a token into or out of an entry's topic, whose r_k is then `inverse`. Returns the new n_wk. */
function count(own: usize, list: usize, entry: usize, topic: usize, by: f32, inverse: f32): f32 {
  const inWord = load<f32>(addressOf(list, entry), COUNT) + by;
  store<f32>(own + topic, load<f32>(own + topic, TOTALS) + by, TOTALS);
  store<f32>(own + topic, inverse, INVERSES);
  store<f32>(addressOf(list, entry), inWord, COUNT);
  store<f32>(own + entry, inWord * inverse, WEIGHTS);
  return inWord;
}

/** A document's row holds n_dk + α, rounded afresh so that it cannot drift. */
function countInDocument(address: usize, by: f32, alpha: f32): void {
  store<f32>(address, nearest(load<f32>(address) - alpha) + by + alpha);
}

/** Puts the list's last entry, which is at `end`, in the place of an empty one. */
function dropEntry(own: usize, list: usize, entry: usize, end: usize): void {
  const last = addressOf(list, end);
  store<usize>(own + load<usize>(last), entry, ENTRIES);
  store<usize>(addressOf(list, entry), load<usize>(last));
  store<f32>(addressOf(list, entry), load<f32>(last, COUNT), COUNT);
  store<f32>(own + entry, load<f32>(own + end, WEIGHTS), WEIGHTS);
  store<usize>(last, 0);
  store<f32>(last, 0, COUNT);
  store<f32>(own + end, 0, WEIGHTS);
}

/** The first of the block's `own` rows holds n_k. Tokens come word by word, and within a word by document. */
export function sampleBlock(
  first: usize,
  last: usize,
  own: usize,
  topics: usize,
  alpha: f32,
  beta: f32,
  words: f32,
  seed: u32,
): void {
  const betaSum = beta * words;
  let largestInverse: f32 = 0;
  for (let at = own; at < own + (topics << 2); at += 4) {
    const tokens = load<f32>(at, TOTALS);
    store<f32>(at, 1 / (tokens + betaSum), INVERSES);
    store<f32>(at, inverseLess(tokens, betaSum), INVERSES_LESS);
    largestInverse = max(largestInverse, max(load<f32>(at, INVERSES), load<f32>(at, INVERSES_LESS)));
  }
  let state = nextState(seed);
  let list: usize = 0;
  let end: usize = 0;

  for (let token = first; token < last; token += TOKEN_BYTES) {
    if (load<usize>(token) + HEADER_BYTES !== list) {
      list = load<usize>(token) + HEADER_BYTES;
      end = load<usize>(list - HEADER_BYTES);
      enterWord(own, list, end);
    }
    const document = load<usize>(token, 4);
    const old = load<usize>(token, 8);
    const oldEntry = load<usize>(own + old, ENTRIES);
    const inDocument = load<f32>(document + old);
    const without = (inDocument - 1) * load<f32>(own + old, INVERSES_LESS);
    const stay = without * (load<f32>(addressOf(list, oldEntry), COUNT) - 1);
    // Weighing again for a repeated word costs no more than the branch that would skip it.
    const sparse = weigh(own, list, end, document) + (stay - inDocument * load<f32>(own + oldEntry, WEIGHTS));
    state = nextState(state);
    let draw = uniform(state) * (sparse + load<f32>(token, 12) * largestInverse);
    if (draw < stay) continue;
    if (draw >= sparse) {
      const others = smoothingSum(document, own + INVERSES, topics << 2) - inDocument * load<f32>(own + old, INVERSES);
      const all = sparse + beta * (others + without);
      state = nextState(state);
      if (draw >= all) draw = uniform(state) * all;
      if (draw < stay) continue;
    }

    let entry: usize = 0;
    let topic: usize = 0;
    if (draw < sparse) {
      entry = findEntry(own, list, end, old, draw - stay);
      if (entry >= end || entry === oldEntry) continue;
      topic = load<usize>(addressOf(list, entry));
    } else {
      topic = findSmoothed(document, own + INVERSES, topics << 2, old, (draw - sparse) / beta);
      if (topic === old) continue;
      // This may be left from another word.
      entry = load<usize>(own + topic, ENTRIES);
      if (entry >= end || load<usize>(addressOf(list, entry)) !== topic) {
        entry = end;
        end += 4;
        store<usize>(list - HEADER_BYTES, end);
        store<usize>(addressOf(list, entry), topic);
        store<usize>(own + topic, entry, ENTRIES);
        v128.store(own + entry, f32x4.splat(0), WEIGHTS);
      }
    }

    store<usize>(token, topic, 8);
    countInDocument(document + topic, 1, alpha);
    countInDocument(document + old, -1, alpha);
    // One of each topic's two inverses is the other's old value.
    store<f32>(own + topic, load<f32>(own + topic, INVERSES), INVERSES_LESS);
    count(own, list, entry, topic, 1, 1 / (load<f32>(own + topic, TOTALS) + 1 + betaSum));
    const left = count(own, list, oldEntry, old, -1, load<f32>(own + old, INVERSES_LESS));
    const less = inverseLess(load<f32>(own + old, TOTALS), betaSum);
    store<f32>(own + old, less, INVERSES_LESS);
    if (less > largestInverse) largestInverse = less;
    if (left === 0) {
      end -= 4;
      store<usize>(list - HEADER_BYTES, end);
      dropEntry(own, list, oldEntry, end);
    }
  }
}
