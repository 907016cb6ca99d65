// What a command's output tells where its exit code cannot, as behind `| tail`.
import { plainText } from "../../text/plain.ts";

const EXAMINED = 20_000;

/** The verdicts of test runners, linters and compilers. A passing test may well print the word "error". */
const VERDICTS = [
  /^\s*(?:--- )?FAIL(?:ED|URES?)?\b|^\s*not ok\b|^\s*\(fail\)|^panic: /,
  /(?<![\w.])[1-9]\d* (?:\w+ )?(?:failed|failing|fail|failures?|errors?|problems?)\b(?! \(0 errors)|^[1-9]\d* issues?:/,
  /\b(?:[Ff]ailures|[Ff]ailed|[Ee]rrors): [1-9]|^[#ℹ] fail [1-9]/,
  /\berror(?: TS\d+|\[E\d+\]):|^error: |^\S+:\d+:(?:\d+:)? (?:fatal )?error\b|^\S+\.go:\d+:\d+: /,
  /task failed|BUILD FAIL|ELIFECYCLE|^npm (?:ERR!|error)|^make.*\*\*\*|^Exit status [1-9]|exited with code [1-9]/,
  /^(?:Assertion|Syntax|Type|Reference|Import|ModuleNotFound)Error\b/,
];

/** A runner's closing line outweighs what its tests printed on the way. */
const ALL_PASSED = /^\s*0 fail\b|^[#ℹ] fail 0\b|^[=\s]*\d+ passed(?:, \d+ (?:skipped|warnings?))* in /m;

export function showsFailure(output: string): boolean {
  const text = plainText(output.length > 2 * EXAMINED ? output.slice(0, EXAMINED) + output.slice(-EXAMINED) : output);
  if (ALL_PASSED.test(text.slice(-300))) return false;
  const lines = text
    .split("\n")
    .filter((line) => /fail|err|ok|panic|issue|problem|exit|\.go:|\*\*\*|ELIFE/i.test(line));
  return lines.some(
    (line) =>
      !/^\s*(?:[✓✔]|ok\b|\(pass\)|--- PASS|=== RUN)/.test(line) &&
      VERDICTS.some((verdict) => verdict.test(line.slice(0, 300))),
  );
}

/** Whether an output that went through `head` or `grep` still ends with a runner's verdict, or is too short to be cut. */
export function looksComplete(output: string): boolean {
  return (
    output.slice(0, 2000).split("\n").length < 5 ||
    /^(?:ok\s|PASS$)|\b\d+ pass|\b0 (?:issues|errors|fail)/m.test(output.slice(-300))
  );
}

const NEVER_RAN =
  /^Exit code 12[67]\b|command not found|: not found$|Missing script|Script not found|No tests found|No rule to make target|\bcd:.*(?:no such file|can't cd)|unknown (?:command|flag|option)|unrecognized (?:arguments|option)|no such command|no task .* found/im;

/** The command was mistyped, so its failure says nothing about the work. */
export const isTypo = (faults: string): boolean => NEVER_RAN.test(faults);
