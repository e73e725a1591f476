import { useEffect, useState } from "preact/hooks";
import { sessions } from "./address.ts";
import { useShared } from "./shared-value.ts";

export interface Loaded<T> {
  /** Only ever for the present `name`. */
  value?: T;
  error?: Error;
  reload(): void;
}

/** Loads whenever `name` changes. When only `version` does, the old value stays meanwhile, and also if that fails. */
export function useLoaded<T>(name: string, load: () => Promise<T>, version = 0): Loaded<T> {
  const [state, setState] = useState<{ name?: string; value?: T; error?: Error }>({});
  const [tries, setTries] = useState(0);
  const session = useShared(sessions);
  // `name` stands for all that `load` reads.
  useEffect(() => {
    let isWanted = true;
    load().then(
      (value) => isWanted && setState({ name, value }),
      (error) => isWanted && setState((old) => ({ ...(old.name === name && old), name, error })),
    );
    return () => {
      isWanted = false;
    };
  }, [name, version, tries, session]);
  return { ...(state.name === name && state), reload: () => setTries((count) => count + 1) };
}
