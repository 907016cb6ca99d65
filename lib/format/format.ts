import type { Config } from "../config/load.ts";
import { hasCode } from "../system/errors.ts";
import { BOM, withoutBom } from "../system/files.ts";
import { runtime } from "../system/runtime.ts";
import { changedLines } from "./changed-lines.ts";
import { chooseFormatter } from "./choose.ts";
import { beforeUnformattedEdits, type EarlierText, noteUnformattedEdit } from "./earlier-text.ts";
import { checkSize, type EditedFile } from "./edited-file.ts";
import { changesOnlyEditedLines } from "./edited-lines.ts";
import type { Question } from "./formatter.ts";
import { isIgnored } from "./ignored.ts";
import { findProgram } from "./programs.ts";
import { formatterRows } from "./rows.ts";
import { type Job, runFormatter, runProgram } from "./run-formatter.ts";
import { isTemplate } from "./templates.ts";
import { writeBack } from "./write-back.ts";

/** A Markdown formatter would turn these into headings and quotes. */
const hasConflict = (text: string): boolean => text.includes("\n>>>>>>> ") && /^<{7} /m.test(text);
/** Text that is not UTF-8 would not survive being read back from a formatter. */
const NOT_TEXT = /[\0\uFFFD]/;

async function jobFor(file: EditedFile, settings: Config["format"]): Promise<Job | undefined> {
  const choice = await chooseFormatter(file, formatterRows(settings.formatters));
  if (!choice) return undefined;
  const { formatter, folder } = choice;
  const { name, command } = formatter;
  if ((await isIgnored(file, formatter.ignoreFiles)) || (await formatter.skips?.(file, folder))) return undefined;

  const program = findProgram(command[0] ?? name, file, formatter.binFolder);
  if (program) return { ...choice, program, file, timeoutSeconds: settings.timeoutSeconds };
  if (choice.isHinted) return undefined;
  const advice = `Install it, or set "${name}": false under "format.formatters" in baton.json.`;
  throw new Error(`${folder.path} calls for ${command[0]}, which is not in the project or on PATH. ${advice}`);
}

const answerTo = async (question: Question | undefined, job: Job): Promise<boolean> =>
  question?.(job.file, job.folder, (...args) => runProgram(job, args)) ?? false;

function checkIntact({ formatter }: Job, edited: string, formatted: string): void {
  const symbols = formatter.mayGarble ? [...new Set(edited.match(/[^\s\p{ASCII}]/gu))] : [];
  if (NOT_TEXT.test(formatted) || symbols.some((symbol) => !formatted.includes(symbol))) {
    throw new Error(`${formatter.name} garbled characters that are not ASCII, so its result was not used.`);
  }
}

/** The second run is needed only when the result reaches beyond the edit. */
async function mayReplace(job: Job, earlier: string, edited: string, formatted: string): Promise<boolean> {
  if (changesOnlyEditedLines(earlier, edited, formatted)) return true;
  return (await runFormatter(job, earlier)).formatted === earlier;
}

interface Attempt {
  forClaude?: string;
  /** The edit still wants formatting. */
  isUnfinished?: boolean;
}

async function attempt(job: Job, earlier: string, saved: string): Promise<Attempt> {
  const { formatter, file } = job;
  const edited = withoutBom(saved);
  const outcome = await runFormatter(job, edited);
  if (outcome.formatted === edited || (await answerTo(formatter.excludes, job))) return {};
  if (outcome.formatted === undefined) {
    if (formatter.saysExcluded?.test(outcome.complaint)) return {};
    const { describeFailure } = await import("./failure.ts");
    return { forClaude: await describeFailure(formatter, file, outcome.complaint), isUnfinished: true };
  }

  const { formatted } = outcome;
  checkIntact(job, edited, formatted);
  if (!(await mayReplace(job, earlier, edited, formatted))) return {};
  if (!(await writeBack(file, saved, saved.startsWith(BOM) ? BOM + formatted : formatted)))
    return { isUnfinished: true };
  const where = changedLines(edited, formatted);
  return {
    forClaude: `${formatter.name} reformatted ${file.label} (now ${where}). Match the new text when you next edit there.`,
  };
}

/** Formats the file if its project calls for that. Returns what Claude needs to know. */
export async function formatFile(
  file: EditedFile,
  earlierText: EarlierText,
  settings: Config["format"],
): Promise<string | undefined> {
  const job = await jobFor(file, settings);
  if (!job) return undefined;
  checkSize(file);
  const saved = runtime.readText(file.path);
  if (hasConflict(saved) || NOT_TEXT.test(saved)) return undefined;
  if (isTemplate(file, saved) && !(await answerTo(job.formatter.readsTemplate, job))) return undefined;
  const earlier = beforeUnformattedEdits(file, earlierText(saved));
  if (earlier === undefined) return undefined;

  try {
    const { forClaude, isUnfinished } = await attempt(job, earlier, saved);
    if (isUnfinished) noteUnformattedEdit(file, earlier, saved);
    return forClaude;
  } catch (error) {
    if (hasCode(error, "ENOSPC", "EDQUOT")) throw new Error(`the disk is full, so ${file.path} is not formatted.`);
    noteUnformattedEdit(file, earlier, saved);
    throw error;
  }
}
