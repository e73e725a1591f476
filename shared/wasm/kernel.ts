import compiled from "#kernel";
import { compose, describe, expansionOf } from "../base/characters.ts";
import type { Loops } from "./loops.ts";

const PAGE_BYTES = 65_536;
/** The module's own tables, and room for an ordinary post. */
const FIRST_PAGES = 64;
/** Loops take 16 bytes at a time, so they may run this far past an array. */
const PADDING = 64;
const CHANGING_TABLES = 4;
/** Room for the longest list that a vector can have. */
export const KEPT_BLOCK_BYTES = 1 << 19;

export const padded = (bytes: number): number => (bytes + 2 * PADDING - 1) & -PADDING;

type Copyable = Int32Array | Float32Array | Uint8Array;

const encoder = new TextEncoder();

/**
 * The compiled loops of assembly/, and their memory. A call `begin`s, `put`s its input in, and reads or copies its output
 * before the next call. All go by addresses, since the memory moves when it grows.
 */
export class Kernel {
  private readonly memory = new WebAssembly.Memory({ initial: FIRST_PAGES });
  readonly loops = new WebAssembly.Instance(compiled, {
    env: { memory: this.memory },
    characters: { describe, compose, expansionAt: (code: number, place: number) => expansionOf(code)[place] ?? 0 },
  }).exports as object as Loops;

  buffer: ArrayBuffer = this.memory.buffer;
  private bytes: Uint8Array = new Uint8Array(this.buffer);
  int32s: Int32Array = new Int32Array(this.buffer);
  float32s: Float32Array = new Float32Array(this.buffer);

  /** What lies below this address outlasts a call. */
  private floor = this.loops.firstFreeAddress();
  private top = this.floor;
  private readonly tables = new WeakMap<Copyable, number>();
  private readonly changingTables: { table: Copyable; address: number }[] = [];
  private readonly freeBlocks: number[] = [];

  /** Forgets the last call's input and output. */
  begin(): Loops {
    this.top = this.floor;
    return this.loops;
  }

  /** Holds whatever was there before. */
  room(bytes: number): number {
    const address = this.top;
    this.top += padded(bytes);
    if (this.top > this.bytes.length) this.grow();
    return address;
  }

  put(array: Copyable): number {
    return this.copyTo(this.room(array.byteLength), array);
  }

  intAt(list: number, place: number): number {
    return this.int32s[(list >> 2) + place];
  }

  floatAt(list: number, place: number): number {
    return this.float32s[(list >> 2) + place];
  }

  putFloats(numbers: number[]): number {
    const address = this.room(4 * numbers.length);
    for (let i = 0; i < numbers.length; i++) this.float32s[(address >> 2) + i] = numbers[i];
    return address;
  }

  /** As UTF-8, in which half a surrogate pair becomes U+FFFD. */
  putText(text: string): number {
    const address = this.room(3 * text.length);
    encoder.encodeInto(text, new Uint8Array(this.buffer, address, 3 * text.length));
    return address;
  }

  /** For an array that nothing writes to, such as a model's. It is copied once, and stays as long as the kernel. */
  table(table: Copyable): number {
    let address = this.tables.get(table);
    if (address === undefined) {
      address = this.copyTo(this.lastingRoom(table.byteLength), table);
      this.tables.set(table, address);
    }
    return address;
  }

  /** For arrays of one size that nothing writes to, but that new ones keep replacing. Only the last few stay. */
  changingTable(table: Copyable): number {
    const { changingTables } = this;
    for (const kept of changingTables) if (kept.table === table) return kept.address;
    const oldest = changingTables.length === CHANGING_TABLES ? changingTables.shift() : undefined;
    const address = oldest?.address ?? this.lastingRoom(table.byteLength);
    changingTables.push({ table, address });
    return this.copyTo(address, table);
  }

  /** For a workspace, until it gives it back. */
  takeBlock(): number {
    return this.freeBlocks.pop() ?? this.lastingRoom(KEPT_BLOCK_BYTES);
  }

  giveBack(block: number): void {
    this.freeBlocks.push(block);
  }

  private copyTo(address: number, array: Copyable): number {
    if (array instanceof Int32Array) this.int32s.set(array, address >> 2);
    else if (array instanceof Float32Array) this.float32s.set(array, address >> 2);
    else this.bytes.set(array, address);
    return address;
  }

  private lastingRoom(bytes: number): number {
    const address = this.room(bytes);
    this.floor = this.top;
    return address;
  }

  private grow(): void {
    this.memory.grow(Math.ceil((this.top - this.bytes.length) / PAGE_BYTES) + FIRST_PAGES / 4);
    this.buffer = this.memory.buffer;
    this.bytes = new Uint8Array(this.buffer);
    this.int32s = new Int32Array(this.buffer);
    this.float32s = new Float32Array(this.buffer);
  }
}
