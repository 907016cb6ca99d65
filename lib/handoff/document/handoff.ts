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

/** Blind to white space, which editors change, and to the marks that come and go between saves. */
export function itemKey(title: string, item: string): string {
  return shortHash(title + unmarked(item).replace(GONE, "").replace(/\s/g, "")).slice(-6);
}

export const keysOf = (sections: Section[]): string[] =>
  sections.flatMap(({ title, items }) => items.map((item) => itemKey(title, item)));
