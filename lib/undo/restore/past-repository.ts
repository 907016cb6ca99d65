// A repository as a snapshot has it, rebuilt in a scratch folder so that git can be asked about it.
import { appendFileSync, mkdirSync, rmSync } from "node:fs";
import { basename, dirname } from "../../deps/path.ts";
import { seenFrom } from "../relative-paths.ts";
import type { Entry, SavedRepository } from "../snapshot.ts";
import { readChunk } from "../store/content.ts";
import { readJson } from "../store/json-content.ts";
import { PRIVATE_FOLDER, randomId, storePath } from "../store/layout.ts";
import { gitIdOf } from "../tell/in-git.ts";
import { notedMode } from "../tracked-modes.ts";
import { askGit, runGit } from "./git-command.ts";

/** A file or link as git has it. */
export interface Blob {
  kind: "blob";
  id: string;
  mode: number;
}

type Tracked = Blob | { kind: "folder"; mode: number } | undefined;

let scratch: string | undefined;

export function scratchFolder(): string {
  scratch ??= storePath("scratch", randomId());
  const folder = `${scratch}/${randomId()}`;
  mkdirSync(folder, { recursive: true, mode: PRIVATE_FOLDER });
  return folder;
}

export function removeScratch(): void {
  if (scratch) rmSync(scratch, { recursive: true, force: true });
}

const trees = new Map<string, Map<string, string>>();

export class PastRepository {
  readonly saved: SavedRepository;
  #gitDir: string | undefined;
  #objects: Set<string> | undefined;

  constructor(saved: SavedRepository) {
    this.saved = saved;
  }

  files(): Entry[] {
    return readJson(this.saved.history.files);
  }

  /** Where git-lfs finds the content that its pointers stand for. */
  largeFilesFolder(): string {
    return storePath("objects", this.saved.history.objects, "lfs");
  }

  #rebuild(): string {
    const { commonDir, gitDir, history } = this.saved;
    const folder = scratchFolder();
    const write = (path: string, pieces: (Uint8Array | string)[]) => {
      mkdirSync(dirname(`${folder}/${path}`), { recursive: true });
      for (const piece of ["", ...pieces]) appendFileSync(`${folder}/${path}`, piece);
    };
    for (const entry of this.files()) {
      const isNeeded = !/^hooks\/|^logs\/(?!refs\/stash$)|\/commondir$/.test(entry.path);
      if (entry.kind === "file" && isNeeded) write(entry.path, entry.chunks.map(readChunk));
    }
    mkdirSync(`${folder}/refs`, { recursive: true });
    write("objects/info/alternates", [`${storePath("objects", history.objects, "objects")}\n${commonDir}/objects\n`]);
    if (gitDir === commonDir) return folder;
    write(`worktrees/${basename(gitDir)}/commondir`, ["../..\n"]);
    return `${folder}/worktrees/${basename(gitDir)}`;
  }

  /** The work tree that the saved config may name is never used. */
  git(args: string[], input = "", env: Record<string, string> = {}): string {
    this.#gitDir ??= this.#rebuild();
    return runGit(this.#gitDir, args, { input, env: { GIT_WORK_TREE: this.#gitDir, ...env } });
  }

  /** Mode, type and object by path. */
  tree(): Map<string, string> {
    const { commit, commonDir, isListed } = this.saved;
    if (!commit || !isListed) return new Map();
    const known = trees.get(commit);
    if (known) return known;
    const args = ["ls-tree", "-r", "-t", "-z", "--full-tree", commit];
    const lines = (askGit(commonDir, args) ?? this.#treeFromStore(args)).split("\0").slice(0, -1);
    const tree = new Map(lines.map((line) => [line.slice(line.indexOf("\t") + 1), line.slice(0, line.indexOf("\t"))]));
    trees.set(commit, tree);
    return tree;
  }

  /** Whether its commit has a file with this content. */
  async holds(entry: Entry | undefined): Promise<boolean> {
    if (entry?.kind !== "file" || !this.saved.commit) return false;
    this.#objects ??= new Set([...this.tree().values()].map((line) => line.slice(line.lastIndexOf(" ") + 1)));
    return this.#objects.has(await gitIdOf(entry, this.saved.commit));
  }

  /** Without the commit, the uncommitted files can still come back. */
  #treeFromStore(args: string[]): string {
    try {
      return this.git(args);
    } catch (error) {
      if (this.saved.history.gap) return "";
      throw error;
    }
  }

  /** `path` is from the project's root. */
  tracked(path: string): Tracked {
    const name = seenFrom(this.saved.path, path);
    const [gitMode, type, id = ""] = this.tree().get(name)?.split(" ") ?? [];
    const mode = gitMode ? notedMode(this.saved, name, type !== "blob" || gitMode === "100755") : null;
    if (mode === null) return undefined;
    return type === "blob" ? { kind: "blob", id, mode } : { kind: "folder", mode };
  }
}
