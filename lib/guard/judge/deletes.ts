import { existing, infoOf, realPath } from "../../commands/disk.ts";
import type { FileEffect, Finding } from "../../commands/effects.ts";
import { ANY, DEEP, isLiteral, isUnknown, matcher, STAR, show, UNSET } from "../../commands/marks.ts";
import { basename, dirname, join, relative } from "../../deps/path.ts";
import { isInside } from "../../system/places.ts";
import { someOf } from "../../text/shorten.ts";
import type { Ledger } from "./ledger.ts";
import { fixedPart, isTempPath, type Places, realEntry } from "./places.ts";

/** Output that tools make again, whether or not git is told to ignore it. */
const GENERATED =
  /(?:^|\/)(?:node_modules|dist|build|out|target|coverage|__pycache__|\.?venv|[^/]+\.egg-info|\.(?:next|nuxt|turbo|cache|parcel-cache|svelte-kit|gradle|tox|terraform|(?:pytest|mypy|ruff)_cache|DS_Store))(?:\/|$)|\.(?:py[co]|o|class|tsbuildinfo|log|tmp|swp|orig|rej)$/;
/** What in `.git` can go without loss. */
const GIT_LEFTOVER = /\.lock$|^(?:hooks\/|rebase-|sequencer|[A-Z_]+_(?:HEAD|MSG|EDITMSG)$|gc\.|worktrees\/.|lfs\/tmp)/;
const GIT_CORE = /^(?:objects|refs|logs|modules|HEAD|index|config|packed-refs|hooks)(?:\/|$)/;

/** The home folder, the project, a repository's history, or something that holds one of them. */
export function vitalLoss(pattern: string, recursive: boolean, places: Places): string | undefined {
  const covers = matcher(pattern, recursive);
  const everythingIn = (folder: string) => [STAR, ANY, `${DEEP}/${ANY}`].some((all) => pattern === join(folder, all));
  if ((pattern === "/" && recursive) || everythingIn("/")) return "the whole system";
  if (covers(places.home()) || everythingIn(places.home())) return "the home folder";
  if (covers(places.project()) || covers(places.root())) return "the whole project";
  const history = places.repository()?.commonDir ?? join(places.root(), ".git");
  const inHistory = relative(history, pattern);
  const isCore = GIT_CORE.test(inHistory) && !GIT_LEFTOVER.test(inHistory);
  return isCore || covers(join(history, "HEAD")) || covers(history) || covers(join(places.root(), ".git"))
    ? "the project's git history"
    : undefined;
}

/** Whether a path came into being during this conversation. */
function isNew(path: string, places: Places): boolean {
  const started = infoOf(places.situation.transcript)?.createdMs;
  return Boolean(started) && (infoOf(path)?.createdMs ?? 0) >= (started ?? 0);
}

async function lossInProject(pattern: string, recursive: boolean, places: Places, ledger: Ledger) {
  const folder = fixedPart(pattern);
  if (!infoOf(folder) || (isLiteral(pattern) && !(recursive && infoOf(folder)?.isDirectory))) return undefined;
  const covers = matcher(pattern, recursive);
  const repository = places.repositoryOf(folder);
  const top = repository?.worktree ?? places.root();
  const isGenerated = (path: string) => GENERATED.test(relative(isInside(top, path) ? top : dirname(folder), path));
  if (!repository) {
    const lost = existing(pattern).filter((path) => !isGenerated(path) && !isNew(path, places));
    return lost.length > 0 ? `no git repository holds a copy of ${someOf(lost.map(places.name), 8)}` : undefined;
  }
  // Packages are installed from elsewhere, and asking git takes longer than all the rest.
  if (`${folder}/`.includes("/node_modules/", top.length)) return undefined;
  const unsaved = await ledger.unsavedIn(repository);
  if (!unsaved)
    return isGenerated(folder) ? undefined : `git did not say whether ${places.name(pattern)} holds uncommitted work`;
  const lost = unsaved.filter(({ path, work, isVague }) => {
    const target = isVague ? undefined : covers(path);
    if (!target || work === "staged" || work === "unstaged") return target;
    if (isGenerated(path) || (isNew(target, places) && isNew(path, places))) return false;
    return work === "untracked" || places.isSecret(path);
  });
  const names = [...new Set(lost.map(({ path }) => places.name(path)))];
  return names.length > 0 ? `uncommitted work would be lost: ${someOf(names, 8)}` : undefined;
}

function judgeRemote({ path, remote }: FileEffect): Finding | undefined {
  if (isTempPath(path) || GENERATED.test(path.slice(1))) return undefined;
  const name = show(path.replace("/remote-home", "~"));
  return { rule: "delete.remote", what: `${name} would be deleted on ${show(remote ?? "")}` };
}

/** Where a pattern leads when a wildcard among its folders matches a symbolic link. */
function throughLinks(pattern: string): string[] {
  const cut = pattern.lastIndexOf("/");
  const folders = pattern.slice(0, cut);
  if (isLiteral(folders) || isUnknown(folders) || folders.includes(DEEP)) return [];
  const linked = existing(realPath(folders)).filter((folder) => realPath(folder) !== folder);
  return linked.map((folder) => realPath(folder) + pattern.slice(cut)).filter((path) => existing(path).length > 0);
}

export async function judgeDelete(effect: FileEffect, places: Places, ledger: Ledger): Promise<Finding | undefined> {
  const { path: typed, recursive = false } = effect;
  if (effect.remote) return judgeRemote(effect);
  const emptied = typed.replaceAll(UNSET, "");
  const ifEmpty =
    emptied !== typed && emptied.startsWith("/") && vitalLoss(realEntry(join(emptied)), recursive, places);
  if (ifEmpty) return { rule: "delete.vital", what: `if a variable is empty, this deletes ${ifEmpty}` };
  const unknown: Finding = { rule: "delete.unknown-target", what: `${places.name(typed)} is known only at run time` };
  if (!typed.startsWith("/")) return unknown;

  for (const linked of throughLinks(typed)) {
    const finding = await judgeDelete({ ...effect, path: linked }, places, ledger);
    if (finding) return finding;
  }
  const path = realEntry(typed);
  const vital = vitalLoss(path, recursive, places);
  if (vital && isUnknown(path)) return unknown;
  if (vital) return { rule: "delete.vital", what: `deleting ${places.name(path)} takes ${vital} with it` };
  if (await places.isDisposable(path)) return undefined;
  if ((await places.zoneOf(path)) === "outside") {
    const isOneFile = isLiteral(path) && !(recursive && !infoOf(path)?.isFile);
    const inside = existing(isLiteral(path) ? join(path, ANY) : path).map((entry) => basename(entry));
    const contents = inside.length > 0 ? ` (${someOf(inside, 5)})` : "";
    const rule = isOneFile ? "delete.outside-file" : "delete.outside";
    return { rule, what: `${places.name(path)}${contents} is outside the project` };
  }
  if (isLiteral(path) && infoOf(path)?.isFile && places.isSecret(path) && !isNew(path, places)) {
    return { rule: "secret.overwrite", what: `${places.name(path)} holds secrets, and would be deleted` };
  }
  const isAdded = !isInside(places.root(), path) && (await places.added()).includes(path);
  const isCheckout = basename(path) === ".git" && infoOf(path)?.isDirectory && !isNew(path, places);
  if (isAdded || isCheckout) return { rule: "delete.uncommitted", what: `all of ${places.name(path)} would be lost` };
  const loss = await lossInProject(path, recursive, places, ledger);
  return loss ? { rule: "delete.uncommitted", what: loss } : undefined;
}
