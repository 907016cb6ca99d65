// Cuts a long output down with a few passes over the whole, so that the work for each line is done only on what is left.

import { isFaultLine, mayNameFault } from "../text/telling-lines.ts";
import { reportsFailedTest } from "../text/test-output.ts";
import { isNoise } from "./excerpt.ts";

const BLOCK_LENGTH = 2000;
/** From each end. An excerpt has fewer telling lines than this, and takes them from the ends. */
const MOST_FAULTS = 16;
/** On each side of what is kept, noise aside. An excerpt reaches less far. */
const SURROUNDING_LINES = 80;

function blocksOf(output: string): string[] {
  const blocks: string[] = [];
  for (let start = 0; start < output.length; ) {
    const end = output.indexOf("\n", start + BLOCK_LENGTH) + 1 || output.length;
    blocks.push(output.slice(start, end));
    start = end;
  }
  return blocks;
}

/** The first of these blocks that name a fault which none before them does. */
function withNewFaults(blocks: string[], order: number[]): number[] {
  const seen = new Set<string>();
  return order.filter((at) => {
    const known = seen.size;
    for (const line of known < MOST_FAULTS ? (blocks[at]?.split("\n") ?? []) : [])
      if (isFaultLine(line) && !isNoise(line)) seen.add(line);
    return seen.size > known;
  });
}

/** The block at `from`, and as many in one direction as hold its surroundings. */
function* reach(blocks: string[], from: number, step: number, counts: number[]): Generator<number> {
  yield from;
  for (let [at, lines] = [from + step, 0]; blocks[at] && lines < SURROUNDING_LINES; at += step) {
    yield at;
    counts[at] ??= blocks[at]?.split("\n").filter((line) => line.trim() && !isNoise(line)).length ?? 0;
    lines += counts[at] ?? 0;
  }
}

/** The ends of `output`, its first failed test, and its first and last faults, each with what is around it. */
export function condense(output: string): string {
  const blocks = blocksOf(output);
  const suspects = [...blocks.keys()].filter((at) => mayNameFault(blocks[at] ?? ""));
  const faults = [suspects, suspects.toReversed()].flatMap((order) => withNewFaults(blocks, order));
  const report = blocks.findIndex(reportsFailedTest);
  const counts: number[] = [];
  const around = (at: number) => [...reach(blocks, at, -1, counts), ...reach(blocks, at, 1, counts)];
  const kept = new Set([0, report, ...faults, blocks.length - 1].flatMap(around));
  return blocks.map((block, at) => (kept.has(at) ? block : kept.has(at - 1) ? "…\n" : "")).join("");
}
