// How test runners and task runners word their results. The patterns stand inside functions, so that a hook pays only
// for those that it uses.
import { plainText } from "./plain.ts";

const EXAMINED = 20_000;

/** A line about a test that passed or began. The test may have "error" in its name. */
export const isPassingLine = (line: string): boolean =>
  /^\s*(?:ok\s|(?:--- )?PASS(?:ED)?\b|\(pass\)|[✓✔]|=== RUN|# Subtest)|\.\.\. ok\b.{0,10}$|\D PASSED\b/.test(line);

/** Whether the report of a failed test starts in this line, or in one of these. */
export const reportsFailedTest = (text: string): boolean =>
  /^[ \t]*(?:not ok |--- FAIL|FAIL\b|\(fail\)|● |\d+\) |_{3,} .* _{3,}$|-{3,} .* stdout -{3,}$|Traceback )/m.test(text);

/** Totals, and a task runner's closing words. Neither tells one failure from another. */
export const isSummaryLine = (line: string): boolean =>
  /\b\d+ (?:tests? |specs? |examples? )?(?:pass(?:ed|ing|es)?|fail(?:ed|ing|ures?)?|errors?|problems?)\b/i.test(line) ||
  /\b(?:pass(?:ed)?|fail(?:ed|ures)?|errors|assertions)(?:[:=] ?| )\d+(?:[,.)]|$)/i.test(line) ||
  /^(?:g?make(?:\[\d+\])?: \*\*\* \[|npm (?:error|ERR!)|.{0,3}ELIFECYCLE|error: (?:script|recipe) |error Command failed)/i.test(
    line,
  );

interface Runner {
  command: string;
  /** How a run ends when tests ran and none failed. */
  greenEnding: RegExp;
  /** Its total of tests that passed, if there are any. */
  somePassed: RegExp;
  /** The last line of every run, for a runner that has one. */
  lastLine?: RegExp;
}

const PASSED = /\b[1-9]\d* passed\b/;

const runners = (): Runner[] => [
  {
    command: "node --test",
    greenEnding: /^[#ℹ] pass [1-9]\d*\n[#ℹ] fail 0\n[#ℹ] cancelled 0\n(?:[#ℹ] \w+ \d+\n){2}[#ℹ] duration_ms .*$/m,
    somePassed: /^[#ℹ] pass [1-9]/m,
    // The reporter of newer versions ends with its list of failures, whose reports are indented.
    lastLine: /^# duration_ms .*|^test at .*\n✖ .*(?:\n(?: .*)?$)*/gm,
  },
  {
    command: "vitest",
    greenEnding: /^ Test Files {2}\d+ passed.*\n {6}Tests {2}\d+ passed.*\n {3}Start at .*\n {3}Duration .*$/m,
    somePassed: PASSED,
    lastLine: /^ +Duration {2}.*/gm,
  },
  {
    command: "jest",
    greenEnding:
      /^Test Suites: (?:\d+ skipped, )?\d+ passed.*\nTests: .*\nSnapshots: .*\nTime: .*(?:\nRan all test suites.*)?$/m,
    somePassed: PASSED,
    lastLine: /^Ran all test suites.*/gm,
  },
  {
    command: "pytest",
    greenEnding: /^(?:=+ )?\d+ passed(?:, \d+ (?:skipped|deselected|xfailed|xpassed|warnings?))* in [\d.]+s.*$/m,
    somePassed: PASSED,
    lastLine: /^=*\s?\d+ (?:failed|passed|errors?)\b.* in [\d.]+s.*/gm,
  },
  // After a failure in any package, the last line is "FAIL".
  { command: "go test", greenEnding: /^(?:ok +|\? +)\t\S+\t.*$/m, somePassed: /^ok +\t/m },
  // After a failure in any target, the last line is Cargo's own error.
  { command: "cargo test", greenEnding: /^test result: ok\. .*(?:\n+all doctests ran in .*)?$/m, somePassed: PASSED },
  {
    command: "bun test",
    greenEnding: /^ *0 fail\n(?:.* expect\(\) calls\n)?Ran \d+ tests? across .*$/m,
    somePassed: /^ *[1-9]\d* pass$/m,
  },
  { command: "deno test", greenEnding: /^ok \| \d+ passed.* \| 0 failed.*$/m, somePassed: PASSED },
];

export const showsSomePassed = (output: string): boolean => runners().some(({ somePassed }) => somePassed.test(output));

/** What follows the last run of a runner. Empty where none is seen to end. */
export function afterLastSummary(output: string): string {
  const lastLines = runners().flatMap(({ lastLine }) => (lastLine ? [...output.matchAll(lastLine)].slice(-1) : []));
  return lastLines.length > 0 ? output.slice(Math.max(...lastLines.map((line) => line.index + line[0].length))) : "";
}

/** Whether `command` starts a known runner, and the very end of `output` is its word that no test failed. */
export function endsInSuccess(command: string, output: string): boolean {
  const ending = runners().find((runner) => `${command} `.startsWith(`${runner.command} `))?.greenEnding;
  const text = plainText(output).trimEnd();
  return ending !== undefined && new RegExp(`${ending.source}(?!\\n)`, "m").test(text) && !showsFailure(text);
}

/** A runner's own word that something failed. One green package after a red one does not undo it. */
const verdicts = (): RegExp[] => [
  /^\s*(?:--- )?FAIL(?:ED|URES?)?\b|^\s*not ok\b|^\s*\(fail\)|^[#ℹ] fail [1-9]/,
  /^\W*(?:Tests?:? +|Test (?:Files|Suites):? +|test result: .*)?[1-9]\d* (?:failed|failing|fail)\b/,
  /task failed|BUILD FAIL|ELIFECYCLE|npm (?:ERR!|error)|^make.*\*\*\*|^Exit status [1-9]|[Ee]xited with code [1-9]/,
  /\berror(?: TS\d+|\[E\d+\]):|^[1-9]\d* issues?:/,
];

/** Mostly a failure, but a passing test may print these too. */
const signs = (): RegExp[] => [
  /(?<![\w.])[1-9]\d* (?:\w+ )?(?:failed|failing|fail|failures?|errors?|problems?)\b(?! \(0 errors)/,
  /\b(?:[Ff]ailures|[Ff]ailed|[Ee]rrors): [1-9]|^panic: /,
  /^error: |^\S+:\d+:(?:\d+:)? (?:fatal )?error\b|^\S+\.go:\d+:\d+: /,
  /^(?:Assertion|Syntax|Type|Reference|Import|ModuleNotFound)Error\b/,
];

/** For an output whose exit code is hidden, as behind `| tail`. */
export function showsFailure(output: string): boolean {
  const text = plainText(output.length > 2 * EXAMINED ? output.slice(0, EXAMINED) + output.slice(-EXAMINED) : output);
  const lastTotalsAreGreen = /^\s*0 fail\b|^[#ℹ] fail 0\b|^[=\s]*\d+ passed(?:, \d+ (?:skipped|warnings?))* in /m;
  const patterns = lastTotalsAreGreen.test(text.slice(-300)) ? verdicts() : [...verdicts(), ...signs()];
  const mayTell = /fail|err|ok|panic|issue|problem|exit|\.go:|\*\*\*|ELIFE/i;
  const lines = text.split("\n").filter((line) => mayTell.test(line) && !isPassingLine(line));
  return lines.some((line) => patterns.some((pattern) => pattern.test(line.slice(0, 300))));
}

/** Whether an output that went through `head` or `grep` still ends with a runner's verdict, or is too short to be cut. */
export function looksComplete(output: string): boolean {
  return (
    output.slice(0, 2000).split("\n").length < 5 ||
    /^(?:ok\s|PASS$)|\b\d+ pass|\b0 (?:issues|errors|fail)/m.test(output.slice(-300))
  );
}

/** The line in which a task runner or a test runner says that it found nothing to run. */
export function nothingToRun(output: string): string | undefined {
  const wordings = [
    /^npm (?:error|ERR!) (?:Missing script:|enoent Could not read package\.json).*/im,
    /^.{0,3}ERR_PNPM_(?:NO_SCRIPT|NO_IMPORTER_MANIFEST_FOUND).*/m,
    /^(?:error:? (?:Command|Script) (?:"[^"\n]*" )?not found|Usage Error: Couldn't find a script named|Task not found:).*/m,
    /^g?make: \*\*\* (?:No rule to make target [`'][^'\n]*'\. |\[.*\] Error 127$).*/m,
    /^error: (?:Justfile does not contain recipe|No justfile found|no such command:|Failed to spawn:|deno task couldn't find|could not find `Cargo\.toml`).*/im,
    /^\S*python[\d.]*: No module named .*/m,
    // pnpm, then Poetry and PDM.
    /^\S*sh: .* not found(?=\n.{0,3}ELIFECYCLE)/m,
    /^(?:Command not found: |\[PdmUsageError\]: Command .* is not found).*/m,
    // A project that has no tests yet.
    /^(?:error: No test modules found|No tests found!|No test(?:s| files) found, exiting with code 1|no packages to test$)/m,
    /^(?:=+ )?no tests ran in .*/m,
  ];
  return wordings.map((pattern) => pattern.exec(output)?.[0]).find(Boolean);
}

/** The command was mistyped, so its failure says nothing about the work. */
export const isTypo = (faults: string): boolean =>
  /^Exit code 12[67]\b|command not found|: not found$|Missing script|Script not found|No tests found|No rule to make target|\bcd:.*(?:no such file|can't cd)|unknown (?:command|flag|option)|unrecognized (?:arguments|option)|no such command|no task .* found/im.test(
    faults,
  );
