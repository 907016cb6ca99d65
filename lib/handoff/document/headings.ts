// Headings as a person may have retyped them.
import { TITLES } from "./handoff.ts";

export const spelling = (heading: string): string => heading.toLowerCase().replace(/[\s:]/g, "");

const BY_SPELLING = new Map<string, string>(Object.values(TITLES).map((title) => [spelling(title), title]));

/** Baton's own spelling of a heading, or undefined for one that a person added. */
export const knownTitle = (heading: string): string | undefined => BY_SPELLING.get(spelling(heading));
