// Finds the paths of a project that git could not give back.
import { readHead } from "../../git/head.ts";
import { findRepository, type Repository } from "../../git/repository.ts";
import { hasCode } from "../../system/errors.ts";
import { realFolder } from "../../system/read-files.ts";
import { type FileInfo, runtime } from "../../system/runtime.ts";
import { isInside, stateDir } from "../../system/standard-folders.ts";
import {
  databaseOf,
  isCompiled,
  isInOutputFolder,
  isInScratchFolder,
  isLeftover,
  isOutputFolder,
  isPrecious,
  isScript,
  isToolFolder,
  isToolMarker,
} from "../file-kinds.ts";
import { below, isWithin, parentsOf } from "../relative-paths.ts";
import { ABSENT, type Standing, type Version } from "../snapshot.ts";
import { type FileSaver, look, OUT_OF_TIME, unsaved } from "./file-saver.ts";
import { type Inventory, takeInventory } from "./inventory.ts";
import { changesIn, type EarlyStatus } from "./status.ts";

/** Each is looked at before and after every command, so there is an end to them. */
export const MOST_FILES = { untracked: 20_000, ignored: 5000 };
const CROWDED = 200;
/** A log is read anew whenever it has grown. */
const LARGEST_LOG = 2_000_000;
export const TOO_MANY_FILES = "holds more files than are saved";

const GENERATED: Version = { kind: "generated" };

/** With `info`, a path that is to be saved. With `version`, one that is settled. */
export interface Found {
  path: string;
  standing: Standing;
  info?: FileInfo;
  version?: Version;
  isStaged?: boolean;
}

export interface FoundRepository extends Repository {
  path: string;
  commit?: string;
  /** Absent when git could not list the changes. */
  inventory?: Inventory;
}

/** What spares a snapshot from asking git. */
interface Known {
  inventories: Record<string, Inventory>;
  status?: EarlyStatus;
}

/**
 * Folders are opened in this order, so that a limit drops the least valuable: untracked, then ignored, and in each,
 * large folders and caches last.
 */
const turnOf = ({ standing }: Found, canWait: boolean): number => (standing === "ignored" ? 2 : 0) + (canWait ? 1 : 0);

export class Finder {
  readonly found = new Map<string, Found>();
  readonly repositories: FoundRepository[] = [];
  /** The folders still to be opened, by `turnOf`. */
  #queues: Found[][] = [[], [], [], []];
  #room = { ...MOST_FILES };
  #root: string;
  #working: string;
  #saver: FileSaver;
  #known: Known;
  #state = realFolder(stateDir());

  /** `working` is the folder that Claude works in, which is never taken for build output. */
  constructor(root: string, working: string, saver: FileSaver, known: Known) {
    this.#root = root;
    this.#working = working;
    this.#saver = saver;
    this.#known = known;
  }

  #full = (path: string): string => (this.#root === "/" ? `/${path}` : below(this.#root, path));

  /** One path, without what it holds. */
  addPath(path: string, standing: Standing): Found {
    const seen = isInside(this.#state, this.#full(path)) ? GENERATED : (look(this.#full(path)) ?? ABSENT);
    const found = "kind" in seen ? { path, standing, version: seen } : { path, standing, info: seen };
    this.found.set(path, found);
    return found;
  }

  /** A path that need not be there, and the folders above it. Nothing is looked for beyond a link. */
  addWithParents(path: string): void {
    let isReachable = true;
    for (const each of [...parentsOf(path).reverse(), path]) {
      if (!isReachable && !this.found.has(each))
        this.found.set(each, { path: each, standing: "unlisted", version: ABSENT });
      const { info, version }: Found = this.found.get(each) ?? this.addPath(each, "unlisted");
      isReachable &&= !info?.isSymlink && version?.kind !== "absent";
    }
  }

  /** A path and, once `finish` has run, all that it holds. */
  addTree(path: string, standing: "untracked" | "ignored"): void {
    const found = this.addPath(path, standing);
    const isLongLog = isLeftover(path) && (found.info?.size ?? 0) > LARGEST_LOG;
    if (found.info?.isFile && standing === "ignored" && (isCompiled(path) || isLongLog)) found.version = GENERATED;
    if (!found.info?.isDirectory) return;
    if (isToolFolder(path) && !isWithin(path, this.#working)) found.version = GENERATED;
    else this.#queues[turnOf(found, isInScratchFolder(`${path}/`) || isInOutputFolder(`${path}/`))]?.push(found);
  }

  /** Only the history of the repository at the root, without asking git about its files. */
  async addHistory(): Promise<void> {
    const repository = findRepository(this.#root);
    if (repository?.worktree === this.#root)
      this.repositories.push({ ...repository, path: "", commit: (await readHead(repository)).commit });
  }

  /** False when `path` is no work tree, or git cannot list its changes. */
  async #addRepository(path: string): Promise<boolean> {
    const repository = findRepository(this.#full(path));
    if (repository?.worktree !== this.#full(path)) return false;
    const { worktree, gitDir } = repository;
    // That of a submodule or a linked worktree is a file, which says where the git folder is.
    if (gitDir !== `${worktree}/.git` || runtime.lstat(gitDir)?.isSymlink)
      this.addPath(below(path, ".git"), "unlisted");
    const { commit } = await readHead(repository);
    const { status, inventories } = this.#known;
    const changes = await changesIn(repository, this.#saver, status);
    const inventory = changes && (await takeInventory(repository, commit, inventories[gitDir], this.#saver));
    this.repositories.push({ ...repository, path, commit, inventory });
    if (!changes || !inventory) return false;

    // The folder is there, but not all that it holds will be listed.
    this.addPath(path, "unlisted");
    for (const { status, path: name } of changes) this.#addChange(status, below(path, name.replace(/\/$/, "")));
    for (const name of inventory.unwatched) this.#addChange(" M", below(path, name));
    for (const name of inventory.submodules) this.addTree(below(path, name), "untracked");
    for (const name of [...inventory.unreported, ...(inventory.filtered ?? [])]) this.addWithParents(below(path, name));
    return true;
  }

  #addChange(status: string, path: string): void {
    this.addWithParents(path);
    const found = this.found.get(path) as Found;
    if (status === "!!" && !found.version && found.standing === "unlisted") this.#addIgnored(found);
    // Git may say of a file only that it is gone, where a folder has taken its place.
    else if (found.info?.isDirectory || (status === "??" && found.standing === "unlisted"))
      this.addTree(path, "untracked");
    else Object.assign(found, { standing: "changed", isStaged: status.endsWith(" ") || undefined });
  }

  #addIgnored({ path, info }: Found): void {
    const [parent = ""] = parentsOf(path);
    // A tool that puts an ignore file into its own folder makes git report each thing in it.
    const isTools =
      isToolFolder(parent) ||
      (parent !== "" && look(`${this.#full(parent)}/pyvenv.cfg`) !== undefined && !isPrecious(path));
    const isOutput = info?.isDirectory && isOutputFolder(path);
    if (!(isTools || isOutput) || isWithin(path, this.#working)) {
      this.addTree(path, "ignored");
      return;
    }
    const folder: Found = { path, standing: "ignored", version: GENERATED };
    this.found.set(path, folder);
    // People keep a signing key, an .env or a script beside their builds.
    for (const name of isOutput ? (this.#namesIn({ ...folder }) ?? []) : []) {
      if (isScript(name) || isPrecious(databaseOf(name))) this.addPath(below(path, name), "ignored");
    }
  }

  #namesIn(folder: Found): string[] | undefined {
    try {
      return runtime.listExactly(this.#full(folder.path));
    } catch (error) {
      if (hasCode(error, "ENOENT", "ENOTDIR")) folder.version = ABSENT;
      else if (hasCode(error, "EACCES", "EPERM")) folder.version = unsaved("cannot be read", folder.info);
      else throw error;
      return undefined;
    }
  }

  async #open(folder: Found, isLastTurn: boolean): Promise<void> {
    const { path, info } = folder;
    const standing = folder.standing === "ignored" ? "ignored" : "untracked";
    const names = this.#namesIn(folder);
    if (!names || (names.includes(".git") && !this.#saver.isLate() && (await this.#addRepository(path)))) return;
    if (names.length > CROWDED && !isLastTurn) {
      this.#queues[turnOf(folder, true)]?.push(folder);
      return;
    }
    const mayBeTools = (standing === "ignored" || isOutputFolder(path)) && !isWithin(path, this.#working);
    if (mayBeTools && names.some(isToolMarker)) folder.version = GENERATED;
    else if (this.#saver.isLate()) folder.version = unsaved(OUT_OF_TIME, info);
    else if (names.length > this.#room[standing]) folder.version = unsaved(TOO_MANY_FILES, info);
    if (folder.version) return;
    this.#room[standing] -= names.length;
    for (const name of names) {
      const inner = below(path, name);
      const isListedByGit = (this.found.get(inner)?.standing ?? "unlisted") !== "unlisted";
      if (isListedByGit || (name === ".git" && look(`${this.#full(inner)}/.`))) continue;
      // Without an ignore file to say so, build output still must not crowd out the work.
      this.addTree(inner, isOutputFolder(inner) && look(`${this.#full(inner)}/.`) ? "ignored" : standing);
    }
  }

  async finish(): Promise<void> {
    const nextTurn = () => this.#queues.findIndex((queue) => queue.length > 0);
    for (let turn = nextTurn(); turn >= 0; turn = nextTurn()) {
      const folder = this.#queues[turn]?.shift() as Found;
      if (this.found.get(folder.path) === folder) await this.#open(folder, turn === turnOf(folder, true));
    }
  }
}
