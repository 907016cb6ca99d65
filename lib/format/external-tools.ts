import { dirname, isAbsolute, join, resolve } from "../deps/path.ts";
import { findRepository } from "../git/repository.ts";
import { isProgram } from "../system/path-lookup.ts";
import { type RunResult, runtime } from "../system/runtime.ts";
import { runInGroup } from "../system/shell.ts";
import { isInside } from "../system/standard-folders.ts";
import type { EditedFile } from "./edited-file.ts";

const BIN_FOLDERS = ["node_modules/.bin", ".venv/bin", "venv/bin", "vendor/bin"];

/** No colour, no update check, and no version manager that installs what it lacks. */
const PLAIN_AND_OFFLINE = {
  NO_COLOR: "1",
  CHECKPOINT_DISABLE: "1",
  COREPACK_ENABLE_NETWORK: "0",
  DENO_NO_UPDATE_CHECK: "1",
  HEX_OFFLINE: "1",
  MISE_AUTO_INSTALL: "false",
  MISE_NOT_FOUND_AUTO_INSTALL: "false",
  RUSTUP_AUTO_INSTALL: "0",
  TENV_AUTO_INSTALL: "false",
  TFENV_AUTO_INSTALL: "false",
};

function* placesFor(program: string, file: EditedFile, binFolders: string[]): Generator<string> {
  const owners = file.folders.map(({ path }) => path);
  // A worktree inside the project often has no packages of its own.
  const checkout = findRepository(dirname(file.path))?.project;
  for (const outer of [file.project, checkout && isInside(checkout, file.path) && checkout])
    if (outer && !owners.includes(outer)) owners.push(outer);
  if (program.includes("/")) return yield* owners.map((owner) => resolve(owner, program));
  for (const owner of owners) {
    const names = file.folders.find(({ path }) => path === owner)?.names;
    const present = binFolders.filter((bin) => names?.has(bin.split("/")[0] ?? "") ?? true);
    yield* present.map((bin) => join(owner, bin, program));
  }
  for (const folder of (runtime.env("PATH") ?? "").split(":").filter(isAbsolute)) yield join(folder, program);
}

/** The project's own program, nearest first, or else the one on PATH. */
export function findTool(program: string, file: EditedFile, binFolder?: string): string | undefined {
  return [...placesFor(program, file, binFolder ? [binFolder, ...BIN_FOLDERS] : BIN_FOLDERS)].find(isProgram);
}

interface ToolRun {
  cwd: string;
  timeoutSeconds: number;
  env?: Record<string, string>;
  input?: string;
}

export function runTool(argv: [string, ...string[]], { cwd, timeoutSeconds, env, input }: ToolRun): Promise<RunResult> {
  return runInGroup(argv, {
    cwd,
    env: { ...PLAIN_AND_OFFLINE, ...env, PWD: cwd },
    timeoutMs: timeoutSeconds * 1000,
    input,
  });
}
