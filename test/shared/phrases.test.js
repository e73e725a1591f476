import fc from "fast-check";
import { expect, test } from "vitest";
import { ParsedPost } from "../../shared/text/parsed-post.ts";
import { hasPhrase, PhraseFinder, phraseForm } from "../../shared/text/phrases.ts";
import { Workspace } from "../../shared/wasm/workspace.ts";

const workspace = new Workspace();
const viewOf = (parts) => new ParsedPost({ content: parts.join(""), format: "text" }, workspace).views()[0];

test("the finder finds what a search for each phrase does", () => {
  const part = fc.constantFrom(
    "ab",
    "Cash",
    "c",
    " ",
    "\n",
    "\u3000",
    "副",
    "業",
    "の",
    "𠮷",
    "!",
    "\u200b",
    "㈱",
    "ﷲ",
  );
  const cut = fc.tuple(fc.nat(20), fc.integer({ min: 1, max: 10 }));
  let found = 0;
  fc.assert(
    fc.property(fc.array(part, { minLength: 25, maxLength: 40 }), fc.array(cut, { minLength: 5 }), (parts, cuts) => {
      workspace.reset();
      const forms = cuts.map(([start, length]) => phraseForm(viewOf(parts.slice(start, start + length))));
      const phrases = [...new Set(forms)].filter((phrase) => [...phrase].length > 1);
      const finder = new PhraseFinder();
      for (const phrase of phrases) finder.add(phrase);
      const view = viewOf(parts);
      const plainly = phrases.filter((phrase) => hasPhrase(phraseForm(view), phrase));
      found += plainly.length;
      expect(finder.in(view, workspace.kernel).sort()).toEqual(plainly.sort());
    }),
    { seed: 1, numRuns: 300 },
  );
  expect(found).toBeGreaterThan(300);
});
