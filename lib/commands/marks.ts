// A line is followed on ordinary strings in which what is not literal is a Unicode noncharacter. So a value keeps
// its meaning when it is joined, split, or handed to another shell and parsed again.

/** Text that only running the command would tell. */
export const UNKNOWN = "\uFDD0";
/** A variable that nothing has set, and that is therefore probably empty. */
export const UNSET = "\uFDD1";
/** Text fetched from the network. */
export const DOWNLOAD = "\uFDD2";
/** `$TMPDIR` where the environment has none. */
export const UNSET_TMPDIR = "\uFDD3";
/** The break between two arguments that come from one word. */
export const FIELD = "\uFDD4";

/** The output of `git show`: a file as it was, without the changes made since. */
export const FROM_GIT = `${UNKNOWN}(from git)`;
/** The output of `git diff`: the changes, or the names of the changed files. */
export const CHANGED = `${UNKNOWN}(changes)`;

/** The output of `git ls-files --others`. */
export const UNTRACKED = `${UNKNOWN}(untracked)`;

// A tag takes no room in the text. It says where the text around it came from, by the number of an origin.
const TAG = "\uFDDA";
const TAGS = /\uFDDA[\uFDE0-\uFDE9]*/g;
const ZERO = 0xfde0;
/** Stands for a number that differs each time, as `$RANDOM` does. Its tag names no origin. */
export const VARYING = `1${TAG}`;

export const tagFor = (origin: number): string =>
  TAG + String.fromCharCode(...[...String(origin)].map((digit) => ZERO + Number(digit)));
export const untagged = (text: string): string => (text.includes(TAG) ? text.replace(TAGS, "") : text);
export const tagsIn = (text: string): string[] => (text.includes(TAG) ? [...new Set(text.match(TAGS))] : []);
export const retagged = (text: string, change: (tag: string) => string): string =>
  text.includes(TAG) ? text.replace(TAGS, change) : text;
export const varies = (text: string): boolean => tagsIn(text).includes(TAG);

/** Text that was changed on its way through. Only where it came from is still known. */
export const reworked = (text: string): string =>
  (text.includes(DOWNLOAD) ? DOWNLOAD : UNKNOWN) + tagsIn(text).join("");

/** The shell's `*`, `?` and `[`, where they are wildcards. */
export const STAR = "\uFDD5";
const ONE = "\uFDD6";
const SET = "\uFDD7";
/** Like `*`, but it matches a leading dot too, as in `find -name`. */
export const ANY = "\uFDD8";
/** Any number of folders, as `**`. */
export const DEEP = "\uFDD9";

const MARK = /[\uFDD0-\uFDD9]/g;
const SHOWN = ["…", "$…", "…", "$TMPDIR", " ", "*", "?", "[", "*", "**"];

export const isUnknown = (text: string): boolean => /[\uFDD0-\uFDD2]/.test(text);
export const isLiteral = (text: string): boolean => firstMark(text) < 0;
const firstMark = (text: string): number => text.search(MARK);

/** Foreign text, made unable to pose as a mark. */
export const withoutMarks = (text: string): string => text.replace(/[\uFDD0-\uFDEF]/g, "\uFFFD");
export const show = (text: string): string =>
  untagged(text).replace(MARK, (mark) => SHOWN[mark.charCodeAt(0) - 0xfdd0] ?? "");

/** Makes the wildcards in `text` count. */
export function wildcards(text: string, star = STAR): string {
  const marks: Record<string, string> = { "**": DEEP, "*": star, "?": ONE, "[": SET };
  return text.replace(/\*\*|[*?]|\[(?=[^\]/]{1,80}\])/g, (sign) => marks[sign] ?? sign);
}

/** The folder that holds everything a pattern can match. For a plain path, that path. */
export function fixedPart(pattern: string): string {
  const at = firstMark(pattern);
  return at < 0 ? pattern : pattern.slice(0, pattern.lastIndexOf("/", at)) || "/";
}

type Step = { repeats: boolean; accepts(char: string, startsName: boolean): boolean };

function inSet(set: string, char: string): boolean {
  if (set.includes("[:")) return true;
  const members = set.replace(/^[!^]/, "");
  const ranges = Array.from(members.matchAll(/(.)(?:-(.))?/gs), ([, from = "", to = from]) => [from, to]);
  return ranges.some(([from = "", to = ""]) => from <= char && char <= to) === (members === set);
}

function stepOf(token: string): Step {
  const inName = (char: string, startsName: boolean) => char !== "/" && !(startsName && char === ".");
  if (token[0] === DEEP) return { repeats: true, accepts: () => true };
  if (token === STAR || token === ONE) return { repeats: token === STAR, accepts: inName };
  if (token[0] === SET) return { repeats: false, accepts: (c, at) => inName(c, at) && inSet(token.slice(1, -1), c) };
  return isLiteral(token)
    ? { repeats: false, accepts: (c) => c === token }
    : { repeats: true, accepts: (c) => c !== "/" };
}

/** Gives the shortest start of a path that `pattern` matches: the path itself or, with `orParent`, a folder above it. */
export function matcher(given: string, orParent = false): (path: string) => string | undefined {
  // macOS finds a name whether its accents are composed or not.
  const pattern = given.normalize();
  const at = firstMark(pattern);
  if (at >= 0) return wildcardMatcher(pattern, pattern.slice(0, at), orParent);
  return (candidate) => {
    const path = candidate.normalize();
    return path === pattern || (orParent && path.startsWith(`${pattern}/`)) ? pattern : undefined;
  };
}

/** A regular expression could take exponential time on a pattern with many stars. */
function wildcardMatcher(pattern: string, fixed: string, orParent: boolean): (path: string) => string | undefined {
  const tokens = pattern.slice(fixed.length).match(/\uFDD9\/|\uFDD7[^\]]{1,80}\]\]?|./gs) ?? [];
  const steps = tokens.map(stepOf);
  const ending = tokens.slice(tokens.findLastIndex((token) => !isLiteral(token)) + 1).join("");
  return (candidate) => {
    const path = candidate.normalize();
    if (!path.startsWith(fixed) || !path.includes(ending, fixed.length)) return undefined;
    let live = new Set([0]);
    for (let index = fixed.length; live.size > 0; index++) {
      const char = path[index];
      const startsName = index === 0 || path[index - 1] === "/";
      for (const step of live) {
        const needsSlash = tokens[step] === `${DEEP}/` && !startsName;
        const hidesDotfile = tokens[step] === STAR && startsName && char === ".";
        if (steps[step]?.repeats && !needsSlash && !hidesDotfile) live.add(step + 1);
      }
      if (live.has(steps.length) && (char === undefined || (orParent && char === "/"))) return path.slice(0, index);
      if (char === undefined) break;
      const moving = [...live].filter((step) => steps[step]?.accepts(char, startsName));
      live = new Set(moving.map((step) => (steps[step]?.repeats ? step : step + 1)));
    }
    return undefined;
  };
}
