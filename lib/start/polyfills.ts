// The few functions that Baton uses and Node 20 lacks. The "lib" of tsconfig.json allows no others.

function groupBy<T, Key>(items: Iterable<T>, keyOf: (item: T, index: number) => Key): Map<Key, T[]> {
  const groups = new Map<Key, T[]>();
  for (const [index, item] of [...items].entries()) {
    const key = keyOf(item, index);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key)?.push(item);
  }
  return groups;
}

async function fromAsync<T>(items: AsyncIterable<T>, map = (item: T, _index: number): unknown => item) {
  const all: unknown[] = [];
  for await (const item of items) all.push(await map(item, all.length));
  return all;
}

export function addMissingFunctions(): void {
  const add = (owner: object, name: string, value: unknown) => name in owner || Object.assign(owner, { [name]: value });
  add(process, "getBuiltinModule", require);
  add(Map, "groupBy", groupBy);
  add(Array, "fromAsync", fromAsync);
}
