// Tells one failure from another: by the failing test where the runner is known, and else by lines of output.

import { shortHash } from "../text/hash.ts";
import { isFaultLine } from "../text/telling-lines.ts";
import { afterLastSummary, isSummaryLine, reportsFailedTest } from "../text/test-output.ts";
import { excerptOf, isNoise } from "./excerpt.ts";
import { type FailedTest, RUNNERS } from "./runners.ts";

export interface Failure extends FailedTest {
  id: string;
  /** With its stage. Undefined for a line of output. */
  runner?: string;
  /** Its id without what may change while it stays the same failure: random words of a line, or the file of a test. */
  shape?: string;
  /** The file that its test's name holds. */
  file?: string;
}

const LINE_LENGTH = 400;
/** No name is this long, and the runners' patterns would be slow on such a line. */
const OVERLONG_LINE = /^(.{1000}).+/gm;

/** What differs between two runs of the same failure. */
const INCIDENTAL = [
  /\d+(?:\.\d+)? ?(?:[nµμum]?s|secs?|seconds?|m|min)\b/g,
  /\b(?:duration\w*|seed|pid|port|line|time)\W{1,3}[\d.]+/gi,
  /\d{4}-\d\d-\d\d[T ]?|\d\d?[:_]\d\d[:_]\d\d(?:[._]\d+)?Z?/g,
  /(?<=\w):\d+|(?<=' )\(\d+\)|\(\d+,\d+\)|^\s*\d+:\d+/g,
  /\b0x[\da-f]{6,}|\b[\da-f-]{32,}|\b\d{10,}/gi,
  /(?<=\/(?:tmp|var\/folders)\/)\S+/g,
  // A failure's number in a list, a test's in a run, and a line's in quoted source.
  /^\s*(?:\d+\)|not ok \d+|>? *\d+ *\|)|\[ *\d+(?:%|\/\d+)\]/g,
  /\s+/g,
];

const namesFailure = (line: string): boolean =>
  (isFaultLine(line) || reportsFailedTest(line)) && !isNoise(line) && !isSummaryLine(line);

const withoutIncidentals = (text: string, filler = ""): string =>
  INCIDENTAL.reduce((steady, pattern) => steady.replace(pattern, filler), text);

export const signatureOf = (text: string): string => shortHash(withoutIncidentals(text));

/** Words with a digit or a sign of base64, or with capitals where no name has them. */
const mayBeRandom = (word: string): boolean =>
  word.length >= 4 && (/[\d+]/.test(word) || (/[a-z]/.test(word) && /[A-Z]{2}|[A-Z]$|[A-Z].*\//.test(word)));

const shapeOf = (line: string): string =>
  signatureOf(withoutIncidentals(line, " ").replace(/[\w+/-]+/g, (word) => (mayBeRandom(word) ? "" : word)));

const TEST_FILE = /[\w./@-]+\.(?:py|[cm]?[jt]sx?|rb|php|exs)\b/g;

function shapeOfTest(name: string): string | undefined {
  const bare = name.replace(TEST_FILE, "");
  return bare !== name && /\w/.test(bare) ? shortHash(bare) : undefined;
}

const faultLines = (output: string): string[] =>
  [...new Set(output.split("\n"))].map((line) => line.slice(0, LINE_LENGTH)).filter(namesFailure);

const ofLine = (line: string, report = ""): Failure => ({
  id: signatureOf(line),
  shape: shapeOf(line),
  name: line.trim(),
  report,
  mayHideOthers: true,
});

/** Npm's two lines of echo between blank ones, or a tool saying what it is about to do. */
const ANNOUNCEMENT = /(?<=^\n?|\n\n)> .+\n> .+\n\n|(?<=^|\n)[A-Z][a-z]+ing [a-z ]+\.\.\.\n/g;

function byOutput(output: string): Failure[] {
  const faults = faultLines(output);
  if (faults.length > 0) return faults.map((line) => ofLine(line));
  const excerpt = excerptOf(output.replace(ANNOUNCEMENT, "")) || excerptOf(output);
  return excerpt.split("\n").map((line) => ofLine(line));
}

/** The faults of a check that the command runs after the tests, such as a linter. */
function afterRunner(output: string): Failure[] {
  const rest = afterLastSummary(output);
  const isAnotherRunner = Object.values(RUNNERS).some((read) => read(rest).length > 0);
  return isAnotherRunner ? [] : faultLines(rest).map((line) => ofLine(line, rest.slice(0, 10 * LINE_LENGTH)));
}

/** Never empty. Paths are taken from `root`, so that a failure is the same in every worktree. */
export function failuresIn(output: string, root: string): Failure[] {
  const text = output
    .replace(OVERLONG_LINE, "$1")
    .replaceAll(`file://${encodeURI(root)}/`, "")
    .replaceAll(`${root}/`, "");
  const named = Object.entries(RUNNERS).flatMap(([runner, read]) =>
    read(text).map((test) => ({
      ...test,
      runner: runner + (test.stage ?? ""),
      id: shortHash(test.name),
      shape: shapeOfTest(test.name),
      file: test.name.match(TEST_FILE)?.[0],
    })),
  );
  const failures = named.length > 0 ? [...named, ...afterRunner(text)] : byOutput(text);
  return [...new Map(failures.map((failure) => [failure.id, failure])).values()];
}
