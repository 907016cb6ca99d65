// Git never changes an object in place, so a hard link keeps it at no cost. Across file systems it is copied.

import { dirname } from "../../deps/path.ts";
import { hasCode, unlessMissing } from "../../system/errors.ts";
import { listFolder } from "../../system/read-files.ts";
import { runtime } from "../../system/runtime.ts";
import { replaceFile } from "../../system/write-files.ts";
import { TIME_STEP_MS } from "../file-times.ts";
import { diskBytes } from "../store/content.ts";
import { PRIVATE_FOLDER, randomId, storePath } from "../store/layout.ts";
import { type FileSaver, OUT_OF_TIME } from "./file-saver.ts";

export interface LinkedObjects {
  /** A folder of the store, laid out as the git folder is. */
  name: string;
  /** Every object from before this time is in it, or was found too large. */
  linkedMs: number;
  gap?: string;
}

const isLooseFolder = (name: string): boolean => /^[0-9a-f]{2}$/.test(name);
const isLoose = (name: string): boolean => /^[0-9a-f]{38,}$/.test(name);
const isPackFile = (name: string): boolean => /^\w[^.]*\.(?:pack|idx|promisor)$/.test(name);

/** The files of objects that `from` has and `to` lacks, from the git folder. Old loose folders are not looked into. */
export function missingObjects(from: string, to: string, sinceMs = 0): string[] {
  const missingIn = (folder: string, isWanted: (name: string) => boolean): string[] => {
    const present = new Set(listFolder(`${to}/${folder}`));
    const names = unlessMissing(() => listFolder(`${from}/${folder}`)) ?? [];
    return names.filter((name) => isWanted(name) && !present.has(name)).map((name) => `${folder}/${name}`);
  };
  const foldersIn = (folder: string): string[] =>
    listFolder(`${from}/${folder}`).flatMap((name) => (isLooseFolder(name) ? `${folder}/${name}` : []));
  const isRecent = (folder: string) => (runtime.lstat(`${from}/${folder}`)?.changedMs ?? 0) >= sinceMs;
  const loose = [...foldersIn("objects"), ...foldersIn("lfs/objects").flatMap(foldersIn)].filter(isRecent);
  return [
    ...loose.flatMap((folder) => missingIn(folder, isLoose)),
    // In this order git finds no index whose pack has yet to come.
    ...missingIn("objects/pack", isPackFile).sort().reverse(),
    ...missingIn("objects/info", (name) => name === "alternates"),
  ];
}

/** False where the two cannot share a file. */
export function linkObject(from: string, to: string): boolean {
  try {
    runtime.hardLink(from, to);
    return true;
  } catch (error) {
    // Another terminal was faster, or git has just packed it.
    if (hasCode(error, "EEXIST", "ENOENT")) return true;
    if (hasCode(error, "ENOSPC", "EDQUOT")) throw error;
    return false;
  }
}

function copyObject(from: string, to: string, saver: FileSaver): string | undefined {
  const size = runtime.lstat(from)?.size ?? 0;
  const refusal = saver.refusal(size);
  if (refusal) return `has a pack on another file system that ${refusal}`;
  unlessMissing(() =>
    replaceFile(to, (scratch) => {
      runtime.copyFile(from, scratch);
      runtime.setMode(scratch, 0o600);
    }),
  );
  saver.content.addedBytes += diskBytes(size);
  return undefined;
}

/** Once git has repacked, a new folder is begun, so that the old packs go when the last snapshot that needs them does. */
function stillFits({ name }: LinkedObjects, commonDir: string): boolean {
  const packs = listFolder(storePath("objects", name, "objects/pack")).filter(isPackFile);
  const hasPacks = packs.every((pack) => runtime.lstat(`${commonDir}/objects/pack/${pack}`));
  return hasPacks && runtime.stat(storePath("objects", name)) !== undefined;
}

export function saveObjects(commonDir: string, known: LinkedObjects | undefined, saver: FileSaver): LinkedObjects {
  const earlier = known && stillFits(known, commonDir) ? known : { name: randomId(), linkedMs: 0 };
  const folder = storePath("objects", earlier.name);
  const startedMs = Date.now();
  const made = new Set<string>();
  let gap: string | undefined;
  runtime.makeFolders(`${folder}/objects`, PRIVATE_FOLDER);
  for (const path of missingObjects(commonDir, folder, earlier.linkedMs - TIME_STEP_MS)) {
    if (saver.isLate()) return { ...earlier, gap: OUT_OF_TIME };
    const [from, to] = [`${commonDir}/${path}`, `${folder}/${path}`];
    if (!made.has(dirname(to))) runtime.makeFolders(dirname(to), PRIVATE_FOLDER);
    made.add(dirname(to));
    if (!linkObject(from, to)) gap = copyObject(from, to, saver) ?? gap;
  }
  return { name: earlier.name, linkedMs: startedMs, gap };
}
