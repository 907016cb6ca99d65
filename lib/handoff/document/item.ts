// An item's state is kept in fields, and becomes words only when the item is written out.
import { ago } from "../../text/age.ts";

/** What stands before and after the text of an item in each state. */
const STATUS_LABELS = {
  "in-progress": ["(in progress) ", ""],
  "carried-out": ["(seems to have been carried out)\n", ""],
  "before-request": ["(before the latest request)\n", ""],
  deleted: ["", " (no longer exists)"],
  started: ["", "  # started in the background"],
  pushed: ["", " (pushed)"],
  failed: ["(failed) ", ""],
  "not-run": ["(not run) ", ""],
  stopped: ["(stopped while running; it may have run in part) ", ""],
  unanswered: ["", " (no result recorded)"],
  "not-rerun": ["", "\n(not run again after later edits)"],
  "similar-passed": ["", "\n(a similar command passed later)"],
  "passed-earlier": ["", "  # not run since the last edits"],
} as const;

export type Status = keyof typeof STATUS_LABELS;

export const isStatus = (value: unknown): value is Status => Object.hasOwn(STATUS_LABELS, String(value));

/** A test, lint or build, in the terms by which a later run is recognised. */
export interface Check {
  kind: "test" | "lint" | "build" | "other";
  /** The program and its subcommand or script, such as "go test". */
  family: string;
  /** The files, packages or test names that it is limited to. */
  targets: string[];
  /** It is one of the project's named scripts, which may run anything. */
  isScript: boolean;
}

export interface Marks {
  status?: Status;
  isAfterNotes?: boolean;
  /** It comes from an earlier context. */
  isCarried?: boolean;
  /** Words of the user's that bind later work. */
  isRule?: boolean;
  /** Something that Claude said, among its tool calls. */
  isRemark?: boolean;
  /** A remark that names a cause, a result or a fix. */
  isFinding?: boolean;
  /** What the turn works from, such as a specification, a review, or a proposal that the user agreed to. */
  isSource?: boolean;
  writtenMs?: number;
  /** The letters of `git status --short`. */
  git?: string;
  checks?: Check[];
  /** The conversation that had a task which was set aside. */
  conversation?: string;
}

export interface Item extends Marks {
  text: string;
  /** A person wrote or changed it in the file. */
  isOwn?: boolean;
}

const dateOf = (timeMs: number): string => `${new Date(timeMs).toISOString().slice(0, 16).replace("T", " ")} UTC`;

/** With `now`, a time is given as an age. */
export function labelsOf(marks: Marks, now?: number): { before: string; after: string } {
  const { status, isAfterNotes, isCarried, isRemark, writtenMs, git } = marks;
  const before = status ? STATUS_LABELS[status][0] : "";
  const after = status ? STATUS_LABELS[status][1] : "";
  const labels =
    (isAfterNotes ? "(after the notes) " : "") +
    (isCarried ? "(from an earlier context) " : "") +
    (writtenMs ? `(written ${now ? ago(writtenMs, now) : dateOf(writtenMs)})\n` : "") +
    (isRemark ? "Claude: " : "") +
    (git ? `${git} ` : "");
  return { before: labels + before, after };
}

export function renderItem(item: Item, now?: number): string {
  const { before, after } = labelsOf(item, now);
  return before + item.text + after;
}

export const UNPRINTABLE = "\ufffd";

/** A file's name can hold anything, also what a terminal would act on. */
export const printable = (path: string): string =>
  path.replace(/[^ -~\xa0-\u2029\u202f-\u2065\u206a-\uffff]/g, UNPRINTABLE);
