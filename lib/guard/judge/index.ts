import { type Effect, type Finding, isFileEffect, isRun } from "../../commands/effects.ts";
import type { CommandRule } from "../../config/sections/guard.ts";
import { basename } from "../../deps/path.ts";
import { RULES, type RuleId } from "../../rules/index.ts";
import type { Situation } from "../situation.ts";

export interface Objection {
  verdict: "deny" | "ask";
  /** "guard.commands" for a rule of the user's own. */
  rule: RuleId | "guard.commands";
  what: string;
  instead: string;
}

function ownRules(argv: string[], rules: CommandRule[]): Objection[] {
  return rules.flatMap(({ command, verdict, reason }) => {
    const [program = "", ...wanted] = command.trim().split(/\s+/);
    const isGiven = (word: string) => argv.some((arg) => arg === word || arg.startsWith(`${word}=`));
    if (basename(program).toLowerCase() !== argv[0] || !wanted.every(isGiven)) return [];
    const what = `the user has a rule against \`${command}\`${reason ? ` (${reason})` : ""}`;
    return { verdict, rule: "guard.commands", what, instead: "Ask the user how to go on." };
  });
}

/** With the verdicts of the config. A rule that is off gives none. */
export function objectionsOf(findings: Finding[], { rules }: Situation["settings"]): Objection[] {
  return findings.flatMap(({ rule, what, instead = RULES[rule].instead }) => {
    const verdict = rules[rule] ?? RULES[rule].verdict;
    return verdict === "off" ? [] : { verdict, rule, what, instead };
  });
}

/** The rules that look at files and git are loaded only for a call that needs them. */
const needsState = (effect: Effect): boolean =>
  isFileEffect(effect)
    ? effect.kind !== "read" && effect.path !== "/dev/null"
    : ("folder" in effect && !["push", "switch", "merge"].includes(effect.kind)) || "origin" in effect;

/** Every objection to these effects, the strictest first. */
export async function judge(effects: Effect[], situation: Situation): Promise<Objection[]> {
  const { settings } = situation;
  const findings = effects.some(needsState)
    ? await (await import("./findings.ts")).findingsIn(effects, situation)
    : effects.filter((effect) => effect.kind === "harm");
  const all = [
    ...effects.filter(isRun).flatMap(({ argv }) => ownRules(argv, settings.commands)),
    ...objectionsOf(findings, settings),
  ];
  const distinct = new Map(all.map((objection) => [objection.rule + objection.what, objection]));
  return [...distinct.values()].sort((a, b) => Number(b.verdict === "deny") - Number(a.verdict === "deny"));
}
