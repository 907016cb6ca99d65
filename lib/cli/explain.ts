import { type Effect, isFileEffect, type Origin } from "../commands/effects.ts";
import { loadConfig } from "../config/load.ts";
import { isEnabled } from "../config/sections/features.ts";
import { findRepository } from "../git/repository.ts";
import { judge } from "../guard/judge/index.ts";
import { printable, reasonFor } from "../guard/objection.ts";
import { effectsOfTool } from "../guard/tools.ts";
import { RULES, type RuleId } from "../rules/index.ts";
import { runtime } from "../system/runtime.ts";
import { projectDir } from "../system/standard-folders.ts";
import { coloured } from "./colour.ts";
import { parse } from "./command.ts";
import { printProblem } from "./output.ts";

export const help = `Usage: baton explain 'COMMAND'
       baton explain --rules

Prints what a shell command would do here, and the guard's verdict, without running it.
Exits with 0 if it passes and 2 if it is stopped. With - the command is read from stdin.
--rules lists every rule with the verdict that it has here.`;

const COLOURS = { deny: "red", ask: "yellow", pass: "green", off: "dim" } as const;

function describeOrigin(origin: Origin): string {
  if (origin.kind === "file") return origin.path;
  if (origin.kind === "environment") return origin.name ? `$${origin.name}` : "the environment";
  return origin.kind === "changes" ? `the changes in ${origin.folder}` : `a ${origin.kind}`;
}

function describe(effect: Effect): string {
  if (effect.kind === "run") return effect.argv.join(" ");
  if (effect.kind === "harm") return effect.what;
  if (effect.kind === "syntax-error") return "part of the line could not be parsed";
  if ("origin" in effect) return describeOrigin(effect.origin);
  const remote = effect.remote ? ` on ${effect.remote}` : "";
  if (isFileEffect(effect)) return `${effect.path}${effect.recursive ? ", recursively" : ""}${remote}`;
  const subject =
    "work" in effect ? `${effect.work.join(", ")} work` : "branches" in effect ? effect.branches.join(", ") : "";
  return `${subject} in ${effect.folder}${remote}`;
}

export async function run(args: string[]): Promise<number> {
  const { values, positionals } = parse(args, { rules: { type: "boolean" } }, 1);
  const cwd = runtime.cwd();
  const project = projectDir(findRepository(cwd)?.worktree ?? cwd);
  const { config, problems } = await loadConfig(project);
  for (const problem of problems) printProblem(problem);
  if (values.rules) {
    for (const id of Object.keys(RULES) as RuleId[]) {
      const verdict = config.guard.rules[id] ?? RULES[id].verdict;
      console.log(`${id.padEnd(24)}${coloured(COLOURS[verdict], verdict.padEnd(6))}${RULES[id].about}`);
    }
    return 0;
  }
  const [given] = positionals;
  if (given === undefined) throw new Error("Give the command in quotes, as in: baton explain 'rm -rf dist'");

  const situation = { cwd, project, transcript: "", settings: config.guard };
  const effects = await effectsOfTool("Bash", { command: given === "-" ? runtime.readStdin() : given }, cwd);
  const objections = await judge(effects, situation);
  const [first] = objections;
  const lines = new Set(effects.map((effect) => `  ${effect.kind.padEnd(17)}${printable(describe(effect))}`));
  console.log(["Effects:", ...(lines.size > 0 ? lines : ["  none"])].join("\n"));
  const verdict = `Verdict: ${coloured(COLOURS[first?.verdict ?? "pass"], first?.verdict ?? "pass")}`;
  console.log(first ? `Rule: ${first.rule}\n${verdict}\n${reasonFor(objections)}` : verdict);
  const isOn = isEnabled("guard", config.features);
  if (!isOn) console.log("The guard is turned off here, so nothing is stopped.");
  return first && isOn ? 2 : 0;
}
