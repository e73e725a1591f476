// All that shared/ may assume beyond ECMAScript: Node and workerd both have these.
declare class URL {
  constructor(url: string);
  static canParse(url: string): boolean;
  readonly hostname: string;
}
declare class TextEncoder {
  encodeInto(text: string, bytes: Uint8Array): unknown;
}
declare function atob(base64: string): string;
declare namespace WebAssembly {
  class Memory {
    constructor(limits: { initial: number });
    readonly buffer: ArrayBuffer;
    grow(pages: number): number;
  }
  class Instance {
    constructor(module: object, imports: object);
    readonly exports: object;
  }
}
