import type { Config } from "../config/load.ts";
import { noteFormatting } from "../contract/formatted-files.ts";
import { hasCode, unlessUnwritable } from "../system/errors.ts";
import { BOM, modifiedAt, withoutBom } from "../system/read-files.ts";
import { runtime } from "../system/runtime.ts";
import { changedLines } from "./changed-lines.ts";
import { chooseFormatter } from "./choose.ts";
import type { EarlierText } from "./earlier-text.ts";
import { checkSize, type EditedFile, isTestData } from "./edited-file.ts";
import { changesOnlyEditedLines, staysMinified } from "./edited-lines.ts";
import { findTool } from "./external-tools.ts";
import type { Question } from "./formatter.ts";
import { isIgnored } from "./ignored.ts";
import { type Baseline, baselineOf, noteVisit } from "./last-visit.ts";
import { formatterRows } from "./rows.ts";
import { type Job, runFormatter, runProgram } from "./run-formatter.ts";
import { styleArguments } from "./style-options.ts";
import { isTemplate } from "./templates.ts";
import { writeBack } from "./write-back.ts";

/** A Markdown formatter would turn these into headings and quotes. */
const hasConflict = (text: string): boolean => text.includes("\n>>>>>>> ") && /^<{7} /m.test(text);
/** Text that is not UTF-8 would not survive being read back from a formatter. */
const NOT_TEXT = /[\0\uFFFD]/;

async function jobFor(file: EditedFile, settings: Config["format"]): Promise<Job | undefined> {
  if (isTestData(file)) return undefined;
  const choice = await chooseFormatter(file, formatterRows(settings.formatters));
  if (!choice) return undefined;
  const { formatter, folder } = choice;
  const { name, command } = formatter;
  if ((await isIgnored(file, formatter.ignoreFiles)) || (await formatter.skips?.(file, folder))) return undefined;

  const program = findTool(command[0] ?? name, file, formatter.binFolder);
  if (!program && choice.isHinted) return undefined;
  if (!program) {
    const advice = `Install it, or set "${name}": false under "format.formatters" in baton.json.`;
    throw new Error(`${folder.path} calls for ${command[0]}, which is not in the project or on PATH. ${advice}`);
  }
  const style = formatter.styleOptions ? await styleArguments(file, name.toLowerCase(), formatter.styleOptions) : [];
  if (!style) throw new Error(`the project runs ${name} in several styles, so Baton does not. Put them in its config.`);
  return { ...choice, program, file, style, timeoutSeconds: settings.timeoutSeconds };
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
async function mayReplace(job: Job, baseline: Baseline, edited: string, formatted: string): Promise<boolean> {
  if (!staysMinified(baseline.text, edited) && changesOnlyEditedLines(baseline.text, edited, formatted)) return true;
  return baseline.isFormatted ?? (await runFormatter(job, baseline.text)).formatted === baseline.text;
}

/** Then the fault is not the edit's. */
const neverParsed = async (job: Job, { text, isFormatted }: Baseline): Promise<boolean> =>
  text !== "" && !isFormatted && (await runFormatter(job, text)).formatted === undefined;

interface Attempt {
  /** The file's text now. */
  left: string;
  /** Undefined when the formatter gave no result that could be used. */
  isFormatted?: boolean;
  forClaude?: string;
}

async function attempt(job: Job, baseline: Baseline, saved: string): Promise<Attempt> {
  const { formatter, file } = job;
  const edited = withoutBom(saved);
  const outcome = await runFormatter(job, edited);
  if (outcome.formatted === edited) return { left: saved, isFormatted: true };
  if (await answerTo(formatter.excludes, job)) return { left: saved, isFormatted: false };
  if (outcome.formatted === undefined) {
    if (formatter.saysExcluded?.test(outcome.complaint)) return { left: saved, isFormatted: false };
    const { describeFailure } = await import("./failure.ts");
    const forClaude = await describeFailure(formatter, file, outcome.complaint);
    return (await neverParsed(job, baseline)) ? { left: saved, isFormatted: false } : { left: saved, forClaude };
  }

  const { formatted } = outcome;
  checkIntact(job, edited, formatted);
  if (!(await mayReplace(job, baseline, edited, formatted))) return { left: saved, isFormatted: false };
  if (job.isHinted && !(await (await import("./neighbours.ts")).fitsNeighbours(job)))
    return { left: saved, isFormatted: false };
  const savedMs = modifiedAt(file.path) ?? 0;
  if (!(await writeBack(file, saved, saved.startsWith(BOM) ? BOM + formatted : formatted))) return { left: saved };
  unlessUnwritable(() => noteFormatting(file.path, savedMs, modifiedAt(file.path) ?? 0));
  const where = changedLines(edited, formatted);
  const forClaude = `${formatter.name} reformatted ${file.label} (now ${where}). Match the new text when you next edit there.`;
  return { left: formatted, isFormatted: true, forClaude };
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
  const earlier = earlierText(saved);
  if (earlier === undefined) return undefined;

  const baseline = baselineOf(file, earlier);
  const unfinished = { before: baseline.text, isFormatted: baseline.isFormatted };
  try {
    const { left, isFormatted, forClaude } = await attempt(job, baseline, saved);
    noteVisit(file, left, isFormatted === undefined ? unfinished : { isFormatted });
    return forClaude;
  } catch (error) {
    noteVisit(file, saved, unfinished);
    throw hasCode(error, "ENOSPC", "EDQUOT") ? new Error(`the disk is full, so ${file.path} is not formatted.`) : error;
  }
}
