import { Command } from "commander";
import { percent } from "../../../shared/base/percent.ts";
import type { Variant } from "../../../shared/model/variant.ts";
import type { Post } from "../../../shared/post/post.ts";
import { isComment } from "../../../shared/post/post.ts";
import { blogKey } from "../../../shared/post/subjects.ts";
import { judgeBlog } from "../../../shared/scoring/blog.ts";
import { score } from "../../../shared/scoring/one-post.ts";
import { InputError } from "../../base/errors.ts";
import { printable } from "../../base/format.ts";
import { readModel } from "../../base/model-file.ts";
import { printLine, progressBars, tell } from "../../base/terminal.ts";
import type { ReadOptions } from "../../corpus/options.ts";
import { postsFrom, readsPosts } from "../inputs.ts";
import { examples, integer, modelOption, variantOption } from "../options.ts";

interface SweepFlags extends ReadOptions {
  model: string;
  variant: Variant;
  top?: number;
  json?: boolean;
}

function postsByBlog(posts: Post[]): Post[][] {
  const blogs = new Map<string, Post[]>();
  for (const post of posts) {
    if (!post.blog || isComment(post)) continue;
    const key = blogKey(post.blog);
    if (!blogs.has(key)) blogs.set(key, []);
    blogs.get(key)?.push(post);
  }
  return [...blogs.values()];
}

export const sweepCommand: Command = readsPosts(new Command("sweep"))
  .description("rank existing blogs, the likeliest splogs first, with their worst posts and link hosts")
  .addOption(modelOption())
  .addOption(variantOption())
  .option("--top <n>", "list only this many", integer(1, 1e9))
  .option("--json", "print one JSON result a line")
  .addHelpText("after", examples("sweep all-posts.jsonl --top 50", "sweep all-posts.jsonl --json > ranked.jsonl"))
  .action(async (files: string[], options: SweepFlags) => {
    const model = await readModel(options.model);
    const rows = await postsFrom(files, { ...options, ignoresLabels: true });
    const blogs = postsByBlog(rows);
    if (blogs.length === 0)
      throw new InputError(`${files[0]}: no blog posts to rank. Give each a "blog", and "type": "blog-post".`);
    const used = blogs.reduce((sum, posts) => sum + posts.length, 0);
    if (used < rows.length) tell(`Left out ${rows.length - used} rows that are comments or name no blog.`);
    const advance = progressBars("Scoring posts", used);
    const ranked = blogs
      .map((posts) => {
        const result = judgeBlog(
          model,
          posts,
          posts.map((post) => score(model, post, options.variant)),
        );
        advance(posts.length);
        return { posts, result };
      })
      .sort((a, b) => b.result.logOdds - a.result.logOdds);
    for (const { posts, result } of ranked.slice(0, options.top)) {
      if (options.json) {
        await printLine(JSON.stringify({ blog: posts[0].blog, posts: posts.length, ...result }));
        continue;
      }
      await printLine(
        printable(
          `${result.verdict.padEnd(6)} ${percent(result.probability, 1).padStart(6)}  ${posts[0].blog} (posts: ${posts.length})`,
        ),
      );
      for (const reason of result.verdict === "allow" ? [] : result.reasons) {
        if (reason.code === "link") await printLine(`${" ".repeat(15)}links to ${reason.host}`);
        if (reason.code !== "post") continue;
        const { id, url, title, content } = posts[reason.index];
        await printLine(
          printable(
            `${" ".repeat(15)}${percent(reason.probability, 0)} ${url ?? id ?? ""} ${(title || content).slice(0, 50)}`,
          ),
        );
      }
    }
  });
