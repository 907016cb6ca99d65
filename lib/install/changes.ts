// Commands first work out every change, so that a refusal or --dry-run leaves nothing half done.
import { readFileSync, readlinkSync, statSync } from "node:fs";
import { dirname, join, resolve } from "../deps/path.ts";
import { unlessMissing } from "../system/errors.ts";
import { exists, realFolder } from "../system/read-files.ts";
import { runtime } from "../system/runtime.ts";
import { type Checksums, checksumOf, type Files, isCheckout, MANIFEST_FILE, readManifest } from "./manifest.ts";

export interface Change {
  path: string;
  /** Undefined for a new file. */
  before: string | undefined;
  /** Undefined to remove the file. */
  after: string | undefined;
  /** Exact permissions. Unset, they follow the umask, and a script is executable. */
  mode?: number;
  /** Where the present file goes, because the user has changed it. */
  keepAs?: string;
}

/** With its BOM, if it has one. */
export const readExactly = (path: string): string | undefined => unlessMissing(() => readFileSync(path, "utf8"));

export const isExecutable = (path: string): boolean => (statSync(path).mode & 0o100) !== 0;

function unusedName(path: string): string {
  let name = `${path}.yours`;
  for (let number = 2; exists(name); number++) name = `${path}.yours${number}`;
  return name;
}

/** Makes `root` hold `wanted`, and removes what else Baton had `recorded` there. */
export function fileChanges(root: string, wanted: Files, recorded: Checksums): Change[] {
  return [...new Set([...wanted.keys(), ...Object.keys(recorded)])].flatMap((name): Change[] => {
    const path = join(root, name);
    const [before, after] = [readExactly(path), wanted.get(name)];
    if (before === after && (!after?.startsWith("#!") || isExecutable(path))) return [];
    const known = [recorded[name], after !== undefined && checksumOf(after)];
    const isEdited = before !== undefined && !known.includes(checksumOf(before));
    return [{ path, before, after, keepAs: isEdited ? unusedName(path) : undefined }];
  });
}

/** The same for a copy of Baton, by its manifest. */
export function copyChanges(copy: string, wanted: Files): Change[] {
  if (isCheckout(copy) && wanted.size === 0) return [];
  if (isCheckout(copy))
    throw new Error(`${copy} is a clone of Baton, and the copy would overwrite it. Move it elsewhere.`);
  const manifest = readManifest(copy);
  // The manifest cannot hold its own checksum, and is never the user's to keep.
  const own = manifest && { [MANIFEST_FILE]: checksumOf(readExactly(join(copy, MANIFEST_FILE)) ?? "") };
  return fileChanges(copy, wanted, { ...manifest?.checksums, ...own });
}

/** Also where the link's target does not exist yet. */
function linkTarget(path: string): string {
  const real = unlessMissing(() => runtime.realPath(path));
  if (real || !runtime.lstat(path)?.isSymlink) return real ?? path;
  return linkTarget(resolve(realFolder(dirname(path)), readlinkSync(path)));
}

/** For a file that is the user's: a symlink stays one, and the file keeps its permissions. */
export function editOf(path: string, after: string | undefined): Change[] {
  const real = linkTarget(path);
  const before = readExactly(real);
  const mode = before === undefined ? undefined : statSync(real).mode & 0o777;
  return before === after ? [] : [{ path: real, before, after, mode }];
}
