// What the earlier commands of a line have changed, for judging a later one.
import { type FileEffect, type GitEffect, isFileEffect, WRITES } from "../../commands/effects.ts";
import { isLiteral } from "../../commands/marks.ts";
import type { Repository } from "../../git/repository.ts";
import { Moves, movesOf } from "./moves.ts";
import type { Replay } from "./replay.ts";
import type { Surroundings } from "./surroundings.ts";
import type { Tree, UnsavedWork } from "./unsaved-work.ts";

type Step = FileEffect | GitEffect;

const SAVES = ["stage", "commit", "stash", "push"];
const KEEP_FILES = ["stage", "unstage", "commit", "push", "drop-stash", "delete-branch"];

/** Whether what git calls uncommitted may differ after it. A delete or a move does that only through an ignore file. */
function changesStatus(step: Step): boolean {
  if (!isFileEffect(step)) return step.kind !== "discard";
  if (step.kind === "chmod") return false;
  return WRITES.includes(step.kind) || !isLiteral(step.path) || /\/(?:\.gitignore|exclude)\/?$/.test(step.path);
}

/** The routes that "1.4." extends: "", "1." and itself. */
const startsOf = (route: string): string[] => [
  "",
  ...Array.from(route.matchAll(/\./g), ({ index }) => route.slice(0, index + 1)),
];

export class EarlierSteps {
  readonly moves = new Moves();
  lastStashing: GitEffect | undefined;
  hasDroppedStash = false;
  /** Whether the files of the work tree may no longer be as they are now. */
  hasChangedFiles = false;
  /** The branch that the line has last switched to. */
  branch: string | undefined;
  readonly #around: Surroundings;
  readonly #steps: Step[] = [];
  /** How many of the steps save work, by their route, and how many do something else. */
  readonly #saves = new Map<string, number>();
  #others = 0;
  readonly #merges: Extract<GitEffect, { kind: "merge" }>[] = [];
  readonly #statuses = new Map<string, Promise<Tree | undefined>>();
  readonly #replays = new Map<string, Replay>();

  constructor(around: Surroundings) {
    this.#around = around;
  }

  record(step: Step): void {
    if (step.remote || step.kind === "read" || step.kind === "copy") return;
    if (!isFileEffect(step) && step.kind.endsWith("stash")) this.lastStashing = step;
    this.hasDroppedStash ||= step.kind === "drop-stash" || (step.kind === "unstash" && !step.entry);
    this.hasChangedFiles ||= isFileEffect(step) ? !step.path.startsWith("/dev/") : !KEEP_FILES.includes(step.kind);
    if (step.kind === "switch") this.branch = step.branch;
    if (step.kind === "merge") return void this.#merges.push(step);
    if (step.kind === "move") this.moves.record(movesOf(step));
    else if (!changesStatus(step)) return;
    const { route = "" } = step;
    if (SAVES.includes(step.kind)) this.#saves.set(route, (this.#saves.get(route) ?? 0) + 1);
    else this.#others++;
    this.#steps.push(step);
  }

  /** Whether the line is sure to have merged a branch before this step. */
  hasMerged(branch: string, { folder, route = "" }: GitEffect): boolean {
    const merges = this.#merges.filter((merge) => merge.folder === folder && route.startsWith(merge.route ?? ""));
    return merges.some(({ branches }) => branches.includes(branch));
  }

  /** The same for two commands of the line only if they find the same files and the same uncommitted work. */
  stateOn(route = ""): string {
    const sure = startsOf(route).filter((start) => this.#saves.has(start) || this.moves.routes.has(start));
    return [this.#others, ...sure.map((start) => `${start}${this.#saves.get(start)}`)].join(" ");
  }

  async #replay(repository: Repository, route: string | undefined): Promise<Replay | undefined> {
    const { worktree } = repository;
    const { Replay, readUnsaved } = await import("./replay.ts");
    if (!this.#statuses.has(worktree)) this.#statuses.set(worktree, readUnsaved(worktree));
    const status = await this.#statuses.get(worktree);
    if (!status) return undefined;
    const sure = route === undefined ? undefined : startsOf(route).filter((start) => this.#saves.has(start));
    const key = `${worktree} ${sure?.map((start) => `(${start})`).join("") ?? "all"}`;
    const replay = this.#replays.get(key) ?? new Replay(repository, status, this.#around);
    this.#replays.set(key, replay);
    for (const step of this.#steps.slice(replay.applied)) {
      if (!sure || !SAVES.includes(step.kind) || sure.includes(step.route ?? "")) await replay.apply(step);
    }
    replay.applied = this.#steps.length;
    return replay;
  }

  /** What the line has added to a repository's history, and whether it has pushed since. */
  async historyOf(repository: Repository, route: string): Promise<{ hasAdded: boolean; hasPushed: boolean }> {
    const replay = this.#saves.size > 0 ? await this.#replay(repository, route) : undefined;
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
  async unsavedIn(repository: Repository, route?: string): Promise<UnsavedWork | undefined> {
    return (await this.#replay(repository, route))?.unsaved;
  }
}
