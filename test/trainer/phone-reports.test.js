// The HTML reports, on a phone and in their charts.
import { expect, test, vi } from "vitest";
import { replayReport } from "../../trainer/replay/replay-report.ts";
import { lineChart } from "../../trainer/report/charts.ts";
import { page, tableHtml } from "../../trainer/report/page.ts";
import { launchBrowser } from "../support/browser.js";

vi.mock("../../trainer/report/charts.ts", { spy: true });

const tally = (posts, spam, published) => ({
  posts,
  spam,
  ham: posts - spam,
  published,
  blocked: 0,
  held: 9,
  labels: 9,
  errors: 1,
  akismetPublished: 1,
});
const periods = [tally(100, 40, 4), tally(100, 40, 0), tally(100, 5, 5), tally(100, 5, 5)].map((period) => ({
  ...period,
  from: "2030-01-15",
}));
const replay = () => replayReport({ total: tally(400, 90, 14), periods, mistakes: [], retrainings: [] }, true, "");

test("a replay's last periods are drawn, however few their posts", async () => {
  await replay();
  const [, points] = lineChart.mock.calls.flatMap(([, , lines]) => lines).find(([name]) => name === "spam published");
  expect(points).toEqual([
    [100, 10],
    [400, 20],
  ]);
});

test("at 390 px no table is cut", async () => {
  const rates = ["spam that Akismet clients publish", "0.12% (1 of 843)", "10.12% (100 of 843)"];
  const evaluation = await page("", "", [tableHtml({ title: "Verdicts", head: ["", "PSVM", "PLR"], rows: [rates] })]);
  const browser = await launchBrowser();
  try {
    const tab = await browser.newPage({ viewport: { width: 390, height: 800 } });
    for (const html of [evaluation, await replay()]) {
      await tab.setContent(html);
      const cut = await tab
        .locator("html, section")
        .evaluateAll((boxes) => boxes.filter((box) => box.scrollWidth > box.clientWidth).length);
      expect(cut).toBe(0);
    }
  } finally {
    await browser.close();
  }
});
