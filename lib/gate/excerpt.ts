import { clip } from "../text/shorten.ts";
import { tellingLines } from "../text/telling-lines.ts";
import { isPassingLine, reportsFailedTest } from "../text/test-output.ts";

const MOST_LINES = 60;
const MOST_LENGTH = 4000;
const TELLING_COUNT = 12;
/** Where the neighbours of a telling line are, nearest first. They hold the file, the line and the diff. */
const NEIGHBOURS = [1, 2, -1, 3, 4, -2, 5, 6, 7, 8];
/** The first report of a failed test is kept at length. */
const REPORT_LENGTH = 24;
/** TAP's wrapping, and other people's stack frames. */
const NOISE = [
  /^\s*(?:duration_ms:|type: 'test'$|(?:---|\.\.\.)$)/,
  /^\s*at .*node_modules|node:(?:internal|async_hooks)\S*:\d/,
];

export function isNoise(line: string): boolean {
  const start = line.slice(0, 1000).trimEnd();
  return isPassingLine(start) || NOISE.some((pattern) => pattern.test(start));
}

/** The part of a failed run that Claude needs: the first failed test, the telling lines and those around them. */
export function excerptOf(output: string): string {
  const lines = output
    .split("\n")
    .map((line) => clip(line.slice(0, 1000).replace(/([=_*-])\1{3,}/g, "$1$1$1"), 200).trimEnd())
    .filter((line) => line && !isNoise(line));
  const whole = lines.join("\n");
  if (lines.length <= MOST_LINES && whole.length <= MOST_LENGTH) return whole;

  const telling = tellingLines(whole, TELLING_COUNT).map((line) => lines.indexOf(line));
  const first = lines.findIndex(reportsFailedTest);
  const report = first < 0 ? [] : Array.from({ length: REPORT_LENGTH }, (_, offset) => first + offset);
  const around = NEIGHBOURS.flatMap((offset) => telling.map((at) => at + offset));
  const kept = new Set<number>();
  let room = MOST_LENGTH;
  for (const at of new Set([...telling, ...report, ...around])) {
    const length = lines[at]?.length;
    if (!length || length > room || kept.size >= MOST_LINES) continue;
    kept.add(at);
    room -= length;
  }
  return [...kept]
    .sort((a, b) => a - b)
    .map((at) => (at === 0 || kept.has(at - 1) ? lines[at] : `…\n${lines[at]}`))
    .join("\n");
}
