// All that shared/ may assume beyond ECMAScript: Node and workerd both have these.
declare class URL {
  constructor(url: string);
  static canParse(url: string): boolean;
  readonly hostname: string;
}
declare function atob(base64: string): string;
