// A rewind leaves the old records in the file and gives the next prompt an earlier parent. Walking parents back from
// the end would need the whole file and lose parallel tool results, so this looks for a parent's second child instead.
import { asObject, asString, type JsonObject } from "../text/json.ts";
import type { Entry } from "./entry.ts";

/** About 300 turns. */
const FORKS_KEPT = 1000;
const ROOT = "root";

export type ByteRange = [from: number, to: number];

export interface Branches {
  /** For each record that a rewind could return to, the offset of what followed it. Oldest first. */
  forks: Record<string, number>;
  forkCount: number;
  lastRequestAt: number;
  /** Where no record has a parent, a second root is no sign of a rewind. */
  isLinked?: boolean;
  /** Where the latest prompt is, if the client numbered it as the conversation's first. */
  renumberedAt?: number;
  /** In order, and not overlapping. */
  rewound: ByteRange[];
}

export const noBranches = (): Branches => ({ forks: {}, forkCount: 0, lastRequestAt: -1, rewound: [] });

export const isRewound = ({ rewound }: Branches, offset: number): boolean =>
  rewound.some(([from, to]) => from <= offset && offset < to);

// The prefix keeps a key from being read as an array index, which would lose its place in the order.
const forkKey = (uuid: string): string => `_${uuid.length === 36 ? uuid.slice(0, 8) + uuid.slice(-6) : uuid}`;

export const isFork = (branches: Branches, uuid: string): boolean => forkKey(uuid) in branches.forks;

function addFork(branches: Branches, key: string, offset: number): void {
  branches.forks[key] = offset;
  if (++branches.forkCount < 1.2 * FORKS_KEPT) return;
  branches.forks = Object.fromEntries(Object.entries(branches.forks).slice(-FORKS_KEPT));
  branches.forkCount = FORKS_KEPT;
}

function rewind(branches: Branches, from: number, to: number): void {
  const earlier = branches.rewound.filter(([, end]) => end < from);
  const overlapped = branches.rewound[earlier.length]?.[0] ?? from;
  branches.rewound = [...earlier, [Math.min(from, overlapped), to]];
}

/** Takes in ranges that may overlap each other and the known ones. */
export function addRewinds(branches: Branches, ranges: ByteRange[]): void {
  const joined: ByteRange[] = [];
  for (const [from, to] of [...branches.rewound, ...ranges].sort(([a], [b]) => a - b)) {
    const last = joined.at(-1);
    if (last && from <= last[1]) last[1] = Math.max(last[1], to);
    else joined.push([from, to]);
  }
  branches.rewound = joined;
}

/** Going back to the very first prompt keeps the old parent. It shows as a first turn again, and then this marker. */
function trackMarker(branches: Branches, leaf: string, offset: number): void {
  const [root, afterLeaf] = [branches.forks[ROOT], branches.forks[forkKey(leaf)]];
  // The marker can be written late. If a prompt has already branched off its leaf, that prompt stays.
  const isNew =
    afterLeaf !== undefined &&
    afterLeaf <= branches.lastRequestAt &&
    !branches.rewound.some(([from, to]) => from === afterLeaf || to === afterLeaf);
  if (isNew) rewind(branches, afterLeaf, offset);
  else if (root !== undefined && branches.renumberedAt) rewind(branches, root, branches.renumberedAt);
}

/** Takes note of one record of the main conversation, in the file's order. */
export function trackBranches(branches: Branches, record: JsonObject, entries: Entry[], offset: number): void {
  const { type, parentUuid } = record;
  if (type === "last-prompt" && record.explicit) trackMarker(branches, asString(record.leafUuid), offset);
  const isUserText = type === "user" && entries[0]?.kind !== "result" && !record.isCompactSummary;
  if (type === "assistant" && parentUuid) branches.isLinked = true;
  if (!isUserText && type !== "system" && type !== "attachment") return;
  if (parentUuid === undefined || record.subtype === "compact_boundary") return;

  const key = parentUuid === null ? ROOT : forkKey(asString(parentUuid));
  const fork = branches.forks[key];
  const branchesOff = fork !== undefined && fork <= branches.lastRequestAt && (key !== ROOT || branches.isLinked);
  if (branchesOff && isUserText) rewind(branches, fork, offset);
  // Bookkeeping can be written late, with a stale parent. It is a rewind only once a prompt follows on from it.
  else if (branchesOff) addFork(branches, forkKey(asString(record.uuid)), fork);
  else if (fork === undefined && (type !== "attachment" || key === ROOT)) addFork(branches, key, offset);

  if (isUserText && entries.some(({ kind }) => kind === "request")) {
    const isRenumbered = branches.lastRequestAt >= 0 && asObject(record.turnPosition).turnIndex === 1;
    branches.renumberedAt = isRenumbered ? offset : undefined;
    branches.lastRequestAt = offset;
  }
}
