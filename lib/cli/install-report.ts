// How install, uninstall and bundle tell of their changes.

import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { join } from "../deps/path.ts";
import type { Change } from "../install/changes.ts";
import type { Plan } from "../install/plan.ts";
import { runtime } from "../system/runtime.ts";
import { tempDir } from "../system/standard-folders.ts";
import { plainText } from "../text/plain.ts";
import { plural } from "../text/wording.ts";
import { coloured } from "./colour.ts";
import { print, say } from "./output.ts";

/** Above this many, the copy's files are counted and not listed. */
const MOST_LISTED = 20;
const DIFF_COLOURS: Record<string, "green" | "red"> = { "+": "green", "-": "red" };

const verbOf = ({ before, after }: Change) =>
  after === undefined ? "remove" : before === undefined ? "add" : "update";

export function countChanges(changes: Change[]): string {
  const count = ([verb, { length }]: [string, Change[]]) => `${plural(length, "file")} ${verb.replace(/e?$/, "ed")}`;
  return Array.from(Map.groupBy(changes, verbOf), count).join(", ");
}

export function sayWhatIsKept(changes: Change[], isDryRun = false): void {
  for (const { path, keepAs } of changes.filter((change) => change.keepAs)) {
    say(`You had changed ${path}. Your version ${isDryRun ? "would be" : "is"} kept as ${keepAs}`);
  }
}

async function showDiff({ path, before, after }: Change): Promise<void> {
  const scratch = mkdtempSync(join(tempDir(), "baton-diff-"));
  try {
    writeFileSync(join(scratch, "before"), before ?? "");
    writeFileSync(join(scratch, "after"), after ?? "");
    const labels = [before, after].flatMap((text) => ["-L", text === undefined ? "/dev/null" : path]);
    const { stdout } = await runtime.run(["diff", "-u", ...labels, "before", "after"], {
      cwd: scratch,
      timeoutMs: 30_000,
    });
    for (const line of plainText(stdout).trimEnd().split("\n")) {
      const colour = DIFF_COLOURS[line.charAt(0)];
      print(`${colour ? coloured(colour, line) : line}\n`);
    }
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

/** For `--dry-run`. */
export async function showPlan(copyDir: string, { copy, skills, settings, tools }: Plan): Promise<void> {
  for (const change of [...settings, ...tools]) await showDiff(change);
  if (copy.length > MOST_LISTED) say(`${copyDir} would have ${countChanges(copy)}.`);
  for (const change of [...(copy.length > MOST_LISTED ? [] : copy), ...skills])
    say(`Would ${verbOf(change)} ${change.path}`);
  sayWhatIsKept([...copy, ...skills], true);
}
