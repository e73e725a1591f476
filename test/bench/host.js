// What a host has built up after some months, so that every part of a request has work to do.
import { range } from "../../trainer/base/arrays.ts";

const LABELS = 200;

/** As many as there may be. They match next to nothing, so each must be looked for to the end. */
export function rulesFor({ train }) {
  const words = [
    ...new Set(train.slice(0, 300).flatMap(({ content }) => content.toLowerCase().match(/\p{L}{3,8}/gu) ?? [])),
  ];
  const ofKind = (kind, count, value) => range(count).map((i) => ({ action: "deny", kind, value: value(i) }));
  return [
    ...ofKind("host", 1400, (i) => `shop${i}.example`),
    ...ofKind("phrase", 300, (i) => `${words[(7 * i) % words.length]}${words[i % words.length]} ${i}`),
    ...ofKind("phone", 200, (i) => `1202555${1000 + i}`),
    ...ofKind("authorId", 100, (i) => `account${i}`),
  ];
}

/** Reworded a little, or the timed posts would be remembered. */
export function labelsFor({ test }) {
  const step = Math.ceil(test.length / LABELS);
  return test
    .filter((_, i) => i % step === 0)
    .map(({ label, title, content }) => ({ label, post: { title, content: `${content} Again.` } }));
}
