// Whether the changes that git prints hold a secret.
import type { ChangesOrigin, Origin } from "../../commands/effects.ts";
import { inPathspec } from "../../commands/pathspec.ts";
import { join } from "../../deps/path.ts";
import type { Surroundings } from "../judge/surroundings.ts";
import { hasSecretContent, secretFilesAmong } from "./content.ts";
import { textAfter } from "./lines.ts";

const PLAIN = ["--no-ext-diff", "--no-textconv", "--no-color", "--ignore-submodules"];
const SHOW = ["show", "--format=", "--no-show-signature", ...PLAIN];

/** Git's arguments for the same changes. Undefined when there are none. */
async function diffCommand(
  { command, revisions }: ChangesOrigin,
  worktree: string,
  around: Surroundings,
): Promise<string[] | undefined> {
  if (command === "diff") return ["diff", ...PLAIN, ...revisions];
  if (command === "show") return [...SHOW, ...revisions];
  // With a pathspec, a count of commits would reach further back.
  const commits = await around.git(worktree, "log", "--format=%H", "--no-show-signature", ...PLAIN, ...revisions, "--");
  return commits ? [...SHOW, ...commits.trim().split("\n")] : undefined;
}

/** Looks at files of variables, and at the secret files that the command has `named`. */
export async function secretsInDiff(
  origin: ChangesOrigin & Origin,
  named: string[],
  worktree: string,
  around: Surroundings,
): Promise<string[]> {
  const diff = await diffCommand(origin, worktree, around);
  const listed = diff && (await around.git(worktree, ...diff, "--name-only", "-z", "--", "*.env*", ...named));
  if (!diff || listed === undefined) return secretFilesAmong(named, around);
  const changed = new Set(listed.split("\0").map((name) => join(worktree, name)));
  const found: string[] = [];
  for (const path of [...changed].filter(inPathspec(origin)).filter(around.isNamedSecret)) {
    const shown = (origin.filters ?? []).reduce(textAfter, (await around.git(worktree, ...diff, "--", path)) ?? "");
    if (await hasSecretContent(shown.replace(/^./gm, ""), path)) found.push(path);
  }
  return found;
}
