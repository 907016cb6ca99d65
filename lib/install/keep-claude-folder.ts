// The client stops running a project's hooks for the rest of a session when `.claude` goes. Git removes that folder on a
// branch from before Baton, unless something untracked is in it. An empty folder is enough, and no `git status` shows it.
import { mkdirSync } from "node:fs";
import { join } from "../deps/path.ts";
import { removeWhileEmpty } from "./apply.ts";
import type { Scope } from "./scope.ts";

const keeperOf = (scope: Scope): string => join(scope.claudeDir, ".baton-keep");

export function keepClaudeFolder(scope: Scope): void {
  if (scope.project) mkdirSync(keeperOf(scope), { recursive: true });
}

/** Also `.claude` itself, if that leaves it empty. */
export function releaseClaudeFolder(scope: Scope): void {
  if (scope.project) removeWhileEmpty(scope.project, keeperOf(scope));
}
