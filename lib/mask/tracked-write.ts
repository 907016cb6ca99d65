// Whether a call writes one of this machine's secrets into a file that git would track.

import { realPath } from "../commands/disk.ts";
import type { HookEvent } from "../contract/events.ts";
import { editedPath } from "../contract/tools.ts";
import { dirname, relative, resolve } from "../deps/path.ts";
import { findRepository } from "../git/repository.ts";
import { git } from "../git/run.ts";
import type { KnownValues } from "../secrets/known-values.ts";
import { allMachineSecrets } from "../secrets/machine.ts";
import { isInside } from "../system/standard-folders.ts";
import { asObjects, asString } from "../text/json.ts";
import type { Objection } from "./objection.ts";
import type { Writing } from "./shell-writings.ts";
import { fileText, isCommitted } from "./written-file.ts";

async function writingsOf(event: HookEvent<"PreToolUse">, known: KnownValues): Promise<Writing[]> {
  const { tool_name: tool, tool_input: input, cwd } = event;
  const file = editedPath(tool, input);
  if (!file) return (await import("./shell-writings.ts")).shellWritings(asString(input.command), cwd, known);
  const texts = [input, ...asObjects(input.edits)].map((edit) => edit.content ?? edit.new_string ?? edit.new_source);
  return [{ path: resolve(cwd, file), text: texts.map(asString).join("\n") }];
}

/** The name of the first of `secrets` that git would come to hold through this file. */
async function newToGit(path: string, secrets: Map<string, string>): Promise<string | undefined> {
  const repository = findRepository(dirname(path));
  if (!repository || isInside(repository.gitDir, path)) return undefined;
  // A tracked file does not count as ignored, whatever the patterns say.
  if (await git(repository.worktree, ["check-ignore", "--", relative(repository.worktree, path)])) return undefined;
  for (const [value, name] of secrets) if (!(await isCommitted(value, path))) return name;
  return undefined;
}

export async function objectionToTrackedWrite(event: HookEvent<"PreToolUse">): Promise<Objection | undefined> {
  const known = await allMachineSecrets();
  if (known.size === 0) return undefined;
  for (const { path, text } of await writingsOf(event, known)) {
    const written = [...known].filter(([value]) => text.includes(value));
    const present = written.length > 0 ? fileText(path) : "";
    const added = new Map(written.filter(([value]) => !present.includes(value)));
    const name = added.size > 0 && (await newToGit(realPath(path), added));
    if (!name) continue;
    const reason =
      `Baton (mask): this writes the secret ${name} into ${relative(event.cwd, path)}, which git would track. ` +
      "Write a blank or the variable's name instead, or add the file to .gitignore first.";
    return { kind: "ask", rule: "mask.tracked-file", reason };
  }
  return undefined;
}
