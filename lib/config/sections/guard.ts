import * as z from "../../deps/zod.ts";
import { RULES, type RuleId } from "../../rules/index.ts";
import { textLike } from "../../text/shapes.ts";
import { flag, setting, textList } from "../setting.ts";

export type Verdict = "deny" | "ask" | "off";

type Verdicts = Partial<Record<RuleId, Verdict>>;

export interface CommandRule {
  /** A program, then words that must all be among its arguments. */
  command: string;
  verdict: "deny" | "ask";
  reason?: string;
}

const STRICTNESS: Verdict[] = ["off", "ask", "deny"];

function onlyTighter(wanted: Verdicts, current: Verdicts): Verdicts {
  const tightens = ([id, verdict]: [string, Verdict]) =>
    STRICTNESS.indexOf(verdict) >= STRICTNESS.indexOf(current[id as RuleId] ?? RULES[id as RuleId].verdict);
  return Object.fromEntries(Object.entries(wanted).filter(tightens));
}

export const guard = {
  rules: setting<Verdicts>({
    about: "The verdict of each rule, by its id.",
    default: {},
    schema() {
      const verdict = z.optional(z.oneOf(STRICTNESS));
      return z.strictObject(Object.fromEntries(Object.keys(RULES).map((id) => [id, verdict])));
    },
    expects: 'an object that maps rule ids (see `baton explain --rules`) to "deny", "ask" or "off"',
    inProject: onlyTighter,
  }),
  protectedPaths: textList("Files and folders that must not be changed or deleted."),
  secretPaths: textList("Further files and folders that hold secrets."),
  deletablePaths: textList("Files and folders that may be deleted or overwritten freely.", "trusted"),
  commands: setting<CommandRule[]>({
    about: "Commands of your own to deny or ask about.",
    default: [],
    schema() {
      const command = textLike(/\S/);
      return z.array(z.strictObject({ command, verdict: z.oneOf(["deny", "ask"]), reason: z.optional(z.string()) }));
    },
    expects: 'a list like [{ "command": "npm publish", "verdict": "ask", "reason": "CI publishes." }]',
  }),
  logAll: flag("Log every call that the guard checks, not only its objections.", false, "trusted"),
};
