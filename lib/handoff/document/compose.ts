import { relative } from "../../deps/path.ts";
import { exists } from "../../system/files.ts";
import { isInside } from "../../system/places.ts";
import { clip, oneLine } from "../../text/shorten.ts";
import { type Checkpoint, editedFiles } from "../progress/checkpoint.ts";
import { openingKey } from "../progress/commands.ts";
import type { Mishap, Progress } from "../progress/progress.ts";
import { OPENING_REQUESTS, saysWhatFor } from "../progress/requests.ts";
import { MOST_FILES } from "../progress/tools.ts";
import {
  CARRIED,
  GONE,
  IN_PROGRESS,
  inOrder,
  itemsOf,
  LATER,
  nameOf,
  type Section,
  type SectionName,
  SIMILAR_PASSED,
  sectionsFrom,
  taskSubject,
  unmarked,
} from "./handoff.ts";

const STEP_OUTCOMES: Record<string, string> = { ok: "", failed: " (failed)", invalid: " (failed)" };

export interface Sources {
  checkpoint: Checkpoint;
  worktree: string;
  /** What an earlier context left to this one. */
  inherited?: Section[];
  uncommitted?: string[];
  summary?: string;
}

const isOpen = ({ status }: { status: string }) => status === "pending" || status === "in_progress";

const COMMAND_LENGTH = 240;
/** After a longer last reply, an earlier one adds little. */
const SHORT_REPLY = 400;

function failureItem({ subject, detail, at, similarPassed }: Mishap, lastEdit: number, worktree: string): string {
  const remark = similarPassed
    ? `${SIMILAR_PASSED}${similarPassed})`
    : at < lastEdit
      ? "(not run again after later edits)"
      : "";
  return [`$ ${clip(subject, COMMAND_LENGTH)}`, detail.replaceAll(`${worktree}/`, ""), remark]
    .filter(Boolean)
    .join("\n");
}

/** An inherited failure is settled by any later run of the same command. */
function isRerun(item: string, { passed, failures }: Progress): boolean {
  const lines = unmarked(item).slice("$ ".length).split("\n");
  const rerun = [...passed, ...failures.map(({ subject }) => openingKey(subject))];
  return lines.some((_, index) => rerun.includes(openingKey(lines.slice(0, index + 1).join("\n"))));
}

/** The client's list does not outlive /clear, so a task that a later list does not take up is shown once more, marked. */
function openTasks({ tasks, isWholeList }: Progress, inherited: string[]): string[] {
  if (!tasks) return inherited;
  const own = Object.values(tasks);
  const subjects = new Set(own.map(({ text }) => taskSubject(text)));
  const carried = isWholeList
    ? []
    : inherited.filter((item) => !item.startsWith(CARRIED) && !subjects.has(taskSubject(item)));
  const open = own.filter(isOpen).map(({ text, status }) => (status === "pending" ? text : IN_PROGRESS + text));
  return [...open, ...carried.map((item) => CARRIED + item)];
}

/** The sections of a conversation's handoff, over what it inherited. */
export function composeSections({ checkpoint, worktree, inherited = [], uncommitted, summary }: Sources): Section[] {
  const { progress } = checkpoint;
  const { notes, reply, earlierReply, plan, background } = progress;
  const before = (name: SectionName) => itemsOf(inherited, name).map((item) => (notes ? unmarked(item) : item));
  const notesAt = notes?.at ?? (before("notes").length > 0 ? 0 : Number.POSITIVE_INFINITY);
  const mark = (at: number, text: string) => (at > notesAt ? LATER + text : text);
  const shortPath = (path: string) => (isInside(worktree, path) ? relative(worktree, path) : path);

  const requests = progress.requests.map(({ at, text }) => mark(at, text));
  const opening = progress.requests.slice(0, OPENING_REQUESTS).findIndex(({ text }) => saysWhatFor(text));
  const goalLength = before("goal").length > 0 ? 0 : Math.max(opening, 0) + 1;

  const edits = editedFiles(checkpoint);
  const lastEdit = edits.at(-1)?.[1] ?? 0;
  const edited = new Set(edits.map(([path]) => oneLine(shortPath(path))));
  const files = edits.map(([path, at]) => mark(at, oneLine(shortPath(path)) + (exists(path) ? "" : GONE)));

  const sections = sectionsFrom({
    notes: notes ? [notes.text] : before("notes"),
    goal: [...before("goal"), ...requests.slice(0, goalLength)],
    earlier: before("earlier"),
    requests: requests.slice(goalLength),
    tasks: openTasks(progress, before("tasks")),
    plan: plan ? [plan] : before("plan"),
    failures: [
      ...before("failures").filter((item) => !isRerun(item, progress)),
      ...progress.failures.map((failure) => mark(failure.at, failureItem(failure, lastEdit, worktree))),
    ],
    blocked: progress.blocked.map((call) =>
      mark(call.at, `${clip(oneLine(shortPath(call.subject)), 100)}\n${call.detail}`),
    ),
    background: background ? Object.entries(background).map(([id, what]) => `${id}: ${what}`) : before("background"),
    reply: reply ? [mark(reply.at, reply.text)] : before("reply"),
    earlierReply:
      earlierReply && reply && reply.text.length < SHORT_REPLY && reply.text !== earlierReply.text
        ? [earlierReply.text]
        : [],
    commits: [...before("commits"), ...progress.commits],
    steps: progress.steps.map(({ tool, subject, outcome }) => {
      const remark = outcome ? (STEP_OUTCOMES[outcome] ?? " (not run)") : " (no result recorded)";
      return `${tool}: ${clip(oneLine(shortPath(subject)), 120)}${remark}`;
    }),
    recap: progress.recap
      ? [progress.recap]
      : progress.proposedPlan
        ? [`A plan was put to the user: ${progress.proposedPlan}`]
        : [],
    files: [...before("files").filter((item) => !edited.has(unmarked(item).replace(GONE, ""))), ...files].slice(
      -MOST_FILES,
    ),
    uncommitted,
    summary: summary ? [summary] : [],
  });
  return inOrder([...sections, ...inherited.filter(({ title }) => !nameOf(title))]);
}
