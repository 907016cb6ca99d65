// Turns what git holds into the bytes that were in the work tree.
import { readFileSync, writeFileSync } from "node:fs";
import { indexEntries, LIST_INDEX } from "../../git/index-listing.ts";
import { asOnDisk } from "../../system/byte-names.ts";
import { messageOf } from "../../system/errors.ts";
import { runtime } from "../../system/runtime.ts";
import { seenFrom } from "../relative-paths.ts";
import { NOT_UTF8, unsaved } from "../save/file-saver.ts";
import type { Version } from "../snapshot.ts";
import { describeFile } from "../store/content.ts";
import type { PastProject } from "./changes.ts";
import { type PastRepository, scratchFolder } from "./past-repository.ts";

/** With `source`, a file whose content is in that scratch file instead of the store. */
export type Restorable = Version & { source?: string };

interface Wanted {
  path: string;
  /** From the repository's top. */
  name: string;
  mode: number;
}

/** The index notes how long each work file was. */
function workSizes(repository: PastRepository): Map<string, number> {
  return new Map(indexEntries(repository.git(LIST_INDEX)).map(({ path, size }) => [path, size]));
}

/** Where git converts line ends, a file counts as clean with either kind. Its size tells which it had. */
function matchLineEnds(file: string, size: number | undefined): void {
  if (!size || runtime.lstat(file)?.size === size) return;
  const unix = readFileSync(asOnDisk(file), "latin1").replaceAll("\r\n", "\n");
  const fitting = [unix, unix.replaceAll("\n", "\r\n")].find((text) => text.length === size);
  if (fitting) writeFileSync(asOnDisk(file), fitting, "latin1");
}

async function checkOut(repository: PastRepository, files: Wanted[], versions: Map<string, Restorable>): Promise<void> {
  const folder = scratchFolder();
  const env = { GIT_WORK_TREE: folder, GIT_INDEX_FILE: `${folder}.index` };
  const settings = [
    "core.sparseCheckout=false",
    "core.splitIndex=false",
    `lfs.storage=${repository.largeFilesFolder()}`,
  ];
  const options = settings.flatMap((setting) => ["-c", setting]);
  const names = files.map(({ name }) => `${name}\0`).join("");
  repository.git([...options, "read-tree", repository.saved.commit ?? ""], "", env);
  repository.git([...options, "checkout-index", "--force", "-z", "--stdin"], names, env);

  const sizes = workSizes(repository);
  for (const { path, name, mode } of files) {
    const source = `${folder}/${name}`;
    if (runtime.lstat(source)?.isSymlink) versions.set(path, { kind: "link", target: runtime.readLink(source) });
    else {
      matchLineEnds(source, sizes.get(name));
      versions.set(path, { ...(await describeFile(source)), mode, source });
    }
  }
}

/** The versions of `paths` in a project, with none left in git. */
export async function versionsOf(project: PastProject, paths: string[]): Promise<Map<string, Restorable>> {
  const versions = new Map<string, Restorable>();
  const inGit = new Map(project.repositories.map((repository): [PastRepository, Wanted[]] => [repository, []]));
  for (const path of paths) {
    const version = project.versionOf(path);
    const repository = project.repositoryOf(path);
    if (version.kind !== "blob") versions.set(path, version);
    else if (path.includes("\uFFFD")) versions.set(path, unsaved(NOT_UTF8));
    else if (repository)
      inGit.get(repository)?.push({ path, name: seenFrom(repository.saved.path, path), mode: version.mode });
  }
  for (const [repository, files] of inGit) {
    try {
      if (files.length > 0) await checkOut(repository, files, versions);
    } catch (error) {
      for (const { path } of files) versions.set(path, unsaved(`could not be read from git (${messageOf(error)})`));
    }
  }
  return versions;
}
