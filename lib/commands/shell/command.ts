// One simple command: its assignments, redirections and arguments, and then the program that it names.
import { type Assignment, type Command, parse, type Redirection } from "../../deps/unbash.ts";
import { isFileEffect } from "../effects.ts";
import { FIELD, UNKNOWN } from "../marks.ts";
import { Call, FROM_GIT } from "../programs/call.ts";
import { isListed } from "../programs/options.ts";
import { dispatch } from "./dispatch.ts";
import { COMMAND_COST, type Shell } from "./state.ts";
import { expandArguments, expandText, joinParts } from "./words.ts";

/** What these are given ends up in variables, not on the screen. */
const LOADS = "export env eval source . declare typeset";
/** These tell nothing of what they read. */
export const COUNTS = /^(?:wc|(?:sha\d*|md5|ck|b2)sum|ssh-add)$/;
const PRINTS_NOTHING = /^(?::|true|)$/;

/** Runs `work`. If it `applies`, what that reads is not shown to anyone. */
export function silently<T>(shell: Shell, applies: boolean, work: () => T): T {
  const since = shell.effects.length;
  const result = work();
  if (applies) shell.retract(since, ({ kind }) => kind === "read");
  return result;
}

function assign(shell: Shell, { name, value, append, index }: Assignment): void {
  if (index) expandText(shell, index);
  const isList = value.type === "ArrayValue";
  const values = isList
    ? expandArguments(shell, value.elements).map((list) => list.join(FIELD))
    : expandText(shell, value);
  const starts = append || index ? shell.scope.get(name).map((old) => old + (isList || index ? FIELD : "")) : [""];
  shell.spend((starts[0]?.length ?? 0) / 100);
  shell.scope.set(
    name,
    starts.flatMap((start) => values.map((ending) => start + ending)),
  );
}

/** Runs `work` with its input and output redirected. `name` is the program, where there is just one. */
export function redirected(
  shell: Shell,
  redirects: readonly Redirection[],
  stdin: string,
  work: (stdin: string) => string,
  name?: string,
): string {
  const since = shell.effects.length;
  let input = stdin;
  const outputs: { call: Call; target: string; appends: boolean; isStdout: boolean }[] = [];
  for (const redirect of redirects) {
    if (redirect.type === "HereDoc") {
      input = redirect.body.parts ? joinParts(shell, redirect.body.parts, false).join("\n") : redirect.body.text;
      continue;
    }
    const { operator, descriptor } = redirect;
    const targets = redirect.target ? expandText(shell, redirect.target) : [];
    if (operator === "<<<") input = `${targets.join("\n")}\n`;
    for (const target of operator === "<<<" ? [] : targets) {
      if (operator.endsWith("&") && /^(?:\d+-?|-)$/.test(target)) continue;
      for (const call of shell.scope.get("PWD").map((cwd) => new Call(shell, [], "", cwd, dispatch))) {
        const isStdout = descriptor?.type !== "FileDescriptor" || descriptor.value === 1;
        if (!operator.startsWith("<")) outputs.push({ call, target, appends: operator.endsWith(">>"), isStdout });
        else input = silently(shell, COUNTS.test(name ?? ""), () => call.read(target));
      }
    }
  }
  const loaded = shell.effects.length;
  const output = work(input);
  // A loop that prints and writes nothing only loads its input, as `while read …; do export …; done < .env` does.
  if (name === undefined && output === "" && shell.effects.slice(loaded).every(({ kind }) => kind === "run")) {
    shell.retract(since, ({ kind }) => kind === "read");
  }
  if (outputs.length === 0) return output;
  const bringsNothing = output === FROM_GIT || (output === "" && PRINTS_NOTHING.test(name ?? "group"));
  const wasRead = new Set(shell.effects.slice(since).map((effect) => effect.kind === "read" && effect.path));
  for (const { call, target, appends, isStdout } of outputs) {
    // In `sed … file > file`, the shell empties the file before the program reads it.
    const empties =
      wasRead.has(call.resolve(target)) ||
      (isStdout && (bringsNothing || (/^(?:cat|echo|printf)$/.test(name ?? "") && !output.trim())));
    call.write(appends ? "append" : empties ? "truncate" : "overwrite", target, isStdout ? output : UNKNOWN);
  }
  return outputs.some(({ isStdout }) => isStdout) ? "" : output;
}

export function simpleCommand(shell: Shell, command: Command, stdin: string): string {
  const name = command.name?.value ?? "";
  const words = [...(command.name ? [command.name] : []), ...command.args].filter((word) => word.type === "Word");
  shell.piped = stdin;
  const since = shell.effects.length;
  const argvs = expandArguments(shell, words);
  const loaded = isListed(LOADS, name) ? shell.retract(since, ({ kind }) => kind === "read") : [];
  if (name !== "env") for (const { path } of loaded.filter(isFileEffect)) shell.load(path);
  const assignments = [...command.prefix, ...command.args].filter((part) => part.type === "Assignment");
  const assignAll = (exports: boolean) =>
    silently(shell, exports, () => {
      for (const assignment of assignments) {
        assign(shell, assignment);
        if (exports) shell.scope.export(assignment.name);
      }
    });

  const run = (input: string): string => {
    shell.spend(COMMAND_COST);
    for (const { name: alias, value } of name === "alias" ? assignments : [])
      if (value.type === "Word") shell.functions.set(alias, parse(`${value.value} "$@"`));
    if (!command.name || isListed("export declare typeset local readonly", name)) {
      const exports = name === "export" || Boolean(argvs[0]?.includes("-x"));
      assignAll(exports);
      if (command.name && command.args.every(({ text }) => /^-[px]$/.test(text)))
        new Call(shell, [], "", "/", dispatch).printsEnvironment();
      for (const word of exports ? (argvs[0] ?? []) : []) shell.scope.export(word);
      // `$(<file)` prints the file.
      return command.redirects.some(({ operator }) => operator === "<") ? input : "";
    }
    const runAll = () => {
      const folders = shell.scope.get("PWD");
      const calls = argvs.flatMap((argv) => folders.map((cwd) => new Call(shell, argv, input, cwd, dispatch)));
      const outputs = new Set<string>();
      if (calls.length === 1) return dispatch(calls[0] as Call);
      shell.scope.oneOf(calls.map((call) => () => outputs.add(dispatch(call))));
      return [...outputs].join("\n");
    };
    if (assignments.length === 0) return runAll();
    // `A=1 command` sets A for that command alone, and only after its arguments were expanded.
    const before = assignments.map((assignment) => [assignment.name, shell.scope.get(assignment.name)] as const);
    assignAll(true);
    const output = runAll();
    for (const [variable, values] of before) shell.scope.set(variable, values);
    return output;
  };
  return redirected(shell, command.redirects, stdin, run, name);
}
