import { basename } from "../deps/path.ts";
import { readBytes } from "../system/read-files.ts";
import type { Argument } from "./calls.ts";

const INTERPRETER = /^(?:(?:ba|z|da)?sh|fish|node|bun|deno|tsx|npx|uv|python[\d.]*|ruby|perl|php|pwsh)$/;
const RUNS_TOOLS = /^(?:npx|uv)$/;
const TAKES_CODE = /^(?:-[a-z]*c|-[emp]|--eval|--print|--directory|--cwd)$/;
const SCRIPT_NAME = /\.(?:(?:ba|z)?sh|fish|[cm]?[jt]s|py|rb|pl|php|ps1)$/;
const SHEBANG_BYTES = 256;

/** The file that an interpreter such as `python3` is given to run. */
export function scriptArgument([program, ...args]: Argument[]): Argument | undefined {
  if (!INTERPRETER.test(basename(program?.value ?? ""))) return undefined;
  // What follows `npx prettier` or `uv run ruff` is that tool's input, and no script.
  const tool = args.find(({ typed }) => !typed.startsWith("-") && typed !== "run")?.typed ?? "";
  if (RUNS_TOOLS.test(basename(program?.value ?? "")) && /^[\w@][\w@/-]*$/.test(tool) && !INTERPRETER.test(tool))
    return undefined;
  const first = args.find(
    ({ typed, value = typed }) =>
      TAKES_CODE.test(value) || (!value.startsWith("-") && (SCRIPT_NAME.test(value) || /^[/.~$]/.test(value))),
  );
  return first && !first.typed.startsWith("-") ? first : undefined;
}

/** Empty for a file that cannot be read. */
export function firstLine(path: string): string {
  try {
    return new TextDecoder("utf-8", { ignoreBOM: true }).decode(readBytes(path, 0, SHEBANG_BYTES)).split("\n")[0] ?? "";
  } catch {
    return "";
  }
}

/** The program that a shebang starts and its options, seen through `env`. */
export function interpreterOf(line: string): string[] {
  const words = line.startsWith("#!") ? line.slice(2).trim().split(/\s+/) : [];
  if (basename(words[0] ?? "") !== "env") return words;
  return words.slice(words.findIndex((word, at) => at > 0 && !/^-|=/.test(word)));
}
