import { join } from "../deps/path.ts";
import { shortHash } from "../text/hash.ts";
import { parseObject } from "../text/json.ts";
import { readText } from "./read-files.ts";
import { stateDir } from "./standard-folders.ts";
import { writeAtomically } from "./write-files.ts";

/** How long a feature keeps the files of one of its folders in the state. `lib/retention` removes the rest. */
export interface Retention {
  folder: string;
  /** Counted from a file's last change. 0 keeps them all. */
  days: number;
  /** Whether a file stays although it is old. */
  isKept?(name: string): boolean;
  /** For what a file's age does not decide. It runs after the folder was pruned. */
  tidy?(): void | Promise<void>;
}

/** A name from a payload, made safe as one part of a path. */
export function safeName(name: string): string {
  return /^\w[\w.-]{0,99}$/.test(name) ? name : shortHash(name);
}

export function statePath(folder: string, name: string, extension = ""): string {
  return join(stateDir(), folder, safeName(name) + extension);
}

/**
 * One JSON file per name in a folder of the state, for what Baton can work out again.
 * A file that is damaged, or was written with another `version`, reads as absent.
 */
export function stateRecords<T extends object>(folder: string, version: number) {
  const path = (name: string): string => statePath(folder, name, ".json");
  const opening = (length: number): string => `{"seal":"${version}:${length}","value":`;
  return {
    path,
    read(name: string): T | undefined {
      const text = readText(path(name)) ?? "";
      const json = text.slice(text.indexOf('"value":') + '"value":'.length, -"}\n".length);
      return text.startsWith(opening(json.length)) ? (parseObject(json) as T | undefined) : undefined;
    },
    write(name: string, value: T): void {
      const json = JSON.stringify(value);
      writeAtomically(path(name), `${opening(json.length)}${json}}\n`);
    },
  };
}
