// What a path's name tells about whether it holds someone's work.

import { basename, dirname, extname } from "../deps/path.ts";
import { isPemName, isSurelySecret, isTemplate } from "../secrets/secret-file-names.ts";
import { wordsOf } from "../secrets/words.ts";
import * as kinds from "../text/file-kinds.ts";
import { wordList, wordSet } from "../text/words.ts";

/** Tests the last name of a path. Letter case counts, since a folder that is taken for output is not saved. */
function namedAs(words: string): (path: string) => boolean {
  let names: Set<string> | undefined;
  return (path) => {
    names ??= wordSet(words);
    return names.has(basename(path)) || names.has(`*${extname(path)}`);
  };
}

const DATABASE_SUFFIXES = ["-wal", "-shm", "-journal"];

export const isToolFolder = namedAs(`${kinds.PACKAGE_FOLDERS} ${kinds.CACHE_FOLDERS}`);

const isSharedName = namedAs(`${kinds.BUILD_FOLDERS} ${kinds.VENDOR_FOLDERS}`);
const isOutputName = (name: string): boolean => isSharedName(name) || name.startsWith("cmake-build-");
const isScratchName = namedAs(`${kinds.SCRATCH_FOLDERS} bin`);

/** People use these names too, so such a folder is left out only where git ignores it. */
export const isOutputFolder = (path: string): boolean => isOutputName(basename(path)) || path.endsWith("vendor/bundle");

/** A tool leaves one of these in a folder that it owns. */
export const isToolMarker = namedAs("pyvenv.cfg CACHEDIR.TAG CMakeCache.txt conda-meta");

export const isCompiled = namedAs(kinds.COMPILED_FILES);

/** A bundler puts a hash in the names of these, so that each build replaces them with others. */
export const isBundled = namedAs("*.js *.mjs *.css *.map *.wasm");

export const isInOutputFolder = (path: string): boolean => path.split("/").slice(0, -1).some(isOutputName);

/** Such files are saved, in case, but programs remove them all the time. */
export const isInScratchFolder = (path: string): boolean => path.split("/").slice(0, -1).some(isScratchName);

export const isLeftover = namedAs(`${kinds.LEFTOVER_FILES} *.lock`);

export const isDatabase = namedAs(kinds.DATABASE_FILES);

/** Builds seldom leave these at the top of their folder. */
export const isScript = namedAs("*.py *.sh *.rb *.sql *.ipynb *.R");

const isDocument = namedAs("*.md *.csv *.tsv *.parquet *.xlsx *.docx *.pptx *.odt *.ods *.tex");

const isGeneratedName = namedAs("generated cache caches log logs");

/** Notes, results and scripts, which count as work in `out` or `tmp` too. */
export function looksLikeWork(path: string): boolean {
  if (isInOutputFolder(path)) return isScript(path) && isOutputFolder(dirname(path));
  return (isScript(path) || isDocument(path)) && !path.split("/").some(isGeneratedName);
}

const isPlainText = namedAs("*.txt *.ini *.toml *.yml *.yaml");
const isMadeByBuild = namedAs("config.h config.log config.status configure *.d *.mo *.aux *.bbl *.blg *.toc");
/** These count at either end of a word, as in `datasets` and `kubeconfig`, but not inside, as in `intermediate`. */
const PERSONAL_PARTS = wordList("conf config local setting settings secret secrets note notes todo data media upload");
const ONLY_BEGINS_ALIKE = /^(?:conferen|confus|conflict|locales?$|locali[sz])/;

const isPersonal = (word: string): boolean =>
  !ONLY_BEGINS_ALIKE.test(word) && PERSONAL_PARTS.some((part) => word.startsWith(part) || word.endsWith(part));

const hasPersonalWord = (path: string): boolean => !isMadeByBuild(path) && wordsOf(path).some(isPersonal);

/** An ignored file that a person may well look after, as opposed to a program. */
export const mayBeKeptByHand = (path: string): boolean =>
  looksLikeWork(path) || isPlainText(path) || hasPersonalWord(path);

/** Hard to make again, whatever wrote it. */
export function isPrecious(path: string): boolean {
  const name = basename(path);
  // Most of a build folder ends here, before the long lists of secret names.
  if (isBundled(name) || isCompiled(name)) return false;
  if (isDatabase(name)) return !/(?<![a-z])test/i.test(name);
  return isSurelySecret(name) || (isPemName(name) && !isTemplate(name));
}

/** The SQLite database that a `-wal`, `-shm` or `-journal` file belongs to. For any other path, that path. */
export function databaseOf(path: string): string {
  const suffix = DATABASE_SUFFIXES.find((each) => path.endsWith(each));
  return suffix ? path.slice(0, -suffix.length) : path;
}

/** A database is whole only with the side files of the same moment. */
export const withSideFiles = (database: string): string[] => [
  database,
  ...DATABASE_SUFFIXES.map((suffix) => database + suffix),
];
