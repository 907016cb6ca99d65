// Tells the user and the doctor when the mod has not loaded.
import { hasMaskModLoaded } from "../contract/between-features.ts";
import type { CommonFields } from "../contract/events.ts";
import type { Warn } from "../contract/features.ts";
import { exists, realFolder } from "../system/read-files.ts";
import { runtime } from "../system/runtime.ts";
import { projectDir } from "../system/standard-folders.ts";
import { statePath } from "../system/state-records.ts";
import { claim, removeFile } from "../system/write-files.ts";

/** An empty file, which tells the doctor. */
const markOf = (project: string): string => statePath("unmasked", realFolder(project));

export const wasUnmasked = (project: string): boolean => exists(markOf(project));

export function warnIfUnmasked({ cwd }: CommonFields, warn: Warn): void {
  // Other programs run these hooks too, and have no mods to load.
  if (!runtime.env("CLAUDECODE")) return;
  const project = projectDir(cwd);
  if (hasMaskModLoaded()) {
    if (wasUnmasked(project)) removeFile(markOf(project));
    return;
  }
  warn("its mod did not load, so secrets in tool output are not masked. Run `baton doctor` to see why.");
  claim(markOf(project));
}
