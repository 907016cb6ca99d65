import { join } from "../deps/path.ts";
import { realFolder } from "../system/read-files.ts";
import { runtime } from "../system/runtime.ts";
import { COPY_PATH, isInside } from "../system/standard-folders.ts";
import { stateRecords } from "../system/state-records.ts";
import { removeFile } from "../system/write-files.ts";
import { shortHash } from "../text/hash.ts";
import { inMainCheckout, localConfigHome } from "./local.ts";
import { LOCAL_CONFIG } from "./paths.ts";

const approvals = stateRecords<{ project: string; sha256: string }>("trusted", 1);

const isLocal = (path: string): boolean => path.endsWith(LOCAL_CONFIG);
/** Each of a project's two files has an approval of its own. */
const approvalName = (folder: string, path: string): string => shortHash(folder) + (isLocal(path) ? "-local" : "");

/** A copy inside the project, or beside its config, is the project's own code. That config needs no approval. */
export function isProjectsOwn(project: string, copy: string): boolean {
  const claudeDir = realFolder(join(project, ".claude"));
  // A clone could hold a link that leads out of it, to the user's own copy.
  const isInReach = isInside(claudeDir, copy) || isInside(realFolder(project), copy);
  return isInReach && realFolder(join(claudeDir, COPY_PATH)) === copy;
}

async function isApproved(folder: string | undefined, path: string, text: string): Promise<boolean> {
  const approval = folder ? approvals.read(approvalName(folder, path)) : undefined;
  return approval !== undefined && approval.project === folder && approval.sha256 === (await runtime.sha256(text));
}

/** Whether `baton trust` has allowed this file of the project with exactly this text. */
export async function isTrusted(project: string, path: string, text: string): Promise<boolean> {
  const real = runtime.realPath(project);
  return (await isApproved(real, path, text)) || isApproved(inMainCheckout(real), path, text);
}

export async function recordTrust(project: string, path: string, text: string): Promise<void> {
  const real = runtime.realPath(isLocal(path) ? localConfigHome(project) : project);
  approvals.write(approvalName(real, path), { project: real, sha256: await runtime.sha256(text) });
}

/** A worktree's approvals may be those of the main checkout, so all go. */
export function revokeTrust(project: string): void {
  const real = runtime.realPath(project);
  for (const folder of [real, inMainCheckout(real) ?? real]) {
    for (const path of ["baton.json", LOCAL_CONFIG]) removeFile(approvals.path(approvalName(folder, path)));
  }
}
