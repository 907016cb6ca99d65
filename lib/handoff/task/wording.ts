// Guesses at what kind of thing a user typed. They know only English; other words count as saying something.
import { wordSet } from "../../text/words.ts";

const GO_AHEAD = wordSet(
  "yes yeah yep yup y ok okay sure fine good great cool nice perfect right lgtm sounds looks please pls thanks " +
    "thank you continue resume proceed carry keep going go on ahead do it that this so now then and let lets s us " +
    "with the work where we left off from pick up next step again try finish hi hello hey there",
);
const GREETING = wordSet("hi hello hey there thanks thank you good morning");
const CHORE = wordSet(
  "commit push ship merge rebase open create make a an pr pull request run rerun tests test lint build them these " +
    "all changes everything your what were was are is how far status progress remaining summary recap stand doing i",
);

const RULE =
  /^(?:no|wait|stop|actually)\b|\b(?:never|always|don['’]?t|do not|must|instead|wrong|incorrect|avoid|only|rather than|make sure|keep|prefers?|wants|requires?|rule|remember|touch no)\b|, not /i;

const wordsOf = (text: string): string[] => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];

/** Only short texts are looked at. */
function isMadeOf(text: string, ...lists: Set<string>[]): boolean {
  return text.length < 100 && wordsOf(text).every((word) => lists.some((list) => list.has(word)));
}

export const isGreeting = (text: string): boolean => isMadeOf(text, GREETING);

/** "yes", "carry on", "thanks": words that say nothing without what came before. */
export const isGoAhead = (text: string): boolean => isMadeOf(text, GO_AHEAD);

/** "commit and push", "where were we?": part of any task, and never a task of its own. */
export const isChore = (text: string): boolean => isMadeOf(text, GO_AHEAD, CHORE);

/** "hi", "continue", "commit this" and "/init" do not say what a conversation is for. */
export function saysWhatFor(request: string): boolean {
  const words = request.replace(/^\/\S+/, "").trim();
  return words.length > 12 && !isChore(words);
}

/** Whether a request constrains later work. It only decides what gives way last. */
export const soundsLikeRule = (text: string): boolean => RULE.test(text.slice(0, 2000)) && !isGoAhead(text);
