// Whether a call writes one of this machine's secrets into a file that git would track.
import type { HookEvent } from "../contract/events.ts";
import { basename, dirname, join, relative, resolve } from "../deps/path.ts";
import { findRepository } from "../git/repository.ts";
import type { KnownValues } from "../secrets/known-values.ts";
import { allMachineSecrets } from "../secrets/machine.ts";
import { fileInfo, realFolder } from "../system/read-files.ts";
import { isInside } from "../system/standard-folders.ts";
import { asObjects, asString } from "../text/json.ts";
import { fileText } from "./file-text.ts";
import { editedFile } from "./placeholder.ts";
import type { Writing } from "./shell-writings.ts";

async function writingsOf(event: HookEvent<"PreToolUse">, known: KnownValues): Promise<Writing[]> {
  const { tool_name: tool, tool_input: input, cwd } = event;
  const file = editedFile(tool, input);
  if (!file) return (await import("./shell-writings.ts")).shellWritings(asString(input.command), cwd, known);
  const texts = [input, ...asObjects(input.edits)].map((edit) => edit.content ?? edit.new_string ?? edit.new_source);
  return [{ path: resolve(cwd, file), text: texts.map(asString).join("\n") }];
}

/** Free of symlinks, also where its last parts do not exist yet. */
const realPathOf = (path: string): string =>
  fileInfo(path) || path === dirname(path) ? realFolder(path) : join(realPathOf(dirname(path)), basename(path));

/** The name of the first of `secrets` that git would come to hold through this file. */
async function newToGit(path: string, secrets: Map<string, string>): Promise<string | undefined> {
  const repository = findRepository(dirname(path));
  if (!repository || isInside(repository.gitDir, path)) return undefined;
  const { git } = await import("../git/run.ts");
  // A tracked file does not count as ignored, whatever the patterns say.
  if (await git(repository.worktree, ["check-ignore", "--", relative(repository.worktree, path)])) return undefined;
  for (const [value, name] of secrets) {
    // Other users can read a program's arguments, so git gets only a few characters.
    const committed = await git(repository.worktree, ["grep", "-IhF", "-e", value.slice(-4), "HEAD"]);
    if (!committed?.includes(value)) return name;
  }
  return undefined;
}

export async function whyWriteLeaks(event: HookEvent<"PreToolUse">): Promise<string | undefined> {
  const known = await allMachineSecrets();
  if (known.size === 0) return undefined;
  for (const { path, text } of await writingsOf(event, known)) {
    const written = [...known].filter(([value]) => text.includes(value));
    const present = written.length > 0 ? fileText(path) : "";
    const added = new Map(written.filter(([value]) => !present.includes(value)));
    const name = added.size > 0 && (await newToGit(realPathOf(path), added));
    if (!name) continue;
    return (
      `Baton (mask): this writes the secret ${name} into ${relative(event.cwd, path)}, which git would track. ` +
      "Write a blank or the variable's name instead, or add the file to .gitignore first."
    );
  }
  return undefined;
}
