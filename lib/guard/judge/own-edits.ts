// Claude may take back its own edit of a file, since that edit is in the conversation.
import { isFileEffect } from "../../commands/effects.ts";
import { basename, relative } from "../../deps/path.ts";
import { type OwnChanges, ownChangesTo } from "../../transcript/own-changes.ts";
import type { Surroundings } from "./surroundings.ts";

const WORD = /\w+/g;
/** The indentation of a line, each word, and each other sign. */
const TOKEN = /^\s+|\w+|\S/g;

/** A line without what a formatter changes. Its indentation may have a meaning, so that stays. */
const unformatted = (line: string): string => line.replace(/(?<=\S)\s+|["'`,;()]/g, "");

/** The lines of a patch that start with `sign`, without it. */
const linesAfter = (sign: "+" | "-", patch: string[]): string[] =>
  patch.filter((line) => line.startsWith(sign)).map((line) => line.slice(1));

/** What is left of `items` when each of `others` has taken one equal item away. */
function without(items: string[], others: string[], keyOf = (item: string) => item): string[] {
  const left = Map.groupBy(others, keyOf);
  return items.filter((item) => left.get(keyOf(item))?.pop() === undefined);
}

/** A line that Claude has replaced, and that came from neither git nor Claude, was the user's. */
function replacesUsersLine(patch: string[], committed: string, typed: string): boolean {
  const known = new Set(committed.split("\n").map(unformatted));
  return patch.some((line) => {
    const text = unformatted(line.slice(1));
    if (line.startsWith("+")) known.add(text);
    return line.startsWith("-") && !known.has(text) && !typed.includes(line.slice(1));
  });
}

/** Whether all that differs between these lines is spelled out in commands such as `sed` and `echo`. */
function isTyped(removed: string[], added: string[], typed: string): boolean {
  const tokensOf = (lines: string[]) => lines.flatMap((line) => line.match(TOKEN) ?? []);
  const [before, after] = [tokensOf(removed), tokensOf(added)];
  const words = new Set(typed.match(WORD));
  const changed = [...without(before, after), ...without(after, before)];
  return changed.length > 0 && changed.every((token) => (/\w/.test(token) ? words.has(token) : typed.includes(token)));
}

/** The text of those commands that edit the file. One that writes all of it may repeat the user's lines. */
async function editingCommands({ commands }: OwnChanges, isTheFile: (path: string) => boolean): Promise<string> {
  if (commands.length === 0) return "";
  const { effectsIfKnown } = await import("../../commands/line.ts");
  const editing = commands.filter(({ command, cwd }) =>
    effectsIfKnown(command, cwd)?.some(
      (effect) => isFileEffect(effect) && ["edit", "append"].includes(effect.kind) && isTheFile(effect.path),
    ),
  );
  return editing.map(({ command }) => command).join("\n");
}

/** Whether all the unstaged changes of a file are Claude's. */
export async function isOwnEdit(path: string, worktree: string, around: Surroundings): Promise<boolean> {
  const isTheFile = (each: string) => around.real(each) === path;
  const own = ownChangesTo(around.situation.transcript, basename(path), isTheFile);
  const typed = await editingCommands(own, isTheFile);
  if (own.patch.length === 0 && !typed) return false;

  const name = relative(worktree, path);
  const options = ["-U0", "--no-ext-diff", "--no-textconv"];
  const diff = await around.git(worktree, "--literal-pathspecs", "diff-files", ...options, "--", name);
  if (!diff?.includes("\n@@")) return false;
  const committed = await around.git(worktree, "cat-file", "blob", `:0:${name}`);
  if (replacesUsersLine(own.patch, committed ?? "", typed)) return false;

  const changes = diff.slice(diff.indexOf("\n@@")).split("\n");
  const notByEdit = (sign: "+" | "-") => without(linesAfter(sign, changes), linesAfter(sign, own.patch), unformatted);
  const [removed, added] = [notByEdit("-"), notByEdit("+")];
  return removed.length + added.length === 0 || isTyped(removed, added, typed);
}
