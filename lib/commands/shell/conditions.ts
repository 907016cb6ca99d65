// What a condition tells about the commands that depend on it.

import { resolve } from "../../deps/path.ts";
import type { SyntaxNode } from "../../deps/unbash.ts";
import type { Shell } from "./shell-state.ts";

export function isCommand(node: SyntaxNode | undefined, names: string[]): boolean {
  if (node?.type === "BraceGroup") return isCommand(node.body.commands.at(-1)?.command, names);
  return node?.type === "Command" && names.includes(node.name?.value ?? "");
}

export const leaves = (node: SyntaxNode): boolean => isCommand(node, ["exit", "return", "continue", "break", "die"]);

export const isTest = (node: SyntaxNode): boolean =>
  node.type === "TestCommand" || isCommand(node, ["[", "test", "grep", "false", "command", "which"]);

function wordsOfTest(node: SyntaxNode | undefined): string[] {
  if (node?.type === "TestCommand") return wordsOfTest(node.expression);
  if (node?.type === "TestNot") return ["!", ...wordsOfTest(node.operand)];
  if (node?.type === "TestUnary") return [node.operator, node.operand.value];
  if (node?.type !== "Command" || !isCommand(node, ["[", "test"])) return [];
  return node.args.map((arg) => (arg.type === "Word" ? arg.value : "")).filter((word) => word !== "]");
}

/** Runs what depends on a test's outcome. In `[ -f .env ] || cp .env.example .env`, nothing is overwritten. */
export function given(shell: Shell, test: SyntaxNode | undefined, succeeded: boolean, work: () => string): string {
  const [, negated, file] = /^(! )?-[efs] (\S+)$/.exec(wordsOfTest(test).join(" ")) ?? [];
  const absent = file && Boolean(negated) === succeeded ? resolve(shell.scope.get("PWD")[0] ?? "/", file) : undefined;
  return absent ? shell.within({ absent }, work) : work();
}
