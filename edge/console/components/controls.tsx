import type { ComponentChildren, JSX } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Label } from "../../../shared/post/post.ts";
import type { Verdict } from "../../../shared/scoring/verdict.ts";
import type { Loaded } from "../state/use-loaded.ts";
import type { Pages } from "../state/use-pages.ts";
import { inFormsWords, VERDICT_WORDS } from "../words.ts";

interface WithChildren {
  children?: ComponentChildren;
}

export function Card({ title, children }: WithChildren & { title: string }): JSX.Element {
  return (
    <section class="card">
      <h2>{title}</h2>
      {children}
    </section>
  );
}

export function Button({
  tone,
  keys,
  ...rest
}: JSX.IntrinsicElements["button"] & { tone?: string; keys?: string }): JSX.Element {
  return (
    <button type="button" class={tone} {...rest}>
      {rest.children}
      {keys && (
        <span class="key" aria-hidden="true">
          {keys}
        </span>
      )}
    </button>
  );
}

interface FieldProps {
  label: string;
  value: string;
  set(value: string): void;
}

export function TextField({
  label,
  value,
  set,
  rows,
  ...rest
}: FieldProps & {
  rows?: number;
  type?: "search" | "password";
  required?: boolean;
  autofocus?: boolean;
  placeholder?: string;
}): JSX.Element {
  const id = useId();
  const shared = {
    id,
    value,
    dir: "auto" as const,
    onInput: (event: Event) => set((event.target as HTMLInputElement).value),
  };
  return (
    <div class="field wide">
      <label for={id}>{label}</label>
      {rows ? <textarea rows={rows} {...shared} /> : <input {...shared} {...(rest as object)} />}
    </div>
  );
}

export function Choice({ label, value, set, options }: FieldProps & { options: Record<string, string> }): JSX.Element {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <select id={id} value={value} onChange={(event) => set(event.currentTarget.value)}>
        {Object.entries(options).map(([option, name]) => (
          <option key={option} value={option}>
            {name}
          </option>
        ))}
      </select>
    </div>
  );
}

/** Shows what `submit` throws beside the fields, and is not sent twice at once. `labels` are those of the API's fields. */
export function Form({
  submit,
  labels = {},
  children,
}: WithChildren & { submit(): unknown; labels?: Record<string, string> }): JSX.Element {
  const [problem, setProblem] = useState<string>();
  const isBusy = useRef(false);
  const onSubmit = async (event: Event): Promise<void> => {
    event.preventDefault();
    if (isBusy.current) return;
    isBusy.current = true;
    setProblem(undefined);
    await (async () => submit())().catch((error: Error) => setProblem(inFormsWords(error.message, labels)));
    isBusy.current = false;
  };
  return (
    <form onSubmit={onSubmit}>
      {children}
      {problem && <Problem>{problem}</Problem>}
    </form>
  );
}

export function Problem({ children }: WithChildren): JSX.Element {
  return (
    <p class="problem" role="alert">
      {children}
    </p>
  );
}

/** What stands in for a value that has not loaded, or says that it could not be loaded again. */
export function Pending({ of }: { of: Loaded<unknown> }): JSX.Element | null {
  if (!of.error) return of.value ? null : <p class="hint loading">Loading…</p>;
  return (
    <Problem>
      {of.value ? "This may be out of date. " : ""}
      {of.error.message} <Button onClick={of.reload}>Try again</Button>
    </Problem>
  );
}

export function More({ of, name = "Show more" }: { of: Pages<unknown>; name?: string }): JSX.Element | null {
  return of.value?.next ? (
    <p>
      <Button onClick={of.more}>{of.isBusy ? "Loading…" : name}</Button>
    </p>
  ) : null;
}

export function Dialog({ title, close, children }: WithChildren & { title: string; close(): void }): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  // "close" comes a moment after Escape, when a quick key may have opened the next dialog. "cancel" comes at once, but not always.
  const onEnd = ({ target }: Event): void => void ((target as Element).isConnected && close());
  return (
    <dialog ref={dialog} onCancel={onEnd} onClose={onEnd} aria-label={title}>
      <h2>{title}</h2>
      {children}
    </dialog>
  );
}

export function Fold({ title, children }: WithChildren & { title: string }): JSX.Element {
  return (
    <details>
      <summary>{title}</summary>
      {children}
    </details>
  );
}

/** Its cells never break, and it scrolls if it must. */
export function Table({
  name,
  head,
  rows,
}: {
  name: string;
  head: string[];
  rows: (string | number)[][];
}): JSX.Element {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it.
    <section class="scrolls" aria-label={name} tabIndex={0}>
      <table>
        <thead>
          <tr>
            {head.map((cell) => (
              <th key={cell}>{cell}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr key={row.join()}>
              {row.map((cell, i) => (
                <td key={head[i]}>{cell}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}

export const VerdictBadge = ({ verdict }: { verdict: Verdict }): JSX.Element => (
  <span class={`badge ${verdict}`}>{VERDICT_WORDS[verdict]}</span>
);

export const toneOf = (label: Label): string => (label === "spam" ? "spam" : "allow");
