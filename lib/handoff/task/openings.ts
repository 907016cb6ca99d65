// What the first request of a context says about the task before it. Only English is understood.

/** A task is set in a request's first words. */
const LEAD_LENGTH = 150;

/** Any of these phrases, as part of a pattern. */
const anyOf = (phrases: string): string => `(?:${phrases.split(", ").join("|")})\\b`;

const START = `^\\W*(?:${anyOf("ok, okay, now, next, please, let'?s")}\\W+)*`;

const OTHER_TASK = anyOf(
  "(?:a )?(?:new|different|another|separate) (?:task|topic), unrelated, something (?:else|different)",
);
/** "Unrelated: …" names a new task, and "Unrelated tests fail" does not. */
const STANDS_ALONE = "\\s*(?:[:.,;!—–-]|$)";
const GOES_ON = anyOf("continue, carry on, go on, keep going, resume, proceed, yes, yeah");
/** "2" or "2. Cap it" picks from a list in the last reply, and "2 users report…" does not. */
const PICKS = "\\d(?:[.)] |\\b.{0,35}$)";
const RETURNS = anyOf("back to, return to, resume, continue, carry on");
const NAMES_THE_REST = anyOf(
  "left off, where were we, the remaining, the rest(?= of|\\W*$), next (?:step|phase|item|one)",
);
const BACK_REFERENCE = anyOf(
  "also, too, as well, still, again, instead(?! of), same, it, both, them, those, these, you just",
);

const CLAUDES_OWN_WORK = anyOf(
  "you(?:'ve| have| just)* (?:added|broke|broken|caused|changed|created|did|introduced|left|listed|made|mentioned|" +
    "missed|proposed|removed|said|suggested|wrote|written), your (?:last |own )?(?:changes?|edits?|fix|list|plan|suggestions?)",
);
const PART_OF_A_LIST = anyOf(
  "(?:step|phase|part|stage|item|point|option) (?:\\d\\d?|one|two|three|four|five), " +
    "the (?:first|second|third|last|other) (?:step|phase|part|stage|item|point|option|one|half)",
);
/** "Now add a button" builds on what is there, and "Now migrate the login" need not. */
const BUILDS_ON = `^\\W*(?:\\w+\\W+)?${anyOf("now, next, then")}\\W+(?:${anyOf("please, let'?s, can you, we need to")} )?${anyOf(
  "add, connect, do, document, expose, extend, hook, implement, make, test, update, use, wire, write",
)}`;

const VERB = anyOf(
  "add, analy[sz]e, audit, build, bump, change, clean, configure, convert, correct, create, debug, delete, deploy, " +
    "design, disable, document, enable, explain, extract, find, fix, generate, help, implement, improve, install, " +
    "integrate, investigate, look, make, migrate, move, optimi[sz]e, plan, port, prepare, profile, redesign, refactor, " +
    "remove, rename, replace, review, rewrite, set, speed, split, start, summari[sz]e, switch, translate, update, " +
    "upgrade, work, write",
);
const BEFORE_VERB = `(?:^|[.!:,]\\s+|\\b${anyOf("please, now, you, (?:want|like|need|time) to, let'?s")}\\s+)`;
const QUESTION = anyOf("how, why, what, where, which, (?:is|are|was|were) there, we need an?");

const has = (text: string, pattern: string): boolean => new RegExp(pattern, "i").test(text.slice(0, LEAD_LENGTH));

export const saysOtherTask = (request: string): boolean => has(request, START + OTHER_TASK + STANDS_ALONE);

export const saysSameTask = (request: string): boolean =>
  has(request, `${START}(?:${GOES_ON}|${PICKS})|\\b${NAMES_THE_REST}`);

export const saysBackTo = (request: string): boolean => has(request, `${START}(?:go |get )?${RETURNS}`);

export const isQuestion = (request: string): boolean =>
  request.trimEnd().endsWith("?") && has(request, START + QUESTION);

/** "Add a metric for it too". In a later clause, such a word points at the request's own subject. */
export function pointsBack(request: string): boolean {
  const [clause = ""] = request.split(/(?<=.{12})(?:[,.:;] | and | so | because )/, 1);
  return request.length <= LEAD_LENGTH && has(clause, `^\\W*${anyOf("and, but, no")}|\\b${BACK_REFERENCE}`);
}

/** "Fix the errors that you introduced", "implement step 2": only the earlier work says what is meant. */
export const refersToEarlierWork = (request: string): boolean =>
  has(request, `(?<![\\w-])(?:${CLAUDES_OWN_WORK}|${PART_OF_A_LIST})`);

export const asksForNextPiece = (request: string): boolean => has(request, BUILDS_ON);

/** "The API should read its port from the environment." */
export const statesRequirement = (request: string): boolean =>
  has(request, `${START}(?:the|our|users|every)\\b[\\w ./-]{0,40} ${anyOf("should, must, needs? (?:to|an?), has to")}`);

/** An order, a question or a command, unlike a remark such as "the customer wants semicolons". */
export const setsATask = (request: string): boolean =>
  has(
    request,
    `${BEFORE_VERB}${VERB}|${START}${QUESTION}|\\b${anyOf("typo, bug, crash(?:es)?, hangs, is broken, users? reports?")}|^/`,
  );
