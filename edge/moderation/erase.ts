// An erasure takes one writer: a blog, an account, or whoever types a name on one site.
import { FieldError } from "../../shared/base/validate.ts";
import { hostOfSite } from "../../shared/markup/url.ts";
import type { Erasure } from "../../shared/post/erasure.ts";
import { NO_SITE, UNKNOWN_SITE, visitorKey } from "../../shared/post/erasure.ts";
import type { Subject } from "../../shared/post/subjects.ts";
import { blogKey, SUBJECTS, soughtKeys, withoutWww } from "../../shared/post/subjects.ts";
import { AFTER_ALL_IDS, idAt } from "../store/decision-id.ts";
import type { ErasedCounts, ErasureOrder, Rule, Sender, StoredRule } from "../store/records.ts";
import type { ErasurePreview } from "../store/reports.ts";
import type { Store } from "../store/store.ts";
import { required } from "../store/store.ts";
import { learnAfterUndo } from "./learn.ts";
import type { LiveCopy } from "./live/live-copy.ts";
import type { Moderation } from "./moderation.ts";

export type Whose = Partial<Record<Subject, string>>;

export interface Spared {
  /** Those that still name the writer. */
  rules: StoredRule[];
  /** Whether accounts have the name, and were spared. */
  sparedAccounts?: boolean;
}

export class NameOnSeveralSites extends FieldError {
  /** A site is missing here if none of the name's posts on it has its text stored. */
  readonly sites: string[];

  constructor(count: number, sites: string[]) {
    super(
      "blog",
      `is required, since visitors use this name on ${count} sites${sites.length > 0 ? `: ${sites.join(", ")}` : ""}`,
    );
    this.sites = sites;
  }
}

interface ErasurePlan {
  targets: Pick<ErasureOrder, "key" | "visitor">[];
  namesWriter(rule: Rule): boolean;
  sparedAccounts?: boolean;
}

function names({ kind, value }: Rule, hashes: string): boolean {
  const subject = SUBJECTS.find((one) => one === kind);
  return subject !== undefined && soughtKeys(subject, value).some((hash) => hashes.includes(hash));
}

const addressOf = (blog: string): string => withoutWww(blogKey(blog));

function blogPlan(blog: string): ErasurePlan {
  const hashes = soughtKeys("blog", blog);
  const address = addressOf(blog);
  const host = address.includes("/") ? undefined : hostOfSite(address);
  const namesWriter = (rule: Rule): boolean =>
    rule.blog === address || (rule.kind === "host" ? rule.value === host : names(rule, hashes.join()));
  return { targets: hashes.map((key) => ({ key })), namesWriter };
}

async function accountPlan(store: Store, authorId: string): Promise<ErasurePlan> {
  const hashes = soughtKeys("authorId", authorId);
  const used = [hashes, (await store.sendersWith(hashes)).map(({ sender }) => sender)].join();
  return { targets: hashes.map((key) => ({ key })), namesWriter: (rule) => rule.kind !== "blog" && names(rule, used) };
}

/** A visitor's sender is a site and a name, or a name alone. */
const siteIn = ({ sender }: Sender): string => sender.split(" ").at(-2) ?? NO_SITE;

function visitorTarget(site: string, name: string): ErasurePlan["targets"][0] {
  return { key: visitorKey(site, name), visitor: `${site} ${name}`.trim() };
}

/** Posts that name no blog go with any site's, since some exports leave the blog out. */
async function visitorPlan(store: Store, author: string, blog: string | undefined): Promise<ErasurePlan> {
  const hashes = soughtKeys("author", author);
  const senders = await store.sendersWith(hashes);
  const onSites = senders.filter((one) => !one.hasAccount && siteIn(one) !== NO_SITE);
  const known = new Map(onSites.map((one) => [one.blog ? addressOf(one.blog) : siteIn(one), one.blog]));
  const addresses = blog ? [blog] : [...known.values()].filter((address) => address !== undefined).sort();
  if (!blog && known.size > 1) throw new NameOnSeveralSites(known.size, addresses);
  const sites = [...addresses.flatMap((address) => soughtKeys("blog", address)), ...(blog ? [] : onSites.map(siteIn))];
  return {
    targets: [...new Set([sites[0] ?? UNKNOWN_SITE, ...sites, NO_SITE])].flatMap((site) =>
      hashes.map((name) => visitorTarget(site, name)),
    ),
    namesWriter: (rule) => names(rule, hashes.join()),
    sparedAccounts: senders.some(({ hasAccount }) => hasAccount),
  };
}

function planFor(store: Store, { blog, author, authorId }: Whose): ErasurePlan | Promise<ErasurePlan> {
  if (author && !authorId) return visitorPlan(store, author, blog);
  if (authorId && !author && !blog) return accountPlan(store, authorId);
  if (blog && !authorId) return blogPlan(blog);
  throw new FieldError("", "must have one of blog, authorId and author, or an author with its blog");
}

async function ordersFor(store: Store, whose: Whose): Promise<Spared & { orders: ErasureOrder[] }> {
  const { targets, namesWriter, sparedAccounts } = await planFor(store, whose);
  const rules = (await store.listRules()).filter(namesWriter);
  const at = Date.now();
  return { orders: targets.map((target) => ({ ...target, at, before: AFTER_ALL_IDS })), rules, sparedAccounts };
}

export async function previewErasure(store: Store, whose: Whose): Promise<ErasurePreview & Spared> {
  const { orders, ...spared } = await ordersFor(store, whose);
  return { ...(await store.previewErasure(orders)), ...spared };
}

/** A change that took a lesson back still holds its hashed n-grams until it is folded into the snapshot. */
async function leaveNoTrace(store: Store, live: LiveCopy): Promise<void> {
  await live.catchUp(store);
  if (live.hasChanges) await live.saveSnapshot(store);
  await store.wipeDeleted();
}

/** Deletes all that is stored about one writer. With a blog go the comments that visitors left on it. */
export async function erase(moderation: Moderation, whose: Whose): Promise<ErasedCounts & Spared> {
  const store = required(moderation.store);
  const { orders, ...spared } = await ordersFor(store, whose);
  const counts = await store.erase(orders);
  await learnAfterUndo(moderation);
  await moderation.rings.refresher.reload(store);
  await leaveNoTrace(store, moderation.live);
  return { ...counts, ...spared };
}

/** Applies erasures that are known only by their hashes, as after a restore. What was written since each one stays. */
export async function eraseAgain(store: Store, live: LiveCopy, erasures: Erasure[]): Promise<ErasedCounts> {
  const targets = (await store.sendersWith()).map((one) =>
    visitorTarget(siteIn(one), one.sender.split(" ").at(-1) as string),
  );
  const visitors = new Map(targets.map(({ key, visitor }) => [key, visitor]));
  const counts = await store.erase(
    erasures.map(({ erased: key, at, posts }) => ({
      key,
      visitor: visitors.get(key),
      at: Date.parse(at),
      before: idAt(Date.parse(at) + 1),
      posts,
    })),
  );
  await leaveNoTrace(store, live);
  return counts;
}
