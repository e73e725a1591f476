// What the console shows is worked out by the code that it describes: a preview by its rule, and Home by the labels.
import fc from "fast-check";
import { afterAll, beforeAll, beforeEach, expect, test } from "vitest";
import { range } from "../../trainer/base/arrays.ts";
import { ADMIN_KEY, AKISMET_KEY } from "../support/client.js";
import { startWithDatabase } from "../support/database.js";
import { HAM, SPAM } from "../support/posts.js";

const DAY = 86_400_000;

let worker;
beforeAll(async () => {
  worker = await startWithDatabase({ config: { auditRate: 0.0001 } });
});
beforeEach(() => worker.clear());
afterAll(() => worker.stop());

async function log(posts) {
  const { results } = await (await worker.post("/v1/score/batch", { posts })).json();
  await worker.control();
  return results;
}

async function allIds(method, path, body) {
  const ids = [];
  for (let after = ""; after !== undefined; ) {
    const page = await worker.admin(method, `${path}${after}`, body);
    ids.push(...page.items.map(({ hostId }) => hostId));
    after = page.next && `&after=${page.next}`;
  }
  return ids.sort((a, b) => a - b);
}
const find = (query) => allIds("GET", `queue?view=all&${new URLSearchParams(query)}`);

const BITS = [
  ...[
    "cialis",
    "a specialist",
    "CIA<b>LIS</b>",
    "c i a l i s",
    "сiаlis",
    "don’t miss",
    "don&#39;t\nmiss",
    "Быстрый ЗАЙМ",
    "займы",
  ],
  ...[
    "即日、融資",
    "即日<i>融資</i>",
    "融資は即日",
    "202-555-0143",
    "502-555-0143",
    "+1 202_555_0143",
    '<a href="tel:2025550143">us</a>',
  ],
  ...[
    "https://bit.ly/abc",
    "https://bit.ly/abcd",
    "shop.com",
    "http://m.shop.com/a",
    "https://r.example/?u=https%3A%2F%2Fbit.ly%2Fabc",
  ],
  ...[
    "<span hidden>cialis</span>",
    "<!-- ｓｈｏｐ.ｃｏｍ -->",
    range(35)
      .map((i) => `http://h${i}.example`)
      .join(" "),
    "and so on",
  ],
];
const RULES = [
  ...["cialis", "don't miss", "быстрый займ", "即日融資"].map((value) => ({ kind: "phrase", value })),
  ...["202 555 0143", "+1 502 555 0143"].map((value) => ({ kind: "phone", value })),
  ...["bit.ly/abc", "shop.com", "h34.example"].map((value) => ({ kind: "host", value })),
  { kind: "author", value: "CIALIS" },
  { kind: "blog", value: "a.example" },
  { kind: "authorId", value: "7" },
  { kind: "phrase", value: "and so", blog: "a.example" },
];

test("a preview lists just the posts that its rule then matches", async () => {
  const post = fc.record(
    {
      content: fc.array(fc.constantFrom(...BITS), { minLength: 1, maxLength: 3 }).map((bits) => bits.join(" ")),
      title: fc.constantFrom(...BITS.slice(0, 12)),
      author: fc.constantFrom("Cialis", "Specialist", "即日融資のご案内"),
      authorId: fc.constantFrom("7", "77"),
      blog: fc.constantFrom("https://www.a.example/", "b.example"),
      type: fc.constantFrom("comment", "blog-post"),
      format: fc.constantFrom("html", "text", "markdown"),
    },
    { requiredKeys: ["content"] },
  );
  const posts = fc.sample(post, { seed: 1, numRuns: 100 }).map((one, id) => ({ ...one, id }));
  await log(posts);
  const previews = [];
  for (const rule of RULES) previews.push(await allIds("POST", "rules/preview?", { action: "deny", ...rule }));
  const added = [];
  for (const rule of RULES) added.push(await worker.admin("POST", "rules", { action: "deny", ...rule }));
  const results = await log(posts);
  for (const [i, { id, kind, value }] of added.entries()) {
    await worker.admin("DELETE", `rules/${id}`);
    const matched = range(100).filter((n) =>
      results[n].reasons.some((one) => one.kind === kind && one.value === value),
    );
    expect(matched.length, value).toBeGreaterThan(0);
    expect(previews[i], value).toEqual(matched);
  }
});

test("text is found as it is read, by words, and by when it came", async () => {
  const contents = [
    "The <em>plum</em>tree&nbsp;wasn’t\npruned, caf&eacute; or not.",
    "ПРИВЕТ из Ｔｏｋｙｏ。梅の<b>剪定</b>は\n冬に。",
    '<span class="plumtree">Nothing else</span>',
  ];
  await worker.control({ skew: -2 * DAY });
  await log(contents.map((content, id) => ({ id, content })));
  await worker.control({ skew: 2 * DAY });
  await log([{ id: 3, content: `${"Some filler comes first. ".repeat(300)} A plumtree again.` }]);
  const yesterday = new Date(Date.now() - DAY).toISOString();
  for (const [query, ids] of [
    [{ text: "plumtree" }, [0, 3]],
    [{ text: "pruned wasn't CAFÉ" }, [0]],
    [{ q: "plumtree wasn’t pruned" }, [0]],
    [{ text: "привет tokyo" }, [1]],
    [{ text: "剪定は冬 梅" }, [1]],
    [{ text: "plumtree winter" }, []],
    [{ text: "plumtree", since: yesterday }, [3]],
    [{ until: yesterday, limit: 2 }, [0, 1, 2]],
  ])
    expect(await find(query), JSON.stringify(query)).toEqual(ids);
  await worker.rows("UPDATE decisions SET grams = NULL");
  expect(await find({ text: "plumtree" }), "rows from before an upgrade").toEqual([0, 3]);
  expect((await worker.send("GET", "/v1/admin/queue?since=2030-13-45", undefined, ADMIN_KEY)).status).toBe(400);
});

test("a post's near-copies are found in the whole log", async () => {
  const [{ decision }] = await log(
    [HAM, SPAM, { content: `${HAM.content} Truly.` }].map((post, id) => ({ ...post, id })),
  );
  expect(await find({ like: (await worker.admin("GET", `posts/${decision}`)).likeness })).toEqual([0, 2]);
});

const akismet = (label, { blog, author, content }) =>
  worker.send(
    "POST",
    `/1.1/submit-${label}`,
    String(
      new URLSearchParams({
        api_key: AKISMET_KEY,
        blog,
        comment_type: "comment",
        comment_author: author,
        comment_content: content,
      }),
    ),
  );
/** Each gives a label, and says whether that stands as one. */
const WAYS = {
  "by decision": (label, { decision }) => worker.feedback({ decision, label }),
  "by post": (label, { post }) => worker.feedback({ post, label }),
  overruled: async (label, { decision, post }) => {
    await worker.feedback({ post, label: label === "ham" ? "spam" : "ham" });
    return worker.admin("POST", "labels", { decision, label });
  },
  confirmed: async (label, { post }) => {
    await akismet(label, post);
    const { items } = await worker.admin("GET", "queue?view=proposed&limit=250");
    return worker.admin("POST", "labels/batch", {
      label,
      posts: items.filter((item) => item.post.content === post.content),
    });
  },
  unconfirmed: (label, { post }) => akismet(label, post).then(() => false),
  undone: async (label, { decision }) => {
    await worker.admin("DELETE", `labels/${(await worker.admin("POST", "labels", { decision, label })).action}`);
    return false;
  },
  unlabelled: () => false,
};

test("Home's counts are those of a plain count, however the labels came, and outlast the log", async () => {
  const step = fc.record({
    content: fc.constantFrom(HAM.content, SPAM.content, "бонус 5000 http://win.example"),
    way: fc.constantFrom(...Object.keys(WAYS)),
    label: fc.constantFrom("spam", "ham"),
  });
  const steps = fc.sample(step, { seed: 2, numRuns: 70 });
  const posts = steps.map(({ content }, i) => ({
    type: "comment",
    blog: "b.example",
    author: `No ${i}`,
    content: `${content} ${i}`,
  }));
  const results = await log(posts);
  const names = {
    "spam ham": "hamBlocked",
    "allow spam": "spamPublished",
    "review ham": "heldHam",
    "review spam": "heldSpam",
  };
  const plain = { hamBlocked: 0, spamPublished: 0, heldHam: 0, heldSpam: 0, others: 0 };
  for (const [i, { way, label }] of steps.entries())
    if (await WAYS[way](label, { ...results[i], post: posts[i] }))
      plain[names[`${results[i].verdict} ${label}`] ?? "others"]++;
  expect(Math.min(...Object.values(plain))).toBeGreaterThan(0);
  const { corrections, hours } = await worker.admin("GET", "summary");
  expect(corrections).toEqual(plain);
  for (const verdict of ["allow", "review", "spam"])
    expect(hours.reduce((sum, hour) => sum + hour[verdict], 0)).toBe(
      results.filter((one) => one.verdict === verdict).length,
    );
  await worker.rows("DELETE FROM decisions");
  expect((await worker.admin("GET", "summary")).corrections).toEqual(plain);
});
