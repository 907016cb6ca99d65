// Whether a context went on with the task that it inherited, judged afterwards. In doubt, it did.
import { basename, dirname } from "../../deps/path.ts";
import {
  asksForNextPiece,
  isQuestion,
  pointsBack,
  refersToEarlierWork,
  saysBackTo,
  saysOtherTask,
  saysSameTask,
  setsATask,
  statesRequirement,
} from "./openings.ts";
import { isCommon, topicsOf } from "./topics.ts";
import { isChore, isGoAhead, isGreeting } from "./wording.ts";

/** "unclear" carries the task over, as "same" does. */
export type Relation = "same" | "unclear" | "other";

export interface Work {
  /** The user's words, in order. */
  requests: string[];
  /** What Claude wrote about the work: notes, the plan and the last reply. */
  account: string;
  edited: string[];
  read: string[];
  /** The names of code that it turned on. */
  names: string[];
  startsFromPlan?: boolean;
  /** The subjects of its tasks. */
  tasks: string[];
}

/** Every task edits these. */
const HOUSEKEEPING =
  /^(?:change(?:log|s)\b|readme\b|package(?:-lock)?\.json$|go\.(?:mod|sum)$|memory\.md$)|[.-]lock\b/i;
const DOCS_OR_TESTS = /\.md$|(?:^|[/._-])(?:tests?|spec)[/._-]/;

/** A context that works with so many files or names, and none of the inherited ones, has work of its own. */
const [MANY_EDITED, MANY_READ, MANY_NAMES] = [4, 4, 10];
const FEW_EDITED = 3;
const OPENING_LENGTH = 600;

/** "upload" for upload.js, upload.test.js and test_upload.py. */
const subjectOf = (path: string): string =>
  basename(path)
    .replace(/\..*/, "")
    .replace(/^test_|[_-]?(?:test|spec)$/i, "")
    .toLowerCase();

const isOwnWork = (path: string): boolean => !HOUSEKEEPING.test(basename(path));

/** A file and its tests or styles. Two files called route.ts in different folders are not. */
function areTwins(one: string, other: string): boolean {
  const isPair = dirname(one) === dirname(other) || DOCS_OR_TESTS.test(one) !== DOCS_OR_TESTS.test(other);
  return isPair && subjectOf(one) === subjectOf(other) && !isCommon(subjectOf(one));
}

function sharesFiles(now: Work, before: Work): boolean {
  const telling = now.edited.filter(isOwnWork);
  const inherited = new Set(before.edited);
  if ((telling.length > 0 ? telling : now.edited).some((path) => inherited.has(path))) return true;
  const twins = telling.filter((path) => before.edited.some((other) => areTwins(path, other)));
  return twins.length > telling.length / 2;
}

/** A context that studied the code, or wrote a plan, is followed by one that carries that out. */
function carriesOut(now: Work, before: Work): boolean {
  const [edited, earlier] = [now.edited.filter(isOwnWork), before.edited.filter(isOwnWork)];
  if (edited.length === 0 || earlier.filter((path) => !path.endsWith(".md")).length >= FEW_EDITED) return false;
  if (earlier.some((path) => path.endsWith(".md") && now.read.includes(path))) return true;
  const foreseen = edited.filter((path) => before.read.includes(path) || before.account.includes(basename(path)));
  return foreseen.length > 1 && foreseen.length >= edited.length / 2;
}

const rereads = (now: Work, before: Work): boolean =>
  now.read.some((path) => isOwnWork(path) && before.edited.includes(path));

const sharedNames = (now: Work, before: Work): number => now.names.filter((name) => before.names.includes(name)).length;

/** It worked with the same code under other file names, or wrote the docs or tests of what it inherited. */
function buildsOn(now: Work, before: Work): boolean {
  if (rereads(now, before) && now.edited.length > 0 && now.edited.every((path) => DOCS_OR_TESTS.test(path)))
    return true;
  return sharedNames(now, before) >= Math.max(MANY_NAMES / 2, now.names.length / 3);
}

/** Whether the files and names alone show other work. Words that point back are outweighed only by many edits. */
function hasMovedOn(now: Work, before: Work, opening: string): boolean {
  const [edited, earlier] = [now.edited.filter(isOwnWork), before.edited.filter(isOwnWork)];
  if (edited.length === 0 || earlier.length === 0) return false;
  if (edited.length >= MANY_EDITED) return true;
  if (pointsBack(opening) || rereads(now, before)) return false;
  const hasOtherNames = now.names.length >= MANY_NAMES && sharedNames(now, before) < now.names.length / MANY_NAMES;
  return now.read.length >= MANY_READ || hasOtherNames;
}

/** How many topics a request has, and how many of them the earlier work had too. */
function overlap(request: string, before: Work): { asked: number; shared: number } {
  const asked = topicsOf(request);
  const known = topicsOf(
    [...before.requests, ...before.tasks, ...before.edited.map(subjectOf), before.account].join(" "),
  );
  return { asked: asked.size, shared: [...asked].filter((word) => known.has(word)).length };
}

/** Most projects have a file, such as a list of routes, that one task after another adds a line to. */
function meetsOnlyInPassing(opening: string, now: Work, before: Work): boolean {
  const edited = now.edited.filter(isOwnWork);
  const common = edited.filter((path) => before.edited.includes(path));
  if (common.length !== 1 || edited.length < FEW_EDITED || pointsBack(opening) || !setsATask(opening)) return false;
  const { asked, shared } = overlap(opening, before);
  return asked > 1 && shared === 0 && sharedNames(now, before) <= now.names.length / MANY_NAMES;
}

/** A quick question does not put an end to work that is under way. */
const isAside = (opening: string, now: Work, before: Work): boolean =>
  isQuestion(opening) && now.edited.length === 0 && now.read.length < MANY_READ && before.edited.length > 0;

function byTopic(opening: string, now: Work, before: Work): Relation {
  const { asked, shared } = overlap(opening, before);
  const saysNothingNew = shared === asked && !opening.startsWith("/");
  if (now.startsFromPlan || hasMovedOn(now, before, opening)) return saysNothingNew ? "unclear" : "other";

  const isATask = setsATask(opening) || (statesRequirement(opening) && now.edited.length > 0 && asked > 2);
  if (pointsBack(opening) || rereads(now, before) || !isATask || shared >= asked / 3) return "unclear";
  // A single word, as in "fix the typo", says little. What Claude then wrote may say more.
  const goal = topicsOf(before.requests[0]?.slice(0, OPENING_LENGTH) ?? "");
  return asked === 1 && [...topicsOf(now.account)].some((word) => goal.has(word)) ? "unclear" : "other";
}

/** The first request, and the first that is more than a chore: "commit this" tells nothing about what follows it. */
function openingsOf({ requests }: Work): { first: string; opening: string } {
  const said = requests.filter((text) => !isGreeting(text)).map((text) => text.slice(0, OPENING_LENGTH));
  return { first: said[0] ?? "", opening: said.find((text) => !isChore(text)) ?? "" };
}

/**
 * Whether a context has gone back to a task that was set aside, by naming it or by its files. Tasks share files, so
 * those alone do not displace a `rival`, a later task that the context may be going on with.
 */
export function returnsTo(now: Work, earlier: Work, rival?: Work): boolean {
  const { opening } = openingsOf(now);
  if (saysOtherTask(opening)) return false;
  if (saysBackTo(opening) && overlap(opening, { ...earlier, account: "", tasks: [] }).shared > 0) return true;
  if (!sharesFiles(now, earlier) || meetsOnlyInPassing(opening, now, earlier)) return false;
  const wordsFor = (task: Work) => overlap(opening, { ...task, edited: [] }).shared;
  return !rival || wordsFor(earlier) > wordsFor(rival);
}

export const mayReturn = (now: Work): boolean => now.edited.length > 0 || saysBackTo(openingsOf(now).opening);

export function relationOf(now: Work, before: Work): Relation {
  const { first, opening } = openingsOf(now);
  if (saysOtherTask(first)) return "other";
  if (now.tasks.some((task) => before.tasks.includes(task))) return "same";
  if (first && (!opening || isGoAhead(first) || saysSameTask(first))) return "same";
  // After "commit this", a "now" starts something new.
  const leansOnIt = refersToEarlierWork(opening) || asksForNextPiece(first);
  if (sharesFiles(now, before)) return !leansOnIt && meetsOnlyInPassing(opening, now, before) ? "other" : "same";
  if (saysOtherTask(opening)) return "other";
  const isInDoubt =
    !opening || leansOnIt || carriesOut(now, before) || buildsOn(now, before) || isAside(opening, now, before);
  return isInDoubt ? "unclear" : byTopic(opening, now, before);
}
