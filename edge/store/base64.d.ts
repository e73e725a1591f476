// workerd has these, and its types do not yet.
interface Uint8ArrayConstructor {
  fromBase64(text: string): Uint8Array;
}
interface Uint8Array {
  toBase64(): string;
}
