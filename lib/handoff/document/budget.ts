import { clipMiddle, plural } from "../../text/shorten.ts";
import { isCorrection } from "../progress/requests.ts";
import { isUnresolved, nameOf, type Section, type SectionName, unmarked } from "./handoff.ts";
import { formatItem, formatSections, formatTitle } from "./write.ts";

interface Share {
  /** "own" is whatever a person wrote into the file. */
  of: SectionName | "own";
  /** How many items, counted from the first or back from the last. */
  first?: number;
  last?: number;
  only?: (item: string) => boolean;
  /** How long each may be. */
  length: number;
}

const corrections = (item: string) => isCorrection(unmarked(item));
const ALL = Number.POSITIVE_INFINITY;

/** In order of priority. A later row for the same item lets it grow. */
const SHARES: Share[] = [
  // Enough of everything to know where the work stands.
  { of: "notes", last: ALL, length: 1200 },
  { of: "requests", last: 3, length: 300 },
  { of: "goal", last: ALL, length: 400 },
  { of: "own", first: 10, length: 300 },
  { of: "failures", last: 1, length: 600 },
  { of: "reply", last: 1, length: 400 },
  { of: "tasks", first: 20, length: 110 },
  { of: "files", last: 15, length: 300 },
  { of: "plan", last: 1, length: 600 },
  { of: "background", last: 5, length: 150 },
  { of: "requests", first: 1, length: 300 },
  { of: "requests", last: 6, only: corrections, length: 250 },
  { of: "earlier", last: 6, only: corrections, length: 250 },
  { of: "uncommitted", first: 8, length: 200 },
  // Then what the next context would otherwise have to look up.
  { of: "notes", last: ALL, length: 5000 },
  { of: "own", first: ALL, length: 3000 },
  { of: "requests", last: 1, length: 1800 },
  { of: "goal", last: ALL, length: 2000 },
  { of: "tasks", first: 50, length: 250 },
  { of: "plan", last: 1, length: 4000 },
  { of: "reply", last: 1, length: 1800 },
  { of: "failures", last: 1, length: 1000 },
  { of: "steps", last: 5, length: 160 },
  { of: "requests", last: 3, length: 800 },
  { of: "requests", last: 20, only: corrections, length: 400 },
  { of: "earlier", last: 20, only: corrections, length: 400 },
  { of: "failures", last: 5, only: isUnresolved, length: 600 },
  { of: "commits", last: 5, length: 150 },
  { of: "requests", last: 10, length: 300 },
  { of: "earlier", last: 8, length: 250 },
  { of: "blocked", last: 2, length: 300 },
  { of: "earlierReply", last: 1, length: 900 },
  { of: "recap", last: 1, length: 500 },
  { of: "files", last: 30, length: 300 },
  { of: "uncommitted", first: 15, length: 200 },
  { of: "notes", last: ALL, length: ALL },
  { of: "plan", last: 1, length: ALL },
  { of: "goal", last: ALL, length: 5000 },
  { of: "summary", last: 1, length: 2500 },
];

/** A shorter excerpt says nothing. */
const SHORTEST = 80;
const MOST_OMITTED = 9_999_999;
const omitted = (count: number): string => `(${plural(count, "more item")} in the full handoff)`;

interface Slot {
  title: string;
  item: string;
  shown: string;
}

function pick(slots: Slot[], { first, last, only }: Share): Slot[] {
  const matching = slots.filter((slot) => only?.(slot.item) ?? true);
  return first ? matching.slice(0, first) : matching.reverse().slice(0, last);
}

/** The sections as Markdown of at most `limit` UTF-16 units. `own` holds the items that a person wrote. */
export function fitSections(sections: Section[], limit: number, own: Set<string>): string {
  const groups = sections.map(({ title, items }) => ({
    title,
    slots: items.map((item) => ({ title, item, shown: "" })),
  }));
  const opened = new Set<string>();
  const sizeOf = (title: string, text: string) => (text ? formatItem(title, text).length : 0);
  const pools = new Map<Share["of"] | undefined, Slot[]>(groups.map(({ title, slots }) => [nameOf(title), slots]));
  pools.set(
    "own",
    groups.flatMap(({ title, slots }) => (nameOf(title) ? slots.filter(({ item }) => own.has(item)) : slots)),
  );
  let room = limit;

  for (const share of SHARES) {
    for (const slot of pick(pools.get(share.of) ?? [], share)) {
      const { title, item } = slot;
      if (slot.shown === item) continue;
      const heading = opened.has(title) ? 0 : formatTitle(title).length + sizeOf(title, omitted(MOST_OMITTED)) + 1;
      const available = room - heading + sizeOf(title, slot.shown);
      let text = clipMiddle(item, share.length);
      // Half a path would name another file.
      const canShrink = share.of !== "files" && share.of !== "uncommitted";
      while (canShrink && sizeOf(title, text) > available && text.length > SHORTEST) {
        text = clipMiddle(item, Math.max(SHORTEST, Math.floor((text.length * available) / sizeOf(title, text)) - 1));
      }
      if (text.length <= slot.shown.length || sizeOf(title, text) > available) continue;
      room = available - sizeOf(title, text);
      slot.shown = text;
      opened.add(title);
    }
  }

  const shown = groups
    .filter(({ title }) => opened.has(title))
    .map(({ title, slots }) => {
      const items = slots.map((slot) => slot.shown).filter(Boolean);
      return { title, items: items.length < slots.length ? [...items, omitted(slots.length - items.length)] : items };
    });
  return formatSections(shown);
}
