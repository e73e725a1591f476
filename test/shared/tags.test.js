import fc from "fast-check";
import { Tokenizer } from "htmlparser2";
import { expect, test } from "vitest";
import { findTags } from "../../shared/markup/tags.ts";

const EVENTS = {
  onopentagname: "startTag",
  onattribname: "attributeName",
  onattribdata: "attributeValue",
  onopentagend: "endTag",
  onselfclosingtag: "endTag",
  onclosetag: "closingTag",
  oncomment: "comment",
  oncdata: "comment",
  ondeclaration: "comment",
};

function byLibrary(source) {
  const found = [];
  const callbacks = { ontext() {}, onattribend() {}, onend() {} };
  for (const [name, event] of Object.entries(EVENTS))
    callbacks[name] = (start, end, closer = 0) => {
      if (end >= source.length) return;
      found.push([event, start, end, event === "comment" ? closer : undefined]);
    };
  const tokenizer = new Tokenizer({ decodeEntities: false }, callbacks);
  tokenizer.write(source);
  tokenizer.end();
  return found;
}

function byUs(source) {
  const found = [];
  const record = (event) => [event, (start, end, closer) => found.push([event, start, end, closer])];
  findTags(source, Object.fromEntries(Object.values(EVENTS).map(record)));
  return found;
}

const RAW = ["script", "STYLE", "title", "textarea", "xmp", "iframe", "noembed", "noframes", "plaintext", "styles"];
const fragment = fc.oneof(
  fc.constantFrom(..."<<>>//==\"' \n\t\f\r\v\u00a0!?-aéZ1"),
  fc.constantFrom(
    "<a",
    "<p>",
    "</a>",
    "</",
    " href=",
    ' x="y"',
    "<!--",
    "-->",
    "--!>",
    "<![CDATA[",
    "]]>",
    "<!doctype",
  ),
  fc.constantFrom(...RAW.flatMap((name) => [`<${name}`, `<${name}>`, `</${name}>`])),
);

test("tags are found where the library alone finds them", () => {
  fc.assert(
    fc.property(fc.array(fragment, { maxLength: 30, size: "max" }), (fragments) => {
      const source = fragments.join("");
      expect(JSON.stringify(byUs(source))).toBe(JSON.stringify(byLibrary(source)));
    }),
    { seed: 1, numRuns: 20_000 },
  );
});
