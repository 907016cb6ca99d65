// The words of an objection.

import { show } from "../commands/marks.ts";
import { shortText } from "../secrets/short-text.ts";
import { batonAsTyped } from "../system/baton-command.ts";
import { ALLOW } from "../text/consent.ts";
import type { Objection } from "./judge/index.ts";

/** File names and commands are foreign text, and may hold credentials or escape sequences. */
export const printable = (text: string): string => shortText(show(text), 600);

export function howToChange({ rule, verdict }: Pick<Objection, "rule" | "verdict">): string {
  if (rule === "guard.commands") return "To change the rule for good, edit guard.commands in baton.json.";
  return `To change the rule for good: ${batonAsTyped()} config set guard.rules.${rule} ${verdict === "deny" ? "ask" : "off"}`;
}

/** For objections that share their advice. */
function lossAndAdvice(found: Objection[]): string {
  const losses = found.slice(0, 3).map(({ what }) => printable(what));
  const rest = found.length > 3 ? `; and ${found.length - 3} more` : "";
  const advice = printable(found[0]?.instead ?? "").replace("`baton ", () => `\`${batonAsTyped()} `);
  return `${losses.join("; ")}${rest}. ${advice}`;
}

/** Names the rule, the loss and a safe way on, for each of the first few rules that object. */
export function reasonFor(objections: Objection[]): string {
  const byRule = [...Map.groupBy(objections, ({ rule }) => rule)].slice(0, 3);
  const paragraphs = byRule.map(([rule, found]) => {
    // What saves one loss need not save the next: a stash leaves ignored files behind.
    const parts = Array.from(Map.groupBy(found, ({ instead }) => instead).values(), lossAndAdvice);
    const rest = parts.length > 3 ? " The line would lose more besides." : "";
    return `Baton (${rule}): ${parts.slice(0, 3).join(" Also, ")}${rest}`;
  });
  return paragraphs.join("\n");
}

/** `isAsked` is for an objection that the user answers in a dialog. */
export function waysPast(objection: Objection, isAsked: boolean): string {
  const once = isAsked
    ? "Yes lets this call run once."
    : `to let this call run once, put ${ALLOW} in your next prompt.`;
  return `${once} ${howToChange(objection)}`;
}
