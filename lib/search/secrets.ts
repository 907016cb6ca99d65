import { findRepository } from "../git/repository.ts";
import { findKnownValues } from "../secrets/known-values.ts";
import { addSecretsOfProject, machineSecrets } from "../secrets/machine.ts";
import { fileInfo } from "../system/read-files.ts";
import type { Passage } from "./passage.ts";

/** The conversation may be another project's, whose secrets must be redacted all the same. */
export function learnSecretsOf(folder: string | undefined): void {
  if (!folder || !fileInfo(folder)?.isDirectory) return;
  for (const each of [folder, findRepository(folder)?.worktree ?? folder]) addSecretsOfProject(each);
}

/** A key is often pasted into a prompt first, and recognisable only once it is in the project's .env. */
export const holdsKnownSecret = (passages: Passage[]): boolean =>
  findKnownValues(passages.map(([, text]) => text).join("\n"), machineSecrets()).length > 0;
