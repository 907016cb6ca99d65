// The options that install, uninstall and bundle share.
import { type Choice, chosenFeatures, FEATURES } from "../contract/install-record.ts";
import { join } from "../deps/path.ts";
import { projectScope, type Scope, userScope } from "../install/scope.ts";
import { didYouMean } from "../text/suggest.ts";
import { existingFolder, holdsUsersFolder } from "./project.ts";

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

export function scopeOf({ user, project }: { user?: boolean; project?: boolean }, typed: string | undefined): Scope {
  if (user === project) throw new Error("Say where: --user, or --project [DIR].");
  if (user && typed !== undefined) throw new Error("--user takes no folder. Set CLAUDE_CONFIG_DIR to choose one.");
  if (user) return userScope();
  const folder = existingFolder(typed ?? ".");
  if (holdsUsersFolder(folder)) throw new Error(`${join(folder, ".claude")} is your own Claude folder. Use --user.`);
  return projectScope(folder);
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
