/** Lists of integers as varints in memory that threads share. ASCII text takes a byte a character. */
export interface PackedLists {
  bytes: Uint8Array;
  offsets: Int32Array;
}

export function packLists(lists: Int32Array[]): PackedLists {
  const scratch = new Uint8Array(5 * lists.reduce((sum, list) => sum + list.length, 0));
  const offsets = new Int32Array(lists.length + 1);
  let size = 0;
  lists.forEach((list, index) => {
    for (let i = 0; i < list.length; i++) {
      let value = list[i];
      for (; value & ~127; value >>>= 7) scratch[size++] = value | 128;
      scratch[size++] = value;
    }
    offsets[index + 1] = size;
  });
  const bytes = new Uint8Array(new SharedArrayBuffer(size));
  bytes.set(scratch.subarray(0, size));
  return { bytes, offsets };
}

/** Reads several `PackedLists` as one sequence of lists. */
export class ListReader {
  private readonly places: [PackedLists, number][];
  private list = new Int32Array(0);

  constructor(chunks: PackedLists[]) {
    this.places = chunks.flatMap((chunk) =>
      Array.from({ length: chunk.offsets.length - 1 }, (_, i): [PackedLists, number] => [chunk, i]),
    );
  }

  /** The result is overwritten by the next call. */
  read(index: number): Int32Array {
    const [{ bytes, offsets }, i] = this.places[index];
    const end = offsets[i + 1];
    if (this.list.length < end - offsets[i]) this.list = new Int32Array(2 * (end - offsets[i]));
    const { list } = this;
    let length = 0;
    for (let at = offsets[i]; at < end; ) {
      let value = 0;
      let shift = 0;
      for (; bytes[at] & 128; shift += 7) value |= (bytes[at++] & 127) << shift;
      list[length++] = value | (bytes[at++] << shift);
    }
    return list.subarray(0, length);
  }
}
