import { REDACTED } from "../../secrets/redact.ts";
import { clipMiddle } from "../../text/shorten.ts";
import { isChore, soundsLikeRule } from "../task/wording.ts";
import { keep, type Occasion, type Progress, type Request } from "./progress.ts";

/** The opening requests and the latest ones stay whole. Past the budget, those between are shortened, then dropped. */
export const OPENING_REQUESTS = 3;
const LATEST_REQUESTS = 5;
const [MOST_REQUESTS, BUDGET, SHORTENED_LENGTH] = [200, 20_000, 600];
export const REQUEST_LENGTH = 20_000;

const ASKS_FOR_SECRET = /\b(?:what|enter|provide|paste|give)\b.*(?:password|passphrase|token|secret|\bkey)\b/i;

/** Whether a request binds later work, as a correction or a decision does. */
export function isRule({ text, occasion }: Request): boolean {
  if (occasion?.kind === "refusing" || occasion?.kind === "answering") return true;
  return occasion?.kind === "interrupting" ? !isChore(text) : soundsLikeRule(text);
}

function trim(requests: Request[]): void {
  const older = requests.slice(OPENING_REQUESTS, -LATEST_REQUESTS);
  let excess = older.reduce((sum, { text }) => sum + text.length, 0) - BUDGET;
  for (const request of older) {
    if (excess <= 0) break;
    const { length } = request.text;
    request.text = clipMiddle(request.text, SHORTENED_LENGTH);
    excess -= length - request.text.length;
  }
  if (excess <= 0 && requests.length <= MOST_REQUESTS) return;
  const ordinary = older.slice(0, older.length / 2).findIndex((request) => !isRule(request));
  requests.splice(OPENING_REQUESTS + Math.max(ordinary, 0), 1);
}

/** A single word that answers a question for a password is that password. */
export function answerTo(question: string | undefined, words: string): string {
  return question && !words.includes(" ") && ASKS_FOR_SECRET.test(question) ? REDACTED : words;
}

/** `words` must have been through `keep`. */
export function addRequest(progress: Progress, words: string, occasion?: Occasion, hasImage?: boolean): void {
  const text = answerTo(occasion?.to, words);
  const isSame = (request: Request | undefined) => request?.text === text && request.occasion?.to === occasion?.to;
  // Saying something again makes it the latest request, but the opening one also stays where it is.
  progress.requests = progress.requests.filter((request, index) => index === 0 || !isSame(request));
  if (!isSame(progress.requests.at(-1))) progress.requests.push({ text, at: progress.clock, occasion, hasImage });
  trim(progress.requests);
}

export function addAnswer(progress: Progress, words: string, occasion: Occasion): void {
  addRequest(progress, keep(words, REQUEST_LENGTH), occasion);
}
