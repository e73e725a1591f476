// An open tab follows what happens elsewhere. Cloudflare bills each row that is read, so it rests while nobody uses it.
import { address } from "./address.ts";
import { signInNeeded } from "./api.ts";
import { refreshCounts } from "./counts.ts";
import { changes, countUp } from "./saving.ts";
import { SharedValue } from "./shared-value.ts";

const MINUTE = 60_000;
const WHOLE_EVERY = 5 * MINUTE;
const IDLE_AFTER = 15 * MINUTE;

/** Goes up whenever it is time to ask which models are served. */
export const checks: SharedValue<number> = new SharedValue(0);

export function keepFresh(): void {
  let [usedAt, checkedAt, reloadedAt, page] = [Date.now(), Date.now(), Date.now(), address.value.page];
  const check = (): void => {
    if (document.hidden || signInNeeded.value) return;
    checkedAt = Date.now();
    const isWhole = checkedAt - reloadedAt >= WHOLE_EVERY;
    if (isWhole) {
      reloadedAt = checkedAt;
      countUp(changes);
    }
    refreshCounts({ waiting: !isWhole });
    countUp(checks);
  };
  setInterval(() => Date.now() - usedAt < IDLE_AFTER && check(), MINUTE);
  for (const event of ["pointermove", "pointerdown", "keydown"])
    addEventListener(event, () => {
      usedAt = Date.now();
      if (usedAt - checkedAt > 2 * MINUTE) check();
    });
  document.addEventListener("visibilitychange", () => {
    usedAt = Date.now();
    check();
  });
  address.listen((next) => {
    if (next.page !== page) countUp(checks);
    page = next.page;
  });
}
