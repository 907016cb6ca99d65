// What stands in for a secret: `[masked:NAME:tag]`. The tag tells two values of one name apart.
import { shortHash } from "../text/hash.ts";

export const OPENING = "[masked:";
const PLACEHOLDER = /\[masked:([\w.-]{1,80}):(\d[\da-z]{5})\]/g;
/** As it may stand in a pattern or a quoted command, with its brackets escaped or left out. */
const MENTION = /masked:[\w.\\-]{1,90}:\d[\da-z]{5}(?=\\{0,2}\])|masked:[A-Z][\w.-]{0,80}:\d[\da-z]{5}(?![\w-])/g;

/** Salted, so that a reader of the transcript cannot test guesses against it. Its first digit keeps it from being a word. */
export function tagOf(value: string, salt: string): string {
  const hash = Number.parseInt(shortHash(salt + shortHash(salt + value)), 36);
  return (hash % (10 * 36 ** 5)).toString(36).padStart(6, "0");
}

export const placeholderFor = (name: string, tag: string): string =>
  `${OPENING}${name.replace(/[^\w.-]+/g, "-").slice(-80)}:${tag}]`;

export const maskedNamesIn = (text: string): string[] =>
  text.includes(OPENING) ? Array.from(text.matchAll(PLACEHOLDER), ([, name = ""]) => name) : [];

/** Replaces those whose tag has a value, and leaves the others. */
export const withValues = (text: string, values: Map<string, string>): string =>
  text.replace(PLACEHOLDER, (placeholder, _name, tag) => values.get(tag) ?? placeholder);

/** Every placeholder in any string of a call's input. */
export function placeholdersIn(input: unknown): string[] {
  if (typeof input === "string") return input.includes("masked:") ? (input.match(MENTION) ?? []) : [];
  return typeof input === "object" && input !== null ? Object.values(input).flatMap(placeholdersIn) : [];
}

/** The first that would go astray. One that the edited file holds as it is, as in a document, is only text. */
export const strayPlaceholder = (input: unknown, fileText: string): string | undefined =>
  placeholdersIn(input).find((placeholder) => !fileText.includes(placeholder));

export function refusal(placeholder: string, file: string | undefined): string {
  const stopped = `Baton (mask): this call was stopped, because [${placeholder}] only stands in for a secret`;
  return file
    ? `${stopped}, and Baton cannot put the value back in ${file}. If the file holds the secret, read it again, ` +
        "and Edit only the text around it. Otherwise refer to the variable, or copy the value with a command that does not print it."
    : `${stopped} and is not its value. Refer to the secret by its variable. To change a file that holds it, use Edit. ` +
        "To move it, copy it from its file with a command that does not print it, before you remove it there.";
}
