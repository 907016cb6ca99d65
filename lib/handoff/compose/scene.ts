import type { HarmfulCommands } from "../../contract/harmful-commands.ts";
import type { SectionName } from "../document/handoff.ts";
import type { Item } from "../document/item.ts";
import type { Moment, Progress } from "../progress/progress.ts";
import type { ReadRun } from "../shell/read-runs.ts";

/** What every section of a handoff is made from. */
export interface Scene {
  progress: Progress;
  worktree: string;
  runs: ReadRun[];
  /** Every changed file, with the moment of its last change. Oldest first. */
  edits: [path: string, at: Moment][];
  lastEditAt: Moment;
  /** When the oldest of the inherited handoffs was saved. */
  inheritedMs: number;
  harmful: HarmfulCommands;
  /** Whether anyone has changed the code since then, as far as the times of files tell. */
  hasChangedSince(timeMs: number | undefined): boolean;
  /** What an earlier context left in a section. */
  before(name: SectionName): Item[];
  /** An item of this context, marked if it came after the notes. */
  item(at: Moment, item: Item): Item;
  shortPath(path: string): string;
}
