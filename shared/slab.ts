// A post needs a dozen short arrays, and the engine takes microseconds over each buffer that it makes.
// So they are cut from larger ones. No part is ever reused: each array is zeroed and safe to keep.
const SLAB_BYTES = 1 << 18;

let slab = new ArrayBuffer(0);
let used = 0;

function reserve(bytes: number): number {
  if (used + bytes > slab.byteLength) {
    slab = new ArrayBuffer(Math.max(SLAB_BYTES, bytes));
    used = 0;
  }
  const offset = used;
  used += (bytes + 7) & ~7;
  return offset;
}

export function int32s(length: number): Int32Array {
  const offset = reserve(4 * length);
  return new Int32Array(slab, offset, length);
}

export function float32s(length: number): Float32Array {
  const offset = reserve(4 * length);
  return new Float32Array(slab, offset, length);
}

export function bytes(length: number): Uint8Array {
  const offset = reserve(length);
  return new Uint8Array(slab, offset, length);
}
