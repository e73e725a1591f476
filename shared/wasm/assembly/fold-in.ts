// AssemblyScript. The EM of shared/features/fold-in.ts.

/** `prior` and `tokens` have an f64 for each topic. The answer is left in `tokens`. */
export function foldIn(
  size: usize,
  words: usize,
  counts: usize,
  offsets: usize,
  topics: usize,
  weights: usize,
  topicCount: usize,
  alpha: f64,
  sweeps: u32,
  prior: usize,
  tokens: usize,
): void {
  for (let topic: usize = 0; topic < topicCount << 3; topic += 8) store<f64>(prior + topic, 1);
  for (let sweep: u32 = 0; sweep < sweeps; sweep++) {
    memory.fill(tokens, 0, topicCount << 3);
    for (let at: usize = 0; at < size << 2; at += 4) {
      const offset = offsets + (load<u32>(words + at) << 2);
      const start = load<u32>(offset) << 2;
      const end = load<u32>(offset, 4) << 2;
      let total: f64 = 0;
      for (let entry = start; entry < end; entry += 4)
        total += f64(load<f32>(weights + entry)) * load<f64>(prior + (load<u32>(topics + entry) << 3));
      const share = f64(load<i32>(counts + at)) / total;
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
