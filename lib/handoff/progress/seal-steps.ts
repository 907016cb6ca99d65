// Takes from the latest tool calls their names, their files and the gist of their output.
import { redact } from "../../secrets/redact.ts";
import { gistOf, isNewCode, isSearch, isSource, outlineOf } from "./gist.ts";
import { BATONS_OWN, declarationsIn, identifiersIn, pathsIn } from "./names.ts";
import { COMMAND_LENGTH, keep, type Moment, type Progress, type Step } from "./progress.ts";

const [CODE_LENGTH, OUTPUT_LENGTH] = [6000, 60_000];
const [MOST_NAMES, MOST_DECLARED, MOST_FOUND] = [12, 20, 10];
const [LATEST_STEPS, LATEST_SOURCES] = [15, 4];

/** The steps of the running turn that a handoff shows: the latest, the sources that it works from, and new code. */
export function stepsInView({ steps, said, turnAt }: Progress): Step[] {
  const ended = said.findLast(({ at, endsTurn, mayGoOn }) => endsTurn && (!mayGoOn || at < turnAt))?.at ?? 0;
  const running = steps.filter(({ at }) => at > ended);
  const sources = running.slice(0, -LATEST_STEPS).filter((step) => step.outcome === "ok" && isSource(step));
  const written = running.slice(0, -LATEST_STEPS).filter((step) => step.outcome === "ok" && isNewCode(step));
  return [...sources.slice(-LATEST_SOURCES), ...written.slice(-LATEST_SOURCES), ...running.slice(-LATEST_STEPS)];
}

function sealCall(step: Step): void {
  const code = keep(step.code ?? "", CODE_LENGTH);
  step.subject = keep(step.subject, COMMAND_LENGTH);
  step.folder &&= keep(step.folder, COMMAND_LENGTH);
  const seeksNames = step.tool === "Grep" || (step.tool === "Bash" && !step.subject.includes("<<"));
  step.names = (seeksNames ? identifiersIn(step.subject) : declarationsIn(code)).slice(0, MOST_NAMES);
  step.nearby = identifiersIn(code).slice(0, MOST_NAMES);
}

function noteFindings(step: Step, output: string): void {
  if (step.outcome !== "ok" || !(step.tool === "Read" || isSearch(step))) return;
  const shown = output.slice(0, OUTPUT_LENGTH);
  const paths = step.tool === "Read" ? [] : pathsIn(shown);
  const plain = (names: string[]) => names.filter((name) => redact(name) === name);
  step.nearby = plain(identifiersIn(declarationsIn(shown).join(" ")).slice(0, MOST_DECLARED));
  // A search that matches everywhere points nowhere.
  step.found = paths.length <= MOST_FOUND ? plain(paths) : [];
}

/** A project install puts Baton's bundles where every search finds them. */
function withoutBatonsOwn(output: string): string {
  if (!output.includes(".claude/")) return output;
  return output
    .split("\n")
    .filter((line) => !BATONS_OWN.test(line.slice(0, 500)))
    .join("\n");
}

export function sealSteps(progress: Progress, since: Moment): void {
  for (const step of progress.steps) if (step.at > since) sealCall(step);
  const inView = new Set(stepsInView(progress));
  const asked = progress.requests
    .slice(-3)
    .map(({ text }) => text)
    .reverse()
    .join("\n");
  for (const step of progress.steps) {
    if (step.output && isSearch(step)) step.output = withoutBatonsOwn(step.output);
    if (step.code && inView.has(step) && isNewCode(step)) step.gist = outlineOf(step.code.slice(0, OUTPUT_LENGTH));
    if (step.output !== undefined && inView.has(step)) step.gist = gistOf(step, step.output, asked) || step.gist;
    if (step.output !== undefined) noteFindings(step, step.output);
    Object.assign(step, { code: undefined, output: undefined });
    if (!inView.has(step)) step.gist = undefined;
  }
}
