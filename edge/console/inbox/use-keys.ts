import { useLayoutEffect, useRef } from "preact/hooks";

/** Runs a command on its key, but not while the moderator types or a dialog is open. A capital letter means Shift. */
export function useKeys(commands: Record<string, () => void>): void {
  const latest = useRef(commands);
  latest.current = commands;
  useLayoutEffect(() => {
    const onKey = (event: KeyboardEvent): void => {
      const { key, shiftKey, ctrlKey, metaKey, altKey, repeat, target } = event;
      const isTyping = (target as Element).matches("input:not([type=checkbox]), textarea, select");
      if (isTyping && key === "Escape") (target as HTMLElement).blur();
      // Shift decides, not the letter's case: Caps Lock must not label a whole blog.
      const name = shiftKey ? key.toUpperCase() : key.toLowerCase();
      const command = Object.hasOwn(latest.current, name) && latest.current[name];
      if (!command || isTyping || ctrlKey || metaKey || altKey || (repeat && !"jk".includes(name))) return;
      if (document.querySelector("dialog[open], main[hidden]")) return;
      event.preventDefault();
      command();
    };
    document.addEventListener("keydown", onKey);
    return () => document.removeEventListener("keydown", onKey);
  }, []);
}
