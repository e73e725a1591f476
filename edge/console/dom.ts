// The console builds elements only through these, and strings only ever become text nodes.

export type Child = Node | string | number | false | null | undefined | Child[];

function nodes(children: Child[]): (Node | string)[] {
  return children.flatMap((child) => {
    if (Array.isArray(child)) return nodes(child);
    return child instanceof Node ? child : child || child === 0 ? String(child) : [];
  });
}

export function h<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> | string = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(
    document.createElement(tag),
    typeof properties === "string" ? { className: properties } : properties,
  );
  element.append(...nodes(children));
  return element;
}

export function svg(tag: string, attributes: Record<string, string | number>, ...children: Child[]): SVGElement {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...nodes(children));
  return element;
}

export function fill(element: Element, ...children: Child[]): void {
  element.replaceChildren(...nodes(children));
}

export const card = (title: string, ...children: Child[]): HTMLElement =>
  h("section", "card", h("h2", {}, title), children);
export const field = (label: string, control: HTMLElement): HTMLElement =>
  h("label", {}, h("span", {}, label), control);

export function select(label: string, options: [value: string, text: string][]): HTMLSelectElement {
  return h(
    "select",
    { ariaLabel: label },
    options.map(([value, text]) => h("option", { value }, text)),
  );
}

export function table(head: string[], rows: Child[][]): HTMLElement {
  const body = rows.map((row) =>
    h(
      "tr",
      {},
      row.map((cell) => h("td", {}, cell)),
    ),
  );
  return h(
    "div",
    "scrolls",
    h(
      "table",
      {},
      h(
        "thead",
        {},
        h(
          "tr",
          {},
          head.map((name) => h("th", {}, name)),
        ),
      ),
      h("tbody", {}, body),
    ),
  );
}

export function percent(share: number, digits = 1): string {
  return `${(100 * share).toFixed(digits)}%`;
}

const notice = h("p", { className: "notice", role: "status" });

export function say(message: string, isError = false): void {
  notice.textContent = message;
  notice.classList.toggle("error", isError);
  document.body.append(notice);
}

/** Shows what goes wrong in `work`, in place of losing it. */
export function attempt(work: () => Promise<unknown>): Promise<unknown> {
  return work().catch((error: Error) => say(error.message, true));
}

export function form(submit: () => Promise<unknown>, ...children: Child[]): HTMLFormElement {
  const onsubmit = (event: Event): void => {
    event.preventDefault();
    say("");
    attempt(submit);
  };
  return h("form", { onsubmit }, children);
}
