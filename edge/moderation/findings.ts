// What a moderator is shown of a post, beside its result.

import { sigmoid } from "../../shared/base/logistic.ts";
import type { Address } from "../../shared/markup/url.ts";
import type { Post } from "../../shared/post/post.ts";
import { kindOfHost } from "../../shared/promotion/known-hosts.ts";
import type { Reason, Result } from "../../shared/scoring/result.ts";
import { typedText } from "../../shared/text/layout.ts";
import type { PostView } from "../../shared/text/post-view.ts";
import { guidanceOf } from "./guidance.ts";
import type { Moderation } from "./moderation.ts";
import { placeOf } from "./rule-addresses.ts";
import { RuledScores } from "./ruled-scores.ts";

export interface Findings {
  /** As a reader sees it, with the title. */
  shownText: string;
  hiddenText?: string;
  markupText?: string;
  hiddenHosts: string[];
  hosts: string[];
  /** What a rule should name: each host, or the address where anyone can publish on it. */
  ruleTargets: string[];
  phones: string[];
  worstPassage?: Reason;
  /** As probabilities: a post is allowed below the first, and blocked above the second. */
  thresholds: [number, number];
}

const MAX_SHOWN = 20_000;
const MAX_HIDDEN = 2000;
const MAX_LISTED = 50;

function textOfView(view: PostView | undefined, most: number): string | undefined {
  const length = view?.surface.codes.length ?? 0;
  return (
    view &&
    typedText(view.surface, 0, Math.min(length, most))
      .replace(/\s*\n\s*\n\s*/g, "\n\n")
      .trim() + (length > most ? "…" : "")
  );
}

const ruleTarget = ({ host, url }: Address): string => (kindOfHost(host) ? host + placeOf(url) : host);

/** The real verdict, which is not logged. */
export async function examine(
  moderation: Moderation,
  post: Post,
  variant?: string,
): Promise<Result & { arm: string; findings: Findings }> {
  const arm = moderation.experiment.armFor(post, variant);
  const guidance = await guidanceOf(moderation, [post]);
  return moderation.workspaces.lend((workspace) => {
    const scores = new RuledScores(post, guidance, workspace);
    const { parsed, contacts } = scores;
    const [withLinks] = parsed.views();
    const { allowBelow, spamAbove } = arm.model.file.variants[arm.variant].thresholds;
    const findings: Findings = {
      shownText:
        textOfView(
          parsed.views().find(({ name }) => name === "visible"),
          MAX_SHOWN,
        ) ?? "",
      hiddenText: textOfView(parsed.section("hidden"), MAX_HIDDEN),
      markupText: textOfView(parsed.section("markup"), MAX_HIDDEN),
      hiddenHosts: [...new Set(withLinks.links.flatMap(({ link }) => (link.hidden ? link.host : [])))].slice(
        0,
        MAX_LISTED,
      ),
      hosts: [...contacts.hosts].slice(0, MAX_LISTED),
      ruleTargets: [...new Set(contacts.addresses.slice(0, MAX_LISTED).map(ruleTarget))],
      phones: [...contacts.phones].slice(0, MAX_LISTED),
      worstPassage: scores.worstPassage(arm),
      thresholds: [sigmoid(allowBelow), sigmoid(spamAbove)],
    };
    return { ...scores.result(arm), arm: arm.name, findings };
  });
}
