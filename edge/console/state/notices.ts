import { SharedValue } from "./shared-value.ts";

export interface Notice {
  text: string;
  /** It stays until it is dismissed. */
  isProblem?: boolean;
  button?: { name: string; press(): void };
  link?: { name: string; href: string };
}

const SHOWN_FOR = 8000;

export const notices: SharedValue<Notice[]> = new SharedValue<Notice[]>([]);

export function dismiss(notice: Notice): void {
  notices.set(notices.value.filter((other) => other !== notice));
}

/** News replaces earlier news, and never a problem. */
export function tell(notice: Notice): void {
  notices.set([...notices.value.filter(({ isProblem, text }) => isProblem && text !== notice.text), notice]);
  if (!notice.isProblem) setTimeout(() => dismiss(notice), SHOWN_FOR);
}

/** Shows what goes wrong in `work`, in place of losing it. */
export async function attempt(work: () => Promise<unknown>): Promise<void> {
  await work().catch((error: Error) => tell({ text: error.message, isProblem: true }));
}
