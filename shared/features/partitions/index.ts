import type { Partition } from "../partition.ts";
import { chars } from "./chars.ts";
import { contents } from "./contents.ts";
import { links } from "./links.ts";
import { promotion } from "./promotion.ts";
import { signals } from "./signals.ts";
import { surface } from "./surface.ts";
import { topics } from "./topics.ts";
import { words } from "./words.ts";

const PARTITIONS: readonly Partition[] = [words, topics, contents, promotion, signals, links, chars, surface];

export const PARTITION_NAMES: readonly string[] = PARTITIONS.map(({ name }) => name);

export function partitionNamed(name: string): Partition {
  const partition = PARTITIONS.find((candidate) => candidate.name === name);
  if (!partition) throw new RangeError(`no partition "${name}": expected one of ${PARTITION_NAMES.join(", ")}`);
  return partition;
}
