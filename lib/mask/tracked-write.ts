// Whether a call writes one of this machine's secrets into a file that git would track.
import type { HookEvent } from "../contract/events.ts";
import { basename, dirname, join, relative, resolve } from "../deps/path.ts";
import { findRepository } from "../git/repository.ts";
import { findKnownValues, type KnownValues } from "../secrets/known-values.ts";
import { machineSecrets } from "../secrets/machine.ts";
import { fileInfo, realFolder } from "../system/files.ts";
import { isInside } from "../system/places.ts";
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

async function wouldBeTracked(path: string): Promise<boolean> {
  const repository = findRepository(dirname(path));
  if (!repository || isInside(repository.gitDir, path)) return false;
  const { git } = await import("../git/run.ts");
  // A tracked file does not count as ignored, whatever the patterns say.
  return !(await git(repository.worktree, ["check-ignore", "--", relative(repository.worktree, path)]));
}

export async function whyWriteLeaks(event: HookEvent<"PreToolUse">): Promise<string | undefined> {
  const known = machineSecrets();
  if (known.size === 0) return undefined;
  for (const { path, text } of await writingsOf(event, known)) {
    const secrets = findKnownValues(text, known);
    const present = secrets.length > 0 ? fileText(path) : "";
    const added = secrets.find(({ start, end }) => !present.includes(text.slice(start, end)));
    if (!added || !(await wouldBeTracked(realPathOf(path)))) continue;
    return (
      `Baton (mask): this writes the secret ${added.name} into ${relative(event.cwd, path)}, which git would track. ` +
      "Write a blank or the variable's name instead, or add the file to .gitignore first."
    );
  }
  return undefined;
}
