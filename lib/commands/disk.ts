// Looks at paths that a command names, which may be too long, unreadable or loops of links.
import { basename, dirname, join } from "../deps/path.ts";
import { type FileInfo, runtime } from "../system/runtime.ts";
import { DEEP, isLiteral, matcher } from "./marks.ts";

const MOST_MATCHES = 2000;

export function unlessUnreadable<T>(look: () => T): T | undefined {
  try {
    return look();
  } catch {
    return undefined;
  }
}

export const infoOf = (path: string): FileInfo | undefined => unlessUnreadable(() => runtime.stat(path));

/** With the links resolved in as much of the path as exists. */
export function realPath(path: string): string {
  const missing: string[] = [];
  for (let start = path; start !== dirname(start); start = dirname(start)) {
    const real = isLiteral(start) && infoOf(start) && unlessUnreadable(() => runtime.realPath(start));
    if (real) return join(real, ...missing);
    missing.unshift(basename(start));
  }
  return path;
}

/** The existing paths that an absolute pattern names. `**` is not descended into. */
export function existing(pattern: string): string[] {
  if (isLiteral(pattern)) return infoOf(pattern) ? [pattern] : [];
  let paths = ["/"];
  for (const name of pattern.replaceAll(`${DEEP}/`, "").split("/").filter(Boolean)) {
    const matches = matcher(name);
    const namesIn = (folder: string) => unlessUnreadable(() => runtime.list(folder))?.filter(matches) ?? [];
    paths = paths.flatMap((folder) => (isLiteral(name) ? [name] : namesIn(folder)).map((entry) => join(folder, entry)));
    paths = paths.slice(0, MOST_MATCHES);
  }
  return paths.filter(infoOf);
}
