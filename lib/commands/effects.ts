// What a call would do, in the terms that the rules judge. Paths may hold marks: see marks.ts.
import type { Config } from "../config/load.ts";
import type { RuleId } from "../config/sections/guard.ts";

/** Where a call is made. */
export interface Situation {
  cwd: string;
  project: string;
  transcript: string;
  settings: Config["guard"];
}

export type FileAction =
  | "read"
  | "copy"
  | "append"
  /** Changes part of the content. */
  | "edit"
  | "overwrite"
  /** Overwrites with nothing new: emptiness, noise, or a version from git. */
  | "truncate"
  | "move"
  | "delete"
  | "chmod";

export interface FileEffect {
  kind: FileAction;
  /** Absolute, unless it starts with something unknown or is on another machine. */
  path: string;
  recursive?: boolean;
  /** The patterns of a search through a whole folder, hidden and ignored files included. */
  searches?: string[];
  /** Where a move ends. */
  to?: string;
  /** The other machine or container that the path belongs to. */
  remote?: string;
}

export type Work = "unstaged" | "staged" | "untracked" | "ignored";

export type GitChange =
  | { kind: "discard"; work: Work[]; paths: string[]; except?: string[] }
  /** `entry` is the number of the one stash that is dropped, or that is applied and kept. */
  | { kind: "drop-stash" | "unstash"; entry?: string }
  | { kind: "erase-history" }
  | { kind: "delete-branch"; branches: string[] }
  /** These change what a later command on the same line would find. */
  | { kind: "stage" | "commit" | "stash"; work: Work[]; paths: string[] }
  | { kind: "unstage" | "unsettle" };

export type GitEffect = GitChange & { folder: string; remote?: string };

/** A rule that applies, and what would be lost, as a clause. */
export interface Finding {
  rule: RuleId;
  what: string;
}

export type HiddenBy = "pipe" | "||" | ";" | "&" | "condition" | "substitution";

/** One start of a program. */
export interface Run {
  kind: "run";
  argv: string[];
  cwd: string;
  /** It was named without a folder, so it is the usual program of that name. */
  isOnPath: boolean;
  hiddenBy: HiddenBy | undefined;
  startedBy: Run | undefined;
  /** It does nothing but start another command. */
  wraps?: boolean;
}

export type Effect =
  | FileEffect
  | GitEffect
  /** Harm that no state of this machine makes safe. */
  | ({ kind: "harm" } & Finding)
  | Run;

export const isFileEffect = (effect: Effect): effect is FileEffect => "path" in effect;
