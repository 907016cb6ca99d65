// Git keeps only whether a file is a program. The rest of the committed files' modes is noted now and then.
import type { SavedRepository } from "./snapshot.ts";
import { readJson } from "./store/json-content.ts";

export interface TrackedModes {
  /** The mode of most files. That of folders and programs follows from it. */
  usual: number;
  /** A mode of null is a file that a sparse checkout leaves out. */
  exceptions: [path: string, mode: number | null][];
}

/** 644 gives 755. */
export const executable = (mode: number): number => mode | ((mode & 0o444) >> 2);

const loaded = new WeakMap<SavedRepository, { usual: number; exceptions: Map<string, number | null> }>();

/** `name` is from the repository's top. */
export function notedMode(repository: SavedRepository, name: string, isExecutable: boolean): number | null {
  let modes = loaded.get(repository);
  if (!modes) {
    const { usual, exceptions } = readJson<TrackedModes>(repository.modes ?? []);
    modes = { usual, exceptions: new Map(exceptions) };
    loaded.set(repository, modes);
  }
  const seen = modes.exceptions.get(name);
  // The modes were noted some time earlier, so the caller knows better whether it is a program.
  if (seen === null || (seen !== undefined && ((seen & 0o100) !== 0) === isExecutable)) return seen;
  return isExecutable ? executable(modes.usual) : modes.usual;
}
