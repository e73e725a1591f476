import { Arena } from "./arena.ts";
import { Kernel } from "./kernel.ts";

/** All the memory that scoring writes to. What is made in it stays valid, whatever else is scored, until `reset`. */
export class Workspace extends Arena {
  readonly kernel: Kernel;

  /** Workspaces of one thread may share a kernel. */
  constructor(kernel: Kernel = new Kernel()) {
    super();
    this.kernel = kernel;
  }

  // Copies of the kernel's output.

  int32sAt(address: number, length: number): Int32Array {
    const copy = this.blankInt32s(length);
    copy.set(new Int32Array(this.kernel.buffer, address, length));
    return copy;
  }

  float32sAt(address: number, length: number): Float32Array {
    const copy = this.blankFloat32s(length);
    copy.set(new Float32Array(this.kernel.buffer, address, length));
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

/** Lends a workspace to each piece of work that is under way. One that is never returned is simply collected. */
export class WorkspacePool {
  private kernel: Kernel | undefined;
  private readonly idle: Workspace[] = [];

  take(): Workspace {
    this.kernel ??= new Kernel();
    return this.idle.pop() ?? new Workspace(this.kernel);
  }

  release(workspace: Workspace): void {
    workspace.shrink();
    if (this.idle.length < MAX_IDLE) this.idle.push(workspace);
  }

  /** What `work` returns must hold none of the workspace's arrays. */
  lend<T>(work: (workspace: Workspace) => T): T {
    const workspace = this.take();
    const result = work(workspace);
    this.release(workspace);
    return result;
  }
}
