// The guard works on ordinary strings in which what is not literal is a Unicode noncharacter. So a value keeps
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

/** A login token. Passing it on is everyday work, and printing it is a leak. */
export const TOKEN = `${UNKNOWN}(token)`;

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
export const firstMark = (text: string): number => text.search(MARK);

/** Foreign text, made unable to pose as a mark. */
export const withoutMarks = (text: string): string => text.replace(MARK, "\uFFFD");
export const show = (text: string): string => text.replace(MARK, (mark) => SHOWN[mark.charCodeAt(0) - 0xfdd0] ?? "");

/** Makes the wildcards in `text` count. */
export function wildcards(text: string, star = STAR): string {
  const marks: Record<string, string> = { "**": DEEP, "*": star, "?": ONE, "[": SET };
  return text.replace(/\*\*|[*?]|\[(?=[^\]/]{1,80}\])/g, (sign) => marks[sign] ?? sign);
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

/**
 * Gives the shortest start of a path that `pattern` matches: the path itself or, with `orParent`, a folder above it.
 * A regular expression could take exponential time on a pattern with many stars.
 */
export function matcher(pattern: string, orParent = false): (path: string) => string | undefined {
  const at = firstMark(pattern);
  const fixed = at < 0 ? pattern : pattern.slice(0, at);
  const tokens = pattern.slice(fixed.length).match(/\uFDD9\/|\uFDD7[^\]]{1,80}\]\]?|./gs) ?? [];
  const steps = tokens.map(stepOf);
  return (path) => {
    if (!path.startsWith(fixed)) return undefined;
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
