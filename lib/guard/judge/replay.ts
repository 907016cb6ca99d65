// What each step of a line does to one repository's uncommitted work.

import { type FileEffect, type GitEffect, isFileEffect, WRITES } from "../../commands/effects.ts";
import { ANY, DEEP, fixedPart, isLiteral, isUnknown, matcher, untagged } from "../../commands/marks.ts";
import { inPathspec } from "../../commands/pathspec.ts";
import { basename, join, relative } from "../../deps/path.ts";
import type { Repository } from "../../git/repository.ts";
import { fileInfo } from "../../system/read-files.ts";
import { isInside } from "../../system/standard-folders.ts";
import { contentsOf } from "./folder-contents.ts";
import type { IgnoreFiles } from "./ignore-files.ts";
import type { Surroundings } from "./surroundings.ts";
import { type Tree, type Unsaved, UnsavedWork } from "./unsaved-work.ts";

export { readUnsaved } from "./unsaved-work.ts";

/** Checking a path against the ignore files, or applying a step, takes about as long as this many looks at a file. */
const STEP_COST = 10;

const filesOf = (folder: Unsaved): Unsaved[] =>
  contentsOf([folder.path]).files.map((path) => ({ ...folder, path, isFolder: false }));

/** One repository, with the steps of a line applied to it one by one. */
export class Replay {
  readonly unsaved: UnsavedWork;
  applied = 0;
  hasStashed = false;
  /** What the line has last done about commits. */
  commits: "made" | "pushed" | undefined;
  readonly #repository: Repository;
  readonly #around: Surroundings;
  #ignoreFiles: IgnoreFiles | undefined;

  constructor(repository: Repository, before: Tree, around: Surroundings) {
    this.#repository = repository;
    this.#around = around;
    this.unsaved = new UnsavedWork(before, (looks) => around.spend(looks));
  }

  /** Gives those ignore files that `isChanged` picks a new text. Undefined is one that is not known. */
  async #changeIgnoring(
    isChanged: (file: string) => boolean,
    textOf: (file: string, old: string) => Promise<string | undefined> | string | undefined,
  ): Promise<void> {
    this.#ignoreFiles ??= new (await import("./ignore-files.ts")).IgnoreFiles(this.#repository);
    const rules = this.#ignoreFiles;
    const loose = this.unsaved.near(["/"], ["ignored", "untracked"]);
    this.#around.spend(STEP_COST * loose.length);
    const files = new Set(loose.flatMap(({ path }) => rules.above(path).map((each) => each.file)));
    const changed = [...files].filter(isChanged);
    if (changed.length === 0) return;
    const before = loose.map(({ path, isFolder }) => rules.ignores(path, isFolder));
    let isKnown = true;
    for (const file of changed) {
      const text = await textOf(file, rules.textOf(file));
      isKnown &&= text !== undefined;
      rules.change(file, text ?? "");
    }
    for (const entry of loose.filter(({ path, isFolder }, at) => rules.ignores(path, isFolder) !== before[at])) {
      this.unsaved.replace(entry, [
        entry.work === "untracked"
          ? { ...entry, work: "ignored" }
          : { ...entry, work: "untracked", mayBeIgnored: !isKnown },
      ]);
    }
  }

  async #applyToIgnoreFiles({ kind, path, content, keeps }: FileEffect): Promise<void> {
    if (![".gitignore", "exclude"].some(matcher(basename(path).replace(DEEP, ANY)))) return;
    const text = content === undefined || isUnknown(content) ? undefined : untagged(content);
    const textOf = async (_: string, old: string) => {
      if (keeps) return (await import("../secrets/lines.ts")).textAfter(old, keeps);
      if (kind === "append") return `${old}\n${text ?? ""}`;
      return kind === "overwrite" || kind === "edit" ? text : "";
    };
    const matches = matcher(this.#around.real(path));
    await this.#changeIgnoring((file) => matches(file) !== undefined, textOf);
  }

  #applyWrite({ kind, path: typed, content = "", origins = [] }: FileEffect): void {
    const path = this.#around.real(typed);
    if (!isLiteral(path) || !isInside(this.#repository.worktree, path)) return;
    const known = this.unsaved.near([path]).filter((entry) => !entry.isVague && isInside(entry.path, path));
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
    this.unsaved.replace(changed, [{ ...entry, written }]);
  }

  /** For `git reset` and `git rm`. */
  async #unstage(isNamed: (path: string) => boolean, scope: string[], removes: boolean): Promise<void> {
    for (const entry of this.unsaved.near(scope, ["staged"]).filter(({ path }) => isNamed(path))) {
      const work = !entry.isNew ? "unstaged" : entry.wasIgnored ? "ignored" : "untracked";
      this.unsaved.replace(entry, [{ ...entry, work }]);
    }
    const isNew = (file: string) => this.unsaved.near([file]).some((entry) => entry.isNew && entry.path === file);
    const isRemoved = (file: string) => basename(file) === ".gitignore" && isNamed(file) && !isNew(file);
    const mayHoldOne = (path: string) => basename(path) === ".gitignore" || fileInfo(path)?.isDirectory;
    if (removes && scope.some(mayHoldOne)) await this.#changeIgnoring(isRemoved, () => "");
  }

  async #applyGit(effect: GitEffect): Promise<void> {
    const { worktree } = this.#repository;
    if (effect.kind === "unstash" || effect.kind === "unsettle")
      this.unsaved.replace(undefined, [{ path: worktree, work: "unstaged", isVague: true }]);
    if (effect.kind === "push") this.commits = "pushed";
    if (!("paths" in effect) || effect.kind === "discard") return;
    const isNamed = inPathspec(effect);
    const scope = effect.paths.map((path) => fixedPart(this.#around.real(path)));
    if (!("work" in effect)) return this.#unstage(isNamed, scope, effect.kind === "remove-tracked");

    // Git saves no other repository's work. It does look into an ignored folder, where it is forced to.
    const isOpened = ({ wasIgnored, isFolder, path }: Unsaved) =>
      effect.kind === "stage" && wasIgnored && isFolder && !fileInfo(join(path, ".git"));
    for (const entry of this.unsaved.near(scope, effect.work).filter(isOpened))
      this.unsaved.replace(entry, filesOf(entry));
    const saved = this.unsaved
      .near(scope, effect.work)
      .filter(({ path, isFolder }) => isNamed(path) && !(isFolder && contentsOf([path]).checkouts.length > 0));
    for (const entry of saved)
      this.unsaved.replace(entry, effect.kind === "stage" ? [{ ...entry, work: "staged", isStagedByLine: true }] : []);
    if (effect.kind === "commit" && saved.length > 0) this.commits = "made";
    if (effect.kind !== "stash") return;
    this.hasStashed ||= saved.length > 0;
    // A stash takes the changes to an ignore file with it.
    const reverted = saved.map(({ path }) => path).filter((path) => basename(path) === ".gitignore");
    const committed = async (file: string) =>
      (await this.#around.git(worktree, "cat-file", "blob", `HEAD:${relative(worktree, file)}`)) ?? "";
    if (reverted.length > 0) await this.#changeIgnoring((file) => reverted.includes(file), committed);
  }

  async apply(step: FileEffect | GitEffect): Promise<void> {
    this.#around.spend(STEP_COST);
    if (isFileEffect(step)) {
      if (WRITES.includes(step.kind)) this.#applyWrite(step);
      return this.#applyToIgnoreFiles(step);
    }
    const repository = isLiteral(step.folder) ? this.#around.repositoryOf(this.#around.real(step.folder)) : undefined;
    if (repository?.worktree === this.#repository.worktree) await this.#applyGit(step);
  }
}
