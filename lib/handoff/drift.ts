import { resolve } from "../deps/path.ts";
import { type Head, headOf } from "../git/head.ts";
import { exists, modifiedAt } from "../system/read-files.ts";
import { someOf } from "../text/wording.ts";
import { type Handoff, itemsOf } from "./document/handoff.ts";
import { UNPRINTABLE } from "./document/item.ts";
import { stashChangedMs } from "./stash.ts";

const FILES_NAMED = 6;

function describeHead({ branch, commit }: Head): string {
  return `${branch ? `branch ${branch}` : "a detached HEAD"}${commit ? ` at ${commit.slice(0, 7)}` : " with no commits"}`;
}

/** The listed files that were changed, made or removed after the moment that the handoff describes. */
function changedFiles({ header, sections }: Handoff, worktree: string): string[] {
  const existed = new Map<string, boolean>();
  for (const { text, git } of itemsOf(sections, "uncommitted")) {
    if (git && !text.endsWith("/")) existed.set(text, !git.includes("D"));
  }
  for (const { text, status, isOwn } of itemsOf(sections, "files")) if (!isOwn) existed.set(text, status !== "deleted");
  // The header's time is cut to whole milliseconds, and a file's is not.
  const saved = Date.parse(header.saved) + 1;
  return Array.from(existed).flatMap(([path, didExist]) => {
    if (path.includes(UNPRINTABLE)) return [];
    const modified = modifiedAt(resolve(worktree, path));
    return (modified === undefined ? didExist : !didExist || modified > saved) ? [path] : [];
  });
}

export interface Drift {
  /** A sentence for each thing that changed. */
  changes: string[];
  /** The same, with what has not changed. */
  report: string;
}

/** How a worktree now differs from what its handoff describes. */
export async function driftSince(handoff: Handoff, worktree: string): Promise<Drift> {
  const then = { branch: handoff.header.branch, commit: handoff.header.head };
  if (!exists(worktree)) return { changes: [], report: then.branch ? `Git was on branch ${then.branch}.` : "" };
  const now = await headOf(worktree);
  const files = changedFiles(handoff, worktree);
  const hadGit = Boolean(then.branch || then.commit);
  const hasMoved = hadGit && (then.branch !== now.branch || then.commit !== now.commit);

  const current = now.branch || now.commit ? `is now on ${describeHead(now)}` : "finds no repository here now";
  const head = hasMoved ? `HEAD has changed since: git was on ${describeHead(then)} and ${current}.` : "";
  const listed = files.length > 0 ? `Listed files changed since: ${someOf(files, FILES_NAMED)}.` : "";
  const hasFiles = itemsOf(handoff.sections, "files").length + itemsOf(handoff.sections, "uncommitted").length > 0;
  // Nothing tells when a file went.
  const hasMissing = itemsOf(handoff.sections, "files").some(({ status }) => status === "deleted");
  const gitNow = now.branch || now.commit ? `Git is on ${describeHead(now)}${hadGit ? ", as it was then" : ""}.` : "";
  const mayBeStashed = (listed || hasMissing) && (stashChangedMs(worktree) ?? 0) > Date.parse(handoff.header.saved) + 1;
  const stash = mayBeStashed ? "The stash has changed too, and may hold that work: see `git stash list`." : "";
  const report = [
    head || gitNow,
    listed || (hasFiles ? `The listed files${hasMissing ? " that exist" : ""} are as they were then.` : ""),
    stash,
  ];
  return { changes: [head, listed, stash].filter(Boolean), report: report.filter(Boolean).join(" ") };
}
