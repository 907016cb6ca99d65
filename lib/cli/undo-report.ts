// What `baton undo` prints about one command. It never shows a file's content.
import { shortText } from "../secrets/short-text.ts";
import { ago } from "../text/age.ts";
import { plural } from "../text/wording.ts";
import { parentsOf } from "../undo/relative-paths.ts";
import type { Outcome } from "../undo/restore/apply.ts";
import type { Plan } from "../undo/restore/plan.ts";
import type { FileStep, LeftAlone } from "../undo/restore/plan-files.ts";
import { unsavedWork } from "../undo/save/gaps.ts";
import { namesOf, visibleName } from "../undo/tell/notice.ts";

const MOST_LINES = 40;

function actionOf({ now, wanted }: FileStep): string {
  if (wanted.kind === "absent") return "remove";
  return now.kind === "absent" ? "bring back" : "put back";
}

/** A folder goes without saying when a file in it is named. Lost work comes first. */
function shownSteps({ files, command }: Plan): FileStep[] {
  const holders = new Set(files.flatMap(({ path }) => parentsOf(path)));
  const lost = new Set(command.lost.map(({ path }) => path));
  const order = ({ path, wanted }: FileStep) => (wanted.kind === "absent" ? 1 : lost.has(path) ? 0 : 2);
  return files.filter(({ path }) => !holders.has(path)).sort((a, b) => order(a) - order(b));
}

function section(title: string, lines: string[]): string[] {
  const rest = lines.length > MOST_LINES ? [`and ${lines.length - MOST_LINES} more, which --json lists`] : [];
  return lines.length === 0 ? [] : ["", title, ...[...lines.slice(0, MOST_LINES), ...rest].map((line) => `  ${line}`)];
}

const reasons = (items: LeftAlone[]): string[] => items.map(({ path, why }) => visibleName(`${path || "."} ${why}`));

function notSaved({ command, leftAlone }: Plan): LeftAlone[] {
  const named = new Set(leftAlone.map(({ path }) => path));
  return unsavedWork(command.before).flatMap(({ path, why }) => (named.has(path) ? [] : { path, why }));
}

export function planText(plan: Plan): string {
  const { command, git, leftAlone, gitsOwn } = plan;
  const steps = [
    ...git.map(({ what }) => `bring back  ${shortText(what, 200)}`),
    ...shownSteps(plan).map((step) => `${actionOf(step).padEnd(12)}${visibleName(step.path)}`),
  ];
  const moved = gitsOwn > 0 ? [`${plural(gitsOwn, "file")} that git changed as it moved to another commit`] : [];
  const lines = [
    `${command.id}, ${ago(command.endedMs)} in ${visibleName(command.root)}: ${shortText(command.command, 200)}`,
    ...(steps.length > 0 ? section("Undoing it will:", steps) : ["", "There is nothing to put back."]),
    ...section("Left alone. To undo a file anyway, add its path:", [
      ...reasons(leftAlone.filter(({ canBeForced }) => canBeForced)),
      ...moved,
    ]),
    ...section("Cannot be put back:", reasons(leftAlone.filter(({ canBeForced }) => !canBeForced))),
    ...section("Not saved:", reasons(notSaved(plan))),
  ];
  return `${lines.join("\n")}\n\n`;
}

function summaryOf({ leftAlone }: Plan, { failed }: Outcome): string {
  if (failed.length > 0) return "Undone in part. The saved copies stay, so you can try again.";
  return leftAlone.length > 0 ? `Undone, except for ${namesOf(leftAlone)}.` : "Undone.";
}

export function outcomeText(plan: Plan, outcome: Outcome): string {
  const { id, failed } = outcome;
  const problems = failed.length > 0 ? [...section("Not done:", reasons(failed)).slice(1), ""] : [];
  const summary = summaryOf(plan, outcome);
  return `${[...problems, `${summary} \`baton undo ${id}\` takes this back.`].join("\n")}\n`;
}

export function planJson(plan: Plan, outcome: Outcome | undefined) {
  const { id, root, command, endedMs } = plan.command;
  return {
    id,
    project: root,
    time: new Date(endedMs).toISOString(),
    command: shortText(command, 500),
    files: shownSteps(plan).map((step) => ({ path: step.path, action: actionOf(step) })),
    git: plan.git.map(({ what }) => shortText(what, 200)),
    leftAlone: plan.leftAlone,
    notSaved: notSaved(plan),
    undone: outcome !== undefined && outcome.failed.length === 0,
    undoId: outcome?.id,
    failed: outcome?.failed ?? [],
  };
}
