// Brings a conversation's entry in the cache up to date with its files.
import { type Handoff, predecessorsOf } from "../handoff/document/handoff.ts";
import { goalOf } from "../handoff/headline.ts";
import { readHandoff } from "../handoff/store/handoff-files.ts";
import { shortText } from "../secrets/short-text.ts";
import { messageOf } from "../system/errors.ts";
import { modifiedAt } from "../system/read-files.ts";
import { plural } from "../text/wording.ts";
import { type Body, type Entry, passagesOf, readEntry, type Summary, storeEntry } from "./cache.ts";
import { type Passage, passageOf, termLines } from "./passage.ts";
import { readArchive } from "./read-archive.ts";
import { handoffPassages } from "./read-handoff.ts";
import { nothingRead, type Reading, readTranscript } from "./read-transcript.ts";
import { type Source, stampOf } from "./sources.ts";

const GOAL_LENGTH = 200;
/** "go on" and a bare command say nothing of a goal. */
const SHORTEST_GOAL = 15;

function firstRequest(passages: Passage[]): string {
  const requests = passages.flatMap(([kind, text]) => (kind === "user" || kind === "pasted" ? [text] : []));
  const request = requests.find((text) => text.replace(/^\/\S+/, "").length >= SHORTEST_GOAL) ?? requests[0] ?? "";
  // A plan is named by its heading.
  return shortText(/^#+ (.+)/.exec(request)?.[1] ?? request, GOAL_LENGTH);
}

function readIfWhole(path: string | undefined): Handoff | undefined {
  try {
    return path ? readHandoff(path) : undefined;
  } catch {
    // `baton list` names a damaged handoff. The conversation may still be found by its transcript.
    return undefined;
  }
}

function readingOf({ transcript, archive }: Source, earlier: Body | undefined): Reading {
  if (transcript) return readTranscript(transcript, earlier && !earlier.isArchived ? earlier.reading : nothingRead());
  return archive ? readArchive(archive) : nothingRead();
}

/** The passages that an entry has already need no stemming. */
function knownLines(entry: Entry | undefined, body: Body | undefined): Map<Passage, string | undefined> {
  const lines = entry?.lines.split("\n") ?? [];
  return new Map((body ? passagesOf(body) : []).map((passage, at) => [passage, lines[at]]));
}

/** Makes the entry, reading only the bytes of the transcript that `earlier` does not cover. */
export function makeEntry(source: Source, earlier?: Entry): Entry {
  // Taken first, so that whatever is written during the reading counts as new next time.
  const stamp = stampOf(source);
  const earlierBody = earlier?.body();
  const reading = readingOf(source, earlierBody);
  const handoff = readIfWhole(source.handoff);
  const { project, worktree, branch, updated } = handoff?.header ?? {};
  const goal = (handoff && goalOf(handoff, GOAL_LENGTH)) || firstRequest(reading.passages);
  const summary: Summary = {
    stamp,
    goal: reading.name || goal,
    activeMs:
      Date.parse(reading.activeAt ?? updated ?? "") || (modifiedAt(source.transcript ?? source.archive ?? "") ?? 0),
    folder: reading.folder || (worktree ?? ""),
    project,
    continues: handoff && predecessorsOf(handoff.header),
    branch: shortText(reading.branch ?? branch ?? "", GOAL_LENGTH) || undefined,
  };
  const title = [goal, reading.name, reading.clientsName, summary.branch].filter(Boolean).join("\n");
  const saved = handoff ? handoffPassages(handoff, reading.passages) : [];
  const body = { reading, isArchived: !source.transcript, added: [passageOf("title", title), ...saved] };

  // A dropped conversation comes back only if it goes on.
  const isDropped = summary.activeMs <= (modifiedAt(source.dropped ?? "") ?? -1);
  if (!isDropped && passagesOf(body).length > 1)
    return storeEntry(source.id, summary, termLines(passagesOf(body), knownLines(earlier, earlierBody)), body);
  const nothing = { reading: nothingRead(), isArchived: false, added: [] };
  return storeEntry(source.id, { stamp, goal: "", activeMs: 0, folder: "" }, "", nothing);
}

export interface Progress {
  done: number;
  total: number;
}

export interface Indexed {
  source: Source;
  entry: Entry;
}

export interface Update {
  indexed: Indexed[];
  /** One sentence for each reason why conversations are missing. */
  gaps: string[];
}

/** The entries of these conversations. `onProgress` is told before each that has to be read, and stops that with false. */
export function currentEntries(sources: Source[], onProgress?: (progress: Progress) => boolean): Update {
  const update: Update = { indexed: [], gaps: [] };
  const stale: { source: Source; entry?: Entry; modifiedMs: number }[] = [];
  for (const source of sources) {
    const entry = readEntry(source.id);
    if (entry?.summary.stamp === stampOf(source)) update.indexed.push({ source, entry });
    else stale.push({ source, entry, modifiedMs: modifiedAt(source.transcript ?? "") ?? 0 });
  }
  stale.sort((a, b) => b.modifiedMs - a.modifiedMs);
  for (const [done, { source, entry }] of stale.entries()) {
    if (onProgress?.({ done, total: stale.length }) === false) {
      update.gaps.push(
        `There was no time to read ${plural(stale.length - done, "older conversation")}. Search again to go on.`,
      );
      break;
    }
    try {
      update.indexed.push({ source, entry: makeEntry(source, entry) });
    } catch (error) {
      update.gaps.push(`The conversation ${source.id} was left out: ${messageOf(error)}`);
    }
  }
  return update;
}
