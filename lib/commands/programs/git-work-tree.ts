// The git subcommands that discard uncommitted work, or put it somewhere safe.

import { infoOf } from "../disk.ts";
import type { Work } from "../effects.ts";
import { DEEP, isLiteral, isUnknown, STAR, UNKNOWN, wildcards } from "../marks.ts";
import type { Call, Programs } from "./call.ts";
import type { Options } from "./options.ts";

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

function discard(call: Call, work: Work[], pathspecs?: string[]): undefined {
  const excluded = pathspecs?.filter((spec) => EXCLUDES.test(spec) && isLiteral(spec)) ?? [];
  const except = excluded.map((spec) => call.resolve(wildcards(spec.replace(EXCLUDES, ""))));
  return call.git({ kind: "discard", work, paths: pathspecs ? pathsOf(call, pathspecs) : EVERYWHERE, except });
}

const listed = (options: Options, operands: string[]): string[] =>
  options.has("--pathspec-from-file") ? [UNKNOWN] : operands;

function looksLikePath(call: Call, operand: string): boolean {
  if (isUnknown(operand)) return operand.includes(CHANGED);
  return !isLiteral(operand) || /^[.:]|[*?]|\.[a-z]+$/.test(operand) || Boolean(infoOf(call.resolve(operand)));
}

/** The interactive forms discard only what they are told to on stdin. */
function checkout(call: Call): undefined {
  const options = call.options("-b -B --orphan --pathspec-from-file", { long: "--force" });
  const { operands, dashesAt } = options;
  const pathspecs = listed(options, operands.slice(dashesAt ?? 0));
  if (options.has("-f --force") && (pathspecs.length === 0 || (dashesAt === undefined && operands.length < 2))) {
    return discard(call, TRACKED);
  }
  if (options.has("-b -B --orphan --detach -t --track")) return undefined;
  if (options.has("-p --patch")) return call.stdin ? discard(call, ["unstaged"]) : undefined;
  const hasSource = dashesAt === undefined ? !looksLikePath(call, operands[0] ?? ".") : dashesAt > 0;
  const onlySwitches =
    pathspecs.length === 0 ||
    (dashesAt === undefined && hasSource && !options.has("--pathspec-from-file") && operands.length === 1);
  return onlySwitches ? undefined : discard(call, hasSource ? TRACKED : ["unstaged"], pathspecs);
}

function restore(call: Call): undefined {
  const options = call.options("-s --source --pathspec-from-file", { long: "--staged --worktree" });
  const unstages = options.has("-S --staged");
  if (unstages && !options.has("-W --worktree")) return call.git({ kind: "unstage" });
  if (options.has("-p --patch")) return call.stdin ? discard(call, ["unstaged"]) : undefined;
  return discard(call, unstages ? TRACKED : ["unstaged"], listed(options, options.operands));
}

function reset(call: Call): undefined {
  const options = call.options("", { long: "--hard --merge --soft" });
  if (options.has("--hard --merge")) return discard(call, TRACKED);
  const movesHead = /^(?:HEAD|@)[~^]/.test(options.operands[0] ?? "") || options.has("--soft");
  return call.git({ kind: movesHead ? "unsettle" : "unstage" });
}

function clean(call: Call): undefined {
  const options = call.options("-e --exclude", { long: "--force --dry-run" });
  const isForced =
    options.has("-f --force") || call.shell.gitSettings.some((setting) => /^clean\.requireForce=/i.test(setting));
  if (options.has("-n --dry-run") || !(options.has("-i --interactive") ? call.stdin : isForced)) return undefined;
  const work: Work[] = options.has("-X") ? ["ignored"] : options.has("-x") ? ["untracked", "ignored"] : ["untracked"];
  const paths = pathsOf(call, options.operands.length > 0 ? options.operands : ["."]);
  const except = options.has("-X")
    ? []
    : options.values("-e --exclude").map((name) => `/${DEEP}/${wildcards(name.replace(/^\/|\/$/g, ""))}`);
  return call.git({ kind: "discard", work, paths, except });
}

function stash(call: Call): undefined {
  const options = call.options("-m --message");
  const [action = "push", ...pathspecs] = options.dashesAt === 0 ? ["push", ...options.operands] : options.operands;
  const entry = (pathspecs[0] ?? "0").replace(/^stash@\{(\d+)\}$/, "$1");
  if (action === "drop" || action === "clear")
    return call.git({ kind: "drop-stash", entry: action === "drop" ? entry : undefined });
  if (action === "pop" || action === "apply")
    return call.git({ kind: "unstash", entry: action === "apply" ? entry : undefined });
  if ((action !== "push" && action !== "save") || options.has("-p --patch -S --staged")) return undefined;
  const work = [...TRACKED];
  if (options.has("-u --include-untracked -a --all")) work.push("untracked");
  if (options.has("-a --all")) work.push("ignored");
  const paths = action === "push" && pathspecs.length > 0 ? pathsOf(call, pathspecs) : EVERYWHERE;
  return call.git({ kind: "stash", work, paths });
}

const forcedBy = (flags: string) => (call: Call) =>
  call.options("-c -C", { long: "--force --discard-changes" }).has(flags) ? discard(call, TRACKED) : undefined;
const unsettlesWith = (flags: string) => (call: Call) =>
  call.options().has(flags) ? call.git({ kind: "unsettle" }) : undefined;

export const WORK_TREE: Programs = {
  checkout,
  restore,
  reset,
  clean,
  stash,
  switch: forcedBy("-f --force --discard-changes"),
  "checkout-index": forcedBy("-f --force"),
  "read-tree": (call) => (call.args.includes("--reset") ? forcedBy("-u")(call) : undefined),
  mv(call) {
    const options = call.options();
    const replaced = options.operands.slice(-1).filter((to) => !call.isFolder(to));
    if (options.has("-f --force") && !options.has("-n")) discard(call, TRACKED, replaced);
  },
  rm(call) {
    const options = call.options("", { long: "--force --cached --dry-run" });
    if (options.has("-f --force") && !options.has("--cached -n --dry-run")) discard(call, TRACKED, options.operands);
  },
  add(call) {
    const options = call.options();
    if (options.has("-n --dry-run -p --patch -N")) return;
    if (options.has("-f --force")) call.file("copy", options.operands);
    const known = options.operands.filter((spec) => !isUnknown(spec));
    const paths = options.operands.length > 0 ? pathsOf(call, known) : EVERYWHERE;
    call.git({ kind: "stage", work: options.has("-u --update") ? ["unstaged"] : ["unstaged", "untracked"], paths });
  },
  commit(call) {
    const options = call.options("-m --message -F --file -C -c --author --date");
    const isPartial = options.operands.length > 0;
    const work: Work[] = isPartial || options.has("-a --all") ? TRACKED : ["staged"];
    if (!options.has("--dry-run"))
      call.git({ kind: "commit", work, paths: isPartial ? pathsOf(call, options.operands) : EVERYWHERE });
  },
  apply(call) {
    const options = call.options();
    if (options.has("--check --stat --numstat --cached")) return undefined;
    return options.has("-R --reverse") && call.stdin === CHANGED
      ? discard(call, ["unstaged"])
      : call.git({ kind: "unsettle" });
  },
  merge: unsettlesWith("--squash --no-commit"),
  "cherry-pick": unsettlesWith("-n --no-commit"),
  revert: unsettlesWith("-n --no-commit"),
};
