// Follows a command line as the shell would, running nothing. Each step returns what it would print.
import {
  type AndOr,
  type For,
  forEachChild,
  type If,
  type ParsedScript,
  type Pipeline,
  parse,
  type Select,
  type Statement,
  type SyntaxNode,
} from "../../deps/unbash.ts";
import { Call } from "../call.ts";
import type { Effect } from "../effects.ts";
import { tagsIn } from "../marks.ts";
import { simpleCommand } from "./command.ts";
import { given, isCommand, isTest, leaves } from "./conditions.ts";
import { dispatch } from "./dispatch.ts";
import { markCounters, roundsOf } from "./loops.ts";
import { redirected } from "./redirects.ts";
import { COMMAND_COST, Shell, tooDeep } from "./shell-state.ts";
import { expandArguments, expandText } from "./words.ts";
import { withBashLoops, withBashRedirections } from "./zsh.ts";

function assumeCdMayFail(shell: Shell): void {
  if (shell.ifCdFails.length > 0) shell.scope.set("PWD", [...shell.scope.get("PWD"), ...shell.ifCdFails.splice(0)]);
}

/** Exactly one of the branches runs. */
function oneOf(shell: Shell, branches: (() => string)[]): string {
  const outputs: string[] = [];
  shell.scope.oneOf(branches.map((branch) => () => outputs.push(shell.within({ route: shell.newRoute() }, branch))));
  return outputs.join("");
}
const maybe = (shell: Shell, work: () => string): string => oneOf(shell, [work, () => ""]);

function andOr(shell: Shell, { commands, operators }: AndOr, stdin: string): string {
  const lastOr = operators.lastIndexOf("||");
  // What comes before a real fallback may have failed, so nothing after it can rely on it.
  const lastFallback = commands.findLastIndex(
    (command, index) => operators[index - 1] === "||" && !leaves(command) && !isCommand(command, ["true", ":"]),
  );
  let attempt = shell.newRoute();
  let output = "";
  let index = 0;
  // What follows a test may not run. What follows any other success is taken to run.
  const runUpToTest = (): string => {
    for (let command = commands[index]; command; command = commands[index]) {
      const [previous, follows] = [commands[index - 1], operators[index - 1] !== "||"];
      const hiddenBy = lastOr >= 0 && index <= lastOr + 1 ? "||" : undefined;
      const run = () =>
        given(shell, previous, follows, () => shell.hiding(hiddenBy, () => walk(shell, command, stdin)));
      if (follows) output += index < lastFallback ? shell.within({ route: attempt }, run) : run();
      else if (leaves(command)) {
        shell.ifCdFails = [];
        output += shell.scope.subshell(run);
      } else {
        assumeCdMayFail(shell);
        attempt = shell.newRoute();
        const fallback = maybe(shell, run);
        output = output ? output + tagsIn(fallback).join("") : fallback;
      }
      index++;
      if (isTest(command)) break;
    }
    return "";
  };
  runUpToTest();
  maybe(shell, () => {
    while (index < commands.length) runUpToTest();
    return "";
  });
  return output;
}

function list(shell: Shell, statements: readonly Statement[], stdin: string): string {
  const outputs = statements.map((statement) => {
    const decides = statement === statements.at(-1) || shell.scope.isOn("errexit");
    return shell.hiding(statement.background ? "&" : decides ? undefined : ";", () => walk(shell, statement, stdin));
  });
  return outputs.join("");
}

function statement(shell: Shell, { command, background }: Statement, stdin: string): string {
  const outer = shell.ifCdFails.splice(0);
  const run = () => walk(shell, command, stdin);
  const output = background ? shell.within({ isBackground: true }, () => shell.scope.subshell(run)) : run();
  if (command.type !== "Command" || !shell.scope.isOn("errexit")) assumeCdMayFail(shell);
  shell.ifCdFails = outer;
  return output;
}

function pipeline(shell: Shell, { commands, prefixes }: Pipeline, stdin: string): string {
  const isNegated = prefixes.some(({ type }) => type === "Negation");
  const stage = (input: string, command: SyntaxNode): string => {
    const isLast = command === commands.at(-1);
    const run = () => walk(shell, command, input);
    // zsh runs the last stage in the shell itself.
    const staysInShell = isLast && (commands.length === 1 || shell.scope.isOn("zsh"));
    const hiddenBy = isNegated ? "condition" : isLast || shell.scope.isOn("pipefail") ? undefined : "pipe";
    return shell.hiding(hiddenBy, () => (staysInShell ? run() : shell.scope.subshell(run)));
  };
  return shell.within({ pipelineStart: shell.effects.length }, () => commands.reduce(stage, stdin));
}

function ifElse(shell: Shell, node: If, stdin: string): string {
  const branches = [node, ...node.elif].map(({ clause, then }) => {
    const last = clause.commands.at(-1)?.command;
    return () => {
      // In `if cd x; then …`, the body runs only where the `cd` worked.
      const printed = clause.commands.map(({ command }) => walk(shell, command, stdin)).join("");
      if (last?.type === "Pipeline" && last.prefixes.length > 0) assumeCdMayFail(shell);
      shell.ifCdFails = [];
      return tagsIn(printed).join("") + given(shell, last, true, () => walk(shell, then, stdin));
    };
  });
  const test = node.clause.commands.at(-1)?.command;
  const otherwise = () => given(shell, test, false, () => (node.else ? walk(shell, node.else, stdin) : ""));
  return oneOf(shell, [...branches, otherwise]);
}

function loop(shell: Shell, { name, wordlist, body }: For | Select, stdin: string): string {
  const items = wordlist ? expandArguments(shell, wordlist).flat() : shell.scope.get("@");
  const outputs = [...new Set(roundsOf(shell, items, body))].map((item) => {
    shell.scope.set(name.value, [item]);
    return walk(shell, body, stdin);
  });
  return outputs.join("");
}

function compound(shell: Shell, node: SyntaxNode, stdin: string): string {
  const inner = (child: SyntaxNode) => walk(shell, child, stdin);
  switch (node.type) {
    case "If":
      return ifElse(shell, node, stdin);
    case "Case":
      for (const word of [node.word, ...node.items.flatMap((item) => item.pattern)]) expandText(shell, word);
      return oneOf(shell, [...node.items.map((item) => () => inner(item.body)), () => ""]);
    case "While":
      markCounters(shell, node.body);
      return maybe(shell, () => inner(node.clause) + inner(node.body));
    case "For":
    case "Select":
      return loop(shell, node, stdin);
    default: {
      // Tests, arithmetic and the like act only through the commands inside them.
      let output = "";
      shell.spend(1);
      if (node.type === "ArithmeticCommand") markCounters(shell, node);
      forEachChild(node, (child) => {
        output += inner(child);
      });
      return node.type === "ArithmeticFor" ? output : "";
    }
  }
}

function walk(shell: Shell, node: SyntaxNode, stdin: string): string {
  switch (node.type) {
    case "Script":
    case "CompoundList":
      if (node.type === "Script") checkErrors(shell, node);
      return shell.nested(() => list(shell, node.commands, stdin));
    case "Statement":
      return statement(shell, node, stdin);
    case "AndOr":
      return andOr(shell, node, stdin);
    case "Pipeline":
      return pipeline(shell, node, stdin);
    case "Command":
      return simpleCommand(shell, node, stdin);
    case "Redirected":
      return redirected(shell, node.redirects, stdin, (input) => walk(shell, node.command, input));
    case "Subshell":
      return shell.scope.subshell(() => walk(shell, node.body, stdin));
    case "BraceGroup":
      return walk(shell, node.body, stdin);
    case "Function":
      shell.functions.set(node.name.value, node.body);
      return "";
    case "Word":
      expandText(shell, node);
      return "";
    default:
      return shell.hiding("condition", () => compound(shell, node, stdin));
  }
}

function checkErrors(shell: Shell, { errors = [] }: ParsedScript): void {
  if (errors.some(({ message }) => message.includes("depth exceeded"))) throw tooDeep();
  if (errors.length > 0) shell.effects.push({ kind: "syntax-error" });
}

/** The user's shell may be one that accepts more than Bash, so a syntax error does not hide what follows it. */
function evaluate(shell: Shell, code: string, stdin: string): string {
  let output = "";
  for (let rest = withBashRedirections(code); rest; ) {
    shell.spend(COMMAND_COST + rest.length);
    let script = parse(rest);
    if (script.errors) {
      rest = withBashLoops(rest);
      script = parse(rest);
    }
    output += walk(shell, script, stdin);
    const failedAt = script.errors?.at(-1)?.pos;
    rest = failedAt === undefined ? "" : rest.slice(Math.max(failedAt + 1, script.commands.at(-1)?.end ?? 0));
  }
  return output;
}

/** Everything that a command line would do, in order. `variables` holds at least `PWD` and `HOME`. */
export function effectsOfCommand(command: string, variables: Record<string, string>, isZsh: boolean): Effect[] {
  const shell: Shell = new Shell({
    walk: (node, stdin) => walk(shell, node, stdin),
    evaluate: (code, stdin) => evaluate(shell, code, stdin),
    start: (argv, stdin, cwd) => dispatch(new Call(shell, argv, stdin, cwd)),
  });
  for (const [name, value] of Object.entries(variables)) shell.scope.set(name, [value]);
  shell.scope.set("IFS", [" "]);
  shell.scope.turn("zsh", isZsh);
  shell.print(evaluate(shell, command, "") + shell.runTraps());
  return shell.effects;
}
