// The client reads a hook's answer only if its output is nothing but JSON. It starts /bin/sh, which reads no profile,
// but a hook's own bash or zsh does. Those shells are started here with an empty command, never with the hook.
import { spawnSync } from "node:child_process";
import { basename, join } from "../deps/path.ts";
import { findProgram } from "../system/path-lookup.ts";
import { exists, fileInfo } from "../system/read-files.ts";
import { runtime } from "../system/runtime.ts";
import { homeDir } from "../system/standard-folders.ts";
import { clip } from "../text/shorten.ts";
import { oneLine } from "../text/wording.ts";
import { callsOf } from "./calls.ts";
import type { Entry, Environment } from "./entries.ts";
import { type Finding, fault, warning } from "./finding.ts";
import { firstLine, interpreterOf } from "./shebangs.ts";

const SHELL = /^(?:(?:ba|z)?sh|fish)$/;
const TIMEOUT_MS = 5000;

/** As "bash -l", with only the options that decide which profiles are read. */
function shellOf([program = "", ...args]: string[]): string[] {
  if (!SHELL.test(basename(program))) return [];
  const firstOperand = args.findIndex((arg) => !arg.startsWith("-"));
  const options = firstOperand < 0 ? args : args.slice(0, firstOperand);
  const has = (pattern: RegExp, flag: string) => (options.some((option) => pattern.test(option)) ? [flag] : []);
  return [[basename(program), ...has(/^-\w*l|^--login$/, "-l"), ...has(/^-\w*i/, "-i")].join(" ")];
}

function shellsOf(entry: Entry): string[] {
  return callsOf(entry).calls.flatMap((call) => {
    const words = call.map(({ value }) => value ?? "");
    const isScript = words[0]?.startsWith("/") && fileInfo(words[0])?.isFile;
    return [...shellOf(words), ...(isScript ? shellOf(interpreterOf(firstLine(words[0] ?? ""))) : [])];
  });
}

function profileOf(shell: string, env: Environment): string {
  const [name, ...flags] = shell.split(" ");
  const files: Record<string, (string | false | undefined)[]> = {
    zsh: [flags.includes("-i") && ".zshrc", flags.includes("-l") && ".zprofile", ".zshenv"],
    fish: [".config/fish/config.fish"],
    bash: [flags.includes("-l") && ".bash_profile", flags.includes("-l") && ".profile", flags.length > 0 && ".bashrc"],
    sh: [".profile"],
  };
  const present = (files[name ?? ""] ?? []).flatMap((file) => (file ? join(homeDir(), file) : [])).filter(exists);
  return (
    [...(name === "bash" && env.BASH_ENV ? [env.BASH_ENV] : []), ...present].join(" or ") || `the profile of ${name}`
  );
}

/** `env` must hold nothing from the project, whose settings could name a profile of their own. */
export function* checkProfiles(entries: Entry[], env: Environment): Generator<Finding> {
  const used = new Set(entries.flatMap(shellsOf));
  for (const shell of new Set([...used, ...shellOf([runtime.env("SHELL") ?? ""])])) {
    const [name = "", ...flags] = shell.split(" ");
    const program = findProgram(name, env.PATH);
    if (!program) continue;
    const options = { env, cwd: "/", timeout: TIMEOUT_MS, killSignal: "SIGKILL", detached: true, input: "" } as const;
    const printed = oneLine(String(spawnSync(program, [...flags, "-c", "true"], options).stdout ?? ""));
    if (!printed) continue;
    const problem = `\`${shell}\` prints "${clip(printed, 60)}" as it starts, which spoils the JSON of a hook that uses it.`;
    const fix = "Print only in interactive shells, or to stderr.";
    yield (used.has(shell) ? fault : warning)("noisy-profile", profileOf(shell, env), problem, fix);
  }
}
