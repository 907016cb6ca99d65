// What a call would do, in the terms that the guard's rules judge. Paths may hold marks: see marks.ts.
import type { RuleId } from "../rules/index.ts";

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

export const WRITES: FileAction[] = ["append", "edit", "overwrite", "truncate"];

/** What is written to these reaches the conversation. */
export const SCREENS = ["/dev/stdout", "/dev/stderr", "/dev/tty"];

/** Stands for the home folder on another machine. */
export const REMOTE_HOME = "/remote-home";

export interface Location {
  /** Absolute, unless it starts with something unknown. */
  path: string;
  /** The other machine or container that the path belongs to. */
  remote?: string;
}

interface Step {
  /** The branches of the line that lead to this effect, as "1.4.". An effect is sure for those that extend its route. */
  route?: string;
}

export interface FileEffect extends Location, Step {
  kind: FileAction;
  recursive?: boolean;
  /** The files of a folder that a copy packs or sends away. In a plain copy, a secret keeps its name. */
  sweep?: Sweep;
  /** Where a move or a copy ends. */
  to?: string;
  /** A move that keeps what it finds at its end, or that has a new name each time. */
  keepsTarget?: boolean;
  /** A move whose folder is missing, so that its source may stay. */
  mayFail?: boolean;
  /** The text that is written, and where it comes from. */
  content?: string;
  origins?: Origin[];
  /** For an edit that only takes lines out: which lines stay. */
  keeps?: Filter;
  /** The line itself spells out or edits that text. No build, download or plain copy makes it. */
  isAuthored?: boolean;
}

/** A `grep`, or a step of `sed`, that text passes through. */
export interface Filter {
  patterns: string[];
  syntax: "basic" | "extended" | "fixed";
  ignoresCase?: boolean;
  inverts?: boolean;
  wholeWords?: boolean;
  onlyMatching?: boolean;
  /** Every line goes on, with its first match replaced by this. */
  replacement?: string;
  replacesAll?: boolean;
  /** How many lines around a match are printed with it. */
  context?: number;
}

/** Which files below a folder a search or a copy takes. */
export interface Sweep {
  hidden: boolean;
  files: "all" | "unignored" | "tracked";
  /** Patterns for names, as typed. */
  include: string[];
  exclude: string[];
  depth?: number;
  /** Only those that differ from their namesakes there. */
  comparedWith?: { folder: string; showsUnpaired: boolean };
}

export interface FileOrigin extends Location {
  kind: "file";
  sweep?: Sweep;
  /** It is read from git's history, at this revision. */
  revision?: string;
  /** A program may have cut or changed the lines that a search found. */
  isAltered?: boolean;
  /** Patterns for files that its pattern leaves out. */
  except?: string[];
}

export interface EnvironmentOrigin {
  kind: "environment";
  /** One variable, or else all but `except`. */
  name?: string;
  except?: string[];
  /** The files that the line has loaded into the environment. */
  loaded: string[];
  /** False on another machine, and after `env -i`. */
  isInherited: boolean;
  remote?: string;
}

/** What `git diff`, `git show` or `git log -p` prints. */
export interface ChangesOrigin extends Pathspec {
  kind: "changes";
  folder: string;
  command: "diff" | "show" | "log";
  /** With the options that choose among them, such as `--cached`. */
  revisions: string[];
}

/** Where text that may be secret comes from. */
export type Origin = { filters?: Filter[] } & (
  | FileOrigin
  | EnvironmentOrigin
  /** What a program such as `gh auth token` prints. */
  | { kind: "credential"; command: string }
  | ChangesOrigin
  /** Names that `find` lists. They are no secret, but say which files a later reader does not get. */
  | { kind: "listing"; except: string[] }
);

/** Text reaches the conversation, or is saved in a file or sent away. */
export interface Exposure {
  kind: "print" | "save";
  origin: Origin;
  to?: string;
}

export type Work = "unstaged" | "staged" | "untracked" | "ignored";

export interface Pathspec {
  paths: string[];
  except?: string[];
}

export interface Discard extends Pathspec {
  kind: "discard";
  work: Work[];
  /** As `git clean` without `-d`. */
  sparesFolders?: boolean;
  /** The other repositories inside the work tree that it reaches. */
  reaches?: "submodules" | "repositories";
  /** It deletes the submodules that it reaches, and not only their changes. */
  emptiesSubmodules?: boolean;
  /** The pathspecs as typed, where it names some. */
  named?: string[];
}

export type GitChange =
  | Discard
  /** `entry` is the number of the one stash that is dropped, or that is applied and kept. */
  | { kind: "drop-stash" | "unstash"; entry?: string }
  | { kind: "erase-history" }
  | { kind: "delete-branch"; branches: string[] }
  | { kind: "remove-worktree"; worktree: string; isForced: boolean }
  /** `branches` are those on the remote. "HEAD" is the current one. Without any, git's config decides. */
  | { kind: "push-with-lease"; branches: string[]; command: string }
  /** These change what a later command on the same line would find. */
  | ({ kind: "stage" | "commit" | "stash"; work: Work[] } & Pathspec)
  | ({ kind: "unstage" | "remove-tracked" } & Pathspec)
  /** The rest of the line runs only if it succeeds. */
  | { kind: "merge"; branches: string[] }
  | { kind: "switch"; branch: string }
  | { kind: "push" }
  /** Brings changes of unknown extent into the work tree. */
  | { kind: "unsettle" };

export type GitEffect = GitChange & Step & { folder: string; remote?: string };

/** A rule that applies. */
export interface Finding {
  rule: RuleId;
  /** What would be lost, as a clause. */
  what: string;
  /** Advice that fits better than the rule's own. */
  instead?: string;
}

export type HiddenBy = "pipe" | "||" | ";" | "&" | "condition" | "substitution";

/** One start of a program. */
export interface Run {
  kind: "run";
  argv: string[];
  cwd: string;
  hiddenBy: HiddenBy | undefined;
  startedBy: Run | undefined;
  /** It may still run when the line has ended. */
  outlivesLine?: boolean;
  /** It does nothing but start another command. */
  wraps?: boolean;
  /** It is known to change no file, apart from the effects that are recorded for it. */
  isReadOnly?: boolean;
  /** What it prints is only its arguments or its input, reworked. */
  isTextTool?: boolean;
}

export type Effect =
  | FileEffect
  | GitEffect
  | Exposure
  /** Harm that no state of this machine makes safe. */
  | ({ kind: "harm" } & Finding)
  | Run
  /** Part of the line could not be parsed. */
  | { kind: "syntax-error" };

export const isFileEffect = (effect: Effect): effect is FileEffect => "path" in effect;
export const isGitEffect = (effect: Effect): effect is GitEffect => "folder" in effect;
export const isRun = (effect: Effect): effect is Run => effect.kind === "run";
