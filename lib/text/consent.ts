// Whether the user has really said `baton:allow`, and has not only spoken of it.
export const ALLOW = "baton:allow";

const WORD = /(?<![\w/:-])baton:allow(?![\w-])(?: (\d{1,2})\b)?/;
/** In Baton's own messages, which get pasted. */
const OWN_PHRASES =
  /put \W?baton:allow\W? in your next prompt|add \W?baton:allow\W? to it|as in baton:allow \d|send baton:allow by itself/g;
const CLAUSE_BREAK = /(?<=[.!?])\s|[\n,;—–]| - |\b(?:and|so|but|then|because|since)\b/;
const REFUSES = /\b(?:not|never|without|cannot|dont|wont|no baton:allow)\b|n['’]t\b/;
const OPENS_WITH_REFUSAL = /^\W*(?:no|nope|stop|wait)\s*[,.!;]/;
/** As in "explain baton:allow" and "baton:allow is for later". */
const SPEAKS_BEFORE = /\b(?:what|why|how|when|if|unless|until|about|explain|document|mention|word)\b.*baton:allow/;
const SPEAKS_AFTER = /baton:allow (?:is|was|means|does|did|has|should|would|will|can|could|works|seems|only)\b/;

export const mentionsAllow = (typed: string): boolean => typed.toLowerCase().includes(ALLOW);

const isConsent = (clause: string): boolean =>
  !clause.trimEnd().endsWith("?") && ![REFUSES, SPEAKS_BEFORE, SPEAKS_AFTER].some((form) => form.test(clause));

/** Undefined unless the text says it, and nowhere takes it back. `choice` is the number after it. */
export function consentIn(typed: string): { choice?: number } | undefined {
  if (!mentionsAllow(typed)) return undefined;
  const own = typed
    .toLowerCase()
    .replace(/```.*?(?:```|$)/gs, "")
    .replace(/^[ \t]*>.*/gm, "")
    .replace(/^[ \t]*`(baton:allow[ \d]*)`/gm, "$1");
  const unwrapped = own.replace(/[\s│]+/g, " ");
  const clauses = (unwrapped.search(OWN_PHRASES) >= 0 ? unwrapped.replace(OWN_PHRASES, "") : own)
    .replace(/`[^`\n]*`|"[^"\n]*"/g, "")
    .split(CLAUSE_BREAK)
    .filter((clause) => WORD.test(clause));
  if (clauses.length === 0 || !clauses.every(isConsent) || OPENS_WITH_REFUSAL.test(own)) return undefined;
  return { choice: Number(WORD.exec(clauses[0] ?? "")?.[1]) || undefined };
}
