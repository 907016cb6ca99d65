// Looks at paths that a command names, which may be too long, unreadable or loops of links.

import { basename, dirname, join, resolve } from "../deps/path.ts";
import { unlessUnreadable } from "../system/errors.ts";
import { fileInfo } from "../system/read-files.ts";
import { runtime } from "../system/runtime.ts";
import { isAscii } from "../text/words.ts";
import { DEEP, fixedPart, isLiteral, matcher } from "./marks.ts";

export const MOST_MATCHES = 2000;
/** On macOS this prefix leads to the same files, but is no link. */
const DATA_VOLUME = "/System/Volumes/Data";

const namesIn = (folder: string): string[] => unlessUnreadable(() => runtime.list(folder)) ?? [];

/** Whether the disk finds this existing path under another letter case too. */
function ignoresCase(path: string): boolean {
  const other = path.replace(/[a-z](?=[^a-z]*$)/i, (letter) =>
    letter < "a" ? letter.toLowerCase() : letter.toUpperCase(),
  );
  return other !== path && Boolean(fileInfo(other));
}

/** The entry of a folder that a name leads to. On macOS, `SRC` finds `src`, and `é` finds either of its forms. */
export function entryOf(folder: string, name: string): string {
  const path = join(folder, name);
  if (!isLiteral(path) || (isAscii(name) && !ignoresCase(path))) return path;
  const names = namesIn(folder);
  if (names.includes(name)) return path;
  const fold = fileInfo(path) ? (text: string) => text.normalize().toLowerCase() : (text: string) => text.normalize();
  return join(folder, names.find((entry) => fold(entry) === fold(name)) ?? name);
}

export const spelledAsOnDisk = (path: string): string =>
  isAscii(path) && !ignoresCase(path) ? path : path.split("/").reduce(entryOf, "/");

/** With the links resolved in as much of the path as exists, and its names as the disk spells them. */
export function realPath(typed: string): string {
  const plain = typed.startsWith(`${DATA_VOLUME}/`) ? typed.slice(DATA_VOLUME.length) : typed;
  const path = isAscii(plain) || !plain.startsWith("/") ? plain : spelledAsOnDisk(plain);
  const missing: string[] = [];
  for (let start = path; start !== dirname(start); start = dirname(start)) {
    const real = isLiteral(start) && fileInfo(start) && unlessUnreadable(() => runtime.realPath(start));
    if (real) return missing.length > 0 ? join(spelledAsOnDisk(real), ...missing) : spelledAsOnDisk(real);
    missing.unshift(basename(start));
  }
  return path;
}

/** Deleting or moving a link touches only the link, unless a closing slash leads through it. */
export function realEntry(path: string): string {
  return path.endsWith("/") ? realPath(resolve(path)) : entryOf(realPath(dirname(path)), basename(path));
}

/** The existing paths that an absolute pattern names. `**` is not descended into. */
export function existing(pattern: string): string[] {
  if (isLiteral(pattern)) return fileInfo(pattern) ? [pattern] : [];
  const start = fixedPart(pattern);
  let paths = [start];
  for (const name of pattern.slice(start.length).replaceAll(`${DEEP}/`, "").split("/").filter(Boolean)) {
    const matches = matcher(name);
    const found = (folder: string) => (isLiteral(name) ? [name] : namesIn(folder).filter(matches));
    paths = paths.flatMap((folder) => found(folder).map((entry) => join(folder, entry)));
    paths = paths.slice(0, MOST_MATCHES);
  }
  return paths.filter(fileInfo);
}
