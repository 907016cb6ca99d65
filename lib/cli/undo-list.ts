import { shortText } from "../secrets/short-text.ts";
import { ago } from "../text/age.ts";
import { shortId } from "../text/hash.ts";
import { clip } from "../text/shorten.ts";
import { someOf } from "../text/wording.ts";
import { below } from "../undo/relative-paths.ts";
import { type Change, changesOf } from "../undo/restore/changes.ts";
import { lossesIn, newestFirst } from "../undo/store/finished.ts";
import type { FinishedCommand } from "../undo/store/records.ts";
import { visibleName } from "../undo/tell/notice.ts";
import { print, printJson, printTable } from "./output.ts";

const MOST_COMMANDS = 20;
const KINDS = ["deleted", "changed", "created"] as const;

function kindOf({ before, after }: Change): (typeof KINDS)[number] {
  if (after.kind === "absent") return "deleted";
  return before.kind === "absent" ? "created" : "changed";
}

const isFolder = ({ before, after }: Change): boolean =>
  [before, after].every(({ kind }) => kind === "folder" || kind === "absent");

function changedRepositories({ before, after }: FinishedCommand) {
  return before.repositories.flatMap(({ path, history }) => {
    const later = after.repositories.find((each) => each.path === path);
    if (later?.history.refsHash === history.refsHash) return [];
    return { path: below(path, ".git"), change: later ? "changed" : "deleted" };
  });
}

async function summarise(command: FinishedCommand, open: Set<string>) {
  const { changes } = await changesOf(command);
  const files = changes
    .filter((change) => !isFolder(change))
    .map((change) => ({ path: change.path, change: kindOf(change) }));
  return {
    id: command.id,
    time: new Date(command.endedMs).toISOString(),
    conversation: command.session,
    project: command.root,
    command: shortText(command.command, 500),
    changes: [...files, ...changedRepositories(command)],
    lost: command.lost.map(({ path }) => path),
    undone: command.lost.length > 0 && !open.has(command.id),
  };
}

type Summary = Awaited<ReturnType<typeof summarise>>;

async function recentIn(root: string): Promise<Summary[]> {
  const open = new Set(lossesIn(root).map(({ id }) => id));
  const summaries: Summary[] = [];
  for (const command of newestFirst(root)) {
    // A loss that is not undone is listed however many commands came after it.
    if (summaries.length >= MOST_COMMANDS && open.size === 0) break;
    if (summaries.length >= MOST_COMMANDS && !open.has(command.id)) continue;
    const summary = await summarise(command, open);
    if (summary.changes.length + summary.lost.length > 0) summaries.push(summary);
    open.delete(command.id);
  }
  return summaries;
}

function changesText({ changes, lost, undone }: Summary): string {
  const parts = KINDS.flatMap((kind) => {
    const names = changes.filter(({ change }) => change === kind).map(({ path }) => clip(visibleName(path), 40));
    return names.length > 0 ? `${kind} ${someOf(names, 2)}` : [];
  });
  return `${lost.length === 0 ? "" : undone ? "(undone) " : "(LOSS) "}${parts.join("; ")}`;
}

export async function listCommands(roots: string[], asJson = false): Promise<void> {
  const summaries: Summary[] = [];
  for (const root of roots) summaries.push(...(await recentIn(root)));
  summaries.sort((a, b) => b.time.localeCompare(a.time));
  if (asJson) return printJson(summaries);
  if (summaries.length === 0) return print("No changes by commands are on record here.\n");
  const rows = summaries.map((summary) => [
    summary.id,
    ago(Date.parse(summary.time)),
    shortText(shortId(summary.conversation), 8),
    clip(summary.command, 40),
    changesText(summary),
  ]);
  printTable([["ID", "WHEN", "CONVERSATION", "COMMAND", "CHANGES"], ...rows]);
}
