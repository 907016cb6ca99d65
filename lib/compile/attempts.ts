import { claim, modifiedAt, removeFile } from "../system/files.ts";
import { HOUR } from "../text/age.ts";

const markOf = (target: string): string => `${target}.tried`;

/** True for one process an hour, so that a compiler that fails does not slow every event. */
export function mayCompile(target: string): boolean {
  const triedAt = modifiedAt(markOf(target));
  if (triedAt !== undefined && Math.abs(Date.now() - triedAt) < HOUR) return false;
  removeFile(markOf(target));
  return claim(markOf(target));
}

/** For a target whose sources have changed. It stays until it is replaced, since another hook may be about to open it. */
export function allowRetry(target: string): void {
  try {
    removeFile(markOf(target));
  } catch {
    // A read-only cache costs only speed.
  }
}
