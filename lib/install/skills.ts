// The files beside the copy: those that the client looks for in skills/, and what keeps a project's tools off them.

import type { Feature } from "../config/sections/features.ts";
import { readInstallRecord } from "../contract/install-record.ts";
import { join } from "../deps/path.ts";
import { ALIAS_SKILL, ownCommandIn, SKILL } from "../handoff/notes/skill.ts";
import { exists } from "../system/read-files.ts";
import { asChecksums, type Checksums, checksumOf, type Files } from "./manifest.ts";
import { isModPath, modFiles } from "./mods.ts";
import { BIOME_FILE, biomeConfig, fitToProject } from "./project-style.ts";
import { copyDir, type Scope } from "./scope.ts";

export const HANDOFF_SKILL = "skills/handoff/SKILL.md";

/** The second name serves whoever has a `/handoff` of their own. */
export const COMMAND_SKILLS = [
  { name: "handoff", path: HANDOFF_SKILL, text: SKILL },
  { name: "baton", path: "skills/baton/SKILL.md", text: ALIAS_SKILL },
];

const freeCommands = ({ claudeDir }: Scope) => COMMAND_SKILLS.filter(({ name }) => !ownCommandIn(claudeDir, name));

const hasOwnBiomeConfig = (scope: Scope): boolean =>
  exists(join(scope.claudeDir, "biome.jsonc")) ||
  (exists(join(scope.claudeDir, BIOME_FILE)) && !recordedSkills(scope)[BIOME_FILE]);

export async function skillFiles(scope: Scope, features: Feature[], autopilot: boolean): Promise<Files> {
  const files: Files = new Map([
    ...(features.includes("mask") ? await modFiles("mask") : []),
    ...(autopilot ? await modFiles("autopilot") : []),
  ]);
  for (const { path, text } of features.includes("handoff") ? freeCommands(scope) : []) files.set(path, text);
  if (!scope.project) return files;
  if (!hasOwnBiomeConfig(scope)) files.set(BIOME_FILE, biomeConfig([...files.keys()]));
  return fitToProject(files, scope.project);
}

export function recordedSkills(scope: Scope): Checksums {
  // A drop-in has no record, and its skill was copied by hand.
  const byHand = Object.fromEntries(COMMAND_SKILLS.map(({ path, text }) => [path, checksumOf(text)]));
  const all = { ...byHand, ...asChecksums(readInstallRecord(copyDir(scope)).skills) };
  const isBatons = (path: string) =>
    path === BIOME_FILE || freeCommands(scope).some((skill) => skill.path === path) || isModPath(path);
  return Object.fromEntries(Object.entries(all).filter(([path]) => isBatons(path)));
}
