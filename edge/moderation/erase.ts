// An erasure takes one writer: a blog, an account, or whoever types a name on one site.
import { FieldError } from "../../shared/base/validate.ts";
import { hostOfSite } from "../../shared/markup/url.ts";
import { NO_SITE, UNKNOWN_SITE, visitorKey } from "../../shared/post/erasure.ts";
import type { Subject } from "../../shared/post/subjects.ts";
import { blogKey, SUBJECTS, storedSubjectKeys, subjectKey, withoutWww } from "../../shared/post/subjects.ts";
import type { ErasedCounts, ErasureOrder, Rule, StoredRule } from "../store/records.ts";
import { blogTerms } from "../store/search-terms.ts";
import type { ModerationStore } from "../store/store.ts";
import { required } from "../store/store.ts";
import { dropTakenBackLessons, learnNow } from "./learn.ts";
import { STALE_PER_PIECE } from "./live/upkeep.ts";
import type { Moderation } from "./moderation.ts";
import { listRules } from "./rules.ts";

export type Whose = Partial<Record<Subject, string>>;

export interface Erased extends ErasedCounts {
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

interface ErasurePlan extends Omit<ErasureOrder, "at"> {
  namesWriter(rule: Rule): boolean;
  sparedAccounts?: boolean;
}

function names({ kind, value }: Rule, hashes: string): boolean {
  const subject = SUBJECTS.find((one) => one === kind);
  const keys = subject === "blog" ? blogTerms(value) : subject ? storedSubjectKeys(subject, value) : [];
  return keys.some((hash) => hashes.includes(hash));
}

function blogPlan(blog: string): ErasurePlan {
  const hashes = storedSubjectKeys("blog", blog);
  const address = withoutWww(blogKey(blog));
  const host = address.includes("/") ? undefined : hostOfSite(address);
  const namesWriter = (rule: Rule): boolean =>
    rule.blog === address || (rule.kind === "host" ? rule.value === host : names(rule, hashes.join()));
  return { hashes, keys: [hashes[0]], withUnsigned: false, namesWriter };
}

async function accountPlan(store: ModerationStore, authorId: string): Promise<ErasurePlan> {
  const hashes = storedSubjectKeys("authorId", authorId);
  const used = [hashes, (await store.identitiesWith(hashes)).map(({ subjects }) => subjects)].join();
  return {
    hashes,
    keys: [hashes[0]],
    withUnsigned: true,
    namesWriter: (rule) => rule.kind !== "blog" && names(rule, used),
  };
}

/** Posts that name no blog go with any site's, since some exports leave the blog out. */
async function visitorPlan(store: ModerationStore, author: string, blog: string | undefined): Promise<ErasurePlan> {
  const hashes = storedSubjectKeys("author", author);
  // Subjects run blog, name, id. So where the name is last there is no account, and what comes before it is the site.
  const identities = await store.identitiesWith(hashes);
  const visitors = identities
    .filter(({ subjects }) => hashes.some((hash) => subjects.endsWith(hash)))
    .map((identity) => ({ ...identity, site: identity.subjects.split(" ").at(-2) ?? NO_SITE }));
  const known = new Map(visitors.filter(({ site }) => site !== NO_SITE).map(({ site, blog }) => [site, blog]));
  if (!blog && known.size > 1)
    throw new NameOnSeveralSites(known.size, [...known.values()].filter((name) => name !== undefined).sort());
  const sites = blog ? storedSubjectKeys("blog", blog) : [...known.keys()];
  return {
    hashes,
    identities: visitors.filter(({ site }) => site === NO_SITE || sites.includes(site)).map(({ subjects }) => subjects),
    keys: [sites[0] ?? UNKNOWN_SITE, NO_SITE].map((site) => visitorKey(site, subjectKey("author", author))),
    withUnsigned: true,
    namesWriter: (rule) => names(rule, hashes.join()),
    sparedAccounts: visitors.length < identities.length,
  };
}

function planFor(store: ModerationStore, { blog, author, authorId }: Whose): ErasurePlan | Promise<ErasurePlan> {
  if (author && !authorId) return visitorPlan(store, author, blog);
  if (authorId && !author && !blog) return accountPlan(store, authorId);
  if (blog && !authorId) return blogPlan(blog);
  throw new FieldError("", "must have one of blog, authorId and author, or an author with its blog");
}

/** Deletes all that is stored about one writer. With a blog go the comments that visitors left on it. */
export async function erase(moderation: Moderation, whose: Whose): Promise<Erased> {
  const store = required(moderation.store);
  const { namesWriter, sparedAccounts, ...order } = await planFor(store, whose);
  const counts = await store.erase({ ...order, at: Date.now() });
  await learnNow(moderation, { subjects: [], others: STALE_PER_PIECE });
  await dropTakenBackLessons(moderation);
  return { ...counts, sparedAccounts, rules: (await listRules(moderation)).filter(namesWriter) };
}
