// The store uses these, which workerd has and Node does not yet.
Uint8Array.fromBase64 ??= (text) => new Uint8Array(Buffer.from(text, "base64"));
Uint8Array.prototype.toBase64 ??= function toBase64(this: Uint8Array) {
  return Buffer.from(this).toString("base64");
};
