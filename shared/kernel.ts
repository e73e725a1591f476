// The compiled loops of assembly/, and the memory that they work in.
import compiled from "#kernel";

// 10 MB, of which a post touches little. Modules reserve their arrays once, as they load.
const memory = new WebAssembly.Memory({ initial: 160 });
let free = 0;

export const kernel = new WebAssembly.Instance(compiled, { env: { memory } }).exports as Record<
  "count" | "credit" | "products" | "contributions",
  (...numbers: number[]) => number
>;

export function reserveIntegers(length: number): Int32Array {
  free += 4 * length;
  return new Int32Array(memory.buffer, free - 4 * length, length);
}

export function reserveFloats(length: number): Float32Array {
  return new Float32Array(memory.buffer, reserveIntegers(length).byteOffset, length);
}
