// The files and names that the work has turned on lately, ranked by how often and how recently they came up.
import { isAbsolute, resolve } from "../../deps/path.ts";
import { exists } from "../../system/read-files.ts";
import { isInside } from "../../system/standard-folders.ts";
import type { Parts, SectionName } from "../document/handoff.ts";
import { BATONS_OWN, identifiersIn, pathsIn } from "../progress/names.ts";
import type { Moment, Progress, Step } from "../progress/progress.ts";
import type { Scene } from "./scene.ts";

const [MOST_FILES, MOST_NAMES] = [28, 90];
/** A mention counts half after this many entries of the transcript. A tool call is about three. */
const HALF_LIFE = 120;
const WEIGHTS = { step: 1, nearby: 0.3, prose: 0.7, inherited: 0.5 };
/** What only came up in passing, a while ago, would be padding. */
const FAINTEST = 0.1;
const [TEXTS_MINED, PASTED_LENGTH] = [12, 2000];
/** The client's own scratch files and those of packages. */
const NOT_THE_WORK = /^(?:\/private)?\/tmp\/claude|(?:tool|test)-results\/|(?:^|\/)node_modules\//;

/** "../index.js" starts at some file's folder, and nothing says which. */
const isNoImport = (path: string): boolean => !path.startsWith("../");

interface Ranking {
  add(mentions: string[], at: Moment, weight: number): void;
  best(): string[];
}

function ranking(now: Moment): Ranking {
  const scores = new Map<string, number>();
  return {
    add(mentions, at, weight) {
      const score = weight * 0.5 ** ((now - at) / HALF_LIFE);
      for (const mention of mentions) scores.set(mention, (scores.get(mention) ?? 0) + score);
    },
    best: () =>
      [...scores]
        .filter(([, score]) => score >= FAINTEST)
        .sort((a, b) => b[1] - a[1])
        .map(([mention]) => mention),
  };
}

function filesLookedAt({ tool, subject, outcome }: Step): string[] {
  if (outcome !== "ok") return [];
  if (tool === "Read") return [subject];
  return tool === "Grep" || tool === "Bash" ? pathsIn(subject.split("<<")[0] ?? "") : [];
}

export interface Mentions {
  files: Ranking;
  names: Ranking;
  /** The files that were read or searched. */
  lookedAt: string[];
}

/** What the conversation itself has mentioned. */
export function mentionsIn(progress: Progress, worktree: string, shortPath: Scene["shortPath"]): Mentions {
  const { steps, said, requests, plan, clock, firstCwd } = progress;
  const [files, names, lookedAt] = [ranking(clock), ranking(clock), new Set<string>()];
  const start = isInside(worktree, firstCwd) ? firstCwd : worktree;
  const short = (paths: string[], folder = worktree) =>
    paths
      .map((path) => (folder === worktree ? path.replace(/^\.\//, "") : resolve(folder, path)))
      .filter((path) => !NOT_THE_WORK.test(path) && !BATONS_OWN.test(path))
      .map(shortPath);

  for (const step of steps) {
    const { at, names: own, nearby, found, folder = start } = step;
    const opened = short(filesLookedAt(step), folder);
    for (const path of opened) lookedAt.add(path);
    if (opened.length > 0) files.add(opened, at, WEIGHTS.step);
    if (found?.length) files.add(short(found.filter(isNoImport), folder), at, WEIGHTS.nearby);
    if (own?.length) names.add(own, at, WEIGHTS.step);
    if (nearby?.length) names.add(nearby, at, WEIGHTS.nearby);
  }
  // A longer request is mostly a pasted log.
  const asked = requests.slice(-3).filter(({ text }) => text.length < PASTED_LENGTH);
  for (const { text, at } of [...said.slice(-TEXTS_MINED), ...asked, ...(plan ? [plan] : [])]) {
    files.add(short(pathsIn(text).filter(isNoImport)), at, WEIGHTS.prose);
    names.add(identifiersIn(text), at, WEIGHTS.prose);
  }
  return { files, names, lookedAt: [...lookedAt] };
}

/** Where none of them exists, nor any edited file, the work tree is on another machine, and nothing can be said. */
function existingAmong(paths: string[], edited: string[], worktree: string): string[] {
  const isThere = (path: string) => exists(`${worktree}/${path}`);
  const found = paths.filter((path) => !isAbsolute(path) && isThere(path));
  return found.length > 0 || edited.some(isThere)
    ? paths.filter((path) => isAbsolute(path) || found.includes(path))
    : paths;
}

export function mentionSections({ before, worktree }: Scene, { files, names }: Mentions, edited: string[]): Parts {
  const inherited = (name: SectionName) => before(name).map(({ text }) => text);
  files.add(inherited("read"), 0, WEIGHTS.inherited);
  for (const list of inherited("names")) names.add(list.split(", "), 0, WEIGHTS.inherited);

  const ranked = files.best();
  // A path that was written from another folder is the end of one that is known in full, and an import lacks its ending.
  const known = `${[...edited, ...ranked].join("\n")}\n`;
  const isRepeat = (path: string) =>
    edited.includes(path) || known.includes(`/${path}\n`) || known.includes(`${path}.`);
  const others = ranked.slice(0, 3 * MOST_FILES).filter((path) => !isRepeat(path));
  return {
    read: existingAmong(others.slice(0, MOST_FILES), edited, worktree).map((text) => ({ text })),
    names: [{ text: names.best().slice(0, MOST_NAMES).join(", ") }],
  };
}
