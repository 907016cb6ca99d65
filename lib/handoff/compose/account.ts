// Claude's side of the conversation: its replies, what it found on the way, and the steps of an unfinished turn.

import { redact } from "../../secrets/redact.ts";
import { isTypo } from "../../text/test-output.ts";
import { oneLine } from "../../text/wording.ts";
import type { Parts } from "../document/handoff.ts";
import type { Item, Status } from "../document/item.ts";
import { isNewCode, isSource } from "../progress/gist.ts";
import type { Moment, Said, Step } from "../progress/progress.ts";
import { stepsInView } from "../progress/seal-steps.ts";
import type { Scene } from "./scene.ts";

const [STEPS_ANNOUNCED, LATEST_WHOLE, EARLIER_REPLIES] = [6, 3, 3];
/** A shorter reply only says that something was done. */
const SUBSTANTIAL_REPLY = 120;
const ANNOUNCES =
  /^(?:(?:now|next|first|then|ok|okay|good|great|perfect)\W+)*(?:let me|let's|i'll|i will|i need to)\b|^\W*(?:now|step \d)\b/i;
const CONCLUDES =
  /\b(?:found|root cause|the (?:\w+ )?(?:issue|problem|bug|fix)|finding|because|passe[sd]|flaky|fixed|add(?:ing)? (?:some )?debug)\b/i;
const STATUSES: Record<string, Status | undefined> = {
  failed: "failed",
  invalid: "failed",
  stopped: "stopped",
  refused: "not-run",
  blocked: "not-run",
};

/** "Let me read the file." is told as well by the step that follows it. */
function tellsSomething({ text }: Said): boolean {
  return text.split(/(?<=[.!:])\s+/).some((sentence) => sentence.length > 25 && !ANNOUNCES.test(sentence));
}

function stepItem(step: Step, scene: Scene): Item {
  const { tool, subject, outcome, gist, names = [] } = step;
  const declared = !gist && tool.endsWith("Edit") && names.length > 0 ? ` (${names.slice(0, 4).join(", ")})` : "";
  const about = tool === "Bash" ? subject : oneLine(subject);
  const text = `${tool}${about && ": "}${about}${declared}${gist ? `\n→ ${gist}` : ""}`;
  return {
    // What was found may be a secret only together with what was looked for.
    text: (gist ? redact(text) : text).replaceAll(`${scene.worktree}/`, ""),
    status: outcome ? STATUSES[outcome] : "unanswered",
    isSource: outcome === "ok" && (isSource(step) || (isNewCode(step) && Boolean(gist))),
  };
}

const remarkItem = ({ text }: Said): Item => ({ text, isRemark: true });

/** An older remark without its "Let me look…", which has long been done. What it says it will change stays. */
function findingItem({ text }: Said): Item {
  const looks =
    /(?<=^|[.!:?]\s+)(?:Now |But |First,? )?(?:[Ll]et me|[Ll]et's|I need to) (?:also |now |first )?(?:check|look|read|see|find|search|verify|trace|examine|think|run)\b.*?(?:[.:](?=\s|$)|$)\s*/gm;
  return { text: text.replace(looks, "").trim(), isRemark: true, isFinding: CONCLUDES.test(text) };
}

function unfinishedTurn(scene: Scene, remarks: Said[]): Item[] {
  const steps = stepsInView(scene.progress);
  const from = steps.at(-STEPS_ANNOUNCED)?.at ?? 0;
  const told = remarks.filter((said) => said.at > from || said === remarks.at(-1) || tellsSomething(said));
  const timed: [Moment, Item][] = [
    ...told.map((said): [Moment, Item] => [
      said.at,
      remarks.slice(-LATEST_WHOLE).includes(said) ? remarkItem(said) : findingItem(said),
    ]),
    ...steps.map((step): [Moment, Item] => [step.at, stepItem(step, scene)]),
  ];
  return timed.sort((a, b) => a[0] - b[0]).map(([, item]) => item);
}

/** A turn can end on a command that is no check and yet leaves work undone, such as a push that was rejected. */
function closingFailure({ runs, progress, worktree }: Scene): Item[] {
  const run = runs.at(-1);
  if (!run?.hasFailed || run.at < progress.turnAt || run.checks.length > 0 || isTypo(run.faults)) return [];
  return [{ text: `Bash: ${run.command}\n${run.faults.replaceAll(`${worktree}/`, "")}`, status: "failed" }];
}

function lastReply(scene: Scene, reply: Said | undefined): Item[] {
  const { progress } = scene;
  if (!reply) return scene.before("reply").map((item) => ({ ...item, status: "before-request" }));
  const isStale = reply.at < progress.turnAt && progress.turn !== "finished";
  // What the user has agreed to is the order that the turn carries out.
  const isAgreed = progress.requests.some(({ at, occasion }) => at > reply.at && occasion?.kind === "replying");
  return [
    scene.item(reply.at, { text: reply.text, status: isStale ? "before-request" : undefined, isSource: isAgreed }),
  ];
}

/** A report's conclusions come first, where they survive any cut, and its layout goes. */
function condensed(report: string): string {
  const [title, ...lines] = report.split("\n").filter((line) => !/^\s*(?:-{3,}|```\w*)?\s*$/.test(line));
  const parts = lines
    .join("\n")
    .replaceAll("**", "")
    .split(/\n(?=#{1,3} )/);
  const concludes = (part: string) => /^#+ .{0,20}(?:summary|key |conclusion|recommend|root cause|finding)/i.test(part);
  return [title, ...parts.filter(concludes), ...parts.filter((part) => !concludes(part))].join("\n");
}

export function accountSections(scene: Scene): Parts {
  const { said, reports, turn, turnAt, question, requests } = scene.progress;
  const isFinished = turn === "finished";
  const replies = said.filter(({ endsTurn }) => endsTurn);
  // A turn that was cut off is usually taken up by the next, so its findings still count.
  const since = replies.findLast(({ at }) => at < turnAt)?.at ?? 0;
  const remarks = said.filter(({ at, endsTurn }) => at > since && !endsTurn);
  const inherited = replies.length === 0 ? scene.before("findings").map((item) => ({ ...item, isCarried: true })) : [];
  const earlier = replies.slice(0, -1).filter(({ text }) => text.length > SUBSTANTIAL_REPLY);
  return {
    earlierReplies: [...(replies.length > 0 ? scene.before("reply") : []), ...earlier]
      .filter(({ text }) => text.length > SUBSTANTIAL_REPLY)
      .slice(-EARLIER_REPLIES)
      .map(({ text }) => ({ text })),
    reports: reports.filter(({ at }) => at > since).map(({ text }) => ({ text: condensed(text) })),
    findings: isFinished
      ? [...inherited, ...remarks.filter(tellsSomething).map(remarkItem), ...closingFailure(scene)]
      : [],
    question: question && question.at > (requests.at(-2)?.at ?? 0) ? [{ text: question.text }] : [],
    reply: lastReply(scene, replies.at(-1)),
    steps: isFinished ? [] : [...inherited, ...unfinishedTurn(scene, remarks)],
  };
}
