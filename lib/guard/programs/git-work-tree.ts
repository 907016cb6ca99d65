// The git subcommands that discard uncommitted work, or put it somewhere safe.

import { infoOf } from "../disk.ts";
import type { GitEffect, Work } from "../effects.ts";
import { DEEP, isLiteral, isUnknown, STAR, UNKNOWN, wildcards } from "../marks.ts";
import type { Call, Program } from "./call.ts";
import { Options } from "./options.ts";

type Unplaced<Effect> = Effect extends unknown ? Omit<Effect, "folder"> : never;
export interface GitCall {
  call: Call;
  name: string;
  args: string[];
  /** The values of `git -c`. */
  settings: string[];
  emit(effect: Unplaced<GitEffect>): undefined;
}
export type Subcommands = Record<string, (git: GitCall) => ReturnType<Program>>;

/** The output of `git diff`: the changes, or the names of the changed files. */
export const CHANGED = `${UNKNOWN}(changes)`;
const TRACKED: Work[] = ["staged", "unstaged"];
const EVERYWHERE = [`/${DEEP}`];

const EXCLUDES = /^:(?:[!^]|\(exclude\))/;

/** In a pathspec, `*` crosses folders. One with other magic than "top" is taken to match everything. */
function pathsOf(call: Call, pathspecs: string[]): string[] {
  const included = pathspecs.filter((spec) => !EXCLUDES.test(spec));
  if (included.length < pathspecs.length && included.length === 0) return [call.cwd];
  return included.flatMap((typed) => {
    const spec = typed.replace(/^:(?:\/|\(top\))(?=\w)/, "/**/");
    if (spec.startsWith(":") || isUnknown(spec)) return EVERYWHERE;
    return call.resolve(wildcards(spec, DEEP).replaceAll(STAR, DEEP)).replace(/\/$/, "");
  });
}

function discard({ call, emit }: GitCall, work: Work[], pathspecs?: string[]): undefined {
  const excluded = pathspecs?.filter((spec) => EXCLUDES.test(spec) && isLiteral(spec)) ?? [];
  const except = excluded.map((spec) => call.resolve(wildcards(spec.replace(EXCLUDES, ""))));
  return emit({ kind: "discard", work, paths: pathspecs ? pathsOf(call, pathspecs) : EVERYWHERE, except });
}

const listed = (options: Options, operands: string[]): string[] =>
  options.has("--pathspec-from-file") ? [UNKNOWN] : operands;

function looksLikePath(call: Call, operand: string): boolean {
  if (isUnknown(operand)) return operand.includes(CHANGED);
  return !isLiteral(operand) || /^[.:]|[*?]|\.[a-z]+$/.test(operand) || Boolean(infoOf(call.resolve(operand)));
}

/** The interactive forms discard only what they are told to on stdin. */
function checkout(git: GitCall): undefined {
  const options = new Options(git.args, "-b -B --orphan --pathspec-from-file", { long: "--force" });
  const { operands, dashesAt } = options;
  const pathspecs = listed(options, operands.slice(dashesAt ?? 0));
  if (options.has("-f --force") && (pathspecs.length === 0 || (dashesAt === undefined && operands.length < 2))) {
    return discard(git, TRACKED);
  }
  if (options.has("-b -B --orphan --detach -t --track")) return undefined;
  if (options.has("-p --patch")) return git.call.stdin ? discard(git, ["unstaged"]) : undefined;
  const hasSource = dashesAt === undefined ? !looksLikePath(git.call, operands[0] ?? ".") : dashesAt > 0;
  const onlySwitches =
    pathspecs.length === 0 ||
    (dashesAt === undefined && hasSource && !options.has("--pathspec-from-file") && operands.length === 1);
  return onlySwitches ? undefined : discard(git, hasSource ? TRACKED : ["unstaged"], pathspecs);
}

function restore(git: GitCall): undefined {
  const options = new Options(git.args, "-s --source --pathspec-from-file", { long: "--staged --worktree" });
  const unstages = options.has("-S --staged");
  if (unstages && !options.has("-W --worktree")) return git.emit({ kind: "unstage" });
  if (options.has("-p --patch")) return git.call.stdin ? discard(git, ["unstaged"]) : undefined;
  return discard(git, unstages ? TRACKED : ["unstaged"], listed(options, options.operands));
}

function reset(git: GitCall): undefined {
  const options = new Options(git.args, "", { long: "--hard --merge --soft" });
  if (options.has("--hard --merge")) return discard(git, TRACKED);
  const movesHead = /^(?:HEAD|@)[~^]/.test(options.operands[0] ?? "") || options.has("--soft");
  return git.emit({ kind: movesHead ? "unsettle" : "unstage" });
}

function clean({ call, args, settings, emit }: GitCall): undefined {
  const options = new Options(args, "-e --exclude", { long: "--force --dry-run" });
  const isForced = options.has("-f --force") || settings.some((setting) => /^clean\.requireForce=/i.test(setting));
  if (options.has("-n --dry-run") || !(options.has("-i --interactive") ? call.stdin : isForced)) return undefined;
  const work: Work[] = options.has("-X") ? ["ignored"] : options.has("-x") ? ["untracked", "ignored"] : ["untracked"];
  const paths = pathsOf(call, options.operands.length > 0 ? options.operands : ["."]);
  const except = options.has("-X")
    ? []
    : options.values("-e --exclude").map((name) => `/${DEEP}/${wildcards(name.replace(/^\/|\/$/g, ""))}`);
  return emit({ kind: "discard", work, paths, except });
}

function stash({ call, args, emit }: GitCall): undefined {
  const options = new Options(args, "-m --message");
  const [action = "push", ...pathspecs] = options.dashesAt === 0 ? ["push", ...options.operands] : options.operands;
  const entry = (pathspecs[0] ?? "0").replace(/^stash@\{(\d+)\}$/, "$1");
  if (action === "drop" || action === "clear")
    return emit({ kind: "drop-stash", entry: action === "drop" ? entry : undefined });
  if (action === "pop" || action === "apply")
    return emit({ kind: "unstash", entry: action === "apply" ? entry : undefined });
  if ((action !== "push" && action !== "save") || options.has("-p --patch -S --staged")) return undefined;
  const work = [...TRACKED];
  if (options.has("-u --include-untracked -a --all")) work.push("untracked");
  if (options.has("-a --all")) work.push("ignored");
  const paths = action === "push" && pathspecs.length > 0 ? pathsOf(call, pathspecs) : EVERYWHERE;
  return emit({ kind: "stash", work, paths });
}

const forcedBy = (flags: string) => (git: GitCall) =>
  new Options(git.args, "-c -C", { long: "--force --discard-changes" }).has(flags) ? discard(git, TRACKED) : undefined;
const unsettlesWith = (flags: string) => (git: GitCall) =>
  new Options(git.args).has(flags) ? git.emit({ kind: "unsettle" }) : undefined;

export const WORK_TREE: Subcommands = {
  checkout,
  restore,
  reset,
  clean,
  stash,
  switch: forcedBy("-f --force --discard-changes"),
  "checkout-index": forcedBy("-f --force"),
  "read-tree": (git) => (git.args.includes("--reset") ? forcedBy("-u")(git) : undefined),
  mv(git) {
    const options = new Options(git.args);
    const replaced = options.operands.slice(-1).filter((to) => !git.call.isFolder(to));
    if (options.has("-f --force") && !options.has("-n")) discard(git, TRACKED, replaced);
  },
  rm(git) {
    const options = new Options(git.args, "", { long: "--force --cached --dry-run" });
    if (options.has("-f --force") && !options.has("--cached -n --dry-run")) discard(git, TRACKED, options.operands);
  },
  add({ call, args, emit }) {
    const options = new Options(args);
    if (options.has("-n --dry-run -p --patch -N")) return;
    if (options.has("-f --force")) call.file("copy", options.operands);
    const known = options.operands.filter((spec) => !isUnknown(spec));
    const paths = options.operands.length > 0 ? pathsOf(call, known) : EVERYWHERE;
    emit({ kind: "stage", work: options.has("-u --update") ? ["unstaged"] : ["unstaged", "untracked"], paths });
  },
  commit({ call, args, emit }) {
    const options = new Options(args, "-m --message -F --file -C -c --author --date");
    const isPartial = options.operands.length > 0;
    const work: Work[] = isPartial || options.has("-a --all") ? TRACKED : ["staged"];
    if (!options.has("--dry-run"))
      emit({ kind: "commit", work, paths: isPartial ? pathsOf(call, options.operands) : EVERYWHERE });
  },
  apply(git) {
    const options = new Options(git.args);
    if (options.has("--check --stat --numstat --cached")) return undefined;
    return options.has("-R --reverse") && git.call.stdin === CHANGED
      ? discard(git, ["unstaged"])
      : git.emit({ kind: "unsettle" });
  },
  merge: unsettlesWith("--squash --no-commit"),
  "cherry-pick": unsettlesWith("-n --no-commit"),
  revert: unsettlesWith("-n --no-commit"),
};
