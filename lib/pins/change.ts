// Adding, listing and removing pins. Each gives the lines that tell the user what happened.
import { learnIgnoredSecrets } from "../secrets/machine.ts";
import { REDACTED } from "../secrets/redact.ts";
import { plainText } from "../text/plain.ts";
import { plural } from "../text/wording.ts";
import { appendPin, isWithinBudget, MOST_PINS, PIN_BUDGET, pinText, readPins, replacePins, sizeOf } from "./store.ts";

const used = (texts: string[]): string => `${sizeOf(texts)} of ${PIN_BUDGET} characters`;

/** `command` is how the user reached this: "baton", or the slash command. */
export function listPins(folder: string, command: string): string {
  const { project, texts } = readPins(folder);
  if (texts.length === 0) return `${plainText(project)} has no pins. Add one with "${command} pin TEXT".`;
  const rows = texts.map((text, at) => `${String(at + 1).padStart(3)}  ${text}`);
  return [`Pins for ${plainText(project)} (${used(texts)}):`, ...rows].join("\n");
}

/** What people type after "pin" when they take it for a command with verbs. */
export const asksForList = (typed: string): boolean => /^(?:list|ls|show)?$/i.test(typed.trim());
const ASKS_FOR_REMOVAL = /^(?:rm|remove|delete|drop|clear)(?:\s+(?:[\d, ]+|(?:--)?all))?$/i;

export async function addPin(folder: string, typed: string, command: string): Promise<string> {
  await learnIgnoredSecrets(folder);
  const [pins, text] = [readPins(folder), pinText(typed)];
  if (!text) throw new Error("There is no text to pin.");
  if (ASKS_FOR_REMOVAL.test(text))
    throw new Error(`Nothing was pinned. To remove a pin, use "${command} unpin NUMBER".`);
  if (pins.texts.includes(text)) return `That is pin ${pins.texts.indexOf(text) + 1} already: ${text}`;
  const texts = [...pins.texts, text];
  if (!isWithinBudget(texts)) {
    const excess = texts.length > MOST_PINS ? `more than ${MOST_PINS} pins` : used(texts);
    throw new Error(`Nothing was pinned: that would make ${excess}. Shorten it, or use "${command} unpin NUMBER".`);
  }
  appendPin(pins, text);
  const hadSecret = text.includes(REDACTED) && !typed.includes(REDACTED);
  const remark = hadSecret ? "\nA secret was left out. Pin where it is kept, not its value." : "";
  return `Pinned for ${plainText(pins.project)}, as number ${texts.length}: ${text}${remark}`;
}

/** `which` holds the pins' numbers, or "--all". */
export function removePins(folder: string, which: string[], command: string): string {
  const pins = readPins(folder);
  const isAll = which.join() === "--all";
  const isPin = (number: string) => /^\d+$/.test(number) && pins.texts[Number(number) - 1] !== undefined;
  const wrong = isAll ? undefined : which.find((number) => !isPin(number));
  if (which.length === 0 || wrong !== undefined) {
    const problem = wrong === undefined ? "Give a pin's number, or --all." : `There is no pin "${plainText(wrong)}".`;
    throw new Error(`${problem}\n${listPins(folder, command)}`);
  }
  const isRemoved = (_: string, at: number) => isAll || which.map(Number).includes(at + 1);
  const removed = pins.texts.filter(isRemoved);
  replacePins(
    pins,
    pins.texts.filter((text, at) => !isRemoved(text, at)),
  );
  return [
    `Removed ${plural(removed.length, "pin")}${removed.length > 0 ? ":" : "."}`,
    ...removed.map((text) => `  ${text}`),
  ].join("\n");
}
