import type { Config } from "../config/load.ts";
import { BOM, readText, withoutBom } from "../system/files.ts";
import { type RunResult, runtime } from "../system/runtime.ts";
import { changedLines } from "./changed-lines.ts";
import { type Choice, chooseFormatter } from "./choose.ts";
import { checkSize, type EditedFile } from "./edited-file.ts";
import { nearestWith } from "./folders.ts";
import { isIgnored } from "./ignored.ts";
import { findProgram, runTool } from "./programs.ts";
import { formatterRows } from "./rows.ts";

const PLACEHOLDER = "{file}";
/** A Markdown formatter would turn these into headings and quotes. */
const hasConflict = (text: string): boolean => text.includes("\n>>>>>>> ") && /^<{7} /m.test(text);
/** Text that is not UTF-8 would not survive being read back from a formatter. */
const NOT_TEXT = /[\0\uFFFD]/;

/** Writing in place keeps the file's mode, owner and hard links. */
const overwrite = (path: string, data: string | Uint8Array): void => runtime.writeFile(path, data, 0o644, "w");

async function run(program: string, { formatter, folder }: Choice, file: EditedFile, timeoutSeconds: number) {
  const { command, stdin, env, runsBeside } = formatter;
  const args = command.slice(1).map((word) => word.replaceAll(PLACEHOLDER, () => file.path));
  args.push(...((await formatter.options?.(file, folder)) ?? []));
  if (!stdin && !command.some((word) => word.includes(PLACEHOLDER))) args.push(file.path);
  const cwd = ((runsBeside && nearestWith(file.folders, runsBeside)) || folder).path;
  return runTool([program, ...args], { cwd, timeoutSeconds, env, input: stdin ? file.path : undefined });
}

/** Takes what a formatter printed, or undoes what it left half done. Returns the file's text, without a BOM. */
function settle(
  path: string,
  original: string | Uint8Array,
  before: string,
  result: RunResult,
  isPrinted = false,
): string {
  const now = readText(path) ?? before;
  // Only an emptied file is put back: any other change may be someone's newer work.
  if (result.code !== 0 && before && !now) {
    overwrite(path, original);
    return before;
  }
  const printed = withoutBom(result.stdout);
  // A tool that prints nothing has skipped the file.
  if (!isPrinted || result.code !== 0 || now !== before || !printed.trim() || printed === before) return now;
  overwrite(path, original[0] === BOM ? BOM + printed : printed);
  return printed;
}

/** Formats the file if its project calls for that. Returns what Claude needs to know. */
export async function formatFile(file: EditedFile, settings: Config["format"]): Promise<string | undefined> {
  const choice = await chooseFormatter(file, formatterRows(settings.formatters));
  if (!choice) return undefined;
  const { formatter, folder } = choice;
  const { name, command } = formatter;
  if (formatter.expandsWildcards && /[*?]/.test(file.path)) return undefined;
  if ((await isIgnored(file, formatter.ignoreFiles)) || (await formatter.skips?.(file, folder))) return undefined;

  const program = findProgram(command[0] ?? name, file, formatter.binFolder);
  if (!program && choice.isHinted) return undefined;
  if (!program) {
    const advice = `Install it, or set "${name}": false under "format.formatters" in baton.json.`;
    throw new Error(`${folder.path} calls for ${command[0]}, which is not in the project or on PATH. ${advice}`);
  }

  checkSize(file);
  const text = runtime.readText(file.path);
  const before = withoutBom(text);
  // In another encoding, only the bytes can put the file back.
  const original = text.includes("\uFFFD") ? runtime.readFile(file.path) : text;
  if (hasConflict(before) || (formatter.stdin && NOT_TEXT.test(before))) return undefined;
  const result = await run(program, choice, file, settings.timeoutSeconds);
  const after = settle(file.path, original, before, result, formatter.stdin);

  if (result.code === undefined) {
    throw new Error(`${name} was killed, or took more than ${settings.timeoutSeconds} s ("format.timeoutSeconds").`);
  }
  if (after !== before) {
    const where = changedLines(before, after);
    return `${name} reformatted ${file.label} (now ${where}). Match the new text when you next edit there.`;
  }
  const output = `${result.stderr}\n${result.stdout}`;
  if (result.code === 0 || formatter.saysExcluded?.test(output)) return undefined;
  return (await import("./failure.ts")).describeFailure(formatter, file, output);
}
