// Brings back a git folder that was deleted, damaged or replaced.
import { copyFileSync, mkdirSync, renameSync } from "node:fs";
import { dirname } from "../../deps/path.ts";
import { linkObject, missingObjects } from "../save/objects.ts";
import { ABSENT, byPath, isSame, type SavedRepository } from "../snapshot.ts";
import { type Limits, storePath } from "../store/layout.ts";
import { askGit } from "./git-command.ts";
import type { PastRepository } from "./past-repository.ts";
import { type FileStep, versionNow } from "./plan-files.ts";
import { writeFiles } from "./write-files.ts";

/** Objects are only ever added, so this can take nothing away. */
export function returnObjects({ commonDir, history }: SavedRepository): void {
  const saved = storePath("objects", history.objects);
  for (const folder of ["pack", "info"]) mkdirSync(`${commonDir}/objects/${folder}`, { recursive: true });
  for (const path of missingObjects(saved, commonDir)) {
    const [from, to] = [`${saved}/${path}`, `${commonDir}/${path}`];
    mkdirSync(dirname(to), { recursive: true });
    if (linkObject(from, to)) continue;
    // Git passes over a name like this, and clears it away itself.
    copyFileSync(from, `${dirname(to)}/tmp_obj_baton`);
    renameSync(`${dirname(to)}/tmp_obj_baton`, to);
  }
}

/** Git rewrites these by itself. */
const isIncidental = (path: string): boolean => /(?:^|\/)(?:index|ORIG_HEAD|COMMIT_EDITMSG)$/.test(path);

export type FileFilter = (path: string) => boolean;

export interface FolderPlan {
  steps: FileStep[];
  /** Whether someone has gone on working in the repository that took its place. */
  isInUse: boolean;
}

export async function planGitFolder(
  before: PastRepository,
  after: PastRepository | undefined,
  isWanted: FileFilter,
  limits: Limits,
): Promise<FolderPlan> {
  const { commonDir } = before.saved;
  const [earlier, later] = [byPath(before.files()), byPath(after?.saved.commonDir === commonDir ? after.files() : [])];
  const steps: FileStep[] = [];
  let hasChanged = false;
  for (const path of [...new Set([...earlier.keys(), ...later.keys()])].filter(isWanted).sort()) {
    const [wanted, left] = [earlier.get(path) ?? ABSENT, later.get(path) ?? ABSENT];
    const now = await versionNow(commonDir, path, limits);
    if (wanted.kind === "unsaved" || wanted.kind === "generated" || isSame(now, wanted)) continue;
    hasChanged ||= now.kind === "file" && !isSame(now, left) && !isIncidental(path);
    steps.push({ path, now, left, wanted });
  }
  // Until HEAD is there, git does not take a half-restored folder for a repository.
  const isHead = ({ path }: FileStep) => Number(/^(?:worktrees\/[^/]+\/)?HEAD$/.test(path));
  const isInUse = hasChanged && askGit(commonDir, ["rev-parse", "--verify", "HEAD^{commit}"]) !== undefined;
  return { steps: steps.sort((a, b) => isHead(a) - isHead(b)), isInUse };
}

export async function writeGitFolder({ commonDir }: SavedRepository, steps: FileStep[]): Promise<void> {
  const [failure] = await writeFiles(commonDir, steps, () => true);
  if (failure) throw new Error(`${failure.path} ${failure.why}`);
}
