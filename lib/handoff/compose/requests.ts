// The user's words: the goal, the work in hand, and all between.
import { redact } from "../../secrets/redact.ts";
import type { Parts } from "../document/handoff.ts";
import type { Item } from "../document/item.ts";
import type { Progress, Request } from "../progress/progress.ts";
import { questionAnswered } from "../progress/questions.ts";
import { answerTo, isRule, OPENING_REQUESTS } from "../progress/requests.ts";
import { isGoAhead, saysWhatFor } from "../task/wording.ts";
import type { Scene } from "./scene.ts";

/** An older "carry on" says nothing any more. */
const LATEST_KEPT = 3;

/** With those that were typed during the last turn, and never reached Claude. */
export const allRequests = ({ requests, queue, clock }: Progress): Request[] => [
  ...requests,
  ...queue.waiting.map((text) => ({ text, at: clock })),
];

export const startsFromPlan = ({ requests }: Progress): boolean => requests[0]?.occasion?.kind === "accepting";

function withOccasion({ text, occasion }: Request): string {
  switch (occasion?.kind) {
    case "interrupting":
      return `(interrupting) ${text}`;
    case "refusing":
      return `(refusing ${occasion.to ?? "a tool call"}) ${text}`;
    case "answering":
      // An answer may be a secret only together with its question.
      return redact(`(answering ${occasion.to ? `"${occasion.to}"` : "a question"}) ${text}`);
    case "replying":
      return redact(`(replying to "${occasion.to}") ${text}`);
    case "accepting":
      return `${text} (an accepted plan)`;
    default:
      return text;
  }
}

/** The first words after /clear may answer the last reply before it. */
function withInheritedQuestion([first, ...rest]: Request[], reply: Item | undefined): Request[] {
  const to = first && !first.occasion && reply && questionAnswered(reply.text, first.text);
  if (!first) return [];
  return [to ? { ...first, text: answerTo(to, first.text), occasion: { kind: "replying", to } } : first, ...rest];
}

/** Corrections and answers steer the work in hand, and do not replace it. */
function startsWork({ text, occasion }: Request): boolean {
  if (occasion?.kind === "refusing" || occasion?.kind === "answering") return false;
  return saysWhatFor(text) || occasion?.kind === "replying" || occasion?.kind === "accepting" || /^\/\S/.test(text);
}

export function requestSections(scene: Scene): Parts {
  const all = withInheritedQuestion(allRequests(scene.progress), scene.before("reply").at(-1));
  const isSpent = ({ text, occasion }: Request) => isGoAhead(text) && !occasion?.to;
  const requests = all.filter(
    (request, index) => index === 0 || index >= all.length - LATEST_KEPT || !isSpent(request),
  );
  const items = requests.map((request) =>
    scene.item(request.at, {
      text: withOccasion(request) + (request.hasImage ? " (with an image, which is not kept)" : ""),
      isRule: isRule(request),
    }),
  );
  const [inheritedGoal, earlier] = [scene.before("goal"), scene.before("earlier")];
  const isPlanned = startsFromPlan(scene.progress);
  const opening = requests
    .slice(0, OPENING_REQUESTS)
    .findIndex(({ text, occasion }) => occasion?.kind !== "refusing" && saysWhatFor(text));
  const goalLength = isPlanned ? 1 : inheritedGoal.length > 0 ? 0 : Math.max(opening, 0) + 1;

  const inHand = requests.findLastIndex(startsWork);
  const split = inHand >= goalLength ? inHand : items.length;
  // A context that only said "carry on" still has the request of the one before it in hand.
  const stillInHand = inHand < 0 && !isPlanned ? scene.before("latest") : [];
  return {
    latest: stillInHand.length > 0 ? [...stillInHand, ...items] : items.slice(split),
    goal: [...(isPlanned ? [] : inheritedGoal), ...items.slice(0, goalLength)],
    earlier: [
      ...(isPlanned ? inheritedGoal.map((item) => ({ ...item, isRule: true })) : []),
      ...earlier,
      ...(stillInHand.length > 0 ? [] : scene.before("latest")),
    ],
    requests: stillInHand.length > 0 ? [] : items.slice(goalLength, split),
  };
}
