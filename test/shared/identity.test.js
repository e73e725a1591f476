import fc from "fast-check";
import { expect, test } from "vitest";
import { storedPost } from "../../edge/moderation/stored-post.ts";
import { postKey } from "../../shared/post/same-post.ts";
import { kindOfWriterHash, writerOf } from "../../shared/post/writer.ts";
import { rowKeys } from "../../trainer/corpus/row-keys.ts";

const comment = (blog, author) => ({ type: "comment", blog, author, content: "Hello" });

test("a typed name is one writer only within a site, and an account is one everywhere", () => {
  const key = (post) => writerOf(post).key;
  expect(key(comment("https://A.example/", " anonymous"))).toBe(key(comment("a.example", "Anonymous")));
  expect(key(comment("a.example", "Anonymous"))).not.toBe(key(comment("b.example", "Anonymous")));
  expect(key({ ...comment("a.example", "Al"), authorId: "7" })).toBe(
    key({ ...comment("b.example", "Bo"), authorId: "7" }),
  );
  expect(writerOf(comment("a.example", " "))).toBeUndefined();
});

test("long posts that differ only at the end stay two, and a Worker's shortened copy is the first", () => {
  const [a, b] = ["a", "b"].map((end) => ({ content: "word ".repeat(40_001) + end }));
  const keys = rowKeys([a, b, storedPost(a).post, b]);
  expect(keys.map((key) => keys.indexOf(key))).toEqual([0, 1, 0, 1]);
});

test("a post has the same writer and key as sent and as stored, and the stored hash tells the same writers apart", () => {
  const post = fc.record(
    {
      content: fc.constantFrom("one", "one\r\n", "two", "x".repeat(200_001)),
      type: fc.constantFrom("comment", "blog-post"),
      blog: fc.constantFrom("a.example", "https://A.example/", "b.example"),
      author: fc.constantFrom("Al", "al ", "Bo", "al@mail.example"),
      authorId: fc.constantFrom("1", "203.0.113.9"),
    },
    { requiredKeys: ["content"] },
  );
  fc.assert(
    fc.property(post, post, (a, b) => {
      const stored = storedPost(a);
      expect([writerOf(stored.post), stored.postKey]).toEqual([writerOf(a), postKey(a)]);
      expect(kindOfWriterHash(stored.writer)).toBe(writerOf(a)?.kind);
      if (writerOf(a)) expect(stored.writer === storedPost(b).writer).toBe(writerOf(a).key === writerOf(b)?.key);
    }),
    { seed: 1, numRuns: 400 },
  );
});
