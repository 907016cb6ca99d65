// The git subcommands that discard uncommitted work, or put it somewhere safe.
import { fileInfo } from "../../system/read-files.ts";
import type { Call } from "../call.ts";
import type { Discard, Work } from "../effects.ts";
import { CHANGED, DEEP, isLiteral, isUnknown, show, UNKNOWN, UNTRACKED, untagged, wildcards } from "../marks.ts";
import type { Options } from "../options.ts";
import type { Program } from "../program.ts";
import { move } from "./file-tools.ts";
import { pathspecOf } from "./git-pathspecs.ts";

const TRACKED: Work[] = ["staged", "unstaged"];

function discard(call: Call, work: Work[], pathspecs: string[] = [], more: Partial<Discard> = {}): undefined {
  const recurses =
    call.args.includes("--recurse-submodules") ||
    call.shell.gitSettings.some((setting) => /^submodule\.recurse=(?:true|1)/i.test(setting));
  const named =
    pathspecs.length > 0 && pathspecs.every((spec) => isLiteral(spec) && spec !== ".")
      ? pathspecs.map(show)
      : undefined;
  return call.git({
    kind: "discard",
    work,
    ...pathspecOf(call, pathspecs),
    named,
    ...(recurses && { reaches: "submodules" }),
    ...more,
  });
}

function noteSwitch(call: Call, options: Options, creates: string): void {
  const branch = options.value(creates) ?? options.operands[0];
  if (branch) call.git({ kind: "switch", branch: untagged(branch) });
}

const listed = (options: Options, operands: string[]): string[] =>
  options.has("--pathspec-from-file") ? [UNKNOWN] : operands;

function looksLikePath(call: Call, operand: string): boolean {
  if (isUnknown(operand)) return operand.includes(CHANGED);
  return !isLiteral(operand) || /^[.:]|[*?]|\.[a-z]+$/.test(operand) || Boolean(fileInfo(call.resolve(operand)));
}

/** The interactive forms discard only what they are told to on stdin. */
function checkout(call: Call): undefined {
  const options = call.options("-b -B --orphan --pathspec-from-file", { long: "--force" });
  const { operands, dashesAt } = options;
  const pathspecs = listed(options, operands.slice(dashesAt ?? 0));
  if (
    dashesAt === undefined &&
    (options.has("-b -B") || (operands.length === 1 && !looksLikePath(call, operands[0] ?? ".")))
  )
    noteSwitch(call, options, "-b -B");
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
  if (unstages && !options.has("-W --worktree"))
    return call.git({ kind: "unstage", ...pathspecOf(call, options.operands) });
  if (options.has("-p --patch")) return call.stdin ? discard(call, ["unstaged"]) : undefined;
  const pathspecs = listed(options, options.operands);
  return pathspecs.length > 0 ? discard(call, unstages ? TRACKED : ["unstaged"], pathspecs) : undefined;
}

function reset(call: Call): undefined {
  const options = call.options("", { long: "--hard --merge --soft" });
  if (options.has("--hard --merge")) return discard(call, TRACKED);
  const movesHead = /^(?:HEAD|@)[~^]/.test(options.operands[0] ?? "") || options.has("--soft");
  const pathspecs = options.operands.filter((operand) => operand !== "HEAD");
  return call.git(movesHead ? { kind: "unsettle" } : { kind: "unstage", ...pathspecOf(call, pathspecs) });
}

function clean(call: Call): undefined {
  const options = call.options("-e --exclude", { long: "--force --dry-run" });
  const isForced =
    options.has("-f --force") || call.shell.gitSettings.some((setting) => /^clean\.requireForce=/i.test(setting));
  if (options.has("-n --dry-run") || !(options.has("-i --interactive") ? call.stdin : isForced)) return undefined;
  const work: Work[] = options.has("-X") ? ["ignored"] : options.has("-x") ? ["untracked", "ignored"] : ["untracked"];
  const pathspec = pathspecOf(call, options.operands.length > 0 ? options.operands : ["."]);
  // With -X, a pattern adds to what is ignored, and so to what is deleted. Only a negated one spares anything.
  const patterns = options
    .values("-e --exclude")
    .flatMap((pattern) => (pattern.startsWith("!") === options.has("-X") ? pattern.replace(/^!/, "") : []));
  const spared = patterns.map((name) => `/${DEEP}/${wildcards(name.replace(/^\/|\/$/g, ""))}`);
  return discard(call, work, options.operands, {
    paths: pathspec.paths,
    except: [...(pathspec.except ?? []), ...spared],
    sparesFolders: !options.has("-d") && options.operands.length === 0,
    reaches: options.values("-f --force").length > 1 ? "repositories" : undefined,
  });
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
  return call.git({ kind: "stash", work, ...pathspecOf(call, action === "push" ? pathspecs : []) });
}

function switchBranch(call: Call): void {
  const options = call.options("-c -C", { long: "--force --discard-changes" });
  noteSwitch(call, options, "-c -C");
  if (options.has("-f --force --discard-changes")) discard(call, TRACKED);
}

function mv(call: Call): void {
  const options = call.options();
  const replaced = options.operands.slice(-1).filter((to) => !call.isFolder(to));
  if (options.has("-f --force") && replaced.length > 0) discard(call, TRACKED, replaced);
  move(call.from(call.cwd, ["mv", "-n", "--", ...options.operands]));
}

function rm(call: Call): void {
  const options = call.options("", { long: "--force --cached --dry-run" });
  if (options.has("-n --dry-run") || options.operands.length === 0) return;
  const keepsFiles = options.has("--cached");
  if (options.has("-f --force") && !keepsFiles)
    discard(call, TRACKED, options.operands, { reaches: "submodules", emptiesSubmodules: true });
  call.git({ kind: keepsFiles ? "unstage" : "remove-tracked", ...pathspecOf(call, options.operands) });
}

function add(call: Call): void {
  const options = call.options();
  const known = options.operands.map((spec) => (spec === UNTRACKED ? "." : spec)).filter((spec) => !isUnknown(spec));
  const namesNothing = options.operands.length > 0 ? known.length === 0 : !options.has("-A --all -u --update");
  if (namesNothing || options.has("-n --dry-run -p --patch -N")) return;
  const work: Work[] = options.has("-u --update") ? ["unstaged"] : ["unstaged", "untracked"];
  call.git({
    kind: "stage",
    work: options.has("-f --force") ? [...work, "ignored"] : work,
    ...pathspecOf(call, known),
  });
}

function commit(call: Call): string {
  const options = call.options("-m --message -F --file -C -c --author --date");
  const work: Work[] = options.operands.length > 0 || options.has("-a --all") ? TRACKED : ["staged"];
  call.publish(options.values("-m --message"));
  if (!options.has("--dry-run")) call.git({ kind: "commit", work, ...pathspecOf(call, options.operands) });
  return UNKNOWN;
}

function apply(call: Call): void {
  if (call.options().has("-R --reverse") && untagged(call.stdin) === CHANGED) discard(call, ["unstaged"]);
  else call.git({ kind: "unsettle" });
}

const discardsTracked = (call: Call) => discard(call, TRACKED);
const unsettles = (call: Call) => call.git({ kind: "unsettle" });
const DISCARDS = "git.discard-changes";

function merge(call: Call): void {
  const { operands } = call.options("-m --message -F --file -s --strategy -X --strategy-option");
  if (!call.shell.context.hiddenBy) call.git({ kind: "merge", branches: operands });
}

export const WORK_TREE_COMMANDS: Program[] = [
  {
    names: ["checkout"],
    follow: checkout,
    stops: { "git checkout -- .": DISCARDS },
    passes: ["git checkout main", "git checkout -- README.md"],
  },
  {
    names: ["restore"],
    follow: restore,
    stops: { "git restore src/index.ts": DISCARDS },
    passes: ["git restore --staged ."],
  },
  { names: ["reset"], follow: reset, stops: { "git reset --hard": DISCARDS }, passes: ["git reset HEAD~1"] },
  {
    names: ["clean"],
    follow: clean,
    stops: { "git clean -fd": DISCARDS, "git clean -fX": DISCARDS },
    passes: ["git clean -nd", "git clean -fdX dist"],
  },
  {
    names: ["stash"],
    follow: stash,
    readOnly: [{ opens: ["list|show"], unless: ["--output"] }],
    stops: { "git stash clear": "git.drop-stash", "git stash && git clean -fd": DISCARDS },
    passes: ["git stash -u && git clean -fd"],
  },
  { names: ["switch"], follow: switchBranch, stops: { "git switch -f main": DISCARDS }, passes: ["git switch main"] },
  {
    names: ["checkout-index"],
    does: [{ with: ["-f|--force"], follow: discardsTracked }],
    stops: { "git checkout-index -af": DISCARDS },
  },
  {
    names: ["read-tree"],
    does: [{ with: ["--reset -u"], follow: discardsTracked }],
    stops: { "git read-tree --reset -u HEAD": DISCARDS },
  },
  {
    names: ["mv"],
    does: [{ unless: ["-n|--dry-run"], follow: mv }],
    stops: { "git mv -f README.md src/index.ts": DISCARDS },
  },
  {
    names: ["rm"],
    follow: rm,
    stops: { "git rm -rf src": DISCARDS, "git rm .gitignore && git clean -f": DISCARDS },
    passes: ["git rm --cached .env"],
  },
  { names: ["add", "stage"], follow: add, stops: { "git add -f .env": "secret.commit" }, passes: ["git add -A"] },
  {
    names: ["update-index"],
    does: [{ with: ["--add"], follow: (call) => add(call.from(call.cwd, ["add", "-f", ...call.options().operands])) }],
    stops: { "git update-index --add .env": "secret.commit" },
  },
  { names: ["commit"], follow: commit, passes: ["git commit -am 'Save' && git reset --hard"] },
  {
    names: ["apply"],
    does: [{ unless: ["--check|--stat|--numstat|--cached"], follow: apply }],
    stops: { "git diff | git apply -R": DISCARDS },
  },
  {
    names: ["merge"],
    does: [{ with: ["--squash|--no-commit"], follow: unsettles }],
    follow: merge,
    stops: { "git stash && git merge --squash main && git reset --hard": DISCARDS },
  },
  {
    names: ["cherry-pick", "revert"],
    does: [{ with: ["-n|--no-commit"], follow: unsettles }],
    passes: ["git revert -n HEAD"],
  },
];
