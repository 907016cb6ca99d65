import { writeAtomically } from "../../system/write-files.ts";
import { below } from "../relative-paths.ts";
import { holdsHome } from "../roots.ts";
import { byPath, type Entry, type SavedRepository, type Snapshot, type Standing } from "../snapshot.ts";
import { projectPath } from "../store/layout.ts";
import { readRecord, recordText } from "../store/records.ts";
import { type FileSaver, unsaved } from "./file-saver.ts";
import { Finder, type Found, type FoundRepository } from "./finder.ts";
import { type KnownHistory, saveHistory } from "./history.ts";
import type { Inventory } from "./inventory.ts";
import { type EarlyStatus, isSlow, markSlow } from "./status.ts";

export const NOT_NAMED = "is saved only as far as a command names its files";

/** A project's newest snapshot, and what spares the next one from looking again. */
export interface Latest {
  root: string;
  /** As in the command that it was taken for. */
  project?: string;
  /** The folder that Claude works in, from the root. */
  working: string;
  snapshot: Snapshot;
  inventories: Record<string, Inventory>;
  histories: Record<string, KnownHistory>;
  /** The reasons for leaving files out that the user has heard of. */
  toldGaps?: string[];
}

export interface Wanted {
  /** These two are by default as in the latest snapshot. */
  project?: string;
  working?: string;
  /** What the command's text names. */
  named: string[];
  /** Paths to list whatever git says of them. */
  paths: string[];
  status?: EarlyStatus;
  /** The modes that were noted for committed files are out of date. */
  needsSurvey?: boolean;
}

export const latestPath = (root: string): string => projectPath(root, "latest.json");

export const readLatest = (root: string): Latest | undefined => readRecord(latestPath(root));

export function saveLatest(latest: Latest, earlier: Latest | undefined): void {
  const text = recordText(latest);
  // It also says what the project was before it was deleted.
  const isGone =
    earlier &&
    latest.snapshot.repositories.length === 0 &&
    latest.snapshot.entries.every(({ path, kind }) => path === "" || kind === "absent");
  if (!isGone && text !== (earlier && recordText(earlier))) writeAtomically(latestPath(latest.root), text);
}

const URGENCY: Record<Standing, number> = { changed: 0, untracked: 1, ignored: 2, unlisted: 3 };

/** When time or room runs out, it does so on the large and the ignored. */
async function saveFound(root: string, found: Found[], known: Map<string, Entry>, saver: FileSaver): Promise<Entry[]> {
  const weight = ({ standing, info }: Found) => ((info?.size ?? 0) + 100_000) * 10 ** URGENCY[standing];
  const entries: Entry[] = [];
  for (const { path, standing, info, version, isStaged } of found.sort((a, b) => weight(a) - weight(b))) {
    entries.push({
      ...(version ?? (await saver.save(below(root, path), info, known.get(path)))),
      path,
      standing,
      isStaged,
    });
  }
  return entries.sort((a, b) => (a.path < b.path ? -1 : 1));
}

async function saveRepositories(found: FoundRepository[], earlier: Latest | undefined, saver: FileSaver) {
  const histories: Latest["histories"] = {};
  const inventories: Latest["inventories"] = {};
  const repositories: SavedRepository[] = [];
  for (const { path, gitDir, commonDir, commit, inventory } of found) {
    const known = histories[commonDir] ?? (await saveHistory(commonDir, earlier?.histories[commonDir], saver));
    histories[commonDir] = known;
    if (inventory) inventories[gitDir] = inventory;
    const { modes, tracked } = inventory ?? {};
    const isListed = inventory !== undefined;
    repositories.push({ path, gitDir, commonDir, commit, isListed, history: known.history, modes, tracked });
  }
  return { histories, inventories, repositories };
}

/** Reads the project, and writes only to the store. Run it inside `usingStore`, with `earlier` read there too. */
export async function takeSnapshot(
  root: string,
  wanted: Wanted,
  earlier: Latest | undefined,
  saver: FileSaver,
): Promise<Latest> {
  const working = wanted.working ?? earlier?.working ?? "";
  const inventories = wanted.needsSurvey ? {} : (earlier?.inventories ?? {});
  const finder = new Finder(root, working, saver, { inventories, status: wanted.status });
  const skipsGit = wanted.status?.worktree !== root && isSlow(root);
  if (skipsGit || holdsHome(root)) {
    for (const path of wanted.named.filter(Boolean)) {
      finder.addWithParents(path);
      finder.addTree(path, "untracked");
    }
    const top = finder.addPath("", "unlisted");
    top.version ??= unsaved(NOT_NAMED, top.info);
    if (skipsGit) await finder.addHistory();
  } else finder.addTree("", "untracked");
  await finder.finish();
  if (!skipsGit && finder.repositories.some(({ inventory }) => !inventory) && saver.isLate()) markSlow(root);
  for (const path of [...wanted.named, ...wanted.paths]) if (!finder.found.has(path)) finder.addWithParents(path);

  const known = byPath(earlier?.snapshot.entries ?? []);
  const entries = await saveFound(root, [...finder.found.values()], known, saver);
  const { repositories, ...kept } = await saveRepositories(finder.repositories, earlier, saver);
  const project = wanted.project ?? earlier?.project;
  return { root, project, working, snapshot: { entries, repositories }, ...kept, toldGaps: earlier?.toldGaps };
}
