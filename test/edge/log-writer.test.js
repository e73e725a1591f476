import { expect, test } from "vitest";
import { LogWriter } from "../../edge/moderation/log-writer.ts";
import { range } from "../../trainer/base/arrays.ts";

test("requests that are ready together share writes of bounded size, and each row is written once", async () => {
  const [writer, writes] = [new LogWriter(), []];
  const add = (rows) => writer.add(rows, async (written) => void writes.push(written));
  await Promise.all([add([0]), add([1, 2]), add(range(20).map((i) => 3 + i)), add([23])]);
  await add([24]);
  expect(writes).toEqual([range(20).map((i) => 3 + i), [0, 1, 2, 23], [24]]);
});

test("a failed write names every row that it lost, and does not hold up the next", async () => {
  const [writer, writes] = [new LogWriter(), []];
  const failing = ["a", "b"].map((id) => writer.add([{ id }], () => Promise.reject(new Error("down"))));
  expect((await Promise.allSettled(failing))[0].reason.message).toBe("could not log a, b");
  await writer.add([1], async (written) => void writes.push(written));
  expect(writes).toEqual([[1]]);
});
