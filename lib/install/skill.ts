import { mkdirSync } from "node:fs";
import { dirname, join } from "../deps/path.ts";
import { SKILL } from "../handoff/notes/command.ts";
import { readText, writeAtomically } from "../system/files.ts";
import type { Scope } from "./scope.ts";

/** Installs `/handoff`, unless the user has a skill of that name. Returns what to tell them. */
export function installSkill({ claudeDir }: Scope): string {
  const path = join(claudeDir, "skills/handoff/SKILL.md");
  const present = readText(path);
  if (present === SKILL) return `${path} is up to date.`;
  if (present && !present.includes("Written by baton install"))
    return `Left your own ${path} alone, so /handoff is not Baton's.`;
  mkdirSync(dirname(path), { recursive: true });
  writeAtomically(path, SKILL, 0o644);
  return `Added /handoff as ${path}`;
}
