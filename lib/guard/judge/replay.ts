// One repository's uncommitted work, and what each step of a line does to it.

import { realPath, spelledAsOnDisk } from "../../commands/disk.ts";
import { type FileEffect, type GitEffect, isFileEffect, type Origin, type Work } from "../../commands/effects.ts";
import { ANY, DEEP, isLiteral, isUnknown, matcher, untagged } from "../../commands/marks.ts";
import { basename, join, relative } from "../../deps/path.ts";
import type { Repository } from "../../git/repository.ts";
import { git, uncommittedChanges } from "../../git/run.ts";
import { fileInfo } from "../../system/read-files.ts";
import { isInside } from "../../system/standard-folders.ts";
import { contentsOf } from "./folder-contents.ts";
import type { IgnoreFiles } from "./ignore-files.ts";
import { covers } from "./pathspec.ts";

export interface Unsaved {
  path: string;
  work: Work;
  /** An ignored folder or another repository, which git does not look into. */
  isFolder?: boolean;
  /** It comes from an earlier command of the line, so it may be anywhere below `path`. */
  isVague?: boolean;
  /** The line has made it. */
  isOwn?: boolean;
  written?: { text: string; origins: Origin[]; replaces: boolean };
  /** It was staged before the line, and has changed since. */
  isIndexed?: boolean;
  isStagedByLine?: boolean;
  /** Git has never had it. */
  isNew?: boolean;
  /** Git ignored it before the line. With `mayBeIgnored` it perhaps still does. */
  wasIgnored?: boolean;
  mayBeIgnored?: boolean;
}

export type Step = FileEffect | GitEffect;

/** Submodules are asked by themselves, since their settings can hide their changes. */
const STATUS = ["--untracked-files=all", "--ignored=matching", "--ignore-submodules=all"];
const WRITES = ["append", "edit", "overwrite", "truncate"];

export async function statusOf(worktree: string): Promise<Unsaved[] | undefined> {
  return (await uncommittedChanges(worktree, STATUS))?.flatMap(({ status, path: name }): Unsaved | Unsaved[] => {
    const listed = join(worktree, name).replace(/\/$/, "");
    // Git composes accents, whatever the disk does.
    const path = /^[ -~]*$/.test(name) ? listed : spelledAsOnDisk(listed);
    const isFolder = name.endsWith("/");
    if (status === "??") return { path, work: "untracked", isFolder, isNew: true };
    if (status === "!!") return { path, work: "ignored", isFolder, isNew: true, wasIgnored: true };
    // Undoing a deletion loses nothing.
    const works = (["staged", "unstaged"] as const).filter((_, column) => !" D".includes(status[column] ?? " "));
    return works.map((work) => ({
      path,
      work,
      isNew: status[0] === "A",
      isIndexed: work === "staged" && status[1] !== " ",
    }));
  });
}

const filesOf = (entry: Unsaved): Unsaved[] =>
  entry.isFolder ? contentsOf([entry.path]).files.map((path) => ({ ...entry, path, isFolder: false })) : [entry];

/** One repository, with the steps of a line applied to it one by one. */
export class Replay {
  readonly #repository: Repository;
  unsaved: Unsaved[];
  applied = 0;
  hasStashed = false;
  /** What the line has last done about commits. */
  commits: "made" | "pushed" | undefined;
  #ignoreFiles: IgnoreFiles | undefined;

  constructor(repository: Repository, unsaved: Unsaved[]) {
    this.#repository = repository;
    this.unsaved = unsaved;
  }

  /** Gives those ignore files that `isChanged` picks a new text. Undefined is one that is not known. */
  async #changeIgnoring(
    isChanged: (file: string) => boolean,
    textOf: (file: string, old: string) => Promise<string | undefined> | string | undefined,
  ): Promise<void> {
    this.#ignoreFiles ??= new (await import("./ignore-files.ts")).IgnoreFiles(this.#repository);
    const rules = this.#ignoreFiles;
    const loose = this.unsaved.filter(({ work }) => work === "ignored" || work === "untracked");
    const before = loose.map(({ path, isFolder }) => rules.ignores(path, isFolder));
    let isKnown = true;
    for (const file of new Set(
      loose.flatMap(({ path }) => rules.above(path).map((each) => each.file)).filter(isChanged),
    )) {
      const text = await textOf(file, rules.textOf(file));
      isKnown &&= text !== undefined;
      rules.change(file, text ?? "");
    }
    const flipped = new Set(loose.filter(({ path, isFolder }, at) => rules.ignores(path, isFolder) !== before[at]));
    this.unsaved = this.unsaved.flatMap((entry): Unsaved | Unsaved[] => {
      if (!flipped.has(entry)) return entry;
      if (entry.work === "untracked") return { ...entry, work: "ignored" };
      return { ...entry, work: "untracked", mayBeIgnored: !isKnown };
    });
  }

  async #applyToIgnoreFiles({ kind, path, content, keeps }: FileEffect): Promise<void> {
    if (![".gitignore", "exclude"].some(matcher(basename(path).replace(DEEP, ANY))) || kind === "chmod") return;
    const text = content === undefined || isUnknown(content) ? undefined : untagged(content);
    const textOf = async (_: string, old: string) => {
      if (keeps) return (await import("../secrets/lines.ts")).textAfter(old, keeps);
      if (kind === "append") return `${old}\n${text ?? ""}`;
      return kind === "overwrite" || kind === "edit" ? text : "";
    };
    const matches = matcher(realPath(path));
    await this.#changeIgnoring((file) => matches(file) !== undefined, textOf);
  }

  #applyWrite({ kind, path: typed, content = "", origins = [] }: FileEffect): void {
    const path = realPath(typed);
    if (!WRITES.includes(kind) || !isLiteral(path) || !isInside(this.#repository.worktree, path)) return;
    const known = this.unsaved.filter((entry) => !entry.isVague && isInside(entry.path, path));
    if (known.some(({ isFolder }) => isFolder)) return;
    const replaces = kind === "overwrite" || kind === "truncate";
    const old = replaces ? undefined : known.findLast((entry) => entry.written)?.written;
    const written = {
      text: (old?.text ?? "") + content,
      origins: [...(old?.origins ?? []), ...origins],
      replaces: replaces || Boolean(old?.replaces),
    };
    const changed = known.find(({ work }) => work !== "staged");
    const exists = known.length > 0 || fileInfo(path)?.isFile;
    const entry: Unsaved =
      changed ?? (exists ? { path, work: "unstaged" } : { path, work: "untracked", isOwn: true, isNew: true });
    this.unsaved = [...this.unsaved.filter((each) => each !== changed), { ...entry, written }];
  }

  async #applyGit(effect: GitEffect): Promise<void> {
    const { worktree } = this.#repository;
    if (effect.kind === "unstash" || effect.kind === "unsettle")
      this.unsaved = [...this.unsaved, { path: worktree, work: "unstaged", isVague: true }];
    if (effect.kind === "push") this.commits = "pushed";
    if (!("paths" in effect) || effect.kind === "discard") return;
    const isNamed = covers(effect);
    if (!("work" in effect)) {
      const unstaged = (entry: Unsaved): Unsaved => ({
        ...entry,
        work: !entry.isNew ? "unstaged" : entry.wasIgnored ? "ignored" : "untracked",
      });
      this.unsaved = this.unsaved.map((entry) =>
        entry.work === "staged" && isNamed(entry.path) ? unstaged(entry) : entry,
      );
      const isTracked = (file: string) =>
        basename(file) === ".gitignore" && !this.unsaved.some(({ path, isNew }) => isNew && path === file);
      if (effect.kind === "remove-tracked")
        await this.#changeIgnoring(
          (file) => isNamed(file) && isTracked(file),
          () => "",
        );
      return;
    }
    // Git saves no other repository's work. It does look into an ignored folder, where it is forced to.
    const isOpened = (entry: Unsaved) =>
      entry.wasIgnored && effect.work.includes(entry.work) && !fileInfo(join(entry.path, ".git"));
    const entries =
      effect.kind === "stage"
        ? this.unsaved.flatMap((entry) => (isOpened(entry) ? filesOf(entry) : entry))
        : this.unsaved;
    const isSaved = (entry: Unsaved) =>
      effect.work.includes(entry.work) &&
      isNamed(entry.path) &&
      !(entry.isFolder && contentsOf([entry.path]).checkouts.length > 0);
    const saved = new Set(entries.filter(isSaved));
    this.unsaved = entries.flatMap((entry): Unsaved | [] => {
      if (!saved.has(entry)) return entry;
      return effect.kind === "stage" ? { ...entry, work: "staged", isStagedByLine: true } : [];
    });
    if (effect.kind === "commit" && saved.size > 0) this.commits = "made";
    if (effect.kind !== "stash") return;
    this.hasStashed ||= saved.size > 0;
    // A stash takes the changes to an ignore file with it.
    const reverted = [...saved].map(({ path }) => path).filter((path) => basename(path) === ".gitignore");
    const committed = async (file: string) =>
      (await git(worktree, ["cat-file", "blob", `HEAD:${relative(worktree, file)}`])) ?? "";
    if (reverted.length > 0) await this.#changeIgnoring((file) => reverted.includes(file), committed);
  }

  async apply(step: Step, isItsOwn: (folder: string) => boolean): Promise<void> {
    if (!isFileEffect(step)) return isItsOwn(step.folder) ? this.#applyGit(step) : undefined;
    this.#applyWrite(step);
    await this.#applyToIgnoreFiles(step);
  }
}
