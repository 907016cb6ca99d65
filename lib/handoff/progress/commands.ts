// Which shell commands still fail. A rerun is rarely spelled the same, so near misses are tracked too.
import { shortHash } from "../../text/hash.ts";
import { clip, oneLine } from "../../text/shorten.ts";
import type { ToolResult } from "../../transcript/entry.ts";
import { keep, type Mishap, type OpenCall, type Progress } from "./progress.ts";

const MOST_MISHAPS = 8;
const MOST_PASSED = 100;
const MOST_COMMITS = 20;
/** Less than a handoff shows of a command, so that an inherited failure can be recognised. */
const OPENING_LENGTH = 150;

const RUNNER = /^(?:(?:uv|poetry|npm|pnpm|yarn|bun|bundle) (?:run|exec)|npx|bunx|python3? -m|sudo|time) /;
/** These exit with an error to say "no", which leaves nothing to fix. */
const PROBE = /^\s*(?:cd|echo|wc|grep|rg|ls|cat|head|tail|find|which|test|\[|diff|stat|pgrep|lsof|command) /;

const isProbe = (command: string): boolean =>
  command.length < 500 &&
  command
    .replace(/"[^"]*"|'[^']*'/g, "x")
    .split(/&&|\|+|[;\n]/)
    .every((part) => PROBE.test(`${part} `));

export const commandKey = (command: string): string => shortHash(command.trim());
export const openingKey = (command: string): string =>
  shortHash(oneLine(command.slice(0, 400)).slice(0, OPENING_LENGTH));

/** The program and subcommand of each part of a command's first line, such as "git push". */
function families(command: string): string[] {
  const parts = (command.slice(0, 1000).split("\n")[0] ?? "").split(/&&|;/);
  // A pipe hides the exit code of what is before it.
  return parts.flatMap((part) => {
    const words = part
      .trim()
      .replace(/^(?:\w+=\S* )+/, "")
      .replace(RUNNER, "");
    return part.includes("|") || words.startsWith("cd ")
      ? []
      : (/^[\w./-]+(?: [a-z][\w:-]*(?= |$))?/.exec(words) ?? []);
  });
}

function withMishap(list: Mishap[], call: OpenCall, detail: string, at: number): Mishap[] {
  const key = call.key ?? commandKey(call.subject);
  const others = list.filter((mishap) => mishap.key !== key && !isProbe(mishap.subject));
  return [...others.slice(1 - MOST_MISHAPS), { key, subject: call.subject, detail, at }];
}

export function noteFailure(progress: Progress, call: OpenCall, { output }: ToolResult): void {
  progress.failures = withMishap(progress.failures, call, output, progress.clock);
}

export function noteBlocked(progress: Progress, call: OpenCall, { output }: ToolResult): void {
  progress.blocked = withMishap(progress.blocked, call, output, progress.clock);
}

export function notePassed(progress: Progress, { subject, key }: OpenCall, { output }: ToolResult): void {
  progress.passed.push(openingKey(subject));
  if (progress.passed.length > MOST_PASSED) progress.passed.shift();
  const commit = subject.includes("commit") ? /^\[[^\]\n]* ([\da-f]{7,})\] (.*)/m.exec(output) : undefined;
  if (commit) progress.commits = [...progress.commits.slice(1 - MOST_COMMITS), keep(`${commit[1]} ${commit[2]}`, 150)];
  if (progress.failures.length + progress.blocked.length === 0) return;

  const passed = families(subject);
  const isSimilar = (mishap: Mishap) => {
    mishap.family ??= shortHash(families(mishap.subject).at(-1) ?? mishap.key);
    return passed.some((family) => shortHash(family) === mishap.family);
  };
  progress.blocked = progress.blocked.filter((mishap) => !isSimilar(mishap));
  progress.failures = progress.failures.filter((failure) => failure.key !== key);
  for (const failure of progress.failures) {
    if (!failure.similarPassed && isSimilar(failure)) failure.similarPassed = clip(oneLine(keep(subject, 1000)), 100);
  }
}
