// Whether the changes that git prints hold a secret.
import type { ChangesOrigin } from "../../commands/effects.ts";
import { inPathspec } from "../../commands/pathspec.ts";
import { join } from "../../deps/path.ts";
import type { Surroundings } from "../judge/surroundings.ts";
import { hasSecretContent, secretFilesAmong } from "./content.ts";

/** Looks at files of variables, and at the secret files that the command has `named`. */
export async function secretsInDiff(
  origin: ChangesOrigin,
  named: string[],
  worktree: string,
  around: Surroundings,
): Promise<string[]> {
  const plainDiff = [
    "diff",
    "--no-ext-diff",
    "--no-textconv",
    "--no-color",
    "--ignore-submodules",
    ...origin.revisions,
  ];
  const listed = await around.git(worktree, ...plainDiff, "--name-only", "-z", "--", "*.env*", ...named);
  if (listed === undefined) return secretFilesAmong(named, around);
  const changed = listed.split("\0").map((name) => join(worktree, name));
  const found: string[] = [];
  for (const path of changed.filter(inPathspec(origin)).filter(around.isNamedSecret)) {
    const lines =
      (await around.git(worktree, ...plainDiff, "--", path))?.split("\n").map((line) => line.slice(1)) ?? [];
    if (await hasSecretContent(lines.join("\n"), path)) found.push(path);
  }
  return found;
}
