import { plural } from "../../text/shorten.ts";
import { excerptOf, namesExcerpt, planExcerpt } from "./excerpt.ts";
import { distinct, inOrder, nameOf, type Section, type SectionName, TITLES, textsOf } from "./handoff.ts";
import { type Item, renderItem } from "./item.ts";
import type { WrittenSection } from "./ledger.ts";
import { ALL, NAMES_LENGTH, type Share } from "./shares.ts";
import { formatItem, formatSections, formatTitle, renderSections } from "./write.ts";

/** Half a path, command or link would be another one. */
const NEVER_CUT: (SectionName | undefined)[] = ["files", "uncommitted", "read", "commands", "links"];
/** A shorter excerpt says nothing. */
const SHORTEST = 80;

/** Less room than this holds nothing more. */
const SPENT = 20;

const omitted = (count: number): string => `(${plural(count, "more item")} in the full handoff)`;

interface Slot {
  item: Item;
  group: Group;
  /** Empty while the item is left out. */
  shown: string;
  isWhole: boolean;
}

interface Group {
  title: string;
  name: SectionName | undefined;
  slots: Slot[];
  shownCount: number;
  shorten(text: string, length: number): string;
}

function groupOf({ title, items }: Section, edited: string[]): Group {
  const name = nameOf(title);
  const shortenPlan = (text: string, length: number) => planExcerpt(text, length, edited);
  const shorten = name === "plan" ? shortenPlan : name === "names" ? namesExcerpt : excerptOf;
  const group: Group = { title, name, slots: [], shownCount: 0, shorten };
  group.slots = items.map((item) => ({ item, group, shown: "", isWhole: false }));
  return group;
}

/** The room that a section takes beside its items, with so many of them shown. */
function frameSize({ title, slots }: Group, shownCount: number): number {
  if (shownCount === 0) return 0;
  const left = slots.length - shownCount;
  return formatTitle(title).length + 1 + (left > 0 ? formatItem(title, omitted(left)).length : 0);
}

function slotsFor(groups: Group[], { of, first, last, only }: Share): Slot[] {
  const pool =
    of === "own"
      ? groups.flatMap(({ name, slots }) => slots.filter(({ item }) => !name || item.isOwn))
      : (groups.find(({ name }) => name === of)?.slots ?? []);
  const matching = pool.filter(({ item }) => only?.(item) ?? true);
  return first ? matching.slice(0, first) : matching.reverse().slice(0, last);
}

/** Shows up to `length` of a slot's item, as far as `room` allows. Returns the room that this took. */
function grow(slot: Slot, length: number, room: number, now: number): number {
  const { item, group } = slot;
  const sizeOf = (text: string) => (text ? formatItem(group.title, text).length : 0);
  const count = group.shownCount + (slot.shown ? 0 : 1);
  const available = room + sizeOf(slot.shown) + frameSize(group, group.shownCount) - frameSize(group, count);
  const canBeCut = !NEVER_CUT.includes(group.name);
  if (canBeCut ? available < Math.min(item.text.length, SHORTEST) : available < item.text.length) return 0;

  let kept = canBeCut ? Math.min(length, available, item.text.length) : item.text.length;
  const excerpt = () =>
    renderItem({ ...item, text: kept < item.text.length ? group.shorten(item.text, kept) : item.text }, now);
  let text = excerpt();
  while (canBeCut && sizeOf(text) > available && kept > SHORTEST) {
    kept = Math.max(SHORTEST, kept - (sizeOf(text) - available));
    text = excerpt();
  }
  if (text.length <= slot.shown.length || sizeOf(text) > available) return 0;
  Object.assign(slot, { shown: text, isWhole: kept === item.text.length });
  group.shownCount = count;
  return room - (available - sizeOf(text));
}

/** Names and files that the rest of the text has already need no list. */
function withoutRepeats(sections: Section[], shown: WrittenSection[]): Section[] {
  const lists: string[] = [TITLES.names, TITLES.read];
  const seen = formatSections(shown.filter(({ title }) => !lists.includes(title)));
  const unseen = (title: string, item: Item): Item => {
    if (item.isOwn || !lists.includes(title)) return item;
    return {
      ...item,
      text:
        title === TITLES.names
          ? namesExcerpt(item.text, NAMES_LENGTH, seen)
          : seen.includes(item.text)
            ? ""
            : item.text,
    };
  };
  return inOrder(
    sections.map(({ title, items }) => ({ title, items: distinct(items.map((item) => unseen(title, item))) })),
  );
}

function fitted(sections: Section[], limit: number, shares: Share[], now: number): WrittenSection[] {
  const whole = renderSections(sections, now);
  if (formatSections(whole).length <= limit) return whole;

  const groups = sections.map((section) => groupOf(section, textsOf(sections, "files")));
  const theRest = groups.flatMap(({ name }): Share[] =>
    name === "names" ? [] : [{ of: name ?? "own", last: ALL, length: ALL }],
  );
  const isSpent = ({ of }: Share) => of === "plan";
  let room = limit;
  for (const share of [...shares, ...theRest.filter((each) => !isSpent(each)), ...theRest.filter(isSpent)]) {
    if (room < SPENT) break;
    for (const slot of slotsFor(groups, share)) if (!slot.isWhole) room -= grow(slot, share.length, room, now);
  }

  return groups
    .filter(({ shownCount }) => shownCount > 0)
    .map(({ title, slots }) => {
      const items = slots.map((slot) => slot.shown).filter(Boolean);
      return { title, items: items.length < slots.length ? [...items, omitted(slots.length - items.length)] : items };
    });
}

/** The sections as Markdown of at most `limit` UTF-16 units. Nothing is cut or left out while there is room for it. */
export function fitSections(sections: Section[], limit: number, shares: Share[], now = Date.now()): string {
  const draft = fitted(sections, limit, shares, now);
  return formatSections(fitted(withoutRepeats(sections, draft), limit, shares, now));
}
