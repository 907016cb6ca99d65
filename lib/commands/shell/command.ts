// One simple command: its assignments and arguments, and then the program that it names.
import { type Assignment, type Command, parse } from "../../deps/unbash.ts";
import { FIELD, untagged } from "../marks.ts";
import { redirected } from "./redirects.ts";
import { COMMAND_COST, type Shell } from "./shell-state.ts";
import { expandArguments, expandText } from "./words.ts";

/** The grammar gives these assignments as arguments. */
const DECLARATIONS = ["export", "declare", "typeset", "local", "readonly"];

function assign(shell: Shell, { name, value, append, index }: Assignment, exports: boolean): void {
  const position = index ? Number(expandText(shell, index)[0]) - Number(shell.scope.isOn("zsh")) : Number.NaN;
  const isList = value.type === "ArrayValue";
  const values = isList
    ? expandArguments(shell, value.elements).map((list) => list.join(FIELD))
    : expandText(shell, value);
  const starts = append || index ? shell.scope.get(name).map((old) => old + (isList || index ? FIELD : "")) : [""];
  shell.spend((starts[0]?.length ?? 0) / 100);
  const placed = (start: string, ending: string) => {
    const elements = position >= 0 && !append ? start.split(FIELD).slice(0, -1) : [];
    return position < elements.length ? elements.with(position, ending).join(FIELD) : start + ending;
  };
  shell.scope.set(
    name,
    starts.flatMap((start) => values.map((ending) => placed(start, ending))),
  );
  if (exports) shell.scope.export(name);
  if (shell.scope.isOn("xtrace")) shell.print(values.join(""));
}

/** `export` and its kin. Without anything to set, or with `-p`, they print. */
function declare(shell: Shell, [name, ...args]: string[], assignments: Assignment[]): string {
  const flags = args.filter((arg) => arg.startsWith("-")).join("");
  const operands = args.filter((arg) => !arg.startsWith("-"));
  const exports = name === "export" || flags.includes("x");
  for (const assignment of assignments) assign(shell, assignment, exports);
  if (assignments.length === 0 && operands.length === 0) return /[fF]/.test(flags) ? "" : shell.environment(exports);
  if (flags.includes("p")) return operands.flatMap((variable) => shell.scope.get(variable)).join("\n");
  for (const operand of operands) {
    const [variable = "", ...value] = operand.split("=");
    shell.loadFrom(variable);
    if (value.length > 0) shell.scope.set(untagged(variable), [value.join("=")]);
    if (exports) shell.scope.export(untagged(variable));
  }
  return "";
}

/** Starts each argument list that the words may become, in each folder that the shell may be in. */
function startAll(shell: Shell, argvs: string[][], stdin: string): string {
  const folders = shell.scope.get("PWD");
  const starts = argvs.flatMap((argv) => folders.map((cwd) => () => shell.walker.start(argv, stdin, cwd)));
  if (starts.length === 1) return starts[0]?.() ?? "";
  const outputs = new Set<string>();
  shell.scope.oneOf(starts.map((start) => () => outputs.add(start())));
  return [...outputs].join("\n");
}

/** `A=1 command` sets A for that command alone, and only after its arguments were expanded. */
function withVariables(shell: Shell, assignments: Assignment[], work: () => string): string {
  if (assignments.length === 0) return work();
  const before = assignments.map(({ name }) => [name, shell.scope.get(name)] as const);
  for (const assignment of assignments) assign(shell, assignment, true);
  const output = work();
  for (const [name, values] of before) shell.scope.set(name, values);
  return output;
}

export function simpleCommand(shell: Shell, command: Command, stdin: string): string {
  const name = command.name?.value;
  const words = [...(command.name ? [command.name] : []), ...command.args].filter((word) => word.type === "Word");
  const assignments = [...command.prefix, ...command.args].filter((part) => part.type === "Assignment");
  shell.piped = stdin;
  const argvs = expandArguments(shell, words);

  return redirected(shell, command.redirects, stdin, (input) => {
    shell.spend(COMMAND_COST);
    if (name === undefined) {
      for (const assignment of assignments) assign(shell, assignment, false);
      // `$(<file)` prints the file.
      return command.redirects.some(({ operator }) => operator === "<") ? input : "";
    }
    if (DECLARATIONS.includes(name)) return declare(shell, argvs[0] ?? [], assignments);
    for (const { name: alias, value } of name === "alias" ? assignments : []) {
      if (value.type === "Word") shell.functions.set(alias, parse(`${value.value} "$@"`));
    }
    return withVariables(shell, assignments, () => startAll(shell, argvs, input));
  });
}
