// Follows a command line as Bash would, running nothing. Each step returns what it would print.
import { type AndOr, forEachChild, type ParsedScript, parse, type SyntaxNode } from "../../deps/unbash.ts";
import type { Effect } from "../effects.ts";
import { TOKEN } from "../marks.ts";
import { EXITS_ON_ERROR, PIPES_FAIL, runTraps } from "./builtins.ts";
import { COUNTS, redirected, silently, simpleCommand } from "./command.ts";
import { given, isCommand, isTest, leaves } from "./conditions.ts";
import { COMMAND_COST, Shell, tooDeep } from "./state.ts";
import { expandArguments, expandText } from "./words.ts";

const savesWork = ({ kind }: Effect): boolean => kind === "stage" || kind === "commit" || kind === "stash";

function assumeCdMayFail(shell: Shell): void {
  if (shell.ifCdFails.length > 0) shell.scope.set("PWD", [...shell.scope.get("PWD"), ...shell.ifCdFails.splice(0)]);
}

/** One of the branches runs, so none can be relied on to have saved any work. */
function oneOf(shell: Shell, branches: (() => string)[]): string {
  const since = shell.effects.length;
  const outputs: string[] = [];
  shell.scope.oneOf(branches.map((branch) => () => outputs.push(branch())));
  shell.retract(since, savesWork);
  return outputs.join("");
}
const maybe = (shell: Shell, work: () => string): string => oneOf(shell, [work, () => ""]);

function andOr(shell: Shell, { commands, operators }: AndOr, stdin: string): string {
  let since = shell.effects.length;
  let output = "";
  const lastOr = operators.lastIndexOf("||");
  const rest = [...commands.entries()].reverse();
  // What follows a test may not run. What follows any other success is taken to run.
  const runUpToTest = (): string => {
    for (let next = rest.pop(); next; next = rest.pop()) {
      const [index, command] = next;
      const follows = operators[index - 1] !== "||";
      const hiddenBy = index <= lastOr + 1 && lastOr >= 0 ? "||" : undefined;
      const run = () =>
        given(shell, commands[index - 1], follows, () => shell.hiding(hiddenBy, () => walk(shell, command, stdin)));
      if (follows) output += run();
      else if (leaves(command)) {
        shell.ifCdFails = [];
        shell.scope.subshell(run);
      } else {
        assumeCdMayFail(shell);
        if (!isCommand(command, /^(?:true|:)$/)) shell.retract(since, savesWork);
        since = shell.effects.length;
        const fallback = maybe(shell, run);
        output ||= fallback;
      }
      if (isTest(command)) break;
    }
    return "";
  };
  runUpToTest();
  maybe(shell, () => {
    while (rest.length > 0) runUpToTest();
    return "";
  });
  return output;
}

function checkDepth({ errors }: ParsedScript): void {
  if (errors?.some(({ message }) => /depth exceeded/.test(message))) throw tooDeep();
}

function walk(shell: Shell, node: SyntaxNode, stdin: string): string {
  const inner = (child: SyntaxNode | undefined, input = stdin) => (child ? walk(shell, child, input) : "");
  switch (node.type) {
    case "Script":
    case "CompoundList":
      if (node.type === "Script") checkDepth(node);
      return shell.nested(() => {
        const outputs = node.commands.map((statement) => {
          const decides = statement === node.commands.at(-1) || shell.scope.get(EXITS_ON_ERROR).join() === "on";
          return shell.hiding(statement.background ? "&" : decides ? undefined : ";", () => inner(statement));
        });
        return outputs.join("");
      });
    case "Statement": {
      const outer = shell.ifCdFails.splice(0);
      const output = node.background ? shell.scope.subshell(() => inner(node.command)) : inner(node.command);
      const stopsHere = node.command.type === "Command" && shell.scope.get(EXITS_ON_ERROR).join() === "on";
      if (!stopsHere) assumeCdMayFail(shell);
      shell.ifCdFails = outer;
      return output;
    }
    case "AndOr":
      return andOr(shell, node, stdin);
    case "Pipeline":
      if (node.commands.length === 1) {
        const isNegated = node.prefixes.some(({ type }) => type === "Negation");
        return shell.hiding(isNegated ? "condition" : undefined, () => inner(node.commands[0]));
      }
      return silently(shell, isCommand(node.commands.at(-1), COUNTS) && node.commands.length === 2, () =>
        node.commands.reduce((input, command) => {
          const decides = command === node.commands.at(-1) || shell.scope.get(PIPES_FAIL).join() === "on";
          return shell.hiding(decides ? undefined : "pipe", () => shell.scope.subshell(() => inner(command, input)));
        }, stdin),
      );
    case "Command":
      return simpleCommand(shell, node, stdin);
    case "Redirected":
      return redirected(shell, node.redirects, stdin, (input) => inner(node.command, input));
    case "Subshell":
      return shell.scope.subshell(() => inner(node.body));
    case "BraceGroup":
      return inner(node.body);
    case "Function":
      shell.functions.set(node.name.value, node.body);
      return "";
    case "If": {
      const branches = [node, ...node.elif].map(({ clause, then }) => {
        const last = clause.commands.at(-1)?.command;
        return () => {
          // In `if cd x; then …`, the body runs only where the `cd` worked.
          for (const { command } of clause.commands) shell.hiding("condition", () => inner(command));
          if (last?.type === "Pipeline" && last.prefixes.length > 0) assumeCdMayFail(shell);
          shell.ifCdFails = [];
          return given(shell, last, true, () => inner(then));
        };
      });
      return oneOf(shell, [
        ...branches,
        () => given(shell, node.clause.commands.at(-1)?.command, false, () => inner(node.else)),
      ]);
    }
    case "Case":
      for (const word of [node.word, ...node.items.flatMap((item) => item.pattern)]) expandText(shell, word);
      return oneOf(shell, [...node.items.map((item) => () => inner(item.body)), () => ""]);
    case "While":
      return maybe(shell, () => shell.hiding("condition", () => inner(node.clause)) + inner(node.body));
    case "For":
    case "Select": {
      const items = node.wordlist ? expandArguments(shell, node.wordlist).flat() : shell.scope.get("@");
      const outputs = [...new Set(items)].map((item) => {
        shell.scope.set(node.name.value, [item]);
        return inner(node.body);
      });
      return outputs.join("");
    }
    case "Word":
      expandText(shell, node);
      return "";
    default:
      // Tests, arithmetic and the like act only through the commands inside them.
      shell.spend(1);
      forEachChild(node, (child) => inner(child));
      return "";
  }
}

/** The user's shell may be one that accepts more than Bash, so a syntax error does not hide what follows it. */
function evaluate(shell: Shell, code: string, stdin: string): string {
  let output = "";
  for (let rest = code; rest; ) {
    shell.spend(COMMAND_COST + rest.length);
    const script = parse(rest);
    output += walk(shell, script, stdin);
    const failedAt = script.errors?.at(-1)?.pos;
    rest = failedAt === undefined ? "" : rest.slice(Math.max(failedAt + 1, script.commands.at(-1)?.end ?? 0));
  }
  return output;
}

/** Everything that a Bash command line would do, in order. `variables` holds at least `PWD` and `HOME`. */
export function effectsOfCommand(command: string, variables: Record<string, string>): Effect[] {
  const shell: Shell = new Shell(
    (node, stdin) => walk(shell, node, stdin),
    (code, stdin) => evaluate(shell, code, stdin),
  );
  for (const [name, value] of Object.entries(variables)) shell.scope.set(name, [value]);
  shell.scope.set("IFS", [" "]);
  if (shell.evaluate(command, "").includes(TOKEN))
    shell.effects.push({ kind: "harm", rule: "secret.read", what: "a login token would enter the conversation" });
  runTraps(shell);
  return shell.effects;
}
