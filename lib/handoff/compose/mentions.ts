// The files and names that the work has turned on lately, ranked by how often and how recently they came up.
import type { Parts } from "../document/handoff.ts";
import { identifiersIn, pathsIn } from "../progress/names.ts";
import type { Moment, Step } from "../progress/progress.ts";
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

function ranking(now: Moment) {
  const scores = new Map<string, number>();
  return {
    add(mentions: string[], at: Moment, weight: number): void {
      const score = weight * 0.5 ** ((now - at) / HALF_LIFE);
      for (const mention of mentions) scores.set(mention, (scores.get(mention) ?? 0) + score);
    },
    best: (): string[] =>
      [...scores]
        .filter(([, score]) => score >= FAINTEST)
        .sort((a, b) => b[1] - a[1])
        .map(([mention]) => mention),
  };
}

export function filesLookedAt({ tool, subject, outcome }: Step): string[] {
  if (outcome !== "ok") return [];
  if (tool === "Read") return [subject];
  return tool === "Grep" || tool === "Bash" ? pathsIn(subject.split("<<")[0] ?? "") : [];
}

export function mentionSections(scene: Scene, edited: string[]): Parts {
  const { steps, said, requests, plan, clock } = scene.progress;
  const [files, names] = [ranking(clock), ranking(clock)];
  const short = (paths: string[]) =>
    paths.filter((path) => !NOT_THE_WORK.test(path)).map((path) => scene.shortPath(path.replace(/^\.\//, "")));

  files.add(
    scene.before("read").map(({ text }) => text),
    0,
    WEIGHTS.inherited,
  );
  names.add(
    scene.before("names").flatMap(({ text }) => text.split(", ")),
    0,
    WEIGHTS.inherited,
  );
  for (const step of steps) {
    const { at, names: own, nearby, found } = step;
    const lookedAt = filesLookedAt(step);
    if (lookedAt.length > 0) files.add(short(lookedAt), at, WEIGHTS.step);
    if (found?.length) files.add(short(found), at, WEIGHTS.nearby);
    if (own?.length) names.add(own, at, WEIGHTS.step);
    if (nearby?.length) names.add(nearby, at, WEIGHTS.nearby);
  }
  // A longer request is mostly a pasted log.
  const asked = requests.slice(-3).filter(({ text }) => text.length < PASTED_LENGTH);
  for (const { text, at } of [...said.slice(-TEXTS_MINED), ...asked, ...(plan ? [plan] : [])]) {
    files.add(short(pathsIn(text)), at, WEIGHTS.prose);
    names.add(identifiersIn(text), at, WEIGHTS.prose);
  }

  const ranked = files.best();
  // A path that was written from another folder is the end of one that is known in full, and an import lacks its ending.
  const known = `${[...edited, ...ranked].join("\n")}\n`;
  const isRepeat = (path: string) =>
    edited.includes(path) || known.includes(`/${path}\n`) || known.includes(`${path}.`);
  return {
    read: ranked
      .slice(0, 3 * MOST_FILES)
      .filter((path) => !isRepeat(path))
      .slice(0, MOST_FILES)
      .map((text) => ({ text })),
    names: [{ text: names.best().slice(0, MOST_NAMES).join(", ") }],
  };
}
