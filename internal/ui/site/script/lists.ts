export function unique<T>(items: T[]): T[] {
  return [...new Set(items)];
}

/** Files each item under every key that it has. */
export function groupBy<T>(items: T[], keysOf: (item: T) => string[]): Map<string, T[]> {
  const groups = new Map<string, T[]>();
  for (const item of items) {
    for (const key of keysOf(item)) {
      const group = groups.get(key) ?? [];
      if (group.at(-1) !== item) group.push(item);
      groups.set(key, group);
    }
  }
  return groups;
}

/** Returns a function that works out each of its answers once. */
export function remembering<Key, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const known = new Map<Key, Value>();
  return (key) => {
    const value = known.get(key);
    if (value !== undefined) return value;
    const computed = compute(key);
    known.set(key, computed);
    return computed;
  };
}
