// Whether a command line counts on the layout of a file. One that only prints, tests, lints or commits it does not.
import { recordsInGit } from "../commands/authored.ts";
import { realPath } from "../commands/disk.ts";
import { isFileEffect, isRun, type Run } from "../commands/effects.ts";
import { effectsIfKnown, pathsOf } from "../commands/line.ts";
import { isUnknown } from "../commands/marks.ts";
import { basename } from "../deps/path.ts";

const PATCHERS = ["ed", "ex", "patch"];
/** Code in the line itself, in Python, JavaScript, Ruby, PHP or Perl. */
const INLINE_SCRIPT = /\b(?:python[\d.]*|node|bun|deno|ruby|php|perl) +(?:-[cer] |eval |(?:- *)?<<)/;
const WRITES_A_FILE = /write|put_contents|inplace|open\([^)]*["'](?:[wa>]|r\+)/i;
/** Such as a rename, which finds its word in any layout. */
const REPLACES_WORD = /\bsed (?:-\S+ |'' )+(["']?)s([/|#])[\w.\\-]+\2[\w./-]*\2g?\1(?=\s|$)(?! -e)/g;

export interface Reliance {
  /** The line says that it edits the file. */
  edits(path: string): boolean;
  /** It edits, cuts or adds to the file or a copy that it makes, or it may. */
  countsOn(path: string): boolean;
  /** Where it copies or moves the file as a whole. */
  copiesOf(path: string): string[];
  /** It has git take the files in as they then are. */
  isRecorded: boolean;
}

const isPatcher = ({ argv: [name = "", verb] }: Run): boolean =>
  PATCHERS.includes(name) || (name === "git" && verb === "apply");

const realPaths = (patterns: string[]): string[] => pathsOf(patterns).map((path) => realPath(path));

export function relianceOf(command: string, cwd: string): Reliance {
  const effects = effectsIfKnown(command.replace(REPLACES_WORD, "true"), cwd) ?? [];
  const files = effects.filter(isFileEffect);
  const pathsWith = (kind: string) => files.flatMap((effect) => (effect.kind === kind ? effect.path : []));
  const saved = effects.flatMap((each) =>
    each.kind === "save" && each.origin.kind === "file" ? each.origin.path : [],
  );
  const edited = new Set(realPaths(pathsWith("edit")));
  const used = new Set([...edited, ...realPaths([...pathsWith("append"), ...saved])]);
  // After `xargs` it could be any file.
  const editsAny = pathsWith("edit").some(isUnknown);
  const isScripted =
    (INLINE_SCRIPT.test(command) && WRITES_A_FILE.test(command)) || effects.filter(isRun).some(isPatcher);

  const copiesOf = (path: string) =>
    files.flatMap(({ path: from, to }) => (to && realPaths([from]).includes(path) ? realPaths([to]) : []));
  const uses = (path: string) => editsAny || used.has(path) || (isScripted && command.includes(basename(path)));
  return {
    edits: (path) => edited.has(path),
    countsOn: (path) => [path, ...copiesOf(path)].some(uses),
    copiesOf,
    isRecorded: recordsInGit(command, cwd),
  };
}
