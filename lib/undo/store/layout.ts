import type { Config } from "../../config/load.ts";
import { stateDir } from "../../system/standard-folders.ts";
import { shortHash } from "../../text/hash.ts";

export type Limits = Config["undo"];

/** The longest that a command waits for its snapshot. */
export const SAVING_MS = 5000;

export const MB = 1_000_000;
export const BLOCK_BYTES = 4096;
export const PRIVATE_FOLDER = 0o700;

type Part = "content" | "objects" | "projects" | "open" | "edits" | "untold" | "in-use" | "sweeping" | "scratch";

let store: string | undefined;

export function storeDir(): string {
  store ??= `${stateDir()}/undo`;
  return store;
}

export const storePath = (part: Part, ...names: string[]): string => [storeDir(), part, ...names].join("/");

export const projectPath = (root: string, ...names: string[]): string =>
  storePath("projects", shortHash(root), ...names);

export const randomId = (): string => Math.random().toString(16).slice(2, 10).padEnd(8, "0");
