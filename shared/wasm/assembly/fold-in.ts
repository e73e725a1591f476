// AssemblyScript. The EM of shared/features/fold-in.ts.

/** A word of the post: where its entries start and end, and its count as an f64. */
const WORD: usize = 16;
/** Words with more entries than this are sorted as if they had this many. */
const MAX_SIZE: u32 = 31;
const NEXT_OF_SIZE = memory.data(4 * 32, 16);

/** The address of where the next word with as many entries as this one goes. */
function nextFor(offset: usize): usize {
  return NEXT_OF_SIZE + (min(MAX_SIZE, load<u32>(offset, 4) - load<u32>(offset)) << 2);
}

/** Sorts the words by their number of entries, so that the processor can foresee where each loop over them ends. */
function sortWords(size: usize, indices: usize, counts: usize, offsets: usize, words: usize): void {
  memory.fill(NEXT_OF_SIZE, 0, 4 * (MAX_SIZE + 1));
  for (let at: usize = 0; at < size << 2; at += 4) {
    const next = nextFor(offsets + (load<u32>(indices + at) << 2));
    store<u32>(next, load<u32>(next) + WORD);
  }
  for (let next = NEXT_OF_SIZE, word = words; next <= NEXT_OF_SIZE + 4 * MAX_SIZE; next += 4) {
    const bytes = load<u32>(next);
    store<u32>(next, word);
    word += bytes;
  }
  for (let at: usize = 0; at < size << 2; at += 4) {
    const offset = offsets + (load<u32>(indices + at) << 2);
    const word = load<usize>(nextFor(offset));
    store<u32>(nextFor(offset), word + WORD);
    store<u32>(word, load<u32>(offset) << 2);
    store<u32>(word, load<u32>(offset, 4) << 2, 4);
    store<f64>(word, f64(load<i32>(counts + at)), 8);
  }
}

/** `words` has 16 bytes for each word, and `prior` and `tokens` an f64 for each topic. The answer is left in `tokens`. */
export function foldIn(
  size: usize,
  indices: usize,
  counts: usize,
  offsets: usize,
  topics: usize,
  weights: usize,
  topicCount: usize,
  alpha: f64,
  sweeps: u32,
  words: usize,
  prior: usize,
  tokens: usize,
): void {
  sortWords(size, indices, counts, offsets, words);
  // Those with no entries came first.
  const first = load<usize>(NEXT_OF_SIZE);
  for (let topic: usize = 0; topic < topicCount << 3; topic += 8) store<f64>(prior + topic, 1);
  for (let sweep: u32 = 0; sweep < sweeps; sweep++) {
    memory.fill(tokens, 0, topicCount << 3);
    for (let word = first; word < words + WORD * size; word += WORD) {
      const start = load<u32>(word);
      const end = load<u32>(word, 4);
      let total: f64 = 0;
      for (let entry = start; entry < end; entry += 4)
        total += f64(load<f32>(weights + entry)) * load<f64>(prior + (load<u32>(topics + entry) << 3));
      const share = load<f64>(word, 8) / total;
      for (let entry = start; entry < end; entry += 4) {
        const sum = tokens + (load<u32>(topics + entry) << 3);
        store<f64>(sum, load<f64>(sum) + share * f64(load<f32>(weights + entry)));
      }
    }
    for (let topic: usize = 0; topic < topicCount << 3; topic += 8) {
      const expected = load<f64>(tokens + topic) * load<f64>(prior + topic);
      store<f64>(tokens + topic, expected);
      store<f64>(prior + topic, expected + alpha);
    }
  }
}
