import { claim, modifiedAt, removeFile } from "../system/files.ts";

const HOUR_MS = 3600 * 1000;

const markOf = (target: string): string => `${target}.tried`;

/** True for one process an hour, so that a compiler that fails does not slow every event. */
export function mayCompile(target: string): boolean {
  const triedAt = modifiedAt(markOf(target));
  if (triedAt !== undefined && Math.abs(Date.now() - triedAt) < HOUR_MS) return false;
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
