import { plainText } from "./plain.ts";
import { clip } from "./shorten.ts";
import { isPassingLine } from "./test-output.ts";

const NAMES_A_FAULT =
  /error|exception\b|\bfail|fatal|panic|assert|expected|received|not found|no such|denied|cannot|can't|undefined|timed out|^[ \t]*(?:E[ \t]|not ok|[✗✖×●])/im;
/** The closing lines of node:test that say nothing. */
const IDLE_COUNTER = /^[#ℹ] (?:(?:suites|cancelled|skipped|todo) 0$|duration_ms )/;
const LINE_LENGTH = 200;

/** Of one line or many. */
export const mayNameFault = (text: string): boolean => NAMES_A_FAULT.test(text);
export const isFaultLine = (line: string): boolean => mayNameFault(line) && !/\bwarning:/i.test(line);

/** The few lines of a failed command's output that say what went wrong, in their order. */
export function tellingLines(output: string, count: number): string[] {
  const lines = plainText(output)
    .split("\n")
    .map((line) => clip(line, 2 * LINE_LENGTH).trimEnd())
    .filter((line) => /[\w\xc0-\u1fff\u3040-\ud7ff]/.test(line.replaceAll("_", "")));
  const all = [...new Set(lines)];
  const distinct = all.filter(
    (line, index) => index === all.length - 1 || !(isPassingLine(line) || IDLE_COUNTER.test(line)),
  );
  const faults = distinct.filter(isFaultLine);
  // The first faults are the cause, and the last lines are the verdict. Other closing lines fill what is left.
  const firstFaults = faults.slice(0, Math.ceil(count / 2));
  const ranked = [...firstFaults, ...distinct.slice(-1), ...faults.toReversed(), ...distinct.slice(-count).reverse()];
  const chosen = new Set([...new Set(ranked)].slice(0, count));
  return distinct
    .filter((line) => chosen.has(line))
    .map((line) => clip(line.replace(/([=_*-])\1{3,}/g, "$1$1$1"), LINE_LENGTH));
}
