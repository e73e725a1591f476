// All that shared/ may assume beyond ECMAScript: Node and workerd both have these.
declare class URL {
  constructor(url: string);
  static canParse(url: string): boolean;
  readonly hostname: string;
}
declare function atob(base64: string): string;
declare namespace WebAssembly {
  class Memory {
    constructor(limits: { initial: number });
    readonly buffer: ArrayBuffer;
  }
  class Instance {
    constructor(module: object, imports: object);
    readonly exports: object;
  }
}
