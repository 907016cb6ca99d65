import { join } from "../deps/path.ts";
import { unlessMissing } from "../system/errors.ts";
import { batonDir, COPY_PATH } from "../system/places.ts";
import { runtime } from "../system/runtime.ts";
import { stateRecords } from "../system/state.ts";
import { shortHash } from "../text/hash.ts";

const approvals = stateRecords<{ project: string; sha256: string }>("trusted", 1);

async function sha256(text: string): Promise<string> {
  const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(text));
  return Array.from(new Uint8Array(digest), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** A copy inside the project is the project's own code, so its config needs no further approval. */
export function isProjectInstall(project: string): boolean {
  return unlessMissing(() => runtime.realPath(join(project, ".claude", COPY_PATH))) === batonDir();
}

/** Whether the project's config, with exactly this text, may run commands and loosen the guard. */
export async function isTrusted(project: string, configText: string): Promise<boolean> {
  if (isProjectInstall(project)) return true;
  const real = runtime.realPath(project);
  const approval = approvals.read(shortHash(real));
  return approval?.project === real && approval.sha256 === (await sha256(configText));
}

export async function recordTrust(project: string, configText: string): Promise<void> {
  const real = runtime.realPath(project);
  approvals.write(shortHash(real), { project: real, sha256: await sha256(configText) });
}
