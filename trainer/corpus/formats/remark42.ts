// Remark42's backup: a line about users and posts, and then a line for each comment.
import * as v from "valibot";
import { InputError } from "../../base/errors.ts";
import type { InputFormat } from "./format.ts";
import { LEFT_OUT } from "./format.ts";
import { jsonLineRecords } from "./json.ts";
import { exportedRow } from "./row.ts";

const text = v.optional(v.string());
const headerSchema = v.object({
  version: v.number(),
  users: v.nullish(v.array(v.object({ id: v.string(), blocked: v.optional(v.object({ status: v.boolean() })) })), []),
});
const commentSchema = v.object({
  id: text,
  text: v.string(),
  user: v.object({ name: text, id: text, block: v.optional(v.boolean()) }),
  locator: v.object({ site: text, url: text }),
  time: text,
  delete: v.optional(v.boolean()),
});

export const remark42: InputFormat = {
  matches: ({ start }) =>
    /^\{\s*(?:"version"\s*:\s*\d+\s*,\s*)?"(?:users|posts)"\s*:/.test(start) &&
    /"(?:version|blocked|read_only)"/.test(start),
  async *read({ file }, options) {
    const blocked = new Set<string | undefined>();
    for await (const { record, where } of jsonLineRecords(file.stream(), file.path)) {
      const header = v.safeParse(headerSchema, record);
      if (header.success) {
        for (const user of header.output.users) if (user.blocked?.status) blocked.add(user.id);
        continue;
      }
      if (!v.is(commentSchema, record))
        throw new InputError(`${where}: not a comment as Remark42 writes it. Make the backup again.`);
      const { id, text: content, user, locator, time: date } = record;
      // People are blocked for rudeness too. And anyone can sign in anonymously, under any name.
      const label = options.label ?? (user.block || blocked.has(user.id) ? undefined : "ham");
      const authorId = user.id?.startsWith("anonymous_") ? undefined : user.id;
      const writer = { author: user.name, authorId, blog: options.blog ?? locator.site };
      yield record.delete
        ? LEFT_OUT
        : exportedRow(
            { id, type: "comment", format: "html", content, date, url: locator.url, ...writer, label },
            where,
            options,
          );
    }
  },
};
