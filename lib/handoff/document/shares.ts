// What gets the room in a context, in order of priority. A later row for the same item lets it grow.
import type { SectionName } from "./handoff.ts";
import type { Item } from "./item.ts";

export interface Share {
  /** "own" is whatever a person wrote into the file. */
  of: SectionName | "own";
  /** How many items, counted from the first or back from the last. */
  first?: number;
  last?: number;
  only?: (item: Item) => boolean;
  /** How long each may be. */
  length: number;
}

export const ALL = Number.POSITIVE_INFINITY;

/** A longer list of names would be padding. */
export const NAMES_LENGTH = 760;

const rules = ({ isRule }: Item) => isRule === true;
const remarks = ({ isRemark }: Item) => isRemark === true;
const calls = ({ isRemark }: Item) => !isRemark;
const findings = ({ isFinding }: Item) => isFinding === true;
const sources = ({ isSource }: Item) => isSource === true;
const open = ({ status }: Item) => status !== "carried-out";
const current = ({ status }: Item) => status !== "before-request";

/** Enough of everything to know where the work stands. */
const OUTLINE: Share[] = [
  { of: "latest", last: 4, length: 400 },
  { of: "notes", last: ALL, length: 1200 },
  { of: "goal", last: ALL, length: 400 },
  { of: "own", first: 10, length: 300 },
  { of: "requests", last: 3, length: 200 },
  { of: "failures", last: 2, length: 500 },
  { of: "steps", last: 1, only: remarks, length: 500 },
  { of: "reply", last: 1, length: 400 },
  { of: "tasks", first: 20, length: 110 },
  { of: "files", last: 15, length: ALL },
  { of: "plan", last: 1, length: 300 },
  { of: "steps", last: 4, only: calls, length: 200 },
  { of: "background", last: 4, length: 150 },
  { of: "requests", first: 1, length: 200 },
  { of: "requests", last: 6, only: rules, length: 250 },
  { of: "earlier", last: 6, only: rules, length: 250 },
  { of: "question", last: 1, length: 1200 },
  { of: "skill", last: 1, length: 200 },
  { of: "recap", last: 2, length: 300 },
  { of: "setAside", last: 1, length: 150 },
];

/** What the next context would otherwise have to look up again. */
const REFERENCES: Share[] = [
  { of: "commands", last: 6, length: ALL },
  { of: "links", last: 7, length: ALL },
  { of: "read", first: 14, length: ALL },
  { of: "files", last: 25, length: ALL },
  { of: "names", first: 1, length: NAMES_LENGTH },
  { of: "uncommitted", first: 5, length: ALL },
  { of: "commits", last: 3, length: 150 },
];

const USERS_WORDS: Share[] = [
  { of: "own", first: ALL, length: 3000 },
  { of: "latest", last: ALL, length: 1800 },
  { of: "latest", last: 1, length: 4000 },
  { of: "goal", last: ALL, length: 2200 },
  { of: "requests", last: 20, only: rules, length: 500 },
  { of: "earlier", last: 20, only: rules, length: 500 },
];

const OTHER_WORDS: Share[] = [
  { of: "requests", last: ALL, length: 200 },
  { of: "earlier", last: ALL, length: 200 },
  { of: "requests", last: 10, length: 450 },
  { of: "earlier", last: 10, length: 450 },
];

/** Claude's own account of the work. */
const ACCOUNT: Share[] = [
  { of: "notes", last: ALL, length: 5000 },
  { of: "reply", last: 1, only: current, length: 3000 },
  { of: "steps", last: 4, only: remarks, length: 700 },
  { of: "steps", last: 1, only: calls, length: 1200 },
  { of: "tasks", first: 50, length: 600 },
  { of: "reply", last: 1, only: sources, length: 3500 },
  { of: "steps", last: 2, only: sources, length: 700 },
  { of: "steps", last: 4, only: findings, length: 350 },
  { of: "plan", last: 1, only: open, length: ALL },
  { of: "steps", last: 12, only: findings, length: 350 },
  { of: "background", last: 4, length: 900 },
  { of: "reports", last: 1, length: 1500 },
  { of: "steps", last: 4, only: sources, length: 1200 },
  { of: "steps", last: 4, only: calls, length: 450 },
  { of: "findings", last: 3, length: 400 },
  { of: "steps", last: 8, only: remarks, length: 400 },
];

const DETAIL: Share[] = [
  { of: "steps", last: 25, only: findings, length: 450 },
  { of: "skill", last: 1, length: 3500 },
  { of: "steps", last: 3, only: calls, length: 1300 },
  { of: "steps", last: 4, only: sources, length: 2000 },
  { of: "reports", last: 3, length: 1500 },
  { of: "reply", last: 1, length: 1500 },
  { of: "reports", last: 1, length: 3500 },
  { of: "steps", last: 15, only: calls, length: 450 },
  { of: "failures", last: 5, length: 900 },
  { of: "blocked", last: 2, length: 300 },
  { of: "steps", last: ALL, length: 1000 },
  { of: "reports", last: 3, length: 3500 },
  { of: "reply", last: 1, length: ALL },
  { of: "earlierReplies", last: 2, length: 900 },
  { of: "files", last: 30, length: ALL },
  { of: "commands", last: ALL, length: ALL },
  { of: "links", last: ALL, length: ALL },
  { of: "notes", last: ALL, length: ALL },
  { of: "requests", last: ALL, length: 800 },
  { of: "earlier", last: ALL, length: 800 },
  { of: "goal", last: ALL, length: 5000 },
  { of: "latest", last: ALL, length: 5000 },
  { of: "steps", last: ALL, length: ALL },
  { of: "findings", last: ALL, length: 1500 },
  { of: "read", first: ALL, length: ALL },
  { of: "commits", last: 10, length: 150 },
  { of: "uncommitted", first: 15, length: ALL },
  { of: "summary", last: 1, length: 2500 },
];

export const AFTER_CLEAR: Share[] = [...OUTLINE, ...REFERENCES, ...USERS_WORDS, ...ACCOUNT, ...OTHER_WORDS, ...DETAIL];

/** The client's summary tells the story well, and drops exact words, commands and references. */
export const AFTER_COMPACTION: Share[] = [
  ...OUTLINE,
  ...REFERENCES,
  ...USERS_WORDS,
  ...OTHER_WORDS,
  { of: "commands", last: ALL, length: ALL },
  { of: "links", last: ALL, length: ALL },
  { of: "requests", last: ALL, length: 800 },
  { of: "earlier", last: ALL, length: 800 },
  ...ACCOUNT,
  ...DETAIL,
];
