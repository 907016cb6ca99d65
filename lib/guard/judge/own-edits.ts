// Claude may take back its own edit of a file. That edit is in the conversation, and undo saves the file.
import { isFileEffect } from "../../commands/effects.ts";
import { basename, relative } from "../../deps/path.ts";
import { ownChangesTo } from "../../transcript/own-changes.ts";
import type { Surroundings } from "./surroundings.ts";

const WORD_DIFF = [
  "-U0",
  "--no-ext-diff",
  "--no-textconv",
  "--word-diff=porcelain",
  "--word-diff-regex=[[:alnum:]_]+|[^[:space:]]",
];

/** Without what a formatter or a shell's quoting changes. */
const bare = (text: string): string => text.replace(/[\s"'`,;()\\]/g, "");
const signed = (lines: string[], sign: string): string[] =>
  lines.filter((line) => line.startsWith(sign)).map((line) => bare(line.slice(1)));

/** Whether all the unstaged changes of a file are Claude's. */
export async function isOwnEdit(path: string, worktree: string, around: Surroundings): Promise<boolean> {
  const isTheFile = (each: string) => around.real(each) === path;
  const { patch, commands } = ownChangesTo(around.situation.transcript, basename(path), isTheFile);
  if (patch.length === 0 && commands.length === 0) return false;
  const { effectsIfKnown } = await import("../../commands/line.ts");
  // A command that writes the whole file may repeat the user's lines.
  const editing = commands.filter(({ command, cwd }) =>
    effectsIfKnown(command, cwd)?.some(
      (effect) => isFileEffect(effect) && ["edit", "append"].includes(effect.kind) && isTheFile(effect.path),
    ),
  );
  if (patch.length === 0 && editing.length === 0) return false;
  const name = relative(worktree, path);
  const diff = await around.git(worktree, "--literal-pathspecs", "diff-files", ...WORD_DIFF, "--", name);
  if (!diff?.includes("\n@@")) return false;

  const typed = editing.map(({ command }) => bare(command)).join("");
  const [added, removed] = [signed(patch, "+").join("") + typed, signed(patch, "-").join("") + typed];
  const runs = diff.slice(diff.indexOf("\n@@")).split("\n");
  // A line that Claude has replaced, and that came from neither git nor Claude, was the user's.
  let known = bare((await around.git(worktree, "cat-file", "blob", `:0:${name}`)) ?? "") + typed;
  for (const line of patch) {
    if (line.startsWith("+")) known += bare(line.slice(1));
    else if (line.startsWith("-") && !known.includes(bare(line.slice(1)))) return false;
  }
  return (
    signed(runs, "+").every((run) => added.includes(run)) && signed(runs, "-").every((run) => removed.includes(run))
  );
}
