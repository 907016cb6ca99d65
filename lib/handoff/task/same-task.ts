// Whether a context went on with the task that it inherited, judged afterwards. In doubt, it did.
import { basename } from "../../deps/path.ts";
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
const SAYS_OTHER =
  /^\W*(?:(?:ok|okay|now|next)\W+)*(?:(?:a )?(?:new|different|another|separate) (?:task|topic)|unrelated|something (?:else|different)|forget (?:about )?(?:that|all))\b/i;
const SAYS_SAME =
  /^\W*(?:(?:ok|okay|now|please|let'?s)\W+)*(?:continue|carry on|go on|keep going|resume|proceed|yes|yeah|\d(?![\d.]\S))\b|\b(?:left off|hand-?off|where were we|the remaining|the rest|next (?:step|phase|task|item|one))\b/i;
const POINTS_BACK =
  /^\W*(?:and|but|no)\b|\b(?:also|too|as well|still|again|instead|same|it|both|them|those|these|you just)\b/i;
const SETS_A_TASK =
  /(?:^|[.!:,]\s+|\b(?:please|now|you|(?:want|like|need) to|let'?s)\s+)(?:add|fix|write|create|build|implement|migrate|refactor|rename|remove|delete|update|upgrade|bump|change|move|port|convert|replace|set|make|investigate|debug|review|explain|find|look|work|help|start|design|plan|switch|correct|document)\b|^\W*(?:how|why|what|where|which|(?:is|are|was|were) there)\b|\b(?:typo|bug)\b|^\//i;

/** Words that any task could be described with. */
const COMMON = new Set(
  (
    "the and for with that this these those from into are was were has have had not but can could should would will " +
    "you your our its please let now then also too all any some one more new old there here what why how where which " +
    "when does did done just only need want like about out use add fix write create make implement update change " +
    "remove work look help start check run test doc documentation readme changelog code file function error failing " +
    "fail failure lint build commit push review issue problem bug case thing src lib index main other sure get see"
  )
    .split(" ")
    .map(stem),
);

/** A context that works with so many files or names, and none of the inherited ones, has work of its own. */
const [MANY_EDITED, MANY_READ, MANY_NAMES] = [4, 4, 10];
const FEW_EDITED = 3;
/** A task is set in a request's first words. */
const LEAD_LENGTH = 150;
const OPENING_LENGTH = 600;

function stem(word: string): string {
  return word.length > 3 ? word.replace(/(?:ies|ied|y)$/, "i").replace(/(?<=...)(?:ing|ed|er|es|e|s)$/, "") : word;
}

function topicsOf(text: string): Set<string> {
  const words =
    text
      .replace(/(?<=[a-z])(?=[A-Z])/g, " ")
      .toLowerCase()
      .match(/\p{L}{3,}/gu) ?? [];
  return new Set(words.map(stem).filter((word) => !COMMON.has(word)));
}

/** "upload" for upload.js, upload.test.js and test_upload.py. */
const subjectOf = (path: string): string =>
  basename(path)
    .replace(/\..*/, "")
    .replace(/^test_|[_-]?(?:test|spec)$/i, "")
    .toLowerCase();

const isOwnWork = (path: string): boolean => !HOUSEKEEPING.test(basename(path));

export function sharesFiles(now: Work, before: Work): boolean {
  const telling = now.edited.filter(isOwnWork);
  const inherited = new Set(before.edited);
  if ((telling.length > 0 ? telling : now.edited).some((path) => inherited.has(path))) return true;
  const subjects = new Set(before.edited.filter(isOwnWork).map(subjectOf));
  const twins = telling.filter((path) => subjects.has(subjectOf(path)) && !COMMON.has(stem(subjectOf(path))));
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

const sharedNames = (now: Work, before: Work): number => now.names.filter((name) => before.names.includes(name)).length;

/** It worked with the same code under other file names, or wrote the docs or tests of what it inherited. */
function buildsOn(now: Work, before: Work): boolean {
  const rereads = now.read.some((path) => isOwnWork(path) && before.edited.includes(path));
  if (rereads && now.edited.length > 0 && now.edited.every((path) => DOCS_OR_TESTS.test(path))) return true;
  return sharedNames(now, before) >= Math.max(MANY_NAMES / 2, now.names.length / 3);
}

/** Whether the files and names alone show other work. Words that point back are outweighed only by many edits. */
function hasMovedOn(now: Work, before: Work, pointsBack: boolean): boolean {
  const [edited, earlier] = [now.edited.filter(isOwnWork), before.edited.filter(isOwnWork)];
  if (edited.length === 0 || earlier.length === 0) return false;
  if (edited.length >= MANY_EDITED) return true;
  if (pointsBack || now.read.some((path) => earlier.includes(path))) return false;
  const hasOtherNames = now.names.length >= MANY_NAMES && sharedNames(now, before) < now.names.length / MANY_NAMES;
  return now.read.length >= MANY_READ || hasOtherNames;
}

function byTopic(opening: string, now: Work, before: Work): Relation {
  const asked = topicsOf(opening);
  const known = topicsOf(
    [...before.requests, ...before.tasks, ...before.edited.map(subjectOf), before.account].join(" "),
  );
  const shared = [...asked].filter((word) => known.has(word)).length;
  const pointsBack = opening.length <= LEAD_LENGTH && POINTS_BACK.test(opening);
  const saysNothingNew = shared === asked.size && !opening.startsWith("/");
  if (now.startsFromPlan || hasMovedOn(now, before, pointsBack)) return saysNothingNew ? "unclear" : "other";

  if (pointsBack || !SETS_A_TASK.test(opening.slice(0, LEAD_LENGTH))) return "unclear";
  if (shared >= asked.size / 3) return "unclear";
  // A single word, as in "fix the typo", says little. What Claude then wrote may say more.
  const goal = topicsOf(before.requests[0]?.slice(0, OPENING_LENGTH) ?? "");
  return asked.size === 1 && [...topicsOf(now.account)].some((word) => goal.has(word)) ? "unclear" : "other";
}

export function relationOf(now: Work, before: Work): Relation {
  const requests = now.requests.filter((text) => !isGreeting(text)).map((text) => text.slice(0, OPENING_LENGTH));
  const [first = ""] = requests;
  if (SAYS_OTHER.test(first)) return "other";
  if (sharesFiles(now, before) || now.tasks.some((task) => before.tasks.includes(task))) return "same";
  if (first && (isGoAhead(first) || SAYS_SAME.test(first.slice(0, 200)))) return "same";
  // "Commit this" finishes the old task, and tells nothing about what follows it.
  const opening = requests.find((text) => !isChore(text));
  if (opening === undefined) return first ? "same" : "unclear";
  if (SAYS_OTHER.test(opening)) return "other";
  return carriesOut(now, before) || buildsOn(now, before) ? "unclear" : byTopic(opening, now, before);
}
