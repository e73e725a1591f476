// Markdown links against micromark, on generated posts.

import fc from "fast-check";
import { micromark } from "micromark";
import { expect, test } from "vitest";
import { inspect } from "../../shared/scoring/one-post.ts";
import { hostsForRules } from "../support/views.js";

const runs = { numRuns: 3000 * (process.env.FUZZ ?? 1), seed: 1 };

/** Each # becomes a number of its own. No address here can be found in plain text, so only the markup can give it. */
const numbered = (parts) => {
  let count = 0;
  return parts.join("").replaceAll("#.", () => `h${count++}.`);
};

function linkedByMicromark(content) {
  const html = micromark(content, { allowDangerousHtml: true });
  return [...html.matchAll(/<a href="\/\/(h\d+\.example)[/"]/g)].map(([, host]) => host);
}

const LINKS = [
  "[go](//#.example)",
  "[go](<//#.example/a b>)",
  "[go]( //#.example/(a(b)) 'title' )",
  '[go](//#.example\n"ti\\"tle")',
  "[go](//#.example (title))",
  "[a [b] c](//#.example)",
  "[a \\] b](//#.example/\\))",
  "[go](&#47;/#.example)",
  "[**go** `on`](//#.example)",
  "[![alt](/i.png)](//#.example)",
  "[two\nlines](//#.example)",
  "[go][One  Label]",
  "[one label][]",
  "[two]",
];
const NOT_LINKS = [
  "`[no](//#.example)`",
  "``a ` [no](//#.example)``",
  "\\[no](//#.example)",
  "[no] (//#.example)",
  "[no](//#.example a)",
  "[no [go](//#.example) no](//#.example)",
  "\n\n```js\n[no](//#.example)\n```\n\n",
  "\n\n~~~~\n~~~\n[no](//#.example)\n~~~~\n\n",
  "\n\n> ```\n> [no](//#.example)\n> ```\n\n",
  "\n\nwords\n\n    [no](//#.example)\n\n",
];
const DEFINITIONS = "\n\n[one label]: //#.example 'title'\n\n> [TWO]:\n> <//#.example>\n";

test("well-formed Markdown has just the links that micromark gives it", () => {
  const part = fc.constantFrom(...LINKS, ...NOT_LINKS, "words", "\n\nwords").map((text) => `${text} and `);
  fc.assert(
    fc.property(fc.array(part, { maxLength: 6 }), (parts) => {
      const content = numbered([...parts, DEFINITIONS]);
      expect(inspect({ content, format: "markdown" }).links.map(({ host }) => host)).toEqual(
        linkedByMicromark(content),
      );
    }),
    runs,
  );
});

test("no stray mark hides a link that micromark makes", () => {
  const marks = [
    ..."[]()`\\!*> \n\n\n",
    "\n\n",
    "``",
    "\n```\n",
    "\n~~~\n",
    "\n- ",
    "\n> ",
    "\n  ",
    "\n    ",
    "```",
    "**",
    "<b>",
    "<i ",
    "a",
  ];
  const part = fc.oneof(
    { arbitrary: fc.constantFrom(...marks), weight: 4 },
    fc.constantFrom(...LINKS, '<a href="//#.example">'),
  );
  fc.assert(
    fc.property(fc.array(part, { maxLength: 14, size: "max" }), (parts) => {
      const content = numbered([...parts, DEFINITIONS]);
      expect(hostsForRules({ content, format: "markdown" })).toEqual(
        expect.arrayContaining(linkedByMicromark(content)),
      );
    }),
    runs,
  );
});
