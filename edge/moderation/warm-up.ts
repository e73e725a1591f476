import { validate } from "../../shared/base/validate.ts";
import type { Model } from "../../shared/model/load.ts";
import type { Post } from "../../shared/post/post.ts";
import { LABELS } from "../../shared/post/post.ts";
import { postSchema } from "../../shared/post/schema.ts";
import { lessonFor } from "./live/lesson.ts";
import { LiveCopy } from "./live/live-copy.ts";
import type { Filter } from "./moderation.ts";
import { RuleSet } from "./rule-set.ts";
import { RuledScores } from "./ruled-scores.ts";
import { storedPost } from "./stored-post.ts";

// Keep this small. On two cores, local workerd can deadlock at its first request, when V8's one background thread
// is still compiling and waits for a collection that waits for that thread. Twice the work made it happen.
const ROUNDS = 6;

/** Between them, these reach every stage of the text pipeline. */
function samples({ space }: Model): Post[] {
  const prose = space.vocabulary.words.slice(0, 400).join(" ");
  const japanese =
    "昨日は雨だったので、家でゆっくり本を読んでいました。ニュースのカ○ノや１２３円の話も気になります🍵ｶﾞ。";
  return [
    {
      title: "Re: A &amp; B",
      author: "Someone",
      authorUrl: "Site.example",
      content:
        `<html><!-- x --><style>.a{display:none}</style><table bgcolor="#fff"><td class="b"><font color=red>Don’t ${prose}</font></table>` +
        '<A HREF="HTTP://A.example:80/x?y=1&amp;z"><img src="//b.example/i.gif" width=9></A><br><p style="display: none">hid http://c.example</p>' +
        "Call +1 (202) 555-0100, mail a.b@c.example, or see www.d.example/e, bit.ly/f: $1,000.50 F R E E c\u0430sh 𝐰in\u200b v*x",
    },
    { blog: "https://e.example", content: `${japanese.repeat(20)} https://e.example/f ${japanese.repeat(15)}` },
    {
      content: `**a** [b](https://g.example) [c][1] \`d\` [b]e[/b] [url=http://h.example]f[/url]\n\n[1]: http://i.example\n\`\`\`\ng\n\`\`\`\n${prose}`,
    },
    { content: "中文分词 สวัสดีครับ", format: "markdown" },
  ];
}

/** V8 compiles code and patterns on first use. Start-up has a second to spare for that; a request has 10 ms. */
export function warmUp(filter: Filter): void {
  const { experiment, workspaces } = filter;
  const [arm] = experiment.arms;
  const posts = samples(arm.model).map((post) => validate(postSchema, post));
  const live = new LiveCopy();
  const guidance = { ruleSet: new RuleSet([]), live: live.sums, missing: [] };
  for (let round = 0; round < ROUNDS; round++) {
    guidance.live = live.sums;
    for (const post of posts)
      JSON.stringify(workspaces.lend((workspace) => new RuledScores(post, guidance, workspace).result(arm)));
    // The copy here is thrown away.
    const { postKey: subject, ...stored } = storedPost(posts[round % posts.length]);
    const label = LABELS[round % LABELS.length];
    const lesson = lessonFor(filter, live.sums, {
      ...stored,
      id: round,
      at: Infinity,
      subject,
      label,
      via: "direct",
      whole: 0,
    });
    const { bytes } = live.takeSnapshot();
    const changes = [{ seq: 2 * round + 2, added: lesson, removed: round % 3 === 2 ? lesson : undefined }];
    live.absorb({ snapshot: { through: 2 * round + 1, bytes }, changes, status: { head: 0 } });
  }
}
