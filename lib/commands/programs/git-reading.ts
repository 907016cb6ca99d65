// The git subcommands that only print.

import { findRepository } from "../../git/repository.ts";
import { unlessUnreadable } from "../../system/errors.ts";
import { fileInfo } from "../../system/read-files.ts";
import type { Call } from "../call.ts";
import type { ChangesOrigin } from "../effects.ts";
import { CHANGED, FROM_GIT, isLiteral, tagsIn, UNKNOWN, UNTRACKED } from "../marks.ts";
import type { Options } from "../options.ts";
import type { Program } from "../program.ts";
import { pathspecOf } from "./git-pathspecs.ts";

const SHOW_VALUED = "-S -G -n -e -L --grep --author --format --since --output";
const NAMES_ONLY = "--stat --shortstat --name-only --name-status --numstat --quiet --no-patch -s -t";
/** The client cuts the output of a command long before this many patches. */
const MOST_COMMITS = 200;

/** The tags of the files whose content it prints. */
function contentShown(call: Call, options: Options): string {
  call.file("overwrite", options.value("--output"));
  if (options.has(NAMES_ONLY)) return "";
  const contents = options.operands.map((operand) => {
    const [prefix = "", revision = "HEAD"] = /^([^:]*):(?:\d:)?(?![!^(])/.exec(operand) ?? [];
    return call.read(operand.slice(prefix.length), { revision });
  });
  return tagsIn(contents.join("")).join("");
}

/** The tag of the changes that it prints. `chosen` are the options that pick them. */
function changesShown(call: Call, options: Options, command: ChangesOrigin["command"], chosen: string[]): string {
  if (options.has(NAMES_ONLY) || call.shell.context.remote) return "";
  const isPath = (operand: string, at: number) =>
    options.dashesAt === undefined ? !isLiteral(operand) || fileInfo(call.resolve(operand)) : at >= options.dashesAt;
  const revisions = [...chosen, ...options.operands.filter((operand, at) => !isPath(operand, at))];
  const pathspec = pathspecOf(call, options.operands.filter(isPath));
  return call.shell.tag({ kind: "changes", folder: call.cwd, command, revisions, ...pathspec });
}

const namesFile = ({ operands }: Options): boolean => operands.some((operand) => operand.includes(":"));

function printFile(call: Call): string {
  const options = call.options(SHOW_VALUED);
  return (namesFile(options) ? FROM_GIT : UNKNOWN) + contentShown(call, options);
}

function show(call: Call): string {
  const options = call.options(SHOW_VALUED);
  return printFile(call) + (namesFile(options) ? "" : changesShown(call, options, "show", []));
}

function log(call: Call): string {
  const options = call.options(`${SHOW_VALUED} --max-count`);
  const count = options.value("-n --max-count") ?? call.args.find((arg) => /^-\d+$/.test(arg))?.slice(1);
  const chosen = [
    `--max-count=${Math.min(Number(count) || MOST_COMMITS, MOST_COMMITS)}`,
    ...call.args.filter((arg) => ["--all", "--branches", "--remotes"].includes(arg)),
    ...["--grep", "--author", "--since"].flatMap((name) => options.values(name).map((value) => `${name}=${value}`)),
    ...["-S", "-G"].flatMap((name) =>
      options
        .values(name)
        .filter(Boolean)
        .map((value) => name + value),
    ),
  ];
  return printFile(call) + changesShown(call, options, "log", chosen);
}

function diff(call: Call): string {
  const options = call.options(SHOW_VALUED);
  if (options.has("--no-index") || call.shell.context.remote) return CHANGED + contentShown(call, options);
  call.file("overwrite", options.value("--output"));
  return CHANGED + changesShown(call, options, "diff", options.has("--cached --staged") ? ["--cached"] : []);
}

function revParse(call: Call): string | undefined {
  if (call.meets({ with: ["--abbrev-ref HEAD"] })) return "HEAD\n";
  const repository = call.shell.context.remote ? undefined : unlessUnreadable(() => findRepository(call.cwd));
  if (call.args.includes("--show-toplevel")) return repository?.worktree;
  return call.meets({ with: ["--git-dir|--absolute-git-dir|--git-common-dir"] }) ? repository?.gitDir : undefined;
}

const DISCARDS = "git.discard-changes";

export const READING_COMMANDS: Program[] = [
  {
    names: ["status", "ls-tree", "rev-list", "show-ref", "merge-base", "describe", "shortlog", "name-rev"],
    readOnly: true,
    passes: ["git status"],
  },
  {
    names: ["for-each-ref", "check-ignore", "check-attr", "count-objects", "ls-remote", "diff-index", "diff-tree"],
    readOnly: true,
    passes: ["git check-ignore .env"],
  },
  {
    names: ["show"],
    readOnly: true,
    follow: show,
    stops: { "git show HEAD:src/index.ts > src/index.ts": DISCARDS, "git show HEAD:.env": "secret.read" },
  },
  { names: ["cat-file", "blame"], readOnly: true, follow: printFile, stops: { "git blame .env": "secret.read" } },
  {
    names: ["diff"],
    readOnly: true,
    follow: diff,
    stops: { "git diff --no-index .env .env.example": "secret.read" },
    passes: ["git diff --stat .env"],
  },
  {
    names: ["log"],
    readOnly: [{ unless: ["--output"] }],
    does: [{ with: ["-p|-u|--patch"], follow: log }],
    stops: { "git log -p .env": "secret.read" },
  },
  {
    names: ["ls-files"],
    readOnly: true,
    does: [
      { with: ["-m|--modified"], prints: () => CHANGED },
      { with: ["-o|--others"], prints: () => UNTRACKED },
    ],
    stops: { "git ls-files -m | xargs git checkout": DISCARDS },
  },
  {
    names: ["rev-parse"],
    readOnly: true,
    prints: revParse,
    stops: { 'rm -rf "$(git rev-parse --git-dir)"': "delete.vital" },
  },
  {
    names: ["symbolic-ref"],
    readOnly: [{ unless: ["* *", "-d|--delete"] }],
    prints: () => "HEAD\n",
    passes: ["git symbolic-ref --short HEAD"],
  },
  {
    names: ["credential", "credential-*"],
    does: [{ with: ["fill|get"], prints: "credential" }],
    stops: { "git credential fill": "secret.read" },
  },
];
