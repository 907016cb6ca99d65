import type { Item } from "./item.ts";

export const FORMAT_VERSION = 2;

export interface Header {
  id: string;
  /** When the conversation was last active. */
  updated: string;
  /** The moment that `head` and the lists of files describe. */
  saved: string;
  /** How the last turn stood. */
  turn?: string;
  /** The ids of the conversations whose task this one went on with, newest first, with spaces between. */
  continues?: string;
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
  items: Item[];
}

export interface Handoff {
  header: Header;
  sections: Section[];
  /** The identities of the items that a person took out of the file. */
  removed: string[];
  /** This process has just made it, from redacted text and the work tree as it is now. */
  isFresh?: boolean;
}

/** In the order of the file: what steers the work, how it stands, and then what to look things up by. */
export const TITLES = {
  latest: "Latest request",
  notes: "Notes",
  goal: "Original request",
  earlier: "Requests in earlier contexts",
  requests: "Later requests",
  tasks: "Open tasks",
  plan: "Accepted plan",
  skill: "Instructions of the skill in use",
  failures: "Failing commands",
  blocked: "Blocked calls",
  background: "Background tasks",
  earlierReplies: "Earlier replies",
  reports: "Reports of subagents",
  findings: "During the last turn",
  reply: "Last reply",
  steps: "Last steps of the unfinished turn",
  question: "Last question to the user",
  recap: "Recap",
  commands: "Commands that worked",
  links: "Pull requests, branches and links",
  commits: "Commits made",
  files: "Files edited",
  uncommitted: "Uncommitted files",
  read: "Other files in use",
  names: "Names in use",
  setAside: "Other tasks, set aside",
  summary: "Compaction summary",
} as const;

export type SectionName = keyof typeof TITLES;

const NAMES = Object.keys(TITLES) as SectionName[];
/** These hold whole texts, written as block quotes. The others are lists. */
const QUOTED: SectionName[] = [
  "notes",
  "goal",
  "plan",
  "reply",
  "earlierReplies",
  "reports",
  "skill",
  "question",
  "recap",
  "summary",
];
const QUOTED_TITLES = new Set<string>(QUOTED.map((name) => TITLES[name]));

const BY_TITLE = new Map<string, SectionName>(NAMES.map((name) => [TITLES[name], name]));

/** Undefined for a section that a person added. */
export const nameOf = (title: string): SectionName | undefined => BY_TITLE.get(title);

export const isQuoted = (title: string): boolean => QUOTED_TITLES.has(title);

export const itemsOf = (sections: Section[], name: SectionName): Item[] =>
  sections.find(({ title }) => title === TITLES[name])?.items ?? [];

export const textsOf = (sections: Section[], name: SectionName): string[] =>
  itemsOf(sections, name).map(({ text }) => text);

/** A person's own sections come right after the notes. */
export function inOrder(sections: Section[]): Section[] {
  const rank = ({ title }: Section) => {
    const name = nameOf(title);
    return name ? NAMES.indexOf(name) : title ? NAMES.indexOf("notes") + 0.5 : -1;
  };
  return sections.filter(({ items }) => items.length > 0).sort((a, b) => rank(a) - rank(b));
}

/** Of items with the same text, the last stays. */
export function distinct(items: Item[]): Item[] {
  const seen = new Set([""]);
  return items
    .toReversed()
    .filter(({ text }) => !seen.has(text) && seen.add(text))
    .reverse();
}

export type Parts = Partial<Record<SectionName, Item[]>>;

export const sectionsFrom = (parts: Parts): Section[] =>
  NAMES.filter((name) => parts[name]?.length)
    .map((name) => ({ title: TITLES[name], items: distinct(parts[name] ?? []) }))
    .filter(({ items }) => items.length > 0);

export const predecessorsOf = ({ continues }: Header): string[] => continues?.split(" ") ?? [];
