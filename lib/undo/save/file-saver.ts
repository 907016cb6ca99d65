import { basename, dirname } from "../../deps/path.ts";
import { hasCode, unlessUnreadable } from "../../system/errors.ts";
import { listFolder } from "../../system/read-files.ts";
import { type FileInfo, runtime } from "../../system/runtime.ts";
import { TIME_STEP_MS } from "../file-times.ts";
import { ABSENT, contentKey, type SavedFile, type Unsaved, type Version } from "../snapshot.ts";
import { stampOf } from "../stamps.ts";
import { ContentWriter, piecesOfFile } from "../store/content.ts";
import { type Limits, MB } from "../store/layout.ts";

export const OUT_OF_TIME = "could not be saved in time";

export const NOT_UTF8 = "has a name that is not UTF-8";

export function unsaved(why: string, info?: FileInfo): Unsaved {
  const { isDirectory: isFolder = false, size = 0, modifiedMs = 0 } = info ?? {};
  return { kind: "unsaved", why, isFolder, size, modifiedMs };
}

/** Undefined when nothing is there. A path that cannot be looked at is not known to be absent. */
export function look(path: string): FileInfo | Unsaved | undefined {
  try {
    // Deno turns bytes that are not UTF-8 into this sign, and then cannot find the file.
    const isMisread = () => path.includes("\uFFFD") && listFolder(dirname(path)).includes(basename(path));
    return runtime.lstat(path) ?? (isMisread() ? unsaved(NOT_UTF8) : undefined);
  } catch (error) {
    if (hasCode(error, "EACCES", "EPERM", "ELOOP", "ENAMETOOLONG")) return unsaved("cannot be read");
    throw error;
  }
}

/** Deno cannot read a target that is not UTF-8. */
export function linkAt(path: string, info: FileInfo): Version {
  const target = unlessUnreadable(() => runtime.readLink(path));
  return target === undefined ? unsaved("cannot be read", info) : { kind: "link", target };
}

const megabytes = (size: number): string => `${Math.ceil(size / MB).toLocaleString("en-US")} MB`;

/** Copies files into the store, within the limits of one snapshot. */
export class FileSaver {
  readonly content = new ContentWriter();
  readonly limits: Limits;
  /** Whether something was left out for lack of time. */
  ranOutOfTime = false;
  #deadlineMs: number;
  #roomLeft: number;

  constructor(limits: Limits, deadlineMs: number) {
    this.limits = limits;
    this.#deadlineMs = deadlineMs;
    // The store must be able to hold a project before and after a command.
    this.#roomLeft = (limits.maxTotalMb * MB) / 2;
  }

  msLeft(): number {
    return Math.max(1, this.#deadlineMs - Date.now());
  }

  isLate(): boolean {
    this.ranOutOfTime ||= Date.now() >= this.#deadlineMs;
    return this.ranOutOfTime;
  }

  /** Sets room aside for a file, or says why there is none. */
  refusal(size: number): string | undefined {
    if (size > this.limits.maxFileMb * MB) return `is ${megabytes(size)}, over undo.maxFileMb`;
    if (size > this.#roomLeft) return "does not fit in undo.maxTotalMb";
    this.#roomLeft -= size;
    return undefined;
  }

  /** `known` is what an earlier snapshot had at this path. */
  async save(path: string, info: FileInfo | undefined, known?: Version, pieces = piecesOfFile): Promise<Version> {
    if (!info) return ABSENT;
    if (info.isDirectory) return { kind: "folder", mode: info.mode };
    if (info.isSymlink) return linkAt(path, info);
    try {
      // Reading a pipe or a device could wait for ever.
      if (!info.isFile) return { kind: "generated" };
      const refusal = this.refusal(info.size);
      if (refusal) return unsaved(refusal, info);
      if (known?.kind === "file" && known.stamp === stampOf(info)) return known;
      const saved = await this.#copy(path, info, pieces);
      const isAsKnown = saved.kind === "file" && known?.kind === "file" && contentKey(saved) === contentKey(known);
      return isAsKnown ? { ...saved, outputOf: known.outputOf } : saved;
    } catch (error) {
      if (!runtime.lstat(path)) return ABSENT;
      const isOwnFault = error instanceof Error && error.message.includes(path);
      if (isOwnFault && hasCode(error, "EACCES", "EPERM", "EIO")) return unsaved("cannot be read", info);
      throw error;
    }
  }

  async #copy(path: string, info: FileInfo, pieces: typeof piecesOfFile, tries = 2): Promise<SavedFile | Unsaved> {
    const hasSettled = Date.now() - info.changedMs > TIME_STEP_MS;
    const chunks: string[] = [];
    let size = 0;
    for (const piece of pieces(path, info.size)) {
      if (this.isLate()) return unsaved(OUT_OF_TIME, info);
      chunks.push(await this.content.add(piece));
      size += piece.length;
    }
    const now = runtime.lstat(path);
    const isSteady = now && stampOf(now) === stampOf(info);
    if (now?.isFile && !isSteady && tries > 1) return this.#copy(path, now, pieces, tries - 1);
    const stamp = isSteady && hasSettled ? stampOf(info) : undefined;
    return { kind: "file", mode: info.mode, size, chunks, modifiedMs: info.modifiedMs, stamp };
  }
}
