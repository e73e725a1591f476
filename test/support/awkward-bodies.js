const repeated =
  (unit, prefix = "") =>
  (bytes) =>
    prefix + unit.repeat(bytes / Buffer.byteLength(unit));
const numbered = (make) => (bytes) =>
  Array.from({ length: bytes / Buffer.byteLength(make(99_999)) }, (_, i) => make(i)).join("");

/** Bodies that make careless parsers slow, each built to a size in bytes. */
export const AWKWARD_BODIES = {
  "[a]( repeated": repeated("[a]("),
  "deep nesting": repeated("<div>"),
  "deep inline nesting": repeated("<b>"),
  "stray closing tags": (bytes) => repeated("<div>")(bytes / 2) + repeated("</span>")(bytes / 2),
  "one endless word": repeated("a"),
  "あ repeated": repeated("あ"),
  "anchors to distinct hosts": numbered((i) => `<a href="http://h${i}.example/">xy</a>`),
  "bare links to distinct hosts": numbered((i) => `see http://host${i}.example/some/page `),
  "Markdown links": numbered((i) => `[some text](http://h${i}.example/page) `),
  "open brackets": repeated("[", "]("),
  "open tags": repeated("<a ", "`"),
  backticks: repeated("`a "),
  "BBCode tags": repeated("[url=", "[/url]"),
  "dotted letters": repeated("ab."),
  "spaced letters": repeated("a "),
  "spaced digits": repeated("1 "),
  entities: repeated("&amp;"),
  "combining marks": repeated("\u0301", "a"),
  "expanding ligatures": repeated("㌀\ufdfa"),
  Thai: repeated("ก"),
  "blank lines": repeated("\n", "```"),
  "hidden words and links": numbered((i) => `shown <u hidden>not <a href="http://h${i}.example">seen</a></u>`),
};
