import { existing, MOST_MATCHES, realEntry, realPath } from "../../commands/disk.ts";
import { type FileEffect, type Finding, REMOTE_HOME } from "../../commands/effects.ts";
import { ANY, DEEP, fixedPart, isLiteral, isUnknown, matcher, STAR, show, UNSET } from "../../commands/marks.ts";
import { basename, join, relative } from "../../deps/path.ts";
import { fileInfo } from "../../system/read-files.ts";
import { isInside } from "../../system/standard-folders.ts";
import { endsWithOneOf, startsWithOneOf } from "../../text/path-lists.ts";
import { someOf } from "../../text/wording.ts";
import { isSecretFile } from "../secrets/content.ts";
import type { EarlierSteps } from "./earlier-steps.ts";
import { isGenerated, isInPackages, matching } from "./folder-contents.ts";
import { findingOf, lossesOf } from "./losses.ts";
import { isTempPath, type Surroundings } from "./surroundings.ts";

/** What in `.git` cannot go without loss, and what in there can after all. */
const isGitCore = startsWithOneOf("objects refs logs modules HEAD index config packed-refs hooks");
const isGitLeftover = endsWithOneOf("*.lock hooks/**");

/** The home folder, the project, a repository's history, or something that holds one of them. */
export function vitalLoss(pattern: string, recursive: boolean, around: Surroundings): string | undefined {
  const covers = matcher(pattern, recursive);
  const everythingIn = (folder: string) => [STAR, ANY, `${DEEP}/${ANY}`].some((all) => pattern === join(folder, all));
  if ((pattern === "/" && recursive) || everythingIn("/")) return "the whole system";
  if (covers(around.home()) || everythingIn(around.home())) return "the home folder";
  if (covers(around.project()) || covers(around.root())) return "the whole project";
  const history = around.repository()?.commonDir ?? join(around.root(), ".git");
  const inHistory = relative(history, pattern);
  // A submodule's whole history is judged by whether it was pushed.
  const isSubmodule = inHistory.startsWith("modules/") && fileInfo(join(pattern, "objects"));
  const isCore = isGitCore(inHistory) && !isGitLeftover(inHistory) && !isSubmodule;
  return isCore || covers(join(history, "HEAD")) || covers(history) || covers(join(around.root(), ".git"))
    ? "the project's git history"
    : undefined;
}

/** What the pattern takes, in the project or after the line has moved it there. */
async function judgeContents(
  { recursive = false, route = "" }: FileEffect,
  pattern: string,
  isDisposable: boolean,
  around: Surroundings,
  earlier: EarlierSteps,
): Promise<Finding | undefined> {
  const { moves } = earlier;
  const sources = moves.sources();
  const isFolder = fileInfo(pattern)?.isDirectory || (!fileInfo(pattern) && sources.length > 0);
  // One file that is named may go, since undo saves it.
  if (isLiteral(pattern) && !(recursive && isFolder)) return undefined;
  const covers = matcher(pattern, recursive);
  const targetOf = (path: string) => moves.placesOf(path, route).map(covers).find(Boolean);
  const isReached = (source: string) =>
    targetOf(source) || moves.placesOf(source, route).some((place) => isInside(place, fixedPart(pattern)));
  around.spend(sources.length);
  const moved: string[] = [];
  for (const source of sources.filter(isReached)) if (!(await around.isDisposable(source))) moved.push(source);

  // Packages are installed from elsewhere, and asking git takes longer than all the rest.
  const isOwn = (path: string) => !isInPackages(relative(around.root(), path));
  const matches = isDisposable
    ? []
    : isUnknown(pattern)
      ? existing(fixedPart(pattern))
      : matching(realPath(fixedPart(pattern)) + pattern.slice(fixedPart(pattern).length));
  const roots = [
    ...matches.filter((path) => recursive || isUnknown(pattern) || !fileInfo(path)?.isDirectory),
    ...moved,
  ].filter(isOwn);
  if (roots.length === 0) return undefined;

  const isScratch = (path: string) => {
    const target = targetOf(path) ?? path;
    return around.isNew(path) && (!fileInfo(target) || around.isNew(target));
  };
  const scope = [...(matches.length < MOST_MATCHES ? matches : [realPath(fixedPart(pattern))]), ...moved];
  const losses = await lossesOf(
    { roots, scope, takes: (path) => Boolean(targetOf(path)), isScratch, route },
    around,
    earlier,
  );
  if (losses) return findingOf("delete.uncommitted", losses);
  if (isGenerated(relative(around.root(), pattern))) return undefined;
  return { rule: "delete.uncommitted", what: `git did not say whether ${around.name(pattern)} holds uncommitted work` };
}

function judgeRemote({ path, remote }: FileEffect): Finding | undefined {
  if (isTempPath(path) || isGenerated(path.slice(1))) return undefined;
  return {
    rule: "delete.remote",
    what: `${show(path.replace(REMOTE_HOME, "~"))} would be deleted on ${show(remote ?? "")}`,
  };
}

function judgeOutside(path: string, recursive: boolean, around: Surroundings): Finding {
  const isOneFile = isLiteral(path) && !(recursive && !fileInfo(path)?.isFile);
  const inside = existing(isLiteral(path) ? join(path, ANY) : path).map((entry) => basename(entry));
  const contents = inside.length > 0 ? ` (${someOf(inside, 5)})` : "";
  return {
    rule: isOneFile ? "delete.outside-file" : "delete.outside",
    what: `${around.name(path)}${contents} is outside the project`,
  };
}

/** Where a pattern leads when a wildcard among its folders matches a symbolic link. */
function throughLinks(pattern: string): string[] {
  const cut = pattern.lastIndexOf("/");
  const folders = pattern.slice(0, cut);
  if (isLiteral(folders) || isUnknown(folders) || folders.includes(DEEP)) return [];
  const linked = existing(realPath(folders)).filter((folder) => realPath(folder) !== folder);
  return linked.map((folder) => realPath(folder) + pattern.slice(cut)).filter((path) => existing(path).length > 0);
}

export async function judgeDelete(
  effect: FileEffect,
  around: Surroundings,
  earlier: EarlierSteps,
): Promise<Finding | undefined> {
  const { path: typed, recursive = false } = effect;
  if (effect.remote) return judgeRemote(effect);
  const emptied = typed.replaceAll(UNSET, "");
  const ifEmpty =
    emptied !== typed && emptied.startsWith("/") && vitalLoss(realEntry(join(emptied)), recursive, around);
  if (ifEmpty) return { rule: "delete.vital", what: `if a variable is empty, this deletes ${ifEmpty}` };
  const unknown: Finding = { rule: "delete.unknown-target", what: `${around.name(typed)} is known only at run time` };
  if (!typed.startsWith("/")) return unknown;

  for (const linked of throughLinks(typed)) {
    const finding = await judgeDelete({ ...effect, path: linked }, around, earlier);
    if (finding) return finding;
  }
  const path = realEntry(typed);
  const vital = vitalLoss(path, recursive, around);
  if (vital && isUnknown(path)) return unknown;
  if (vital)
    return {
      rule: "delete.vital",
      what: `deleting ${around.name(path)} takes ${vital} with it`,
      instead: "Name the files that should go.",
    };
  if (await around.isDisposable(path)) return judgeContents(effect, path, true, around, earlier);
  if ((await around.zoneOf(path)) === "outside") return judgeOutside(path, recursive, around);
  if (isLiteral(path) && fileInfo(path)?.isFile && !around.isNew(path) && (await isSecretFile(path, around))) {
    return {
      rule: "secret.overwrite",
      what: `${around.name(path)} holds secrets, and would be deleted`,
      instead: "Leave the deleting to the user.",
    };
  }
  if (!isInside(around.root(), path) && (await around.added()).includes(path)) {
    return {
      rule: "delete.uncommitted",
      what: `all of ${around.name(path)} would be lost`,
      instead: "Leave the deleting to the user.",
    };
  }
  return judgeContents(effect, path, false, around, earlier);
}
