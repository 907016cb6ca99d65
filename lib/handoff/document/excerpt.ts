// How each kind of item is shortened.
import { clipMiddle } from "../../text/shorten.ts";
import { pathsIn } from "../progress/names.ts";

const GAP = " […] ";
/** A longer run of characters is no word, and may be cut. */
const LONGEST_WORD = 60;

/** The start and the end of a text, cut between words: half a name would be another name. */
export function excerptOf(text: string, length: number): string {
  const clipped = clipMiddle(text, length);
  if (clipped === text) return text;
  const gap = clipped.endsWith("…") && length < 200 ? clipped.length - 1 : clipped.lastIndexOf(GAP);
  const [start, end] = [clipped.slice(0, gap), clipped.slice(gap + GAP.length)];
  const lastSpace = start.slice(-LONGEST_WORD).search(/\s\S*$/);
  const firstSpace = end.slice(0, LONGEST_WORD).search(/\s/);
  const opening = lastSpace < 0 ? start : start.slice(0, Math.max(0, start.length - LONGEST_WORD) + lastSpace);
  return end ? opening + GAP + end.slice(firstSpace + 1) : `${opening}…`;
}

/** The steps of a plan whose files have all been edited shrink to their headings, so that those still to come stay whole. */
export function planExcerpt(plan: string, length: number, edited: string[]): string {
  const parts = plan.split(/\n(?=#{2,4} )/);
  // The file that was edited last may be half done.
  const done = edited.slice(0, -1);
  let excess = plan.length - length;
  const abridged = parts.map((part, index) => {
    const named = pathsIn(part);
    const isBegun =
      named.length > 0 && named.every((name) => done.some((path) => path.endsWith(name) || name.endsWith(path)));
    if (excess <= 0 || index === 0 || !isBegun) return part;
    const heading = `${part.split("\n", 1)[0]}${GAP.trimEnd()}`;
    excess -= part.length - heading.length;
    return heading;
  });
  return excerptOf(abridged.join("\n"), length);
}

/** As many of a list's names as fit, leaving out those that `shown` has already. */
export function namesExcerpt(list: string, length: number, shown = ""): string {
  let room = length;
  const fits = (name: string) => {
    room -= name.length + ", ".length;
    return room >= 0;
  };
  return list
    .split(", ")
    .filter((name) => !shown.includes(name))
    .filter(fits)
    .join(", ");
}
