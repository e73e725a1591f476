import { readFileSync } from "node:fs";
import { avalanche } from "../../shared/base/hash.ts";
import { builtFile } from "../base/package-files.ts";
import type { Task } from "../base/pool.ts";
import type { Advance } from "../base/progress.ts";
import type { Chain } from "./chain.ts";

type SampleBlock = (...arguments_: number[]) => void;

/** Waking a sleeping thread takes longer than most waits last, so a thread first spins this many times. */
const SPINS = 200_000;

let kernel: WebAssembly.Module | undefined;

/** Waits until the barrier's count of arrivals reaches `expected`. */
function meet(arrivals: Int32Array, expected: number): void {
  if (Atomics.add(arrivals, 0, 1) + 1 === expected) Atomics.notify(arrivals, 0);
  for (let spin = 0, seen = Atomics.load(arrivals, 0); seen < expected; seen = Atomics.load(arrivals, 0)) {
    if (++spin > SPINS) Atomics.wait(arrivals, 0, seen);
  }
}

interface ThreadPart {
  chain: Chain;
  thread: number;
  threads: number;
}

export const sweepsTask: Task<ThreadPart, void> = { name: "sweeps", run: runSweeps };

/** One thread's part of every sweep. All `threads` of them must run at once. */
export function runSweeps({ chain, thread, threads }: ThreadPart, advance: Advance): void {
  const { memory, shards, blocks, rowBytes, seed } = chain;
  const { topics, sweeps, alpha, beta } = chain.settings;
  kernel ??= new WebAssembly.Module(readFileSync(builtFile("sweep.wasm")));
  const sampleBlock = new WebAssembly.Instance(kernel, { env: { memory } }).exports.sampleBlock as SampleBlock;
  const floats = new Float32Array(memory.buffer);
  const arrivals = new Int32Array(memory.buffer, chain.barrier, 1);
  const totals = chain.initialTotals.slice();

  for (let round = 0; round < sweeps * shards; round++) {
    const ownRowsOf = (shard: number): number => chain.ownRows + ((round % 2) * shards + shard) * chain.ownBytes;
    for (let shard = thread; shard < shards; shard += threads) {
      const block = shard * shards + ((shard + round) % shards);
      const blockSeed = avalanche(avalanche(seed) + round * shards + shard);
      floats.set(totals, ownRowsOf(shard) / 4);
      sampleBlock(
        blocks[block],
        blocks[block + 1],
        ownRowsOf(shard),
        rowBytes,
        topics,
        alpha,
        beta,
        chain.words,
        blockSeed,
      );
    }
    meet(arrivals, (round + 1) * threads);
    for (let topic = 0; topic < topics; topic++) {
      let change = 0;
      for (let shard = 0; shard < shards; shard++) change += floats[ownRowsOf(shard) / 4 + topic] - totals[topic];
      totals[topic] += change;
    }
    if (thread === 0 && (round + 1) % shards === 0) advance(1);
  }
}
