import { keep, type Progress } from "./progress.ts";
import { addRequest } from "./requests.ts";

export const PLAN_LENGTH = 20_000;

/** A plan that another one replaces lives on as its opening, which says what it was for. */
export function outlinePlan({ plan, requests }: Progress): void {
  const accepted = requests.find(({ at, occasion }) => at === plan?.at && occasion?.kind === "accepting");
  if (plan && accepted)
    accepted.text = /^.{0,500}(?=\n|$)/s.exec(plan.text)?.[0].replace(/^#+ */, "").trim() || accepted.text;
}

export function acceptPlan(progress: Progress, plan: string): void {
  const text = keep(plan, PLAN_LENGTH);
  progress.proposedPlan = undefined;
  if (!text) return;
  outlinePlan(progress);
  progress.plan = { text, at: progress.clock };
  const title = text
    .split("\n")
    .find((line) => /\p{L}/u.test(line) && !/^#+ *(?:implementation )?(?:plan|context)\W*$/i.test(line));
  addRequest(progress, title?.replace(/^#+ *(?:plan: *)?/i, "") ?? "The plan", { kind: "accepting" });
}
