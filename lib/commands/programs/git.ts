// Git's own options and aliases. Its subcommands have records of their own.

import { gitConfigTexts } from "../../git/config-files.ts";
import { unlessUnreadable } from "../../system/errors.ts";
import { quoted } from "../../text/shell-word.ts";
import { followProgram, isReadOnly } from "../behaviour.ts";
import type { Call } from "../call.ts";
import { isLiteral } from "../marks.ts";
import type { Program } from "../program.ts";
import { recordFitting, recordNamed, shelf } from "../shelf.ts";
import { HISTORY_COMMANDS } from "./git-history.ts";
import { READING_COMMANDS } from "./git-reading.ts";
import { WORK_TREE_COMMANDS } from "./git-work-tree.ts";
import { SEARCH_COMMANDS } from "./searchers.ts";

export const GIT_COMMANDS = [
  shelf(READING_COMMANDS),
  shelf(SEARCH_COMMANDS),
  shelf(HISTORY_COMMANDS),
  shelf(WORK_TREE_COMMANDS),
];
const GLOBAL_VALUED = "-C -c --git-dir --work-tree --namespace --config-env --super-prefix --attr-source";

function aliasOf({ name, cwd, shell }: Call): string | undefined {
  const given = shell.gitSettings.findLast((setting) => setting.toLowerCase().startsWith(`alias.${name}=`));
  if (given || !/^[\w-]+$/.test(name)) return given?.slice(given.indexOf("=") + 1);
  const sections = (unlessUnreadable(() => gitConfigTexts(cwd)) ?? []).flatMap((config) =>
    config.split(/^[ \t]*\[/m).filter((section) => /^alias\]/i.test(section)),
  );
  const settings = sections.join("\n").matchAll(new RegExp(`^[ \\t]*${name}[ \\t]*=[ \\t]*(.+)`, "gim"));
  const value = [...settings].at(-1)?.[1];
  return value?.trim().replace(/^"(.*)"$/, (_, inner: string) => inner.replace(/\\(.)/g, "$1"));
}

function subcommand(call: Call): string | undefined {
  const { name, args, shell } = call;
  const record = recordNamed(GIT_COMMANDS, name) ?? recordFitting(GIT_COMMANDS, name);
  // A setting may name a program for git to start.
  if (!record || !isReadOnly(call, record) || shell.gitSettings.length > 0) call.mayWrite();
  if (record) return followProgram(call, record);
  const alias = aliasOf(call);
  if (!alias) return undefined;
  // Git ignores an alias that has the name of one of its commands, so `am = am -3` is no loop.
  shell.gitSettings = [...shell.gitSettings, `alias.${name}=`];
  return call.script(`${alias.startsWith("!") ? alias.slice(1) : `git ${alias}`} ${args.map(quoted).join(" ")}`);
}

function git(call: Call): string | undefined {
  const { shell } = call;
  const options = call.options(GLOBAL_VALUED, { leading: true });
  const [name, ...args] = options.operands;
  if (args[0] === "-h" || (args.at(-1) === "-h" && args.every((arg) => /^--?\w/.test(arg)))) return undefined;
  const variable = (key: string) => shell.scope.own(`GIT_${key}`)?.[0] ?? "";
  const given: string[] = [];
  for (let at = 0; at < Math.min(Number(variable("CONFIG_COUNT")), 20); at++)
    given.push(`${variable(`CONFIG_KEY_${at}`)}=${variable(`CONFIG_VALUE_${at}`)}`);
  given.push(...options.values("-c"));
  for (const setting of given) call.script(/^core\.(?:pager|editor|sshCommand)=(.*)/is.exec(setting)?.[1] ?? "");
  const workTree =
    options.value("--work-tree") ?? (isLiteral(variable("WORK_TREE").charAt(0)) && variable("WORK_TREE"));
  let { cwd } = call;
  for (const step of [...options.values("-C"), workTree]) if (step) cwd = call.resolve(step, cwd);

  if (variable("EXTERNAL_DIFF")) call.mayWrite();
  const before = shell.gitSettings;
  shell.gitSettings = [...before, ...given];
  const output = subcommand(call.from(cwd, options.operands));
  if (name !== "config") shell.gitSettings = before;
  return output;
}

export const GIT: Program[] = [
  {
    names: ["git"],
    // Each subcommand's record takes this back where it does not hold.
    readOnly: true,
    follow: git,
    stops: {
      "git -C src checkout .": "git.discard-changes",
      "git -c alias.wipe='reset --hard' wipe": "git.discard-changes",
    },
    passes: ["git reset --hard --help"],
  },
  {
    names: ["git-*"],
    follow: (call) => call.run(["git", call.name.slice("git-".length), ...call.args]),
    stops: { "git-filter-repo --path src": "git.erase-history" },
  },
];
