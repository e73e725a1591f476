// AssemblyScript. Collapsed Gibbs sampling (Griffiths and Steyvers 2004) of one block of tokens:
//   p(z = k) ∝ (n_dk + α) · q_k,   q_k = (n_wk + β) / (n_k + Vβ)
// Tokens come word by word, so q is built once for each word and then changes in two places a token.
// A row of topics is padded with zeros to whole groups of 16, that is four SIMD vectors.

const GROUP: usize = 64;
/** A token is three 32-bit offsets: its word's row, its document's row, and its topic within a row. */
const TOKEN: usize = 12;

/** MurmurHash3's finaliser, as a number in [0, 1). */
function uniform(state: u32): f32 {
  const once = (state ^ (state >> 16)) * 0x85ebca6b;
  const twice = (once ^ (once >> 13)) * 0xc2b2ae35;
  return f32(i32((twice ^ (twice >> 16)) >> 8)) * f32(1.0 / 16777216);
}

function products(row: usize, q: usize): v128 {
  const low = f32x4.add(f32x4.mul(v128.load(row), v128.load(q)), f32x4.mul(v128.load(row, 16), v128.load(q, 16)));
  const high = f32x4.add(
    f32x4.mul(v128.load(row, 32), v128.load(q, 32)),
    f32x4.mul(v128.load(row, 48), v128.load(q, 48)),
  );
  return f32x4.add(low, high);
}

/** `totals` holds this block's own n_k, and is followed by three rows of scratch space. */
export function sampleBlock(
  first: usize,
  end: usize,
  totals: usize,
  rowBytes: usize,
  topics: i32,
  alpha: f32,
  beta: f32,
  betaSum: f32,
  seed: i32,
): void {
  const inverses = totals + rowBytes;
  const q = inverses + rowBytes;
  const running = q + rowBytes;
  const zero = f32x4.splat(0);
  for (let k: usize = 0; k < rowBytes; k += 4) store<f32>(inverses + k, 1 / (load<f32>(totals + k) + betaSum));
  let state = u32(seed);
  let currentWord: usize = 0;

  for (let token = first; token < end; token += TOKEN) {
    const word = load<usize>(token);
    const document = load<usize>(token, 4);
    const old = load<usize>(token, 8);
    if (word !== currentWord) {
      currentWord = word;
      for (let k: usize = 0; k < rowBytes; k += 16) {
        v128.store(q + k, f32x4.mul(f32x4.add(v128.load(word + k), f32x4.splat(beta)), v128.load(inverses + k)));
      }
    }
    move(old, -1, word, document, totals, rowBytes, alpha, beta, betaSum);

    // Running sums by group, in four lanes.
    let sum = zero;
    for (let k: usize = 0; k < rowBytes; k += GROUP) {
      v128.store(running + (k >> 2), sum);
      sum = f32x4.add(sum, products(document + k, q + k));
    }
    const pairs = f32x4.add(sum, v128.shuffle<f32>(zero, sum, 0, 4, 5, 6));
    const through = f32x4.add(pairs, v128.shuffle<f32>(zero, pairs, 0, 1, 4, 5));
    state += 0x9e3779b9;
    const draw = f32x4.splat(uniform(state) * f32x4.extract_lane(through, 3));

    // Choose a lane, then a group within it, then one of that group's four topics, with no branches.
    const lane = usize(popcnt(i32x4.bitmask(f32x4.le(through, draw)) & 7)) << 2;
    const rest = f32x4.sub(draw, v128.shuffle<f32>(zero, through, 0, 4, 5, 6));
    let passed = i32x4.splat(0);
    for (let g: usize = 16; g < rowBytes >> 2; g += 16)
      passed = i32x4.sub(passed, f32x4.le(v128.load(running + g), rest));
    const spill = running + (rowBytes >> 2);
    v128.store(spill, passed);
    v128.store(spill, rest, 16);
    const group = load<usize>(spill + lane);
    const left = load<f32>(spill + lane, 16) - load<f32>(running + (group << 4) + lane);
    const at = group * GROUP + lane;
    const one = load<f32>(document + at) * load<f32>(q + at);
    const two = one + load<f32>(document + at, 16) * load<f32>(q + at, 16);
    const three = two + load<f32>(document + at, 32) * load<f32>(q + at, 32);
    const drawn = at + ((usize(one <= left) + usize(two <= left) + usize(three <= left)) << 4);
    // Rounding can land on the padding, about once in ten million draws.
    const chosen = drawn < usize(topics) << 2 ? drawn : old;

    move(chosen, 1, word, document, totals, rowBytes, alpha, beta, betaSum);
    store<usize>(token, chosen, 8);
  }
}

/** Counts one token into or out of topic `k`. A document's row holds n_dk + α, rounded afresh so that it cannot drift. */
function move(
  k: usize,
  by: f32,
  word: usize,
  document: usize,
  totals: usize,
  rowBytes: usize,
  alpha: f32,
  beta: f32,
  betaSum: f32,
): void {
  const inWord = load<f32>(word + k) + by;
  const total = load<f32>(totals + k) + by;
  const inverse: f32 = 1 / (total + betaSum);
  store<f32>(document + k, nearest(load<f32>(document + k) - alpha) + by + alpha);
  store<f32>(word + k, inWord);
  store<f32>(totals + k, total);
  store<f32>(totals + rowBytes + k, inverse);
  store<f32>(totals + 2 * rowBytes + k, (inWord + beta) * inverse);
}
