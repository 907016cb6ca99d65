import { REDACTED } from "../../secrets/redact.ts";
import { clipMiddle } from "../../text/shorten.ts";
import { keep, type Progress, type Request } from "./progress.ts";

/** The opening requests and the latest ones are kept at length; those between are shortened, then dropped. */
export const OPENING_REQUESTS = 3;
const LATEST_REQUESTS = 5;
const MOST_REQUESTS = 60;
const [OPENING_LENGTH, LATEST_LENGTH, OLDER_LENGTH] = [20_000, 6000, 600];

const CORRECTING =
  /^\((?:refusing|answering|interrupting)|^(?:no|wait|stop|actually)\b|\b(?:never|always|don['’]?t|do not|must|instead|wrong|incorrect|avoid|only use|rather than)\b|, not /i;

const ASKS_FOR_SECRET = /\b(?:what|enter|provide|paste|give)\b.*(?:password|passphrase|token|secret|\bkey)\b/i;

/** "hi", "continue" and "/init" do not say what a conversation is for. */
export const saysWhatFor = (request: string): boolean => request.replace(/^\/\S+/, "").trim().length > 12;

/** A guess at whether a request constrains later work. It only decides what is dropped last. */
export const isCorrection = (text: string): boolean => CORRECTING.test(text);

function trim(requests: Request[]): void {
  const older = requests.slice(OPENING_REQUESTS, -LATEST_REQUESTS);
  const newest = older.at(-1);
  if (newest) newest.text = clipMiddle(newest.text, OLDER_LENGTH);
  if (requests.length <= MOST_REQUESTS) return;
  const ordinary = older.slice(0, -LATEST_REQUESTS).findIndex(({ text }) => !isCorrection(text));
  requests.splice(OPENING_REQUESTS + Math.max(ordinary, 0), 1);
}

/** `label` says how the words were given, when not as a plain prompt. */
export function addRequest(progress: Progress, words: string, label = "", queue?: Request["queue"]): void {
  const typed = keep(words, progress.requests.length < OPENING_REQUESTS ? OPENING_LENGTH : LATEST_LENGTH);
  const isSecret = !typed.includes(" ") && ASKS_FOR_SECRET.test(label);
  const text = label ? `(${label}) ${isSecret ? REDACTED : typed}` : typed;
  // Several queued prompts can be delivered as one.
  const isDelivery = (request: Request) => !queue && request.queue && `\n${typed}\n`.includes(`\n${request.text}\n`);
  // Saying something again makes it the latest request, but the opening one also stays where it is.
  const isRepeat = (request: Request, index: number) => index > 0 && request.text === text;
  progress.requests = progress.requests.filter((request, index) => !isDelivery(request) && !isRepeat(request, index));
  if (progress.requests.at(-1)?.text !== text) progress.requests.push({ text, at: progress.clock, queue });
  trim(progress.requests);
}

export function changeQueue(progress: Progress, change: "absorbed" | "dequeued" | "withdrawn"): void {
  const waiting = progress.requests.filter(({ queue }) => queue === "waiting");
  if (change === "absorbed" && waiting[0]) waiting[0].queue = "absorbed";
  // A dequeued prompt comes back as a record of its own, which a rewind can then take away.
  const gone = change === "withdrawn" ? waiting : change === "dequeued" ? waiting.slice(0, 1) : [];
  progress.requests = progress.requests.filter((request) => !gone.includes(request));
}
