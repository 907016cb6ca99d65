import { join } from "../../deps/path.ts";
import { messageOf } from "../../system/errors.ts";
import { listFolder, readText } from "../../system/read-files.ts";
import { runtime } from "../../system/runtime.ts";
import { stateDir } from "../../system/standard-folders.ts";
import { statePath } from "../../system/state-records.ts";
import { writeAtomically } from "../../system/write-files.ts";
import type { Handoff } from "../document/handoff.ts";
import { parseHandoff } from "../document/parse.ts";
import { formatHandoff } from "../document/write.ts";

const SIZE_LIMIT = 2_000_000;

export const handoffPath = (id: string): string => statePath("handoffs", id, ".md");

export function storedIds(): string[] {
  return listFolder(join(stateDir(), "handoffs")).flatMap((name) => (name.endsWith(".md") ? [name.slice(0, -3)] : []));
}

/** Undefined when there is no such file. Throws, naming the cause, when it cannot be read. */
export function readHandoff(path: string): Handoff | undefined {
  try {
    const info = runtime.stat(path);
    if (info && (!info.isFile || info.size > SIZE_LIMIT)) throw new Error("it is not a file of at most 2 MB");
    const text = readText(path);
    return text === undefined ? undefined : parseHandoff(text);
  } catch (error) {
    throw new Error(`${path} cannot be read, and is left as it is: ${messageOf(error)}.`);
  }
}

export function writeHandoff(path: string, handoff: Handoff): void {
  writeAtomically(path, formatHandoff(handoff));
}
