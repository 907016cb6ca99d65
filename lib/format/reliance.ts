// Whether a command line counts on the layout of a file. One that only prints, tests, lints or commits it does not.
import { recordsInGit } from "../commands/authored.ts";
import { realPath } from "../commands/disk.ts";
import { isFileEffect, isRun, type Run } from "../commands/effects.ts";
import { effectsIfKnown, pathsOf } from "../commands/line.ts";
import { isUnknown } from "../commands/marks.ts";
import { basename } from "../deps/path.ts";
import { wordList } from "../text/words.ts";

const PATCHERS = ["ed", "ex", "patch"];
/** With only these, as in `cat a b > c`, a line saves its files whole. Any other, such as `head`, may pick out lines. */
const COPY_WHOLE = wordList("cat cp mv mkdir cd echo printf tee git");
const INTERPRETER = /^(?:python[\d.]*|node|bun|deno|ruby|php|perl)$/;
/** How scripts in those languages write a file. */
const WRITES_A_FILE = [
  /\bwrite(?:Text)?File|\bwrite_(?:text|bytes)|\b(?:Bun|File|IO)\.write|file_put_contents/,
  /\binplace\b|open\([^)]*["'](?:[wa>]|r\+)/,
];
/** Such as a rename, which finds its word in any layout. */
const REPLACES_WORD = /\bsed (?:-\S+ |'' )+(["']?)s([/|#])[\w.\\-]+\2[\w./-]*\2g?\1(?=\s|$)(?! -e)/g;

export interface Reliance {
  /** The line edits the file, or saves some of its lines elsewhere. */
  countsOn(path: string): boolean;
  /** The line counts on the file or on a copy of it, or edits files that it does not name. */
  mayCountOn(path: string): boolean;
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
  const runs = effects.filter(isRun);
  const edited = files.flatMap(({ kind, path }) => (kind === "edit" ? path : []));
  const mayPickLines = runs.some(({ argv: [name = ""] }) => !COPY_WHOLE.includes(name));
  const pickedFrom = effects.flatMap((each) =>
    mayPickLines && each.kind === "save" && each.origin.kind === "file" ? each.origin.path : [],
  );
  const used = new Set(realPaths([...edited, ...pickedFrom]));
  const runsWriter = runs.some(({ argv: [name = ""] }) => INTERPRETER.test(name));
  const isScripted = (runsWriter && WRITES_A_FILE.some((call) => call.test(command))) || runs.some(isPatcher);

  const copiesOf = (path: string) =>
    files.flatMap(({ path: from, to }) => (to && realPaths([from]).includes(path) ? realPaths([to]) : []));
  const countsOn = (path: string) => used.has(path) || (isScripted && command.includes(basename(path)));
  return {
    countsOn,
    // After `xargs` it could be any file.
    mayCountOn: (path) => edited.some(isUnknown) || [path, ...copiesOf(path)].some(countsOn),
    copiesOf,
    isRecorded: recordsInGit(command, cwd),
  };
}
