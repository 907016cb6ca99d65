// Whether text from an origin holds a secret.

import { realEntry } from "../../commands/disk.ts";
import type {
  ChangesOrigin,
  Exposure,
  FileEffect,
  FileOrigin,
  Filter,
  Finding,
  Origin,
  Sweep,
} from "../../commands/effects.ts";
import { ANY, DEEP, fixedPart, isLiteral, isUnknown, matcher, STAR, show, wildcards } from "../../commands/marks.ts";
import { basename, join, relative } from "../../deps/path.ts";
import { RULES } from "../../rules/index.ts";
import { isDotenv, isTemplate } from "../../secrets/secret-file-names.ts";
import { unlessUnreadable } from "../../system/errors.ts";
import { fileInfo } from "../../system/read-files.ts";
import { runtime } from "../../system/runtime.ts";
import { someOf } from "../../text/wording.ts";
import { matching } from "../judge/folder-contents.ts";
import type { Surroundings } from "../judge/surroundings.ts";
import { isSecretFile, mayBeSecret, textOf } from "./content.ts";
import { TYPICAL_NAMES } from "./names.ts";
import { anyOf, candidatesIn, choicesOf, isSearched } from "./searches.ts";

const MOST_NAMED = 6;

/** What text goes through on its way out. */
interface Passage {
  filters?: Filter[];
  isMasked: boolean;
}

/** Whether a pattern is after secrets, as `.env*` is and `*` is not. */
function isAimed(pattern: string, around: Surroundings): boolean {
  const name = basename(pattern);
  if (isLiteral(name) || isUnknown(name)) return around.isNamedSecret(pattern) || around.isListedSecret(pattern);
  const isBroad = [STAR, ANY, DEEP, "."].reduce((rest, sign) => rest.replaceAll(sign, ""), name) === "";
  return (!isBroad && TYPICAL_NAMES.some(matcher(name))) || around.isNamedSecret(pattern);
}

/** Whether a search that happens upon a secret file would print a secret from it. */
async function wouldPrint(
  path: string,
  { filters, isMasked }: Passage,
  prefix: string,
  around: Surroundings,
): Promise<boolean> {
  const text = textOf(path);
  if (!filters) return true;
  // Of a binary file, a search says only that it matches.
  if (text === undefined || text.includes("\0")) return false;
  const { linesOf, secretLinesAfter } = await import("./lines.ts");
  const lines = secretLinesAfter(linesOf(text), filters, prefix);
  return lines.length > 0 && !(isMasked && (await (await import("./masked.ts")).areMasked(lines, filters, around)));
}

async function showsOnlySettings(path: string, filters: Filter[] | undefined): Promise<boolean> {
  const text = filters?.some(({ patterns }) => patterns.join() !== "") ? textOf(path) : undefined;
  return text !== undefined && (await import("./lines.ts")).picksOnlySettings(text, filters ?? []);
}

async function secretsInFolder(
  folder: string,
  sweep: Sweep,
  passage: Passage,
  around: Surroundings,
): Promise<string[]> {
  const found: string[] = [];
  for (const path of candidatesIn(folder, sweep, around)) {
    const isPrinted = await wouldPrint(path, passage, `./${relative(folder, path)}:`, around);
    if (isPrinted && (await isSearched(path, folder, sweep, around)) && (await isSecretFile(path, around)))
      found.push(path);
    if (found.length >= MOST_NAMED) break;
  }
  return found;
}

async function secretsInFiles(
  { path, remote, sweep, revision, filters, isAltered, except = [] }: FileOrigin & Origin,
  around: Surroundings,
  isMasked: boolean,
): Promise<string[]> {
  const passage = { filters, isMasked: isMasked && !isAltered };
  const isHere = !remote && path.startsWith("/") && !isUnknown(path);
  const matches = isHere ? matching(path) : [];
  if (matches.length === 0) {
    const globs = sweep?.include.flatMap(choicesOf).map((glob) => join(path, wildcards(glob, ANY))) ?? [];
    return [path, ...globs].filter((pattern) => isAimed(pattern, around));
  }
  const found: string[] = [];
  const isChosen = isLiteral(path) || isAimed(path, around);
  const isLeftOut = except.length > 0 && anyOf(except, true);
  for (const match of isLeftOut ? matches.filter((each) => !isLeftOut(relative(fixedPart(path), each))) : matches) {
    const isFolder = fileInfo(match)?.isDirectory;
    if (isFolder && sweep && isChosen && (await isSecretFile(match, around))) found.push(match);
    else if (isFolder && (sweep || !isLiteral(path))) {
      if (sweep) found.push(...(await secretsInFolder(around.real(match), sweep, passage, around)));
    } else if (
      isChosen ||
      (mayBeSecret(match, around) && (await wouldPrint(match, passage, `${around.name(match)}:`, around)))
    ) {
      const isSecret = await isSecretFile(match, around, revision);
      if (isSecret && (revision || !(await showsOnlySettings(match, filters)))) found.push(match);
    }
    if (found.length >= MOST_NAMED) break;
  }
  return found;
}

/** Git's index lists the tracked names, and reading it costs less than starting git. */
function tracksVariableFiles(gitDir: string): boolean {
  const index = new TextDecoder().decode(unlessUnreadable(() => runtime.readFile(join(gitDir, "index"))));
  return index.match(/\.env[\w.-]*(?=\0)/g)?.some((name) => !isTemplate(name)) ?? false;
}

async function secretsInChanges(origin: ChangesOrigin, around: Surroundings): Promise<string[]> {
  const { folder, paths } = origin;
  const repository = isLiteral(folder) && folder.startsWith("/") ? around.repositoryOf(folder) : undefined;
  if (!repository) return [];
  const named = paths.filter((path) => isLiteral(path) && around.isNamedSecret(path));
  if (origin.command === "diff" && named.length === 0 && !tracksVariableFiles(repository.gitDir)) return [];
  return (await import("./diffs.ts")).secretsInDiff(origin, named, repository.worktree, around);
}

/** The names of the secrets, as the user would write them. */
export async function secretsFrom(origin: Origin, around: Surroundings, isMasked = false): Promise<string[]> {
  switch (origin.kind) {
    case "listing":
      return [];
    case "credential":
      return [`what \`${show(origin.command)}\` prints`];
    case "environment": {
      const isUnset = origin.name && !origin.remote && origin.loaded.length === 0 && !runtime.env(origin.name);
      return isUnset ? [] : (await import("./environment.ts")).secretsInEnvironment(origin, around);
    }
    case "changes":
      return (await secretsInChanges(origin, around)).map(around.name);
    default:
      return (await secretsInFiles(origin, around, isMasked)).map(around.name);
  }
}

function adviceFor(origin: Origin, [first = ""]: string[]): string | undefined {
  if (origin.kind === "credential") return 'Pass it on unseen, as in `TOKEN="$(COMMAND)" PROGRAM`.';
  if (origin.kind === "changes") return "Leave that file out, or list the changed files with `--stat`.";
  if (origin.kind === "environment") {
    const name = /^\$(\w+)$/.exec(first)?.[1] ?? "NAME";
    return `Test it with \`echo \${${name}:+set}\`, or list the names with \`env | cut -d= -f1\`.`;
  }
  if (origin.kind === "file" && origin.sweep && fileInfo(origin.path)?.isDirectory)
    return "Leave such files out of the search, or list only the files that match, as `grep -rl PATTERN .` does.";
  // Quotes would keep a `~` or a wildcard from working.
  const file = /^[\w~./*-]+$/.test(first) ? first : "FILE";
  return isDotenv(basename(first))
    ? RULES["secret.read"].instead.replaceAll(".env", file)
    : "Give the program that needs it its path, or check it with `ls -l FILE`.";
}

export async function judgeExposure({ kind, origin }: Exposure, around: Surroundings): Promise<Finding | undefined> {
  const secrets = await secretsFrom(origin, around, kind === "print" && around.situation.isMasked);
  if (secrets.length === 0) return undefined;
  const names = `the secrets in ${someOf(secrets, MOST_NAMED - 1)}`;
  if (kind === "save") return { rule: "secret.copy", what: `${names} would be copied` };
  return { rule: "secret.read", what: `${names} would enter the conversation`, instead: adviceFor(origin, secrets) };
}

export async function judgeCopy(
  { path, remote, recursive, sweep }: FileEffect,
  around: Surroundings,
): Promise<Finding | undefined> {
  // Packing a whole home folder takes in its keys.
  const isHome = recursive && !remote && path.startsWith("/") && realEntry(path) === around.home();
  const origin: FileOrigin = { kind: "file", path: isHome ? join(around.home(), ".ssh") : path, remote, sweep };
  const finding = await judgeExposure({ kind: "save", origin }, around);
  const isFolder = finding && sweep && fileInfo(path)?.isDirectory;
  return isFolder ? { ...finding, instead: "Leave such files out, as with `--exclude='.env*'`." } : finding;
}
