import { spawnSync } from "node:child_process";
import { env } from "node:process";
import { NO_HOOKS, NOT_INHERITED } from "../../git/run.ts";
import { asOnDisk, textOfNames } from "../../system/byte-names.ts";

/** Advice may follow the line that says what went wrong. */
function complaintIn(stderr: string): string | undefined {
  const lines = stderr.trim().split("\n");
  return lines.find((line) => line.startsWith("fatal:")) ?? lines.at(-1);
}

interface GitOptions {
  input?: string;
  env?: Record<string, string>;
}

/**
 * Git for a restore, which has no time limit, writes, and needs the filters that make a work file from a blob.
 * It still runs no hooks. Throws git's own complaint.
 */
export function runGit(gitDir: string, args: string[], options: GitOptions = {}): string {
  const { status, stdout, stderr, error } = spawnSync("git", [`--git-dir=${gitDir}`, ...NO_HOOKS, ...args], {
    cwd: options.env?.GIT_WORK_TREE ?? gitDir,
    env: { ...env, ...NOT_INHERITED, ...options.env },
    input: asOnDisk(options.input ?? ""),
    maxBuffer: 2 ** 30,
  });
  if (status !== 0) throw new Error(`git: ${error?.message ?? complaintIn(stderr.toString())}`);
  return textOfNames(stdout);
}

/** Undefined when git fails. */
export function askGit(gitDir: string, args: string[], options?: GitOptions): string | undefined {
  try {
    return runGit(gitDir, args, options);
  } catch {
    return undefined;
  }
}
