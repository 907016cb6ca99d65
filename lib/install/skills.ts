// The files that the client looks for in the Claude folder's skills/, and so cannot lie in the copy.

import type { Feature } from "../config/sections/features.ts";
import { readRecord } from "../contract/choice.ts";
import { join } from "../deps/path.ts";
import { SKILL } from "../handoff/notes/skill.ts";
import { exists, readText } from "../system/files.ts";
import { asChecksums, type Checksums, checksumOf, type Files } from "./manifest.ts";
import { isModPath, modFiles } from "./mods.ts";
import { copyDir, type Scope } from "./scope.ts";

export const HANDOFF_SKILL = "skills/handoff/SKILL.md";
const SIGNATURE = "Written by baton install";

/** The file of a `/handoff` that is not Baton's. A skill of that name would hide a command. */
export function usersOwnHandoff({ claudeDir }: Scope): string | undefined {
  const [skill, command] = [join(claudeDir, HANDOFF_SKILL), join(claudeDir, "commands/handoff.md")];
  const text = readText(skill);
  if (text !== undefined) return text.includes(SIGNATURE) ? undefined : skill;
  return exists(command) ? command : undefined;
}

export async function skillFiles(scope: Scope, features: Feature[], autopilot: boolean): Promise<Files> {
  const files: Files = new Map([
    ...(features.includes("mask") ? await modFiles("mask") : []),
    ...(autopilot ? await modFiles("autopilot") : []),
  ]);
  if (features.includes("handoff") && !usersOwnHandoff(scope)) files.set(HANDOFF_SKILL, SKILL);
  return files;
}

export function recordedSkills(scope: Scope): Checksums {
  // A drop-in has no record, and its skill was copied by hand.
  const all = { [HANDOFF_SKILL]: checksumOf(SKILL), ...asChecksums(readRecord(copyDir(scope)).skills) };
  const isBatons = (path: string) => (path === HANDOFF_SKILL ? !usersOwnHandoff(scope) : isModPath(path));
  return Object.fromEntries(Object.entries(all).filter(([path]) => isBatons(path)));
}
