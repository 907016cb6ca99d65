// The small language in which a program's record says when something applies.
//
// A phrase is a command's arguments, as in "state rm" or "apply -destroy". Its options may stand anywhere, and its
// other words must follow each other. `|` separates choices for one word, and `*` is any text.
import { untagged } from "./marks.ts";

export interface Condition {
  /** One of these phrases is among the subcommands. */
  when?: string[];
  /** The subcommands start with one of these phrases. */
  opens?: string[];
  /** One of these phrases is among the arguments, be they names, values or text. */
  with?: string[];
  /** None of these phrases is among the arguments. */
  unless?: string[];
  /** The subcommands start with none of these phrases. */
  unlessOpens?: string[];
}

/** What follows one of these is a name, even if that name is "delete". */
const TAKES_A_NAME =
  "-a|-n|-p|-g|-C|-R|-*name|-*namespace|-*context|-*profile|-*project|-*app|-*query|-*filter|-*message|-*search|-*grep|-*tag|-*target";
const HARMLESS_VERB =
  "get|get-*|describe|describe-*|list|list-*|ls|show|read|tail|invoke|generate|create|install|select|diff|exec|explain|can-i";
/** Far longer than any real subcommand or address. */
const LONGEST_WORD = 2000;

function fitsChoice(choice: string, word: string): boolean {
  if (!choice.includes("*")) return choice === word;
  const [start = "", ...rest] = choice.split("*");
  const end = rest.pop() ?? "";
  let at = start.length;
  for (const piece of rest) {
    const found = word.indexOf(piece, at);
    if (found < 0) return false;
    at = found + piece.length;
  }
  return word.startsWith(start) && word.endsWith(end) && at <= word.length - end.length;
}

export const fits = (choices: string, word: string): boolean =>
  choices.split("|").some((choice) => fitsChoice(choice, word));

/** One command's arguments, ready to be asked about. What follows `--` belongs to another command. */
export class Arguments {
  readonly #options: string[] = [];
  readonly #words: string[] = [];
  readonly #subcommands: string[] = [];
  /** After a verb such as `get`, a word such as "delete" is only something's name. */
  #lastStart = Number.POSITIVE_INFINITY;

  constructor(args: string[]) {
    const own = args
      .slice(0, args.includes("--") ? args.indexOf("--") : undefined)
      .map((arg) => untagged(arg.slice(0, LONGEST_WORD)));
    for (const [at, arg] of own.entries()) {
      if (arg.startsWith("-")) this.#addOption(arg, own[at + 1]);
      else this.#addWord(arg, own[at - 1] ?? "");
    }
  }

  #addOption(arg: string, next: string | undefined): void {
    const [name = "", value] = arg.split("=");
    if (value === "false" || value === "none") return;
    this.#options.push(name, value === undefined ? `${name}=${next}` : arg);
    // In `-fv` each letter is an option, and in `-XDELETE` the rest is a value.
    if (/^-[a-zA-Z]{2,}$/.test(arg)) this.#options.push(...Array.from(arg.slice(1), (letter) => `-${letter}`));
    if (/^-[a-zA-Z][^=]/.test(arg)) this.#options.push(`${arg.slice(0, 2)}=${arg.slice(2)}`);
  }

  #addWord(arg: string, previous: string): void {
    const word = arg.toLowerCase();
    this.#words.push(word);
    const isName = previous.startsWith("-") && !previous.includes("=") && fits(TAKES_A_NAME, previous);
    if (!isName && !/\s/.test(word)) this.#subcommands.push(word);
    if (!previous.startsWith("-") && fits(HARMLESS_VERB, word))
      this.#lastStart = Math.min(this.#lastStart, this.#subcommands.length - 1);
  }

  #has(phrase: string, words: string[], lastStart: number): boolean {
    const parts = phrase.split(" ");
    const wanted = parts.filter((part) => !part.startsWith("-")).map((part) => part.toLowerCase());
    const startsAt = (start: number) =>
      start + wanted.length <= words.length && wanted.every((part, at) => fits(part, words[start + at] ?? ""));
    const hasWords = wanted.length === 0 || words.some((_, start) => start <= lastStart && startsAt(start));
    return (
      hasWords && parts.every((part) => !part.startsWith("-") || this.#options.some((option) => fits(part, option)))
    );
  }

  meet({ when, opens, with: among, unless, unlessOpens }: Condition): boolean {
    const anywhere = (phrase: string) => this.#has(phrase, this.#words, Number.POSITIVE_INFINITY);
    const isSubcommand = (phrase: string) => this.#has(phrase, this.#subcommands, this.#lastStart);
    const isOpening = (phrase: string) => this.#has(phrase, this.#subcommands, 0);
    return (
      (when?.some(isSubcommand) ?? true) &&
      (opens?.some(isOpening) ?? true) &&
      !unlessOpens?.some(isOpening) &&
      (among?.some(anywhere) ?? true) &&
      !unless?.some((phrase) => anywhere(phrase) || isSubcommand(phrase))
    );
  }
}
