// What a handoff passes on to the handoff of the context that it is restored into.
import { clipMiddle } from "../../text/shorten.ts";
import {
  distinct,
  type Handoff,
  inOrder,
  itemsOf,
  nameOf,
  predecessorsOf,
  type Section,
  type SectionName,
  sectionsFrom,
  TITLES,
} from "../document/handoff.ts";
import type { Item } from "../document/item.ts";
import { redactedSections, withOwnRedacted } from "../document/redaction.ts";
import { topicOf } from "../headline.ts";
import { isChore } from "./wording.ts";

export interface Legacy {
  /** The conversation, then those that it went on from. */
  ids: string[];
  topic: string;
  turn?: string;
  savedMs?: number;
  /** Where its relative paths start. */
  worktree?: string;
  sections: Section[];
}

/** Three times what a context can be given, so that the choice of what to show stays open. */
const REQUEST_BUDGET = 30_000;
const SHORTENED_LENGTH = 600;
const MOST_IDS = 20;
const PASSED_WHOLE: SectionName[] = [
  "goal",
  "tasks",
  "plan",
  "skill",
  "failures",
  "background",
  "reply",
  "commands",
  "links",
  "commits",
  "files",
  "read",
  "names",
  "setAside",
];

/** The user's words within their budget. Long ones are shortened first, and rules go last. */
function withinBudget(requests: Item[]): Item[] {
  let excess = requests.reduce((sum, { text }) => sum + text.length, 0) - REQUEST_BUDGET;
  if (excess <= 0) return requests;
  const kept = requests.map((item) => {
    const text = excess > 0 ? clipMiddle(item.text, SHORTENED_LENGTH) : item.text;
    excess -= item.text.length - text.length;
    return { ...item, text };
  });
  while (excess > 0) {
    const oldest = kept.slice(0, kept.length / 2).findIndex(({ isRule }) => !isRule);
    excess -= kept.splice(Math.max(oldest, 0), 1)[0]?.text.length ?? excess;
  }
  return kept;
}

/** In the next handoff Baton is the writer, so a person's item keeps only its weight. */
const passedOn = (item: Item): Item => (item.isOwn ? { ...item, isOwn: undefined, isRule: true } : item);

export function legacyOf(handoff: Handoff): Legacy {
  const { id, turn, updated, saved, worktree } = handoff.header;
  const redacted = handoff.isFresh ? withOwnRedacted(handoff) : redactedSections(handoff);
  const all = redacted.map(({ title, items }) => ({ title, items: items.map(passedOn) }));
  const telling = (name: SectionName) => itemsOf(all, name).filter(({ text, isRule }) => isRule || !isChore(text));
  const carried = sectionsFrom({
    ...Object.fromEntries(PASSED_WHOLE.map((name) => [name, itemsOf(all, name)])),
    notes: itemsOf(all, "notes").map((item) => ({
      writtenMs: Date.parse(updated) || undefined,
      ...item,
      isCarried: true,
    })),
    latest: telling("latest"),
    earlier: withinBudget([...telling("earlier"), ...telling("requests")]),
    findings: [...itemsOf(all, "findings"), ...itemsOf(all, "steps")].filter(({ isRemark }) => isRemark),
  });
  return {
    ids: [id, ...predecessorsOf(handoff.header)].slice(0, MOST_IDS),
    topic: topicOf(handoff),
    turn,
    worktree,
    savedMs: Date.parse(saved) || undefined,
    sections: inOrder([...carried, ...all.filter(({ title }) => !nameOf(title))]),
  };
}

/** The sections of two legacies as one, for a conversation that loaded several handoffs. The first keeps the goal. */
export function joinSections(first: Section[], second: Section[]): Section[] {
  const joined = new Map(first.map(({ title, items }) => [title, items]));
  for (const { title, items } of second) {
    const goal = title === TITLES.goal ? joined.get(title) : undefined;
    const target = goal ? TITLES.earlier : title;
    const added = items.filter(({ text }) => !goal?.some((item) => item.text === text));
    joined.set(target, distinct([...(joined.get(target) ?? []), ...added]));
  }
  return inOrder(Array.from(joined, ([title, items]) => ({ title, items })));
}
