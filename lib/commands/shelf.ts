import type { Program } from "./program.ts";

/** The records of one file. An installed copy sets them up only for a line that names one: see bundler/shelves.ts. */
export interface Shelf {
  /** With a space on both sides of each. */
  names: string;
  records(): Program[];
}

export function shelf(records: Program[]): Shelf {
  return { names: ` ${records.flatMap(({ names }) => names).join(" ")} `, records: () => records };
}

export function recordNamed(shelves: Shelf[], name: string): Program | undefined {
  const word = ` ${name} `;
  return shelves
    .find(({ names }) => names.includes(word))
    ?.records()
    .find(({ names }) => names.includes(name));
}

/** For a name that only starts like a record's, as `mkfs.ext4` does like `mkfs.*`. */
export function recordFitting(shelves: Shelf[], name: string): Program | undefined {
  for (const { names } of shelves) {
    for (let star = names.indexOf("*"); star >= 0; star = names.indexOf("*", star + 1)) {
      const start = names.slice(names.lastIndexOf(" ", star) + 1, star);
      if (name.startsWith(start)) return recordNamed(shelves, `${start}*`);
    }
  }
  return undefined;
}
