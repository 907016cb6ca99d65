// How each kind of item is shortened.
import { evenShare } from "../../text/even-share.ts";
import { clipMiddle } from "../../text/shorten.ts";
import { pathsIn } from "../progress/names.ts";

const GAP = " […] ";
/** A longer run of characters is no word, and may be cut. */
const LONGEST_WORD = 60;
const SHORTEST_STEP = 150;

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

/**
 * The steps of a plan whose files have been edited shrink to their headings, and then samples of code go. What is still
 * too long is cut evenly, so that no step that is yet to come disappears.
 */
export function planExcerpt(plan: string, length: number, edited: string[]): string {
  // The file that was edited last may be half done.
  const done = edited.slice(0, -1);
  const isDone = (name: string) => done.some((path) => path.endsWith(name) || name.endsWith(path));
  const abridgements = [
    (part: string) => part.replace(/\n\n+/g, "\n"),
    (part: string) =>
      pathsIn(part).length > 0 && pathsIn(part).every(isDone) ? `${part.split("\n", 1)[0]}${GAP.trimEnd()}` : part,
    (part: string) => part.replace(/```.*?```/gs, GAP.trim()),
  ];
  const parts = plan.split(/\n+(?=#{2,4} )/);
  const size = () => parts.reduce((sum, part) => sum + part.length + 1, 0);
  for (const abridge of abridgements) {
    for (let index = 1; index < parts.length && size() > length; index++) parts[index] = abridge(parts[index] ?? "");
  }
  const share = evenShare(parts, length - parts.length);
  return excerptOf((share < SHORTEST_STEP ? parts : parts.map((part) => excerptOf(part, share))).join("\n"), length);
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
