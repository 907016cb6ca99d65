import { shortHash } from "../../text/hash.ts";

export const FORMAT_VERSION = 1;

export interface Header {
  id: string;
  /** When the conversation was last active. */
  updated: string;
  /** The moment that `head` and the lists of files describe. */
  saved: string;
  /** How the last turn stood. */
  turn?: string;
  project?: string;
  worktree?: string;
  branch?: string;
  head?: string;
  transcript?: string;
  /** How much of the transcript it covers. */
  bytes?: string;
}

export interface Section {
  title: string;
  items: string[];
}

export interface Handoff {
  header: Header;
  sections: Section[];
  /** The keys of the items that Baton wrote. Any other difference is a person's edit. */
  generated: string[];
}

/** In the order of the file: what steers the work, what is unfinished, and then what is done. */
export const TITLES = {
  notes: "Notes",
  goal: "Original request",
  earlier: "Requests in earlier contexts",
  requests: "Later requests",
  tasks: "Open tasks",
  plan: "Accepted plan",
  failures: "Failing commands",
  blocked: "Blocked calls",
  background: "Background tasks",
  reply: "Last reply",
  steps: "Last steps of the unfinished turn",
  earlierReply: "An earlier reply",
  recap: "Recap",
  commits: "Commits made",
  files: "Files edited",
  uncommitted: "Uncommitted files",
  summary: "Compaction summary",
} as const;

export type SectionName = keyof typeof TITLES;

const NAMES = Object.keys(TITLES) as SectionName[];
/** These hold whole texts, written as block quotes. The others are lists. */
const QUOTED: SectionName[] = ["notes", "goal", "plan", "reply", "earlierReply", "recap", "summary"];

const spelling = (title: string): string => title.toLowerCase().replace(/[\s:]/g, "");
const BY_SPELLING = new Map(NAMES.map((name) => [spelling(TITLES[name]), name]));

/** Undefined for a section that a person added. */
export const nameOf = (title: string): SectionName | undefined => BY_SPELLING.get(spelling(title));

export const isQuoted = (title: string): boolean => QUOTED.some((name) => TITLES[name] === title);

export const itemsOf = (sections: Section[], name: SectionName): string[] =>
  sections.find(({ title }) => title === TITLES[name])?.items ?? [];

export const textsOf = itemsOf;

/** A person's own sections come right after the notes. */
export function inOrder(sections: Section[]): Section[] {
  const rank = ({ title }: Section) => {
    const name = nameOf(title);
    return name ? NAMES.indexOf(name) : title ? 0.5 : -1;
  };
  return sections.filter(({ items }) => items.length > 0).sort((a, b) => rank(a) - rank(b));
}

export const sectionsFrom = (parts: Partial<Record<SectionName, string[]>>): Section[] =>
  inOrder(NAMES.map((name) => ({ title: TITLES[name], items: [...new Set(parts[name])].filter(Boolean) })));

export const LATER = "(after the notes) ";
export const GONE = " (no longer exists)";

export const SIMILAR_PASSED = "(a similar command passed later: ";

export const isUnresolved = (failure: string): boolean => !failure.includes(SIMILAR_PASSED);

export const unmarked = (item: string): string => (item.startsWith(LATER) ? item.slice(LATER.length) : item);

const IDENTITY_LENGTH = 5;
/** Less than any shortened item keeps of its start. */
const OPENING_LENGTH = 150;

export const IN_PROGRESS = "(in progress) ";
export const CARRIED = "(from an earlier context) ";
export const taskSubject = (item: string): string =>
  item.replace(CARRIED, "").replace(IN_PROGRESS, "").split("\n")[0] ?? "";

/** What stays the same while an item's status, remarks or length change between saves. */
function identityOf(title: string, text: string): string {
  if (title === TITLES.tasks || title === TITLES.failures) return taskSubject(text);
  if (title === TITLES.uncommitted) return text.slice(text.indexOf(" "));
  return isQuoted(title) ? text : text.slice(0, OPENING_LENGTH);
}

/** A hash of the item's identity, then one of its text. Both are blind to white space, which editors change. */
function computeKey(title: string, item: string): string {
  const text = unmarked(item).replace(GONE, "");
  const hash = (part: string) => shortHash(title + part.replace(/\s/g, ""));
  const [identity, whole] = [identityOf(title, text), hash(text)];
  return (identity === text ? whole : hash(identity)).slice(-IDENTITY_LENGTH) + whole.slice(1, 5);
}

const keys = new Map<string, string>();

export function itemKey(title: string, item: string): string {
  const key = keys.get(title + item) ?? computeKey(title, item);
  keys.set(title + item, key);
  return key;
}

export const identityIn = (key: string): string => key.slice(0, IDENTITY_LENGTH);

export const keysOf = (sections: Section[]): string[] =>
  sections.flatMap(({ title, items }) => items.map((item) => itemKey(title, item)));
