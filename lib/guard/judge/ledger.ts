// What the earlier commands of a line have changed, for judging a later one.
import { realPath } from "../../commands/disk.ts";
import { type GitEffect, isFileEffect } from "../../commands/effects.ts";
import { isLiteral } from "../../commands/marks.ts";
import type { Repository } from "../../git/repository.ts";
import { Moves, movesOf } from "./moves.ts";
import { Replay, type Step, statusOf, type Unsaved } from "./replay.ts";

const SAVES = ["stage", "commit", "stash", "push"];

export class Ledger {
  readonly moves = new Moves();
  lastStashing: GitEffect | undefined;
  /** The branch that the line has last switched to. */
  branch: string | undefined;
  readonly #repositoryOf: (folder: string) => Repository | undefined;
  readonly #earlier: Step[] = [];
  /** The routes of the earlier steps that save work. */
  readonly #savingRoutes = new Set<string>();
  readonly #statuses = new Map<string, Promise<Unsaved[] | undefined>>();
  readonly #replays = new Map<string, Replay>();

  constructor(repositoryOf: (folder: string) => Repository | undefined) {
    this.#repositoryOf = repositoryOf;
  }

  record(step: Step): void {
    if (step.remote || step.kind === "read" || step.kind === "copy") return;
    if (!isFileEffect(step) && step.kind.endsWith("stash")) this.lastStashing = step;
    if (step.kind === "switch") this.branch = step.branch;
    if (step.kind === "move") this.moves.record(movesOf(step));
    if (SAVES.includes(step.kind)) this.#savingRoutes.add(step.route ?? "");
    this.#earlier.push(step);
  }

  async #replay(repository: Repository, route: string | undefined): Promise<Replay | undefined> {
    const { worktree } = repository;
    if (!this.#statuses.has(worktree)) this.#statuses.set(worktree, statusOf(worktree));
    const status = await this.#statuses.get(worktree);
    if (!status) return undefined;
    const isUnsure = (saving = "") => route !== undefined && !route.startsWith(saving);
    const key = [worktree, ...[...this.#savingRoutes].filter(isUnsure)].join(" ");
    const replay = this.#replays.get(key) ?? new Replay(repository, status);
    this.#replays.set(key, replay);
    const isItsOwn = (folder: string) =>
      isLiteral(folder) && this.#repositoryOf(realPath(folder))?.worktree === worktree;
    for (const step of this.#earlier.slice(replay.applied)) {
      if (!SAVES.includes(step.kind) || !isUnsure(step.route)) await replay.apply(step, isItsOwn);
    }
    replay.applied = this.#earlier.length;
    return replay;
  }

  /** What the line has added to a repository's history, and whether it has pushed since. */
  async historyOf(repository: Repository, route: string): Promise<{ hasAdded: boolean; hasPushed: boolean }> {
    const replay = this.#savingRoutes.size > 0 ? await this.#replay(repository, route) : undefined;
    return {
      hasAdded: Boolean(replay?.hasStashed) || replay?.commits === "made",
      hasPushed: replay?.commits === "pushed",
    };
  }

  /** Whether the line has put any work in a stash. */
  async hasStashedIn(repository: Repository): Promise<boolean> {
    return (await this.#replay(repository, undefined))?.hasStashed ?? true;
  }

  /**
   * Undefined when git could not say. Git is asked once for each repository. With a `route`, only what is sure to
   * have been saved by then counts as saved.
   */
  async unsavedIn(repository: Repository, route?: string): Promise<Unsaved[] | undefined> {
    return (await this.#replay(repository, route))?.unsaved;
  }
}
