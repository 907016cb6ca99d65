// The options that install, uninstall, bundle, doctor and config share.
import { type Choice, chosenFeatures, FEATURES } from "../contract/choice.ts";
import { dirname, join, resolve } from "../deps/path.ts";
import { findRepository, realFolder } from "../git/repository.ts";
import { projectScope, type Scope, userScope } from "../install/scope.ts";
import { claudeDir, homeDir } from "../system/places.ts";
import { runtime } from "../system/runtime.ts";
import { didYouMean } from "../text/suggest.ts";

export const SCOPE_OPTIONS = {
  user: { type: "boolean" },
  project: { type: "boolean" },
  "dry-run": { type: "boolean", short: "n" },
} as const;

export const CHOICE_OPTIONS = {
  only: { type: "string", multiple: true },
  without: { type: "string", multiple: true },
} as const;

export const CHOICE_HELP = `  --only LIST     Just these features: ${FEATURES.join(", ")}
  --without LIST  All features but these`;

function existingFolder(typed: string): string {
  if (!runtime.stat(typed)?.isDirectory) throw new Error(`${resolve(typed)} is not a folder.`);
  return resolve(typed);
}

const holdsUsersFolder = (folder: string): boolean =>
  realFolder(folder) === realFolder(homeDir()) || realFolder(join(folder, ".claude")) === realFolder(claudeDir());

export function scopeOf({ user, project }: { user?: boolean; project?: boolean }, typed: string | undefined): Scope {
  if (user === project) throw new Error("Say where: --user, or --project [DIR].");
  if (user && typed !== undefined) throw new Error("--user takes no folder. Set CLAUDE_CONFIG_DIR to choose one.");
  if (user) return userScope();
  const folder = existingFolder(typed ?? ".");
  if (holdsUsersFolder(folder)) throw new Error(`${join(folder, ".claude")} is your own Claude folder. Use --user.`);
  return projectScope(folder);
}

/** The folder that was typed, or else the nearest one in this repository that has a `.claude`. */
export function projectOf(typed: string | undefined): string {
  if (typed !== undefined) return existingFolder(typed);
  const top = findRepository(runtime.cwd())?.worktree;
  for (let folder = runtime.cwd(); !holdsUsersFolder(folder); folder = dirname(folder)) {
    if (folder === top || runtime.stat(join(folder, ".claude"))) return folder;
    if (folder === dirname(folder)) break;
  }
  return runtime.cwd();
}

function featureNames(lists: string[] | undefined): string[] | undefined {
  const names = lists?.flatMap((list) => list.toLowerCase().match(/[^\s,]+/g) ?? []);
  const unknown = names?.find((name) => !FEATURES.some((feature) => feature === name));
  if (unknown === undefined) return names && FEATURES.filter((feature) => names.includes(feature));
  throw new Error(
    `Unknown feature "${unknown}".${didYouMean(unknown, FEATURES) || ` There are ${FEATURES.join(", ")}.`}`,
  );
}

/** Undefined when neither option is given. */
export function typedChoice({ only, without }: Choice): Choice | undefined {
  const choice = { only: featureNames(only), without: featureNames(without) };
  if (chosenFeatures(choice).length === 0) throw new Error("That leaves no feature.");
  return only || without ? choice : undefined;
}
