// Tells that a file has not changed, without reading it.
import { type FileInfo, runtime } from "../system/runtime.ts";
import { shortHash } from "../text/hash.ts";

/** Tells without a walk whether a git folder has changed. */
export interface GitFolderStamp {
  /** Git replaces a ref by renaming, which shows in its folder's stamp. So these few paths stand for the whole. */
  witnesses: string[];
  /** Empty when a change could still go unseen. */
  stamp: string;
}

export const stampOf = ({ size, modifiedMs, changedMs, inode, mode }: FileInfo): string =>
  `${size},${modifiedMs},${changedMs},${inode},${mode}`;

export const stampOfAll = (infos: (FileInfo | undefined)[]): string =>
  shortHash(infos.map((info) => info && stampOf(info)).join(" "));

export const isAsStamped = (commonDir: string, known: GitFolderStamp | undefined): boolean =>
  known !== undefined &&
  known.stamp === stampOfAll(known.witnesses.map((path) => runtime.lstat(`${commonDir}/${path}`)));
