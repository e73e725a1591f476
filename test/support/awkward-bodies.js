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
  "bare hosts": repeated("a.com "),
  "bold letters": repeated("<b>a"),
  paragraphs: repeated("<p>a"),
  symbols: repeated("$"),
  "unknown tags": numbered((i) => `<x${i} a=1>`),
  "code spans": repeated("`a` ", "あ"),
  "ampersands in code": (bytes) => `あ\n\`\`\`\n${"&".repeat(bytes - 20)}\n\`\`\`[/b]`,
  "reference links": repeated("[a]", `[a]: http://a.example/${"x".repeat(200)}\n\n`),
  definitions: numbered((i) => `[${i}]:a.b/${i}\n`),
  "short Markdown links": repeated("[](//a.bc)", "あ"),
  "nested images": (bytes) => repeated("![")(bytes / 3) + repeated("](x)")((2 * bytes) / 3),
  "BBCode pairs": repeated("[url]a[/url]", "あ"),
  "sentences in comments": repeated("<!--win a big prize now-->"),
  "distinct styles": numbered((i) => `<i style="color:#${i};;:">a</i>`),
  "descendant rules": repeated("<b>a", `<style>${"i b b b b b b b{color:red}".repeat(2000)}</style>`),
  "nested at-rules": (bytes) => `<style>${"@media{".repeat(10_000)}</style>${"a ".repeat(bytes / 2 - 35_010)}`,
  "blank lines": repeated("\n", "```"),
  "hidden words and links": numbered((i) => `shown <u hidden>not <a href="http://h${i}.example">seen</a></u>`),
};
