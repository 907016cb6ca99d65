import type { Config } from "../config/load.ts";
import { messageOf } from "../system/errors.ts";
import { runShell } from "../system/shell.ts";
import { projectDir } from "../system/standard-folders.ts";

/** Has `output` or `problem`. */
export interface Report {
  command: string;
  output?: string;
  problem?: string;
}

async function reportOf(command: string, cwd: string, seconds: number): Promise<Report> {
  try {
    const { code, output } = await runShell(command, { cwd, timeoutMs: seconds * 1000, withErrors: false });
    if (code === 0) return { command, output };
    if (code === undefined) return { command, problem: `timed out after ${seconds} s` };
    return { command, problem: code === 127 ? "was not found" : `failed with exit code ${code}` };
  } catch (error) {
    return { command, problem: `could not start: ${messageOf(error)}` };
  }
}

/** Runs them side by side. One that has nothing to say is left out. */
export async function runCommands({ commands, timeoutSeconds }: Config["context"], cwd: string): Promise<Report[]> {
  const running = [...new Set(commands)].map((command) => reportOf(command, projectDir(cwd), timeoutSeconds));
  return (await Promise.all(running)).filter(({ output, problem }) => problem || output?.trim());
}
