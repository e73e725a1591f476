// AssemblyScript. Collapsed Gibbs sampling (Griffiths and Steyvers 2004) of one block of tokens.
// With the token itself left out of the counts, and r_k = 1 / (n_k + Vβ):
//   p(z = k) ∝ (n_dk + α) · n_wk · r_k  +  β · (n_dk + α) · r_k
// The first part is summed over the word's few topics. The second is small and spans all topics, so a
// draw is made against a bound on it, and it is only worked out if the draw lands there; past its true
// mass the draw is made again, which keeps the sampler exact. Most tokens stay in their topic, so that
// is tested first, and costs no writes.

/** A token: its word's list, its document's row, its topic's offset in a row, and f32 β · (n_d + Kα). */
const TOKEN: usize = 16;
/** A word's list is the address of its end, then for each topic: its offset, f32 n_wk, and f32 n_wk · r_k. */
const ENTRY: usize = 12;

// The block's own rows: n_k, r_k, r_k with one token fewer, and each topic's entry in the current word's list.
let totals: usize = 0;
let inverses: usize = 0;
let inversesLess: usize = 0;
let entries: usize = 0;
let betaSum: f32 = 0;

/** MurmurHash3's finaliser, as a number in [0, 1). */
function uniform(state: u32): f32 {
  const once = (state ^ (state >> 16)) * 0x85ebca6b;
  const twice = (once ^ (once >> 13)) * 0xc2b2ae35;
  return f32(i32((twice ^ (twice >> 16)) >> 8)) * f32(1.0 / 16777216);
}

function setTotal(topic: usize, total: f32): void {
  store<f32>(totals + topic, total);
  store<f32>(inverses + topic, 1 / (total + betaSum));
  store<f32>(inversesLess + topic, 1 / (max<f32>(total - 1, 0) + betaSum));
}

function massOf(entry: usize, document: usize): f32 {
  return load<f32>(document + load<usize>(entry)) * load<f32>(entry, 8);
}

/** Σ (n_dk + α) · r_k. Rows are padded with zeros to a multiple of 16 topics. */
function smoothingSum(document: usize, rowBytes: usize): f32 {
  let even = f32x4.splat(0);
  let odd = even;
  for (let d = document, r = inverses; d < document + rowBytes; d += 64, r += 64) {
    even = f32x4.add(
      even,
      f32x4.add(f32x4.mul(v128.load(d), v128.load(r)), f32x4.mul(v128.load(d, 16), v128.load(r, 16))),
    );
    odd = f32x4.add(
      odd,
      f32x4.add(f32x4.mul(v128.load(d, 32), v128.load(r, 32)), f32x4.mul(v128.load(d, 48), v128.load(r, 48))),
    );
  }
  const sum = f32x4.add(even, odd);
  return (
    f32x4.extract_lane(sum, 0) + f32x4.extract_lane(sum, 1) + (f32x4.extract_lane(sum, 2) + f32x4.extract_lane(sum, 3))
  );
}

/** The topic other than `old` at `draw` along the smoothing part, or `old`, whose own mass comes last. */
function findSmoothed(document: usize, topicBytes: usize, old: usize, draw: f32): usize {
  for (let topic: usize = 0, left = draw; topic < topicBytes; topic += 4) {
    if (topic === old) continue;
    left -= load<f32>(document + topic) * load<f32>(inverses + topic);
    if (left < 0) return topic;
  }
  return old;
}

/** Counts a token into or out of an entry's topic. A document's row holds n_dk + α, rounded afresh so that it cannot drift. */
function count(entry: usize, by: f32, document: usize, alpha: f32): void {
  const topic = load<usize>(entry);
  const inWord = load<f32>(entry, 4) + by;
  setTotal(topic, load<f32>(totals + topic) + by);
  store<f32>(document + topic, nearest(load<f32>(document + topic) - alpha) + by + alpha);
  store<f32>(entry, inWord, 4);
  store<f32>(entry, inWord * load<f32>(inverses + topic), 8);
}

/** `ownRows` is four rows, the first holding n_k. Tokens come word by word, and within a word by document. */
export function sampleBlock(
  first: usize,
  end: usize,
  ownRows: usize,
  rowBytes: usize,
  topics: usize,
  alpha: f32,
  beta: f32,
  words: f32,
  seed: u32,
): void {
  totals = ownRows;
  inverses = totals + rowBytes;
  inversesLess = inverses + rowBytes;
  entries = inversesLess + rowBytes;
  betaSum = beta * words;
  let largestInverse: f32 = 0;
  for (let topic: usize = 0; topic < topics << 2; topic += 4) {
    setTotal(topic, load<f32>(totals + topic));
    largestInverse = max(largestInverse, load<f32>(inversesLess + topic));
  }
  let state = seed;
  let word: usize = 0;
  let listEnd: usize = 0;

  for (let token = first; token < end; token += TOKEN) {
    if (load<usize>(token) !== word) {
      word = load<usize>(token);
      listEnd = load<usize>(word);
      for (let entry = word + 4; entry < listEnd; entry += ENTRY) {
        store<usize>(entries + load<usize>(entry), entry);
        store<f32>(entry, load<f32>(entry, 4) * load<f32>(inverses + load<usize>(entry)), 8);
      }
    }
    const document = load<usize>(token, 4);
    // Summing again for a repeated word costs less than the branch that would skip it.
    let sum: f32 = 0;
    let entry = word + 4;
    for (; entry + 3 * ENTRY < listEnd; entry += 4 * ENTRY) {
      sum +=
        massOf(entry, document) +
        massOf(entry + ENTRY, document) +
        (massOf(entry + 2 * ENTRY, document) + massOf(entry + 3 * ENTRY, document));
    }
    for (; entry < listEnd; entry += ENTRY) sum += massOf(entry, document);

    const old = load<usize>(token, 8);
    const oldEntry = load<usize>(entries + old);
    const inDocument = load<f32>(document + old);
    const without = (inDocument - 1) * load<f32>(inversesLess + old);
    const stay = without * (load<f32>(oldEntry, 4) - 1);
    const sparse = sum - inDocument * load<f32>(oldEntry, 8) + stay;
    state += 0x9e3779b9;
    let draw = uniform(state) * (sparse + load<f32>(token, 12) * largestInverse);
    if (draw < stay) continue;
    if (draw >= sparse) {
      const all = sparse + beta * (smoothingSum(document, rowBytes) - inDocument * load<f32>(inverses + old) + without);
      state += 0x9e3779b9;
      if (draw >= all) draw = uniform(state) * all;
      if (draw < stay) continue;
    }

    entry = word + 4;
    if (draw < sparse) {
      for (let left = draw - stay; entry < listEnd; entry += ENTRY) {
        if (entry === oldEntry) continue;
        left -= massOf(entry, document);
        if (left < 0) break;
      }
      // Only rounding gets past the end.
      if (entry === listEnd) continue;
    } else {
      const topic = findSmoothed(document, topics << 2, old, (draw - sparse) / beta);
      if (topic === old) continue;
      while (entry < listEnd && load<usize>(entry) !== topic) entry += ENTRY;
      if (entry === listEnd) {
        listEnd += ENTRY;
        store<usize>(entry, topic);
        store<f32>(entry, 0, 4);
        store<usize>(entries + topic, entry);
      }
    }
    store<usize>(token, load<usize>(entry), 8);
    count(entry, 1, document, alpha);
    count(oldEntry, -1, document, alpha);
    if (load<f32>(inversesLess + old) > largestInverse) largestInverse = load<f32>(inversesLess + old);
    if (load<f32>(oldEntry, 4) === 0) {
      listEnd -= ENTRY;
      store<u64>(oldEntry, load<u64>(listEnd));
      store<f32>(oldEntry, load<f32>(listEnd, 8), 8);
      store<usize>(entries + load<usize>(oldEntry), oldEntry);
    }
    store<usize>(word, listEnd);
  }
}
