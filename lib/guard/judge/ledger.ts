// The uncommitted work in each repository, as it would stand part of the way through a command line.

import { infoOf, realPath } from "../../commands/disk.ts";
import { type Effect, isFileEffect, type Work } from "../../commands/effects.ts";
import { matcher } from "../../commands/marks.ts";
import { join } from "../../deps/path.ts";
import type { Repository } from "../../git/repository.ts";
import { uncommittedChanges } from "../../git/run.ts";
import { isInside } from "../../system/places.ts";

interface Unsaved {
  path: string;
  work: Work;
  /** It comes from an earlier command of the line, so it may be anywhere below `path`. */
  isVague?: boolean;
}

const STATUS = ["--untracked-files=all", "--ignored=matching"];

function workOf(status: string): Work[] {
  if (status === "??" || status === "!!") return [status === "??" ? "untracked" : "ignored"];
  // Undoing a deletion loses nothing.
  return (["staged", "unstaged"] as const).filter((_, column) => !" D".includes(status[column] ?? " "));
}

export function within(patterns: string[]): (path: string) => boolean {
  const matchers = patterns.map((pattern) => matcher(realPath(pattern), true));
  return (path) => matchers.some((matches) => matches(path) !== undefined);
}

function after(effect: Effect, unsaved: Unsaved[], worktree: string): Unsaved[] {
  if (isFileEffect(effect)) {
    const path = realPath(effect.path);
    const isTracked = () =>
      !unsaved.some((entry) => !entry.isVague && isInside(entry.path, path)) && infoOf(path)?.isFile;
    return !effect.remote && isInside(worktree, path) && isTracked()
      ? [...unsaved, { path, work: "unstaged" }]
      : unsaved;
  }
  if (!("folder" in effect) || effect.remote || !isInside(worktree, realPath(effect.folder))) return unsaved;
  if (effect.kind === "unstash" || effect.kind === "unsettle")
    return [...unsaved, { path: worktree, work: "unstaged", isVague: true }];
  if (effect.kind === "unstage")
    return unsaved.map((entry) => (entry.work === "staged" ? { ...entry, work: "unstaged" } : entry));
  if (!("work" in effect)) return unsaved;
  const isNamed = within(effect.paths);
  return unsaved.flatMap((entry): Unsaved | [] => {
    if (!effect.work.includes(entry.work) || !isNamed(entry.path)) return entry;
    return effect.kind === "stage" ? { ...entry, work: "staged" } : [];
  });
}

export class Ledger {
  /** The line's effects so far that change a work tree or its index. */
  #earlier: Effect[] = [];
  lastStashing: Effect | undefined;
  #known = new Map<string, { unsaved: Unsaved[] | undefined; applied: number; hasStashed?: boolean }>();

  record(effect: Effect): void {
    if (effect.kind.endsWith("stash")) this.lastStashing = effect;
    if (/^(?:append|edit|overwrite|stage|commit|stash|unstash|unstage|unsettle)$/.test(effect.kind))
      this.#earlier.push(effect);
  }

  /** Whether the line has put any work in a stash. */
  async hasStashedIn(repository: Repository): Promise<boolean> {
    return !(await this.unsavedIn(repository)) || Boolean(this.#known.get(repository.worktree)?.hasStashed);
  }

  /** Undefined when git could not say. Git is asked once for each repository. */
  async unsavedIn({ worktree }: Repository): Promise<Unsaved[] | undefined> {
    let state = this.#known.get(worktree);
    if (!state) {
      const changes = await uncommittedChanges(worktree, STATUS);
      const entries = changes?.flatMap(({ status, path }) =>
        workOf(status).map((work) => ({ path: join(worktree, path).replace(/\/$/, ""), work })),
      );
      state = { unsaved: entries, applied: 0 };
      this.#known.set(worktree, state);
    }
    for (const effect of this.#earlier.slice(state.applied)) {
      const count = state.unsaved?.length;
      state.unsaved &&= after(effect, state.unsaved, worktree);
      if (effect.kind === "stash") state.hasStashed ||= state.unsaved?.length !== count;
    }
    state.applied = this.#earlier.length;
    return state.unsaved;
  }
}
