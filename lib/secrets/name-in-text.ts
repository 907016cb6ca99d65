// A telling name where it stands in a text, and what its readers share.
import { isSecretValue, type Position } from "./judge-value.ts";
import { matchAt } from "./spans.ts";
import type { Certainty } from "./variable-names.ts";
import { valueAt, type Written } from "./written-value.ts";

export interface Name {
  text: string;
  name: string;
  certainty: Certainty;
  /** The same line, up to the name. */
  before: string;
  start: number;
  end: number;
}

/** Finds the value of a name in one kind of position. An empty list means that it has a harmless one. */
export type Reader = (name: Name) => Written[] | undefined;

export const atMostLikely = (certainty: Certainty): Certainty => (certainty === "certain" ? "likely" : certainty);

/** The value that follows `lead`, if it is a secret. `bare` is the position of one that has no quotes. */
export function secretAfter(lead: RegExp, { text, end, certainty }: Name, bare: Position): Written[] | undefined {
  const written = matchAt(lead, text, end) ? valueAt(text, lead.lastIndex) : undefined;
  return written && isSecretValue(written.value, certainty, written.isQuoted ? "literal" : bare)
    ? [written]
    : undefined;
}

export function wordBefore(line: string): string {
  return line.endsWith(" ")
    ? line.slice(line.lastIndexOf(" ", line.length - 2) + 1, -1).replace(/^.*[^A-Za-z]/, "")
    : "";
}

/** A secret that a pattern has already delimited. */
export const writtenAt = (start: number, value: string): Written[] => [
  { start, end: start + value.length, value, isQuoted: true },
];
