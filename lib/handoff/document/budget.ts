import { plural } from "../../text/wording.ts";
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
  /** The room that this takes, as it is written. */
  size: number;
  isWhole: boolean;
}

interface Group {
  title: string;
  name: SectionName | undefined;
  slots: Slot[];
  shownCount: number;
  /** The room that its heading takes, and the line that counts what is left out. */
  frameSize: number;
  shorten(text: string, length: number): string;
}

function groupOf({ title, items }: Section, edited: string[]): Group {
  const name = nameOf(title);
  const shortenPlan = (text: string, length: number) => planExcerpt(text, length, edited);
  const shorten = name === "plan" ? shortenPlan : name === "names" ? namesExcerpt : excerptOf;
  const group: Group = { title, name, slots: [], shownCount: 0, frameSize: 0, shorten };
  group.slots = items.map((item) => ({ item, group, shown: "", size: 0, isWhole: false }));
  return group;
}

function slotsFor(groups: Group[], { of, first, last, only }: Share): Slot[] {
  const pool =
    of === "own"
      ? groups.flatMap(({ name, slots }) => slots.filter(({ item }) => !name || item.isOwn))
      : (groups.find(({ name }) => name === of)?.slots ?? []);
  const matching = only ? pool.filter(({ item }) => only(item)) : pool;
  return first ? matching.slice(0, first) : matching.toReversed().slice(0, last);
}

function frameSizeWithOneMore({ title, slots, shownCount }: Group): number {
  const left = slots.length - shownCount - 1;
  return formatTitle(title).length + 1 + (left > 0 ? formatItem(title, omitted(left)).length : 0);
}

function excerpt({ item, group }: Slot, length: number, now: number): string {
  return renderItem(length < item.text.length ? { ...item, text: group.shorten(item.text, length) } : item, now);
}

/** Shows up to `length` of a slot's item, as far as `room` allows. Returns the room that this took. */
function grow(slot: Slot, length: number, room: number, now: number): number {
  const { item, group } = slot;
  const canBeCut = !NEVER_CUT.includes(group.name);
  const frameSize = slot.shown ? group.frameSize : frameSizeWithOneMore(group);
  const available = room + slot.size + group.frameSize - frameSize;
  if (canBeCut ? available < Math.min(item.text.length, SHORTEST) : available < item.text.length) return 0;

  let kept = canBeCut ? Math.min(length, available, item.text.length) : item.text.length;
  let text = excerpt(slot, kept, now);
  let size = formatItem(group.title, text).length;
  while (canBeCut && size > available && kept > SHORTEST) {
    kept = Math.max(SHORTEST, kept - (size - available));
    text = excerpt(slot, kept, now);
    size = formatItem(group.title, text).length;
  }
  if (text.length <= slot.shown.length || size > available) return 0;
  if (!slot.shown) group.shownCount++;
  group.frameSize = frameSize;
  slot.shown = text;
  slot.size = size;
  slot.isWhole = kept === item.text.length;
  return room - (available - size);
}

/** Names and files that the rest of the text has already need no list. */
function withoutRepeats(sections: Section[], shown: WrittenSection[]): Section[] {
  const lists: string[] = [TITLES.names, TITLES.read];
  const seen = formatSections(shown.filter(({ title }) => !lists.includes(title)));
  const unseen = (title: string, item: Item): Item => {
    if (item.isOwn) return item;
    if (title === TITLES.names) return { ...item, text: namesExcerpt(item.text, NAMES_LENGTH, seen) };
    return seen.includes(item.text) ? { text: "" } : item;
  };
  return sections
    .map(({ title, items }) => ({
      title,
      items: lists.includes(title) ? distinct(items.map((item) => unseen(title, item))) : items,
    }))
    .filter(({ items }) => items.length > 0);
}

const lengthOfTexts = (sections: Section[]): number =>
  sections.reduce((sum, { items }) => items.reduce((total, { text }) => total + text.length, sum), 0);

function fitted(sections: Section[], limit: number, shares: Share[], now: number): WrittenSection[] {
  const whole = lengthOfTexts(sections) <= limit && renderSections(sections, now);
  if (whole && formatSections(whole).length <= limit) return whole;

  const edited = textsOf(sections, "files");
  const groups = sections.map((section) => groupOf(section, edited));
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
  const ordered = inOrder(sections);
  const draft = fitted(ordered, limit, shares, now);
  return formatSections(fitted(withoutRepeats(ordered, draft), limit, shares, now));
}
