import { realEntry, realPath } from "../commands/disk.ts";
import { loadConfig } from "../config/load.ts";
import { isAbsolute, resolve } from "../deps/path.ts";
import { messageOf } from "../system/errors.ts";
import { exists } from "../system/read-files.ts";
import { runtime } from "../system/runtime.ts";
import { applyPlan, settleLoss } from "../undo/restore/apply.ts";
import { catchUp, lastLoss, lastToChange, recordDisappearance, rootsFor } from "../undo/restore/choose.ts";
import { removeScratch } from "../undo/restore/past-repository.ts";
import { planUndo } from "../undo/restore/plan.ts";
import { pathFrom } from "../undo/roots.ts";
import { usingStore } from "../undo/store/exclusion.ts";
import { findFinished } from "../undo/store/finished.ts";
import type { Limits } from "../undo/store/layout.ts";
import type { FinishedCommand } from "../undo/store/records.ts";
import { parse } from "./command.ts";
import { print, printJson, printProblem } from "./output.ts";
import { answersYes } from "./question.ts";
import { listCommands } from "./undo-list.ts";
import { outcomeText, planJson, planText } from "./undo-report.ts";

export const help = `Usage: baton undo [ID] [PATH...] [--yes] [--project DIR] [--json]
       baton undo --list [--project DIR] [--json]

Shows what the last destructive command took, and brings it back after a yes.

  ID             Any command from --list, also an edit or an earlier undo
  PATH           Only this file or folder. A file that you name comes back even if it has changed since
  --list         Recent commands, with what each changed
  -y, --yes      Ask nothing. Without it and without a terminal, nothing is changed
  --project DIR  Another project, also one that is gone. Paths are then taken from there
  --json         As JSON`;

const OPTIONS = {
  list: { type: "boolean" },
  yes: { type: "boolean", short: "y" },
  project: { type: "string" },
  json: { type: "boolean" },
} as const;

interface Request {
  folder: string;
  words: string[];
  yes?: boolean;
  json?: boolean;
}

const warn = (problem: unknown): void => printProblem(messageOf(problem));

async function choose({ folder, words }: Request, roots: string[]) {
  const [first = ""] = words;
  const byId = /^[0-9a-f]{8}$/i.test(first) ? findFinished(first.toLowerCase()) : undefined;
  const isPartGone = words.length === 0 && !exists(folder) && !roots.includes(folder);
  const typed = isPartGone ? ["."] : words.slice(byId ? 1 : 0);
  const paths = typed.map((word) => realEntry(resolve(folder, word)));
  const command = byId ?? (paths.length > 0 ? await lastToChange(roots, paths) : lastLoss(roots));
  if (!command && typed.length > 0) {
    throw new Error(
      `"${first || folder}" is neither a command's id nor a path that one changed. See baton undo --list.`,
    );
  }
  return { command, paths };
}

function askedIn({ root }: FinishedCommand, paths: string[]): string[] {
  return paths.map((path) => {
    const inside = pathFrom(root, path);
    if (inside === undefined) throw new Error(`${path} is not in ${root}, where that command ran.`);
    return inside;
  });
}

async function undo(request: Request, roots: string[], limits: Limits): Promise<number> {
  const { command, paths } = await choose(request, roots);
  if (!command) {
    if (request.json) printJson(null);
    else
      print(
        `No command has lost work in ${roots[0] ?? request.folder}, as far as Baton can tell. If a file is missing, run \`baton undo PATH\`, or see \`baton undo --list\`.\n`,
      );
    return 0;
  }
  const plan = await planUndo(command, askedIn(command, paths), limits);
  const hasSteps = plan.files.length + plan.git.length > 0;
  if (!request.json) print(planText(plan));
  const canAsk = runtime.isTerminal(0) && !request.json;
  const isAgreed = request.yes || (hasSteps && canAsk && answersYes("Undo this?"));
  const outcome = hasSteps && isAgreed ? await applyPlan(plan, limits, warn) : undefined;
  if (!hasSteps && (isAgreed || canAsk)) settleLoss(plan);

  if (request.json) printJson(planJson(plan, outcome));
  else if (outcome) print(outcomeText(plan, outcome));
  else if (hasSteps) print(canAsk ? "Nothing was changed.\n" : "Nothing was changed. Add --yes to undo this.\n");
  return outcome?.failed.length ? 1 : 0;
}

/** The user's shell may still be in the folder that was deleted. Then the launcher may not know its name. */
function folderOf(typed = "."): string {
  const here = runtime.env("BATON_CALLER_DIR") ?? runtime.cwd();
  if (!here && !isAbsolute(typed)) throw new Error('This folder is gone. Run `baton undo --project "$PWD"`.');
  return realPath(resolve(here, typed));
}

export async function run(args: string[]): Promise<number> {
  const { values, positionals } = parse(args, OPTIONS, Number.POSITIVE_INFINITY);
  if (values.list && positionals.length > 0) throw new Error("--list takes no id or path.");
  const folder = folderOf(values.project);
  const { around, visited } = rootsFor(folder);
  const roots = [...around, ...visited];
  if (roots.length === 0 && !exists(folder)) throw new Error(`Baton has no snapshot of ${folder}.`);
  const limits = (await loadConfig(roots[0] ?? folder)).config.undo;
  try {
    await catchUp(roots, limits, warn);
    return await usingStore(async () => {
      for (const root of around) recordDisappearance(root);
      if (!values.list) return undo({ ...values, folder, words: positionals }, roots, limits);
      await listCommands(roots, values.json);
      return 0;
    });
  } finally {
    removeScratch();
  }
}
