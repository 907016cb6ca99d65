// The closing comment of a handoff file. It holds the marks of each item that Baton wrote, under that item's
// identity and fingerprint, so whatever else the file has or lacks is a person's edit.
import { asNumber, asObject, asObjects, asString, type JsonObject, parseObject } from "../../text/json.ts";
import type { Handoff, Section } from "./handoff.ts";
import { type Check, type Item, isStatus, labelsOf, type Marks, renderItem } from "./item.ts";
import { fingerprintOf, IDENTITY_LENGTH, keyOf } from "./keys.ts";

/** A section as the file has it. */
export interface WrittenSection {
  title: string;
  items: string[];
}

export type Body = Pick<Handoff, "sections" | "removed">;

const FLAGS = ["isAfterNotes", "isCarried", "isRule", "isRemark", "isFinding", "isSource"] as const;
const LATEST_TIME = 8.64e15;

export function formatLedger({ sections, removed }: Body): string {
  const ledger: Record<string, Marks> = Object.fromEntries(removed.map((identity) => [identity, {}]));
  for (const { title, items } of sections) {
    for (const item of items) {
      const { text, isOwn, ...marks } = item;
      if (!isOwn) ledger[keyOf(title, text, renderItem(item))] = marks;
    }
  }
  // Nothing in it may end the comment.
  return JSON.stringify(ledger, (_key, value) => (value === false ? undefined : value)).replaceAll(">", "\\u003e");
}

const checkFrom = ({ kind, family, targets, isScript }: JsonObject): Check => ({
  kind: kind === "test" || kind === "lint" || kind === "build" ? kind : "other",
  family: asString(family),
  targets: [targets ?? []].flat().map(asString),
  isScript: isScript === true,
});

/** The file may come from anywhere, so a mark of the wrong type counts as absent. */
function marksFrom(stored: JsonObject): Marks {
  const marks: Marks = {};
  const writtenMs = asNumber(stored.writtenMs);
  for (const flag of FLAGS) if (stored[flag] === true) marks[flag] = true;
  if (isStatus(stored.status)) marks.status = stored.status;
  if (writtenMs > 0 && writtenMs < LATEST_TIME) marks.writtenMs = writtenMs;
  if (/^[A-Z?]{1,2}$/.test(asString(stored.git))) marks.git = asString(stored.git);
  if (asString(stored.conversation)) marks.conversation = asString(stored.conversation);
  if (stored.checks) marks.checks = asObjects(stored.checks).map(checkFrom);
  return marks;
}

function withoutLabels(written: string, marks: Marks): string {
  const labels = labelsOf(marks);
  const [before, after] = [labels.before.trim(), labels.after.trim()];
  const rest = written.startsWith(before) ? written.slice(before.length) : written;
  return (after && rest.endsWith(after) ? rest.slice(0, -after.length) : rest).trim();
}

export function applyLedger(written: WrittenSection[], json: string): Body {
  const ledger = parseObject(json) ?? {};
  const unseen = new Set(Object.keys(ledger));
  const keys = new Map(Object.keys(ledger).map((key) => [key.slice(IDENTITY_LENGTH), key]));
  function itemOf(title: string, text: string): Item {
    const key = keys.get(fingerprintOf(title, text));
    if (!key) return { text, isOwn: true };
    unseen.delete(key);
    const marks = marksFrom(asObject(ledger[key]));
    return { text: withoutLabels(text, marks), ...marks };
  }
  const sections = written.map(
    ({ title, items }): Section => ({ title, items: items.map((text) => itemOf(title, text)) }),
  );
  return { sections, removed: [...new Set(Array.from(unseen, (key) => key.slice(0, IDENTITY_LENGTH)))] };
}
