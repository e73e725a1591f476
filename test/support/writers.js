import { afterAll, beforeAll } from "vitest";
import { ADMIN_KEY } from "./client.js";
import { startWithDatabase } from "./database.js";

export const DAY = 86_400_000;

/** A server for the file, which can be sent many posts at once. */
export function useServer(options) {
  const server = {};
  beforeAll(async () => Object.assign(server, await startWithDatabase(await options?.())));
  afterAll(() => server.stop());
  server.scoreAll = async (posts, isolate = server) => {
    const results = [];
    for (let start = 0; start < posts.length; start += 100) {
      const response = await isolate.post("/v1/score/batch", { posts: posts.slice(start, start + 100) });
      results.push(...(await response.json()).results);
      await isolate.control();
    }
    return results;
  };
  server.label = (body) => server.admin("POST", "labels", body);
  server.tried = (post) => server.admin("POST", "try", post);
  server.standing = async (whose) =>
    (await server.send("GET", `/v1/standing?${new URLSearchParams(whose)}`, undefined, ADMIN_KEY)).json();
  return server;
}

export const reasonIn = ({ reasons }, code) => reasons.find((reason) => reason.code === code);
export const verdictsOf = (results) => results.map(({ verdict }) => verdict);
