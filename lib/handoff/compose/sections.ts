import type { HarmfulCommands } from "../../contract/harmful-commands.ts";
import { isAbsolute, resolve } from "../../deps/path.ts";
import { exists } from "../../system/read-files.ts";
import { oneLine } from "../../text/wording.ts";
import { distinct, inOrder, itemsOf, nameOf, type Section, sectionsFrom } from "../document/handoff.ts";
import { type Item, UNPRINTABLE } from "../document/item.ts";
import { firstLine } from "../document/keys.ts";
import { type Checkpoint, commitsMade, editedFiles } from "../progress/checkpoint.ts";
import { identifiersIn } from "../progress/names.ts";
import type { Progress, Run } from "../progress/progress.ts";
import { MOST_FILES } from "../progress/tools.ts";
import { asRead } from "../shell/read-runs.ts";
import { openStash } from "../stash.ts";
import { type Carried, carryOver } from "../task/carry.ts";
import type { Inherited } from "../task/inheritance.ts";
import type { Work } from "../task/same-task.ts";
import { accountSections } from "./account.ts";
import { failingCommands, harmWarnings, workingCommands } from "./commands.ts";
import { lastChangeMs } from "./last-change.ts";
import { type Mentions, mentionSections, mentionsIn } from "./mentions.ts";
import { acceptedPlan, openTasks, skillInUse } from "./open-work.ts";
import { allRequests, requestSections, startsFromPlan } from "./requests.ts";
import type { Scene } from "./scene.ts";
import { shortPathsIn } from "./short-paths.ts";

const [MOST_COMMITS, MOST_LINKS, MOST_SET_ASIDE] = [20, 10, 3];

export interface Sources {
  checkpoint: Checkpoint;
  worktree: string;
  /** What earlier contexts left to this one. */
  inherited?: Inherited[];
  /** Git works on this while the rest is composed. */
  uncommitted?: Promise<Item[] | undefined>;
  harmful: HarmfulCommands;
  /** The test gate's last run. */
  gate?: Run;
  summary?: string;
}

/** False where git could not say, or its list was cut. A new folder is listed without its files. */
const isClean = (path: string, uncommitted: Item[] | undefined): boolean =>
  uncommitted?.every(({ text, git }) => git && path !== text && !(text.endsWith("/") && path.startsWith(text))) ??
  false;

function workOf(progress: Progress, edits: Scene["edits"], read: string[], shortPath: Scene["shortPath"]): Work {
  const { notes, plan, said, tasks = {} } = progress;
  return {
    requests: allRequests(progress).map(({ text }) => text),
    account: [notes, plan, said.at(-1)].map((each) => each?.text ?? "").join("\n"),
    edited: edits.map(([path]) => shortPath(path)),
    read,
    names: [
      ...new Set([
        ...progress.steps.flatMap(({ names = [] }) => names),
        ...said.flatMap(({ text }) => identifiersIn(text)),
      ]),
    ],
    startsFromPlan: startsFromPlan(progress),
    tasks: Object.values(tasks).map(({ text }) => firstLine(text)),
  };
}

/** The files that were edited in another worktree are still there, and not in this one. */
function seenFrom(worktree: string, shortPath: Scene["shortPath"], legacy: Inherited): Inherited {
  const from = legacy.worktree;
  if (!from || from === worktree || !exists(from)) return legacy;
  const moved = (item: Item): Item => ({ ...item, text: shortPath(resolve(from, item.text)) });
  const sections = legacy.sections.map((each) =>
    nameOf(each.title) === "files" ? { ...each, items: each.items.map(moved) } : each,
  );
  return { ...legacy, sections };
}

function changedFiles(scene: Scene): Item[] {
  const own = scene.edits.map(([path, at]) => scene.item(at, { text: scene.shortPath(path) }));
  const files = distinct([...scene.before("files"), ...own]).slice(-MOST_FILES);
  // Of a work tree on another machine, nothing can be said.
  if (!exists(scene.worktree)) return files;
  const isGone = (path: string) =>
    !path.includes(UNPRINTABLE) && !exists(isAbsolute(path) ? path : `${scene.worktree}/${path}`);
  return files.map((item) => ({ ...item, status: isGone(item.text) ? "deleted" : undefined }));
}

function sectionsOf(scene: Scene, mentions: Mentions, uncommitted: Item[] | undefined, summary?: string): Section[] {
  const { progress, before } = scene;
  const { notes, background, recap, proposedPlan } = progress;
  const files = changedFiles(scene);
  const commits = progress.commits.map(
    ({ text, isPushed }): Item => ({ text, status: isPushed ? "pushed" : undefined }),
  );
  const failures = failingCommands(scene);
  const stashedBy = openStash(progress, scene.worktree);
  const plain = (texts: (string | undefined)[]) => texts.map((text = "") => ({ text }));
  return sectionsFrom({
    ...requestSections(scene),
    ...accountSections(scene),
    ...mentionSections(
      scene,
      mentions,
      files.map(({ text }) => text),
    ),
    notes: notes ? [{ text: notes.text, writtenMs: notes.writtenMs }] : before("notes"),
    tasks: openTasks(scene),
    plan: acceptedPlan(scene),
    skill: skillInUse(scene),
    failures,
    blocked: progress.blocked.map(({ subject, reason, at }) =>
      scene.item(at, { text: `${oneLine(scene.shortPath(subject))}\n${reason}` }),
    ),
    background: background
      ? plain(Object.entries(background).map(([id, what]) => `${id}: ${what}`))
      : before("background"),
    recap: plain([
      recap ?? (proposedPlan && `A plan was put to the user: ${proposedPlan}`),
      stashedBy && `Changes were stashed, and not taken out again, by: ${stashedBy}`,
      ...harmWarnings(scene),
    ]),
    commands: workingCommands(scene, failures),
    links: distinct([...before("links"), ...plain(progress.links)]).slice(-MOST_LINKS),
    commits: [...before("commits"), ...commits].slice(-MOST_COMMITS),
    files,
    uncommitted,
    setAside: before("setAside").slice(-MOST_SET_ASIDE),
    summary: plain([summary]),
  });
}

/** The sections of a conversation's handoff, over what it inherited and went on with. */
export async function composeSections(sources: Sources): Promise<Carried> {
  const { checkpoint, worktree, inherited = [], gate, harmful, summary } = sources;
  const progress = { ...checkpoint.progress, commits: commitsMade(checkpoint) };
  const shortPath = shortPathsIn(worktree);
  const runs = [...progress.runs, ...(gate ? [gate] : [])].map(asRead).sort((a, b) => a.at - b.at);
  const mentions = mentionsIn(progress, worktree, shortPath);
  const uncommitted = await sources.uncommitted;
  const isUnchanged = (path: string, at: number) =>
    progress.editedInPlace?.[path] === at &&
    !progress.commits.some((commit) => commit.at >= at) &&
    isClean(shortPath(path), uncommitted);
  const edits = editedFiles(checkpoint).filter(([path, at]) => !isUnchanged(path, at));
  const legacies = inherited.map((legacy) => seenFrom(worktree, shortPath, legacy));
  const carried = carryOver(legacies, () => workOf(progress, edits, mentions.lookedAt, shortPath));

  const hasOldNotes = itemsOf(carried.sections, "notes").length > 0;
  const notesAt = progress.notes?.at ?? (hasOldNotes ? 0 : Number.POSITIVE_INFINITY);
  const changedPaths = () => [
    ...edits.map(([path]) => path),
    ...[...itemsOf(carried.sections, "files"), ...(uncommitted ?? [])].map(({ text }) => text),
  ];
  let changedMs: number | undefined;
  const scene: Scene = {
    progress,
    worktree,
    runs,
    edits,
    lastEditAt: edits.findLast(([path]) => !path.endsWith(".md"))?.[1] ?? 0,
    inheritedMs: Math.min(...inherited.map(({ savedMs = Number.POSITIVE_INFINITY }) => savedMs)),
    harmful,
    hasChangedSince(timeMs = Number.POSITIVE_INFINITY) {
      changedMs ??= lastChangeMs(worktree, changedPaths());
      return changedMs > timeMs;
    },
    before: (name) =>
      itemsOf(carried.sections, name).map((item) => (progress.notes ? { ...item, isAfterNotes: false } : item)),
    item: (at, item) => ({ ...item, isAfterNotes: at > notesAt }),
    shortPath,
  };
  const own = carried.sections.filter(({ title }) => !nameOf(title));
  return { ...carried, sections: inOrder([...sectionsOf(scene, mentions, uncommitted, summary), ...own]) };
}
