// Whether Claude has itself run the test command on the files as they are now, and it passed. Any doubt means no.

import { filesWritten, type SimpleCommand, simpleCommands } from "../commands/line.ts";
import { dirname, join } from "../deps/path.ts";
import { git } from "../git/run.ts";
import { realFolder } from "../system/read-files.ts";
import { type BashCall, lastBashCall } from "../transcript/bash-calls.ts";
import type { Suite } from "./history.ts";
import { showsEnd, summarySaysPassed } from "./piped-run.ts";
import { lastTouched, type Snapshot } from "./snapshot.ts";
import { GIT_TIMEOUT_MS, type PathFilter } from "./watched-files.ts";

/** An assignment anywhere on the line may choose which tests run. These three only change how the output looks. */
const SETS_A_VARIABLE = /(?:^|[\s;&|(])(?!(?:CI|NO_COLOR|FORCE_COLOR)=)\w+=/;
const MAY_END_EARLY = /\b(?:exit|return|exec|trap)\b(?! [1-9])/;
const HEREDOC_BODY = /<<-? *["']?(\w+)["']?(.*)\n[\s\S]*?^\t*\1$/gm;
/** The transcript may give the folder that a line ended in, from which these would lead somewhere else. */
const MOVES_UP = /\b(?:cd|pushd) +["']?(?:\.\.|-)/;
const PRINTERS = ["echo", "cat", "head", "tail", "grep"];
const REDIRECTS_LATER = /(?:&&|[|;\n])[\s\S]*>/;

const spelledOneWay = (line: string): string => line.replace(/\b(npm|pnpm|yarn) run test(?![\w:.-])/g, "$1 test");

const isSame = (ran: SimpleCommand | undefined, wanted: SimpleCommand): boolean =>
  ran !== undefined &&
  ran.argv.join("\0") === wanted.argv.join("\0") &&
  ran.hiddenBy === wanted.hiddenBy &&
  realFolder(ran.cwd) === realFolder(wanted.cwd);

/** The line without a closing pipe, if what came through the pipe shows that the tests passed. */
function withoutPipe(line: string, tests: string, { stdout }: BashCall, folder: string): string {
  const end = line.lastIndexOf(tests) + tests.length;
  // A run that `timeout` cut short may end with the summary of one part.
  const isProved =
    !/\btimeout /.test(line) && showsEnd(line.slice(end), stdout) && summarySaysPassed(tests, folder, stdout);
  return isProved ? line.slice(0, end) : line;
}

/** A commit message may mention the command too. */
function startsTests(line: string, tests: string, cwd: string): boolean {
  if (!line.includes(tests)) return false;
  const program = simpleCommands(tests, cwd).at(-1)?.argv[0];
  return simpleCommands(line, cwd).some(({ argv }) => argv[0] === program);
}

/** The commands of the line that follow the tests. Undefined unless the line's success proves that of the tests. */
function commandsAfterTests(line: string, cwd: string, tests: string, folder: string): SimpleCommand[] | undefined {
  const rest = line.replace(tests, "").replace(HEREDOC_BODY, "$2");
  if ([SETS_A_VARIABLE, MAY_END_EARLY, MOVES_UP].some((pattern) => pattern.test(rest))) return undefined;
  const wanted = simpleCommands(tests, folder);
  const ran = simpleCommands(line, cwd);
  const at = ran.findLastIndex((_, start) => wanted.every((each, offset) => isSame(ran[start + offset], each)));
  return wanted.length > 0 && at >= 0 ? ran.slice(at + wanted.length) : undefined;
}

/** Otherwise what follows the tests may have changed files before the line ended. */
function endsInReports(line: string, tests: string, following: SimpleCommand[]): boolean {
  const ending = line.slice(line.lastIndexOf(tests) + tests.length);
  return following.every(({ argv }) => PRINTERS.includes(argv[0] ?? "")) && !REDIRECTS_LATER.test(ending);
}

/** A deletion shows only in the time of a folder. */
function foldersOf(paths: string[]): string[] {
  const folders = new Set(["."]);
  for (const path of paths) {
    for (let folder = dirname(path); !folders.has(folder); folder = dirname(folder)) folders.add(folder);
  }
  return [...folders];
}

/** How long Claude's run took, in ms, if it makes another needless. */
export async function passedOwnRun(
  suite: Suite,
  transcript: string,
  snapshot: Snapshot,
  counts: PathFilter,
): Promise<number | undefined> {
  const { root, folder, repository } = suite.place;
  const tests = spelledOneWay(suite.command.trim());
  const call = await lastBashCall(transcript, (line) => startsTests(spelledOneWay(line), tests, root));
  if (!call?.exitedZero) return undefined;
  const line = withoutPipe(spelledOneWay(call.command), tests, call, folder);
  const following = commandsAfterTests(line, call.cwd, tests, folder);
  if (!following) return undefined;

  const touchedSince = (ms: number) => (path: string) => lastTouched(join(root, path)) > ms && counts(path);
  const onlyReports = endsInReports(line, tests, following);
  const settledMs = onlyReports ? call.endMs : call.startMs;
  const watched = snapshot.files.map(([path]) => path);
  if (watched.some(touchedSince(settledMs))) return undefined;

  const listed = repository ? await git(root, ["ls-files", "-z", "--recurse-submodules"], GIT_TIMEOUT_MS) : "";
  if (listed === undefined) return undefined;
  const tracked = listed.split("\0").filter(Boolean);
  // Tests write reports and caches. A tracked file that changed while they ran may be someone's edit.
  const writtenFirst = new Set(onlyReports ? filesWritten(call.command, realFolder(call.cwd)) : []);
  const isEdited = (path: string) => touchedSince(writtenFirst.has(join(root, path)) ? call.endMs : call.startMs)(path);
  if (tracked.some(isEdited)) return undefined;
  const folders = foldersOf([...tracked, ...watched].filter(counts));
  return folders.some((path) => lastTouched(join(root, path)) > settledMs) ? undefined : call.endMs - call.startMs;
}
