// Puts files back. Each is written beside its place and renamed, so a kill or a full disk leaves the old or the new,
// and nothing is ever written through a link, hard or soft.
import * as fs from "node:fs";
import { basename, dirname } from "../../deps/path.ts";
import { asOnDisk } from "../../system/byte-names.ts";
import { hasCode, messageOf } from "../../system/errors.ts";
import { runtime } from "../../system/runtime.ts";
import { shortHash } from "../../text/hash.ts";
import { databaseOf } from "../file-kinds.ts";
import { below, isWithinAny, parentsOf } from "../relative-paths.ts";
import type { SavedFile } from "../snapshot.ts";
import { piecesOfFile, verifiedPieces } from "../store/content.ts";
import { PRIVATE_FOLDER } from "../store/layout.ts";
import type { Restorable } from "./checkout.ts";
import type { FileStep, LeftAlone } from "./plan-files.ts";

const REASONS = {
  ENOSPC: "the disk is full",
  EDQUOT: "the disk is full",
  EACCES: "permission denied",
  ENOTEMPTY: "it is now a folder with other files in it",
};

export const reasonOf = (error: unknown): string =>
  Object.entries(REASONS).find(([code]) => hasCode(error, code))?.[1] ?? messageOf(error);

/** The same at every try, so that the next one clears away what a killed one left. */
const draftOf = (file: string): string => `${dirname(file)}/.baton-undo-${shortHash(basename(file))}.tmp`;

function checkParents(root: string, path: string): void {
  for (const parent of parentsOf(path).filter(Boolean).reverse()) {
    const info = runtime.lstat(below(root, parent));
    if (info && !info.isDirectory) throw new Error(`${parent} is no longer a folder`);
  }
}

async function writeDraft(draft: string, wanted: SavedFile & Restorable): Promise<void> {
  const file = fs.openSync(asOnDisk(draft), "wx", 0o600);
  try {
    const pieces = wanted.source ? piecesOfFile(wanted.source, wanted.size) : verifiedPieces(wanted.chunks);
    for await (const piece of pieces) fs.writeFileSync(file, piece);
  } finally {
    fs.closeSync(file);
  }
  fs.chmodSync(asOnDisk(draft), wanted.mode);
}

/** Git does not see empty folders, so no step removes them. Throws where there is a file. */
function removeEmptyFolders(folder: string): void {
  const paths = runtime.listExactly(folder).map((name) => `${folder}/${name}`);
  for (const path of paths) if (runtime.lstat(path)?.isDirectory) removeEmptyFolders(path);
  fs.rmdirSync(asOnDisk(folder));
}

async function putBack(file: string, { now, wanted }: FileStep, checkUntouched: () => void): Promise<void> {
  fs.mkdirSync(asOnDisk(dirname(file)), { recursive: true });
  if (wanted.kind === "folder") {
    if (now.kind === "file" || now.kind === "link") fs.unlinkSync(asOnDisk(file));
    fs.mkdirSync(asOnDisk(file), { recursive: true, mode: PRIVATE_FOLDER });
    // Its own mode comes last, because that may be one that forbids writing.
    fs.chmodSync(asOnDisk(file), wanted.mode | PRIVATE_FOLDER);
    return;
  }
  const draft = draftOf(file);
  const removeDraft = () => runtime.lstat(draft) && fs.unlinkSync(asOnDisk(draft));
  try {
    removeDraft();
    if (wanted.kind === "link") fs.symlinkSync(asOnDisk(wanted.target), asOnDisk(draft));
    if (wanted.kind === "file") await writeDraft(draft, wanted);
    checkUntouched();
    if (now.kind === "folder") removeEmptyFolders(file);
    fs.renameSync(asOnDisk(draft), asOnDisk(file));
  } finally {
    removeDraft();
  }
}

/** A folder that has come to hold something else stays. */
function takeAway(file: string, { now }: FileStep): void {
  if (now.kind !== "folder") fs.unlinkSync(asOnDisk(file));
  else if (runtime.listExactly(file).length === 0) fs.rmdirSync(asOnDisk(file));
}

/** `isUntouched` is asked at the last moment. Gives the paths that could not be put back. */
export async function writeFiles(
  root: string,
  steps: FileStep[],
  isUntouched: (step: FileStep) => boolean,
): Promise<LeftAlone[]> {
  const failed = new Map<string, string>();
  async function attempt(step: FileStep, action: typeof putBack | typeof takeAway): Promise<void> {
    const checkUntouched = () => {
      checkParents(root, step.path);
      if (!isUntouched(step)) throw new Error("it was changed just now");
    };
    try {
      checkUntouched();
      await action(below(root, step.path), step, checkUntouched);
    } catch (error) {
      failed.set(step.path, `could not be put back: ${reasonOf(error)}`);
    }
  }

  const writes = steps.filter(({ wanted }) => wanted.kind !== "absent");
  const removals = steps.filter(({ wanted }) => wanted.kind === "absent").reverse();
  const files = new Set(writes.filter(({ wanted }) => wanted.kind !== "folder").map(({ path }) => path));
  // A folder may stand where a file was, and a journal of another moment would be replayed into its database.
  const isInTheWay = ({ path }: FileStep) => isWithinAny(files, databaseOf(path));

  for (const step of removals.filter(isInTheWay)) await attempt(step, takeAway);
  for (const step of writes) {
    const database = databaseOf(step.path);
    if (failed.has(database)) failed.set(step.path, `stays with ${database}`);
    else await attempt(step, putBack);
  }
  // The other name of a renamed file stays for as long as the first is not back.
  const isComplete = failed.size === 0;
  for (const step of removals.filter((each) => !isInTheWay(each))) {
    if (isComplete) await attempt(step, takeAway);
    else failed.set(step.path, "stays, because not everything could be put back");
  }

  for (const { path, wanted } of writes.reverse()) {
    if (wanted.kind === "folder" && !failed.has(path)) fs.chmodSync(asOnDisk(below(root, path)), wanted.mode);
  }
  return Array.from(failed, ([path, why]) => ({ path, why }));
}
