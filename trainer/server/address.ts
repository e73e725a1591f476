import { once } from "node:events";
import { createServer, isIPv6 } from "node:net";
import { InputError } from "../base/errors.ts";

export interface ListenAddress {
  host: string;
  port: number;
}

/** Where this machine reaches it. */
export function originOf({ host, port }: ListenAddress): string {
  const reached = { "0.0.0.0": "127.0.0.1", "::": "::1" }[host] ?? host;
  return `http://${isIPv6(reached) ? `[${reached}]` : reached}:${port}`;
}

/** Before the database is touched. */
export async function checkAddress({ host, port }: ListenAddress): Promise<void> {
  const server = createServer().listen(port, host);
  await once(server, "listening").catch(({ code }: NodeJS.ErrnoException) => {
    throw new InputError(
      code === "EADDRINUSE" || code === "EACCES"
        ? `port ${port} is ${code === "EADDRINUSE" ? "in use" : "not available"}. Choose another with --port.`
        : `${host} is not an address of this machine. Choose another with --host.`,
    );
  });
  await once(server.close(), "close");
}
