// One line is appended each time a conversation is active, so "the latest here" never opens thousands of files.
import { join } from "../../deps/path.ts";
import { readText } from "../../system/read-files.ts";
import { stateDir } from "../../system/standard-folders.ts";
import { safeName } from "../../system/state-records.ts";
import { appendText, writeAtomically } from "../../system/write-files.ts";
import { shortHash } from "../../text/hash.ts";
import type { Place } from "./workplace.ts";

const journalPath = (): string => join(stateDir(), "journal");

export function noteActivity(id: string, { project, worktree }: Place): void {
  // The line end comes first, so that a line cut short by a full disk spoils only itself.
  appendText(journalPath(), `\n${safeName(id)} p${shortHash(project)} w${shortHash(worktree)} `);
}

/** The ids of conversations, most recently active first: all of them, or those of one project or worktree. */
export function* recentIds(where: Partial<Place> = {}, most = Number.POSITIVE_INFINITY): Generator<string> {
  const journal = readText(journalPath()) ?? "";
  const needle = where.worktree
    ? ` w${shortHash(where.worktree)} `
    : where.project
      ? ` p${shortHash(where.project)} `
      : " p";
  const seen = new Set<string>();
  for (let hit = journal.lastIndexOf(needle); hit > 0 && seen.size < most; hit = journal.lastIndexOf(needle, hit - 1)) {
    const start = journal.lastIndexOf("\n", hit) + 1;
    const id = journal.slice(start, journal.indexOf(" ", start));
    if (!seen.has(id)) yield id;
    seen.add(id);
  }
}

/** Drops repeats, and the conversations that are gone. */
export function compactJournal(isKept: (id: string) => boolean): void {
  const before = readText(journalPath()) ?? "";
  const lines = [...new Set(before.split("\n").reverse())].reverse().filter((line) => isKept(line.split(" ")[0] ?? ""));
  const appendedMeanwhile = (readText(journalPath()) ?? "").slice(before.length);
  writeAtomically(journalPath(), lines.map((line) => `\n${line}`).join("") + appendedMeanwhile);
}
