import type { HookEvent } from "../contract/events.ts";
import { join } from "../deps/path.ts";
import { exists, modifiedAt } from "../system/read-files.ts";
import { projectDir, stateDir } from "../system/standard-folders.ts";
import { writeAtomically } from "../system/write-files.ts";
import { DAY } from "../text/age.ts";

/** Prunes the state at most once a day, and never after /clear, when the user is waiting. */
export async function pruneDaily(event: HookEvent<"SessionEnd">): Promise<void> {
  const marker = join(stateDir(), "pruned");
  if (event.reason === "clear" || Math.abs(Date.now() - (modifiedAt(marker) ?? 0)) < DAY || !exists(stateDir())) return;
  writeAtomically(marker, "");
  await (await import("./prune.ts")).pruneState(projectDir(event.cwd));
}
