import { Arena } from "./arena.ts";
import { KEPT_BLOCK_BYTES, Kernel, padded } from "./kernel.ts";

/** Where scoring keeps what it makes. That stays valid, whatever else is scored, until `reset`. */
export class Workspace extends Arena {
  readonly kernel: Kernel;
  private readonly keptBlocks: number[] = [];
  private nextKept = 0;
  private keptBytesLeft = 0;

  /** Workspaces of one thread may share a kernel. */
  constructor(kernel: Kernel = new Kernel()) {
    super();
    this.kernel = kernel;
  }

  /** An address in the kernel's memory, which outlasts the call. */
  keptRoom(bytes: number): number {
    const size = padded(bytes);
    if (size > this.keptBytesLeft) {
      this.nextKept = this.kernel.takeBlock();
      this.keptBlocks.push(this.nextKept);
      this.keptBytesLeft = KEPT_BLOCK_BYTES;
    }
    this.nextKept += size;
    this.keptBytesLeft -= size;
    return this.nextKept - size;
  }

  override reset(): void {
    super.reset();
    while (this.keptBlocks.length > 0) this.kernel.giveBack(this.keptBlocks.pop() as number);
    this.keptBytesLeft = 0;
  }

  // Copies of the kernel's output.

  int32sAt(address: number, length: number): Int32Array {
    const copy = this.blankInt32s(length);
    copy.set(new Int32Array(this.kernel.buffer, address, length));
    return copy;
  }

  bytesAt(address: number, length: number): Uint8Array {
    const copy = this.blankBytes(length);
    copy.set(new Uint8Array(this.kernel.buffer, address, length));
    return copy;
  }
}

/** A busy isolate has about this many posts waiting to be logged. */
const MAX_IDLE = 8;
// Fresh memory costs a page fault for every 4 KB. One idle workspace keeps enough for a post of 50 KB.
const FIRST_IDLE_BYTES = 3e6;
const OTHER_IDLE_BYTES = 5e5;
/** A workspace that is never returned keeps part of the kernel's memory, so with this many out a new kernel takes over. */
const MAX_LENT = 32;

/** Lends a workspace to each piece of work that is under way. */
export class WorkspacePool {
  private kernel: Kernel | undefined;
  private lent = 0;
  private readonly idle: Workspace[] = [];

  take(): Workspace {
    if (!this.kernel || this.lent === MAX_LENT) {
      this.kernel = new Kernel();
      this.lent = 0;
      this.idle.length = 0;
    }
    this.lent++;
    return this.idle.pop() ?? new Workspace(this.kernel);
  }

  release(workspace: Workspace): void {
    workspace.shrink(this.idle.length === 0 ? FIRST_IDLE_BYTES : OTHER_IDLE_BYTES);
    if (workspace.kernel !== this.kernel) return;
    this.lent--;
    if (this.idle.length < MAX_IDLE) this.idle.push(workspace);
  }

  /** What `work` returns must hold none of the workspace's arrays. */
  lend<T>(work: (workspace: Workspace) => T): T {
    const workspace = this.take();
    try {
      return work(workspace);
    } finally {
      this.release(workspace);
    }
  }
}
