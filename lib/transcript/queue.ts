// A prompt typed during a turn is recorded when it is queued and, depending on the client, again when it is delivered.
import type { Entry, Request } from "./entry.ts";

/** Plain JSON, so that the next process can go on from there. */
export interface Queue {
  /** Typed, and not yet given to Claude. */
  waiting: string[];
  /** Given to the running turn, and perhaps about to be recorded once more. */
  absorbed: string[];
}

const MOST_QUEUED = 20;

export const emptyQueue = (): Queue => ({ waiting: [], absorbed: [] });

/** Several queued prompts can be delivered as one. */
const isPartOf = (delivered: string, queued: string): boolean => `\n${delivered}\n`.includes(`\n${queued}\n`);

/** The request that an entry gives to Claude, if any. Each request comes once, however often it is recorded. */
export function deliveredBy(queue: Queue, entry: Extract<Entry, { kind: "request" | "queue" }>): Request | undefined {
  if (entry.kind === "queue") {
    // A dequeued prompt comes back as a record of its own, which a rewind can then take away.
    const [text] = queue.waiting.splice(0, entry.change === "withdrawn" ? queue.waiting.length : 1);
    if (!text || entry.change !== "absorbed") return undefined;
    queue.absorbed = [...queue.absorbed.slice(1 - MOST_QUEUED), text];
    return { kind: "request", text, delivery: "mid-turn" };
  }
  if (entry.delivery === "queued") {
    queue.waiting = [...queue.waiting.slice(1 - MOST_QUEUED), entry.text];
    return undefined;
  }
  const repeated = queue.absorbed.filter((text) => isPartOf(entry.text, text));
  queue.waiting = queue.waiting.filter((text) => !isPartOf(entry.text, text));
  queue.absorbed = entry.delivery === "prompt" ? [] : queue.absorbed.filter((text) => !repeated.includes(text));
  return entry.delivery === "mid-turn" && repeated.join("\n") === entry.text ? undefined : entry;
}
