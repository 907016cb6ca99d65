import { dirname, join, relative, resolve } from "../deps/path.ts";
import { findRepository } from "../git/repository.ts";
import { readText, realFolder, removeFile } from "../system/files.ts";
import { COPY_PATH, isInside } from "../system/places.ts";
import { runtime } from "../system/runtime.ts";
import { stateRecords } from "../system/state.ts";
import { shortHash } from "../text/hash.ts";

const approvals = stateRecords<{ project: string; sha256: string }>("trusted", 1);

async function sha256(text: string): Promise<string> {
  // Web Crypto starts a thread, which every event in a trusted project would wait for.
  if (typeof Deno === "undefined") return Bun.SHA256.hash(text, "hex");
  const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(text));
  return Array.from(new Uint8Array(digest), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** A copy inside the project, or beside its config, is the project's own code. That config needs no approval. */
export function isProjectsOwn(project: string, copy: string): boolean {
  const claudeDir = realFolder(join(project, ".claude"));
  // A clone could hold a link that leads out of it, to the user's own copy.
  const isInReach = isInside(claudeDir, copy) || isInside(realFolder(project), copy);
  return isInReach && realFolder(join(claudeDir, COPY_PATH)) === copy;
}

/** The same folder in the main checkout, if `folder` is in a worktree that this checkout knows as its own. */
function inMainCheckout(folder: string): string | undefined {
  const repository = findRepository(folder);
  if (!repository || dirname(realFolder(repository.gitDir)) !== join(repository.commonDir, "worktrees"))
    return undefined;
  // Any folder can claim to be a worktree. Only git writes the link back.
  const link = readText(join(repository.gitDir, "gitdir"))?.trim() ?? "";
  const isKnown = realFolder(dirname(resolve(repository.gitDir, link))) === repository.worktree;
  return isKnown ? join(repository.project, relative(repository.worktree, folder)) : undefined;
}

async function isApproved(folder: string | undefined, configText: string): Promise<boolean> {
  const approval = folder ? approvals.read(shortHash(folder)) : undefined;
  return approval !== undefined && approval.project === folder && approval.sha256 === (await sha256(configText));
}

/** Whether `baton trust` has allowed the project's config with exactly this text. */
export async function isTrusted(project: string, configText: string): Promise<boolean> {
  const real = runtime.realPath(project);
  return (await isApproved(real, configText)) || isApproved(inMainCheckout(real), configText);
}

export async function recordTrust(project: string, configText: string): Promise<void> {
  const real = runtime.realPath(project);
  approvals.write(shortHash(real), { project: real, sha256: await sha256(configText) });
}

/** A worktree's approval may be that of the main checkout, so both go. */
export function revokeTrust(project: string): void {
  const real = runtime.realPath(project);
  for (const folder of [real, inMainCheckout(real) ?? real]) removeFile(approvals.path(shortHash(folder)));
}
