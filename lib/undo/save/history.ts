// A repository's git folder: branches, stashes, the index, config and hooks, and links to its objects.

import { basename } from "../../deps/path.ts";
import { type FileInfo, runtime } from "../../system/runtime.ts";
import { shortHash } from "../../text/hash.ts";
import { TICK_MS, TIME_STEP_MS } from "../file-times.ts";
import { below } from "../relative-paths.ts";
import { byPath, contentKey, type Entry, type History } from "../snapshot.ts";
import { type GitFolderStamp, isAsStamped, isTopOfGit, namesWithoutLocks, stampOf, stampOfAll } from "../stamps.ts";
import { historyEntries, piecesOfFile, piecesOfIndex } from "../store/content.ts";
import type { FileSaver } from "./file-saver.ts";
import { type LinkedObjects, saveObjects } from "./objects.ts";

/** Objects are linked, a submodule is saved as a repository of its own, and the rest can be made again. */
const LEFT_OUT = ["objects", "lfs", "modules", "annex", "rr-cache", "FETCH_HEAD", "fsmonitor--daemon", "lost-found"];
const MOST_FILES = 50_000;

export interface KnownHistory extends GitFolderStamp {
  history: History;
  objects: LinkedObjects;
}

const isRef = (path: string): boolean => /^(?:refs\/(?!remotes)|packed-refs$|reftable\/|logs\/refs\/stash$)/.test(path);

function isWitness({ kind, path }: Entry): boolean {
  if (path.startsWith("logs/refs/")) return false;
  return kind === "folder" || !(/^(?:refs|logs)\//.test(path) || path.endsWith(".sample"));
}

/** A file system that keeps fractions of a second still moves its clock in steps. */
const hasSettled = ({ modifiedMs }: FileInfo, atMs: number): boolean =>
  atMs - modifiedMs > (modifiedMs % 1000 === 0 ? TIME_STEP_MS : 5 * TICK_MS);

async function saveFiles(commonDir: string, known: Map<string, Entry>, saver: FileSaver) {
  const saved: { entry: Entry; info: FileInfo; stamp: string }[] = [];
  const paths = [""];
  for (const path of paths) {
    const file = below(commonDir, path);
    const info = path ? runtime.lstat(file) : runtime.stat(file);
    if (!info) continue;
    const pieces = basename(path) === "index" ? piecesOfIndex : piecesOfFile;
    const version = await saver.save(file, info, known.get(path), pieces);
    const names = info.isDirectory ? namesWithoutLocks(file) : [];
    const isTop = isTopOfGit(path);
    saved.push({
      entry: { ...version, path, standing: "unlisted" },
      info,
      stamp: isTop ? names.join() : stampOf(info),
    });
    if (paths.length > MOST_FILES) continue;
    for (const name of names) if (!(isTop && LEFT_OUT.includes(name))) paths.push(below(path, name));
  }
  return { saved, isWhole: paths.length <= MOST_FILES };
}

export async function saveHistory(
  commonDir: string,
  known: KnownHistory | undefined,
  saver: FileSaver,
): Promise<KnownHistory> {
  if (known && isAsStamped(commonDir, known)) return known;

  const startedMs = Date.now();
  const earlier = byPath(known ? historyEntries(known.history.files) : []);
  const { saved, isWhole } = await saveFiles(commonDir, earlier, saver);
  // After the refs, so that every object that they name is there.
  const objects = saveObjects(commonDir, known?.objects, saver);
  const entries = saved.map(({ entry }) => entry);
  const refs = entries.flatMap((entry) =>
    entry.kind === "file" && isRef(entry.path) ? [entry.path, contentKey(entry)] : [],
  );
  const gaps = entries.flatMap((entry) => (entry.kind === "unsaved" ? `has a file that ${entry.why}` : []));
  const gap = objects.gap ?? gaps[0] ?? (isWhole ? undefined : "has too many files");
  const witnesses = saved.filter(({ entry }) => isWitness(entry));
  const isSteady =
    !saver.ranOutOfTime && witnesses.every(({ entry, info }) => isTopOfGit(entry.path) || hasSettled(info, startedMs));
  return {
    history: {
      files: await saver.content.addJson(entries),
      objects: objects.name,
      refsHash: shortHash(refs.join()),
      gap,
    },
    objects,
    witnesses: witnesses.map(({ entry }) => entry.path),
    stamp: isSteady ? stampOfAll(witnesses.map(({ stamp }) => stamp)) : "",
  };
}
