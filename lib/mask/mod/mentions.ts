// The files and folders that a call names, which the search of the project may not have reached.
import type { Client } from "../../mod/client.ts";
import { CONFIG_PATH } from "../../secrets/config-paths.ts";

export interface Mentioned {
  /** The paths that Baton has judged, or is about to. */
  judged: Set<string>;
  named: string[];
}

const WORTH_JUDGING = [CONFIG_PATH, /(?<![a-z])(?:flask)?env(?:rc)?(?![a-z])[^/]*$/i];
/** A fixture's key is made up, and a dependency's is not the user's. */
const NOT_OWN = /\/(?:fixtures|testdata|node_modules|site-packages|vendor)\//;
/** Commands name these all the time. */
const SYSTEM = /^\/(?:dev|proc|usr|bin)\//;

/** A file that may hold secrets, or else the folder of a path outside the project. */
async function placeOf($: Client, path: string, isWorthJudging: boolean): Promise<string | undefined> {
  const kind = (await $.fs.stat(path).catch(() => undefined))?.kind;
  if (kind === "file") return isWorthJudging ? path : path.slice(0, path.lastIndexOf("/"));
  return kind === "dir" ? path : undefined;
}

/** Resolves to whether `text` names anything new. */
export async function takeInMentions(
  $: Client,
  { judged, named }: Mentioned,
  text: string,
  root: string,
  cwd: string,
): Promise<boolean> {
  const home = text.includes("~/") ? await $.env.get("HOME") : "";
  // A tool's path can hold spaces, and then it is the whole text.
  const words = new Set([text.slice(0, 500), ...(text.slice(0, 2000).match(/[\w./~-]+/g) ?? [])]);
  const places = Array.from(words, (word) => {
    const path = /^~?\//.test(word) ? word.replace(/^~/, home ?? "") : `${cwd}/${word}`;
    const isOutside = word.startsWith("../") || (/^~?\/\.?\w/.test(word) && !`${path}/`.startsWith(`${root}/`));
    const isWorthJudging = WORTH_JUDGING.some((pattern) => pattern.test(path));
    const isNew = (isOutside ? !SYSTEM.test(path) : isWorthJudging) && !judged.has(path) && !NOT_OWN.test(path);
    return isNew ? placeOf($, path, isWorthJudging) : undefined;
  });
  const count = named.length;
  for (const place of await Promise.all(places))
    if (place && !judged.has(place) && !named.includes(place)) named.push(place);
  return named.length > count;
}
