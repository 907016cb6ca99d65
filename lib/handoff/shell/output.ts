// What a command's output tells where its exit code cannot, as behind `| tail`.
import { plainText } from "../../text/plain.ts";

const EXAMINED = 20_000;

/** A runner's own word that something failed. One green package after a red one does not undo it. */
const VERDICTS = [
  /^\s*(?:--- )?FAIL(?:ED|URES?)?\b|^\s*not ok\b|^\s*\(fail\)|^[#ℹ] fail [1-9]/,
  /^\W*(?:Tests?:? +|Test (?:Files|Suites):? +|test result: .*)?[1-9]\d* (?:failed|failing|fail)\b/,
  /task failed|BUILD FAIL|ELIFECYCLE|npm (?:ERR!|error)|^make.*\*\*\*|^Exit status [1-9]|[Ee]xited with code [1-9]/,
  /\berror(?: TS\d+|\[E\d+\]):|^[1-9]\d* issues?:/,
];

/** Mostly a failure, but a passing test may print these too. */
const SIGNS = [
  /(?<![\w.])[1-9]\d* (?:\w+ )?(?:failed|failing|fail|failures?|errors?|problems?)\b(?! \(0 errors)/,
  /\b(?:[Ff]ailures|[Ff]ailed|[Ee]rrors): [1-9]|^panic: /,
  /^error: |^\S+:\d+:(?:\d+:)? (?:fatal )?error\b|^\S+\.go:\d+:\d+: /,
  /^(?:Assertion|Syntax|Type|Reference|Import|ModuleNotFound)Error\b/,
];

const ENDS_GREEN = /^\s*0 fail\b|^[#ℹ] fail 0\b|^[=\s]*\d+ passed(?:, \d+ (?:skipped|warnings?))* in /m;
const MAY_TELL = /fail|err|ok|panic|issue|problem|exit|\.go:|\*\*\*|ELIFE/i;
const NAMES_A_TEST = /^\s*(?:[✓✔]|ok\b|\(pass\)|--- PASS|=== RUN|# Subtest)/;

export function showsFailure(output: string): boolean {
  const text = plainText(output.length > 2 * EXAMINED ? output.slice(0, EXAMINED) + output.slice(-EXAMINED) : output);
  const patterns = ENDS_GREEN.test(text.slice(-300)) ? VERDICTS : [...VERDICTS, ...SIGNS];
  const lines = text.split("\n").filter((line) => MAY_TELL.test(line) && !NAMES_A_TEST.test(line));
  return lines.some((line) => patterns.some((pattern) => pattern.test(line.slice(0, 300))));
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
