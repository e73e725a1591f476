import { useLayoutEffect, useState } from "preact/hooks";

/** A value that outlives any one page, and that components follow. */
export class SharedValue<T> {
  value: T;
  private readonly listeners = new Set<(value: T) => void>();

  constructor(value: T) {
    this.value = value;
  }

  set(value: T): void {
    this.value = value;
    for (const listener of this.listeners) listener(value);
  }

  listen(listener: (value: T) => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }
}

export function useShared<T>(shared: SharedValue<T>): T {
  const [, setSeen] = useState(shared.value);
  useLayoutEffect(() => {
    setSeen(shared.value);
    return shared.listen(setSeen);
  }, [shared]);
  return shared.value;
}
