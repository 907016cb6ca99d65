// Works out, without running anything, which programs a hook's command starts.
import { type Command, parse, type SyntaxNode, type Word, type WordPart } from "../deps/unbash.ts";
import { plainCommand } from "../install/registration.ts";
import { asString } from "../text/json.ts";
import type { Entry, Environment } from "./entries.ts";

export interface Argument {
  typed: string;
  /** Undefined when it is known only at run time. */
  value: string | undefined;
  /** The variables in it whose value the shell splits at spaces. */
  unquoted: string[];
}

export interface Calls {
  /** Each is a program and its arguments. */
  calls: Argument[][];
  /** Whether the command is one call and nothing else. */
  isPlain: boolean;
}

/** After one of these, what runs depends on a test or on a changed environment. */
const CHANGES_COURSE = /^(?:\[|test|command|which|type|hash|\.|source|export|eval|exit)$/;

function expand(part: Word | WordPart, env: Environment): string | undefined {
  const joined = (parts: readonly WordPart[]) => {
    const values = parts.map((inner) => expand(inner, env));
    return values.includes(undefined) ? undefined : values.join("");
  };
  switch (part.type) {
    case "Word":
      return part.parts ? joined(part.parts) : part.value;
    case "DoubleQuoted":
      return joined(part.parts);
    case "Literal":
    case "SingleQuoted":
      return part.value;
    case "SimpleExpansion":
      return env[part.text.slice(1)];
    case "ParameterExpansion": {
      const { parameter, operation, prefix } = part;
      if (operation?.type === "Default" && operation.operator.endsWith("-")) {
        return env[parameter] || expand(operation.operand, env);
      }
      return operation || prefix ? undefined : env[parameter];
    }
    default:
      return undefined;
  }
}

function argumentOf(word: Word, env: Environment): Argument {
  const value = expand(word, env);
  const unquoted = (word.parts ?? []).flatMap((part) => {
    if (part.type === "SimpleExpansion") return part.text.slice(1);
    return part.type === "ParameterExpansion" ? part.parameter : [];
  });
  const isUnderHome = /^~(?:\/|$)/.test(word.text) && value !== undefined;
  return { typed: word.text, value: isUnderHome ? `${env.HOME}${value.slice(1)}` : value, unquoted };
}

/** Undefined stands for anything but a simple command. */
function commandsIn(node: SyntaxNode): (Command | undefined)[] {
  if (node.type === "Statement") return commandsIn(node.command);
  if (node.type === "Script" || node.type === "AndOr" || node.type === "Pipeline")
    return node.commands.flatMap(commandsIn);
  return [node.type === "Command" ? node : undefined];
}

function shellCalls(text: string, env: Environment): Calls {
  const commands = commandsIn(parse(text));
  const calls: Argument[][] = [];
  for (const command of commands) {
    const setsPath = command?.prefix.some((part) => part.type === "Assignment" && part.name === "PATH");
    if (!command?.name || setsPath || CHANGES_COURSE.test(command.name.value)) break;
    const words = [command.name, ...command.args.filter((word) => word.type === "Word")];
    calls.push(words.slice(command.name.value === "exec" ? 1 : 0).map((word) => argumentOf(word, env)));
  }
  const [only] = commands;
  const isBare = commands.length === 1 && only?.prefix.length === 0 && only.suffix.length === only.args.length;
  return { calls, isPlain: isBare && calls[0]?.every(({ value }) => value !== undefined) === true };
}

export const isExecForm = ({ hook }: Entry): boolean => Array.isArray(hook.args);

export function callsOf(entry: Entry): Calls {
  const { hook, env } = entry;
  if (hook.type !== "command" || hook.shell === "powershell" || !asString(hook.command))
    return { calls: [], isPlain: false };
  if (!isExecForm(entry)) return shellCalls(plainCommand(asString(hook.command)), env);
  const call = [hook.command, hook.args].flat().map((word) => {
    const typed = asString(word);
    const value = typed.replace(/\$\{(CLAUDE_PROJECT_DIR|CLAUDE_PLUGIN_ROOT)\}/g, (all, name) => env[name] ?? all);
    return { typed, value: value.includes("${CLAUDE_PLUGIN_DATA}") ? undefined : value, unquoted: [] };
  });
  return { calls: [call], isPlain: true };
}
