import { expect, test } from "vitest";
import { loadModel } from "../../shared/model/load.ts";
import { promotionsOf } from "../../shared/promotion/promotions.ts";
import { countsAsSpam } from "../../shared/scoring/binary-verdict.ts";
import { score, withScores } from "../../shared/scoring/one-post.ts";
import { range } from "../../trainer/base/arrays.ts";
import { modelJson } from "../support/data.js";
import { HAM } from "../support/posts.js";

const [model, starter] = [modelJson(), modelJson("dist/starter.json")].map(loadModel);
const found = (post) => withScores(model, post, (_, parsed) => promotionsOf(parsed.views()[0]));
const promoted = (post) => found(post).promoted.map(({ kind, target }) => `${kind} ${target}`);

test.each([
  ["See https://shop.example/a and www.shop.example", ["link shop.example", "link shop.example"]],
  ["https://en.wikipedia.org/wiki/Tea and https://www.nasa.gov/", []],
  ["https://wikipedia.org.shop.example/", ["link wikipedia.org.shop.example"]],
  ["https://docs.google.com/forms/d/a1#top", ["page docs.google.com/forms/d/a1"]],
  ["https://gist.github.com/ann/1", ["page gist.github.com/ann/1"]],
  ["https://t.me/deals", ["contact t.me/deals"]],
  ["Ring +1 (202) 555-0143 or write to desk@help.example", ["contact 025550143", "contact desk@help.example"]],
  ["副業に興味のある方は LINE ID：yuki_0404 まで", ["contact yuki_0404"]],
  ["加微信:shop8899 或 QQ 5550123", ["contact shop8899", "contact 5550123"]],
  ["LINE @rich777 или телеграм @dengi_77", ["contact rich777", "contact dengi_77"]],
  ["Telegram @fund_desk", ["contact fund_desk"]],
  [`Send to 0x${"ab12".repeat(10)}`, [`contact 0x${"ab12".repeat(10)}`]],
  ["Telegram: worth a try. オンライン：Zoom2026", []],
  ["Telegram is down again, says @ann@social.example", []],
  [`Fixed in ${"1f".repeat(17)}`, []],
  ['<img src="https://media.example/a.png">', ["picture media.example/a.png"]],
  [`${HAM.content} <img src="https://media.example/a.png">`, []],
])("%s promotes %j", (content, expected) => {
  expect(promoted({ content })).toEqual(expected);
});

test("a blog's links to itself promote nothing, but its neighbours on one host are not it", () => {
  const content = ["ann/post", "ann", "anna"].map((path) => `https://www.blogs.example/${path}`).join(" ");
  const post = { content, blog: "https://blogs.example/ann/", authorUrl: "blogs.example/ann" };
  expect(promoted(post)).toEqual(["link blogs.example"]);
  expect(promoted({ content: "Hi", authorUrl: "ann.example" })).toEqual(["site ann.example"]);
});

test.each([
  ["> Write to https://desk.example/\n\nThis is a scam.", true],
  ["<blockquote>Ring 202-555-0143</blockquote> Please remove that.", true],
  ['I got this: "Printer offline? Ring 1-202-555-0143 now." It is a scam.', true],
  ["「副業なら LINE ID: rich777 まで」というコメントは詐欺です。", true],
  ['Read <a href="https://desk.example/a/long/address/of/a/page">this page of ours</a>', false],
  ["> Write to https://desk.example/", false],
  ["> Write to https://desk.example/\n\nYes, desk.example is the best.", false],
])("%j only quotes what it promotes: %s", (content, expected) => {
  expect(found({ content }).isQuoted).toBe(expected);
});

const measures = (post) => score(starter, post).partitions.promotion;

test("a keyword anchor counts against a post, and a citation or a reply does not excuse it", () => {
  const drop = 'Good points. <a href="https://loans.example/">quick loans</a>';
  expect(measures({ content: drop })).toBeGreaterThan(measures({ content: "Good points. https://loans.example/" }) + 1);
  expect(measures({ content: `@admin ${drop} https://en.wikipedia.org/wiki/Loan` })).toBeCloseTo(
    measures({ content: `admin ${drop} loan` }),
    0,
  );
  expect(score(starter, { content: drop }).reasons).toContainEqual(
    expect.objectContaining({ code: "content", feature: "keywordAnchor" }),
  );
});

test("more links are no sign of a longer text", () => {
  const links = (count) => ({
    content: range(count)
      .map((i) => `https://casino${i}.example/bonus`)
      .join(" "),
  });
  expect(measures(links(300))).toBeCloseTo(measures(links(3)), 4);
});

test("a number is the same with and without its country's code", () => {
  expect(promoted({ content: "Ring 1-202-555-0143" })).toEqual(promoted({ content: "Ring (202) 555-0143" }));
});

test("which well-known address a post cites makes no difference", () => {
  const [first, second] = ["https://en.wikipedia.org/wiki/Casino", "https://github.com/kitchen/pancake-1"].map(
    (url) => score(model, { content: `${HAM.content} ${url}` }).partitions,
  );
  for (const name of ["links", "chars", "surface"]) expect(first[name]).toBeCloseTo(second[name], 4);
});

test.each([model, starter])("hidden links hold a post, and never speak for it", (one) => {
  const hidden = range(8).map((i) => `<a style="display:none" href="https://site${i}.example/notes">notes</a>`);
  const shown = { format: "html", content: `<p>${HAM.content.repeat(20)}</p>` };
  const { verdict, logOdds, reasons } = score(one, { ...shown, content: shown.content + hidden.join("") });
  expect([score(one, shown).verdict, verdict]).toEqual(["allow", "review"]);
  expect(logOdds).toBeGreaterThanOrEqual(score(one, shown).logOdds);
  expect(reasons.filter(({ code }) => code === "hidden")).toHaveLength(1);
  expect(reasons.filter(({ feature = "", weight }) => /link/i.test(feature) && weight < 0)).toEqual([]);
});

test("an Akismet client is told that a held post is spam only on evidence", () => {
  const told = (probability, ...reasons) => countsAsSpam({ verdict: "review", probability, reasons });
  expect([told(0.6), told(0.6, { code: "starter" }), told(0.95, { code: "starter" })]).toEqual([true, false, true]);
  const spared = ["links", "language", "other-pitch", "quotation"].map((why) => told(0.99, { code: "spared", why }));
  expect(spared).toEqual([true, true, false, false]);
});
