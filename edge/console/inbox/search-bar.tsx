import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Button, Choice, Form, TextField } from "../components/controls.tsx";
import { goTo, linkTo } from "../state/address.ts";
import type { Query } from "../state/api.ts";
import { counts } from "../state/counts.ts";
import { ownBlog } from "../state/reach.ts";
import { useShared } from "../state/shared-value.ts";
import { number, VERDICT_WORDS } from "../words.ts";
import type { ListName } from "./lists.ts";
import { LISTS, SPANS } from "./lists.ts";

const FIELDS = {
  q: "anywhere",
  text: "text",
  blog: "blog",
  author: "author",
  url: "address",
  id: "host's id",
  host: "link host",
  phone: "phone number",
};
const FILTERS = {
  verdict: { label: "Verdict", options: { "": "any", ...VERDICT_WORDS } },
  reason: {
    label: "Reason",
    options: {
      "": "any",
      rule: "a rule",
      labelled: "an earlier label",
      writer: "the writer's record",
      ring: "a ring",
      "known-spam": "labelled spam's link",
      honeypot: "the honeypot",
      passage: "one passage",
      hidden: "hides something",
      unfamiliar: "unfamiliar",
      spared: "too little evidence",
      starter: "starter model",
      incomplete: "slow database",
    },
  },
  label: { label: "Label", options: { "": "any", none: "none", spam: "spam", ham: "not spam" } },
  came: {
    label: "Came",
    options: {
      "": "at any time",
      ...Object.fromEntries(Object.entries(SPANS).map(([span, { name }]) => [span, name])),
    },
  },
};

export function SearchBar({ query }: { query: Query }): JSX.Element {
  const { view, ...criteria } = query;
  const searched = Object.keys(FIELDS).find((name) => query[name]) ?? "q";
  const [field, setField] = useState(searched);
  const [text, setText] = useState(query[searched] ?? "");
  // On a phone, the filters would push the list off the screen.
  const [isFolded, setFolded] = useState(!Object.keys(FILTERS).some((name) => query[name]));
  const known = useShared(counts);
  // Whoever types a search wants the post, whichever list it is in.
  const search = (): void =>
    goTo("inbox", {
      ...query,
      view: text && !query[searched] ? "all" : view,
      [searched]: undefined,
      [field]: text.trim(),
    });
  return (
    <>
      <nav class="tabs" aria-label="Lists">
        {Object.entries(LISTS)
          .filter(([list, { waits }]) => !(ownBlog.value && waits && list !== "held"))
          .map(([list, { name }]) => (
            <a
              key={list}
              href={linkTo("inbox", { view: list, ...criteria })}
              aria-current={list === view ? "page" : undefined}
            >
              {name}{" "}
              {known[list as ListName] !== undefined && (
                <span class="count">{number(known[list as ListName] ?? 0)}</span>
              )}
            </a>
          ))}
      </nav>
      <search>
        <Form submit={search}>
          <div class={isFolded ? "row folded" : "row"}>
            <TextField label="Search" type="search" value={text} set={setText} />
            <Button type="submit">Find</Button>
            <Button tone="unfold" aria-expanded={!isFolded} onClick={() => setFolded(!isFolded)}>
              Filters
            </Button>
            <div class="filters">
              <Choice label="Search in" options={FIELDS} value={field} set={setField} />
              {Object.entries(FILTERS).map(([name, filter]) => (
                <Choice
                  key={name}
                  {...filter}
                  value={query[name] ?? ""}
                  set={(value) => goTo("inbox", { ...query, [name]: value })}
                />
              ))}
            </div>
            {Object.values(criteria).some(Boolean) && (
              <a class="button" href={linkTo("inbox", { view })}>
                Clear
              </a>
            )}
          </div>
        </Form>
      </search>
    </>
  );
}
