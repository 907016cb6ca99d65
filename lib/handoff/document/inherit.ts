import { clipMiddle } from "../../text/shorten.ts";
import { isCorrection, saysWhatFor } from "../progress/requests.ts";
import { redacted } from "./edits.ts";
import {
  type Handoff,
  inOrder,
  isUnresolved,
  itemsOf,
  nameOf,
  type Section,
  sectionsFrom,
  TITLES,
  unmarked,
} from "./handoff.ts";

/** Once the requests of later contexts fill this many characters, the oldest give way, and the goal with them. */
const REQUEST_BUDGET = 10_000;
const REQUEST_LENGTH = 400;
const [LATEST_KEPT, CORRECTIONS_KEPT, FAILURES_KEPT, FILES_KEPT] = [5, 12, 3, 50];

/** Of one context's requests: its first, its corrections and its latest. */
function lasting(requests: string[], own: Set<string>): string[] {
  const corrections = requests.filter((item) => isCorrection(unmarked(item))).slice(-CORRECTIONS_KEPT);
  const kept = new Set([requests[0], ...corrections, ...requests.slice(-LATEST_KEPT), ...own]);
  return requests
    .filter((item) => kept.has(item))
    .map((item) => (own.has(item) ? item : clipMiddle(item, REQUEST_LENGTH)));
}

/** What a handoff passes on to the handoff of the context that it is restored into. */
export function legacyOf(handoff: Handoff): Section[] {
  const { sections, own } = redacted(handoff);
  const corrects = (item: string) => isCorrection(unmarked(item));
  const older = itemsOf(sections, "earlier").filter((item) => corrects(item) || saysWhatFor(unmarked(item)));
  const earlier = [...older, ...lasting(itemsOf(sections, "requests"), own)];
  let goal = itemsOf(sections, "goal");
  while (earlier.join("").length > REQUEST_BUDGET) {
    // Corrections go last, unless they are most of the list.
    const oldest = earlier.slice(0, CORRECTIONS_KEPT).findIndex((item) => !corrects(item));
    const evicted = earlier.splice(Math.max(oldest, 0), 1).map(unmarked);
    if (oldest >= 0) goal = evicted;
  }

  const carried = sectionsFrom({
    notes: itemsOf(sections, "notes"),
    goal,
    earlier,
    tasks: itemsOf(sections, "tasks"),
    plan: itemsOf(sections, "plan"),
    failures: itemsOf(sections, "failures").filter(isUnresolved).slice(-FAILURES_KEPT),
    commits: itemsOf(sections, "commits").slice(-LATEST_KEPT),
    background: itemsOf(sections, "background"),
    reply: itemsOf(sections, "reply"),
    files: itemsOf(sections, "files").slice(-FILES_KEPT),
  });
  return inOrder([...carried, ...sections.filter(({ title }) => !nameOf(title))]);
}

/** Two legacies as one, for a conversation that loads a further handoff. The first keeps the goal. */
export function joinLegacies(first: Section[], second: Section[]): Section[] {
  const joined = new Map(first.map(({ title, items }) => [title, items]));
  for (const { title, items } of second) {
    const isSecondGoal = title === TITLES.goal && joined.has(title);
    const target = isSecondGoal ? TITLES.earlier : title;
    const added = isSecondGoal ? items.filter((item) => !joined.get(title)?.includes(item)) : items;
    joined.set(target, [...new Set([...(joined.get(target) ?? []), ...added])]);
  }
  return inOrder(Array.from(joined, ([title, items]) => ({ title, items })));
}
