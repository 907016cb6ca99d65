// Format 1 had each item's state in its words, and only hashes in the closing comment.
import { soundsLikeRule } from "../task/wording.ts";
import { nameOf, type SectionName, TITLES } from "./handoff.ts";
import { knownTitle, spelling } from "./headings.ts";
import type { Item, Marks } from "./item.ts";
import { hashIn, IDENTITY_LENGTH, identityOf } from "./keys.ts";
import type { Body, WrittenSection } from "./ledger.ts";

const EARLIER_REPLY = "An earlier reply";

export const format1Title = (heading: string): string | undefined =>
  spelling(heading) === spelling(EARLIER_REPLY) ? EARLIER_REPLY : knownTitle(heading);

const [AFTER_NOTES, GONE] = [/^\(after the notes\) /, / \(no longer exists\)/];
const LABELS: [label: RegExp, marks: Marks, only?: SectionName][] = [
  [AFTER_NOTES, { isAfterNotes: true }],
  [/^\(from an earlier context\) /, { isCarried: true }, "tasks"],
  [/^\(in progress\) /, { status: "in-progress" }, "tasks"],
  [GONE, { status: "deleted" }, "files"],
  [/\n\(not run again after later edits\)$/, { status: "not-rerun" }, "failures"],
];

function typed(name: SectionName | undefined, written: string): Item {
  const item: Item = { text: written };
  for (const [label, marks, only = name] of LABELS) {
    if (only === name && label.test(item.text)) Object.assign(item, marks, { text: item.text.replace(label, "") });
  }
  const [, git, path] = (name === "uncommitted" && /^(\S{1,2}) (.*)/.exec(written)) || [];
  if (path) return { text: path, git };
  const isRequest = name === "requests" || name === "earlier";
  const isRule = isRequest && (/^\((?:refusing|answering|interrupting)/.test(item.text) || soundsLikeRule(item.text));
  return isRule ? { ...item, isRule } : item;
}

export function fromFormat1(written: WrittenSection[], comment: string): Body {
  const generated = new Set(comment.toLowerCase().match(/\w+/g));
  const unseen = new Set(generated);
  const sections = written.map(({ title, items }) => {
    const itemOf = (text: string): Item => {
      const item = typed(nameOf(title), text);
      const whole = hashIn(title, text.replace(AFTER_NOTES, "").replace(GONE, ""));
      // An earlier reply was known by its whole text, and a count of uncommitted files by all but its first word.
      const others = [whole, hashIn(title, text.slice(text.indexOf(" ")))].map((hash) => hash.slice(-IDENTITY_LENGTH));
      const identities = [identityOf(title, item.text), ...others];
      const key = identities.map((identity) => identity + whole.slice(1, 5)).find((each) => generated.has(each));
      if (key) unseen.delete(key);
      return key ? item : { text, isOwn: true };
    };
    return { title: title === EARLIER_REPLY ? TITLES.earlierReplies : title, items: items.map(itemOf) };
  });
  return { sections, removed: Array.from(unseen, (key) => key.slice(0, IDENTITY_LENGTH)) };
}
