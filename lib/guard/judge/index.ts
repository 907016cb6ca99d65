import { type Effect, isFileEffect, type Situation } from "../../commands/effects.ts";
import { type CommandRule, DEFAULT_VERDICTS, type RuleId } from "../../config/sections/guard.ts";
import { basename } from "../../deps/path.ts";

export interface Objection {
  verdict: "deny" | "ask";
  /** "guard.commands" for a rule of the user's own. */
  rule: RuleId | "guard.commands";
  what: string;
}

function ownRules(argv: string[], rules: CommandRule[]): Objection[] {
  return rules.flatMap(({ command, verdict, reason }) => {
    const [program = "", ...wanted] = command.trim().split(/\s+/);
    const isGiven = (word: string) => argv.some((arg) => arg === word || arg.startsWith(`${word}=`));
    if (basename(program).toLowerCase() !== argv[0] || !wanted.every(isGiven)) return [];
    const what = `the user has a rule against \`${command}\`${reason ? ` (${reason})` : ""}`;
    return { verdict, rule: "guard.commands", what };
  });
}

/** The rules that look at files and git are loaded only for a call that needs them. */
const needsState = (effect: Effect): boolean =>
  isFileEffect(effect)
    ? effect.path !== "/dev/null"
    : ["discard", "drop-stash", "delete-branch", "erase-history"].includes(effect.kind);

/** Every objection to these effects, the strictest first. */
export async function judge(effects: Effect[], situation: Situation): Promise<Objection[]> {
  const { rules, commands } = situation.settings;
  const againstState = effects.some(needsState) ? (await import("./state.ts")).stateJudge(situation) : undefined;
  const objections = new Map<string, Objection>();
  for (const effect of effects) {
    const found = effect.kind === "run" ? ownRules(effect.argv, commands) : [];
    const findings = effect.kind === "run" ? [] : effect.kind === "harm" ? [effect] : await againstState?.(effect);
    for (const { rule, what } of findings?.filter((finding) => finding !== undefined) ?? []) {
      const verdict = rules[rule] ?? DEFAULT_VERDICTS[rule];
      if (verdict !== "off") found.push({ verdict, rule, what });
    }
    for (const objection of found) objections.set(objection.rule + objection.what, objection);
  }
  return [...objections.values()].sort((a, b) => Number(b.verdict === "deny") - Number(a.verdict === "deny"));
}
