// What git holds after a command: content that was committed or stashed is not lost.

import { git } from "../../git/run.ts";
import { runtime } from "../../system/runtime.ts";
import { hexDigest } from "../../text/hash.ts";
import { TICK_MS } from "../file-times.ts";
import { contentKey, type SavedFile, type SavedRepository } from "../snapshot.ts";
import { joinedChunks } from "../store/content.ts";
import { gitFile } from "../store/saved-index.ts";
import { textOf } from "./likeness.ts";

/** The name that git gives to this content, in the kind of hash that `example` is. */
export function gitIdOf(file: SavedFile, example: string): Promise<string> {
  const bytes = joinedChunks(file, new TextEncoder().encode(`blob ${file.size}\0`));
  return hexDigest(example.length === 40 ? "SHA-1" : "SHA-256", bytes);
}

export function gitText(repository: SavedRepository, name: string): string | undefined {
  const file = gitFile(repository, name);
  return file && textOf(file);
}

/** Differs once a commit, a ref or the index has changed. */
export function gitStateOf(repository: SavedRepository): string {
  const index = gitFile(repository, "index");
  return [repository.commit, repository.history.refsHash, index && contentKey(index)].join();
}

/** While a rebase or a merge waits at a conflict, only these files lead to the work that `--autostash` has put aside. */
const AUTOSTASH_FILES = ["rebase-merge/autostash", "rebase-apply/autostash", "MERGE_AUTOSTASH"];

const autostashesOf = (repository: SavedRepository): string[] =>
  AUTOSTASH_FILES.flatMap((name) => gitText(repository, name)?.match(/^[\da-f]{40,}/) ?? []);

export interface NewBlob {
  /** From the repository's top. */
  path: string;
  id: string;
}

/** The files of the commits and stashes that were made since a time, and that git still keeps. */
export async function blobsSince(was: SavedRepository, is: SavedRepository, sinceMs: number): Promise<NewBlob[]> {
  const autostashes = autostashesOf(is);
  const hasSameRefs = was.commit === is.commit && was.history.refsHash === is.history.refsHash;
  if (hasSameRefs && autostashes.length === 0) return [];
  const range = [
    "--ignore-missing",
    "--all",
    autostashes,
    `--max-age=${Math.floor(sinceMs / 1000)}`,
    "--not",
    was.commit ?? [],
  ].flat();
  const shape = ["-m", "--root", "--raw", "-z", "--no-abbrev", "--no-renames", "--no-show-signature", "--format="];
  const log = (await git(is.gitDir, ["--git-dir=.", "log", ...shape, ...range])) ?? "";
  const blobs = Array.from(log.matchAll(/:\d+ 1[02]0\d+ \w+ (\w+) \w\0([^\0]+)/g));
  return blobs.map(([, id = "", path = ""]) => ({ id, path }));
}

/** Git writes a new object loose, and touches one that it is given again. File times are coarser than the clock. */
export const wasAddedSince = ({ commonDir }: SavedRepository, id: string, sinceMs: number): boolean =>
  (runtime.lstat(`${commonDir}/objects/${id.slice(0, 2)}/${id.slice(2)}`)?.modifiedMs ?? 0) >= sinceMs - TICK_MS;

export const blobText = ({ gitDir }: SavedRepository, name: string): Promise<string | undefined> =>
  git(gitDir, ["--git-dir=.", "cat-file", "blob", name]);

/** Whether the git folder, as it is now, still has the history that was saved. */
export async function hasHistory({ commonDir, commit, isListed }: SavedRepository): Promise<boolean> {
  if (!runtime.stat(`${commonDir}/HEAD`)) return false;
  const question = commit ? ["cat-file", "-e", commit] : ["rev-parse"];
  // Where git did not work before, its silence proves nothing.
  return !isListed || (await git(commonDir, ["--git-dir=.", ...question])) !== undefined;
}
