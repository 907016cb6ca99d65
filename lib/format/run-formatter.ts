// Runs a formatter on a text. It never gets the user's file to write to.
import { basename, join } from "../deps/path.ts";
import { withoutBom } from "../system/read-files.ts";
import { type RunResult, runtime } from "../system/runtime.ts";
import type { Choice } from "./choose.ts";
import type { EditedFile } from "./edited-file.ts";
import { runTool } from "./external-tools.ts";
import { withScratchPath } from "./scratch.ts";

export interface Job extends Choice {
  program: string;
  file: EditedFile;
  timeoutSeconds: number;
  style: string[];
}

/** The formatted text, or else what the tool said. */
export type Outcome = { formatted: string } | { formatted?: undefined; complaint: string };

const PLACEHOLDER = "{file}";

/** Throws at the timeout. */
export async function runProgram(job: Job, args: string[], input?: string): Promise<RunResult> {
  const { formatter, folder, file, program, timeoutSeconds } = job;
  const cwd = (formatter.runsIn?.(file) ?? folder).path;
  const result = await runTool([program, ...args], { cwd, timeoutSeconds, env: formatter.env, input });
  if (result.code !== undefined) return result;
  throw new Error(`${formatter.name} was killed, or took more than ${timeoutSeconds} s ("format.timeoutSeconds").`);
}

async function argumentsFor({ formatter, file, folder, style }: Job, path: string): Promise<string[]> {
  const { command, needsCopy, options } = formatter;
  const args = command.slice(1).map((word) => word.replaceAll(PLACEHOLDER, () => path));
  args.push(...style, ...((await options?.(file, folder)) ?? []));
  return needsCopy && !command.some((word) => word.includes(PLACEHOLDER)) ? [...args, path] : args;
}

/** The copy keeps the file's name, and lies one folder below it, so that the tool finds the same config. */
function runOnCopy(job: Job, text: string): Promise<Outcome> {
  return withScratchPath(job.file, async (folder) => {
    const copy = join(folder, basename(job.file.path));
    runtime.makeFolders(folder, 0o700);
    runtime.writeFile(copy, text, 0o600, "wx");
    const { code, stdout, stderr } = await runProgram(job, await argumentsFor(job, copy));
    if (code === 0) return { formatted: runtime.readText(copy) };
    return { complaint: `${stderr}\n${stdout}`.replaceAll(`${basename(folder)}/`, "") };
  });
}

async function runOnStdin(job: Job, text: string): Promise<Outcome> {
  const { code, stdout, stderr } = await runProgram(job, await argumentsFor(job, job.file.path), text);
  // Some tools print the text back when they fail.
  return code === 0 ? { formatted: stdout } : { complaint: stdout === text ? stderr : `${stderr}\n${stdout}` };
}

export async function runFormatter(job: Job, text: string): Promise<Outcome> {
  const outcome = await (job.formatter.needsCopy ? runOnCopy : runOnStdin)(job, text);
  if (outcome.formatted === undefined) return outcome;
  // A tool that gives nothing has skipped the file.
  return { formatted: outcome.formatted.trim() ? withoutBom(outcome.formatted) : text };
}
