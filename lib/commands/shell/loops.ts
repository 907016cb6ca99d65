// A loop's body is followed once for each item, and a wildcard is one item. These make up for that.
import { resolve } from "../../deps/path.ts";
import { forEachChild, type SyntaxNode } from "../../deps/unbash.ts";
import { existing } from "../disk.ts";
import { DEEP, isLiteral, isUnknown, VARYING } from "../marks.ts";
import type { Shell } from "./shell-state.ts";

const MOST_ROUNDS = 200;
const ONLY_RENAMES = ["mv", "mkdir", "echo", "printf", "basename", "dirname", "date", "[", "test", "let", "continue"];

function nodesIn(shell: Shell, top: SyntaxNode): SyntaxNode[] {
  const nodes = [top];
  for (const node of nodes) forEachChild(node, (child) => void nodes.push(child));
  shell.spend(nodes.length);
  return nodes;
}

/** A variable that is counted up has another value in each round. */
export function markCounters(shell: Shell, body: SyntaxNode): void {
  for (const node of nodesIn(shell, body)) {
    const isSum = node.type === "Assignment" && node.text.includes("$((");
    const name = isSum ? node.name : node.type === "ArithmeticCommand" && /[a-z_]\w*/i.exec(node.body)?.[0];
    if (name) shell.scope.set(name, [VARYING]);
  }
}

/** Whether renamed files collide depends on their real names, so such a loop is followed file by file. */
export function roundsOf(shell: Shell, items: string[], body: SyntaxNode): string[] {
  if (items.every(isLiteral) || shell.context.remote) return items;
  const names = nodesIn(shell, body).flatMap((node) => (node.type === "Command" && node.name ? node.name.value : []));
  const [cwd = "/", otherCwd] = shell.scope.get("PWD");
  if (names.includes("mv") && names.every((name) => ONLY_RENAMES.includes(name)) && !otherCwd) {
    const files = items.flatMap((item) => {
      const found = isLiteral(item) || isUnknown(item) || item.includes(DEEP) ? [] : existing(resolve(cwd, item));
      return found.length === 0
        ? item
        : found.map((path) => (item.startsWith("/") ? path : path.replace(`${cwd}/`, "")));
    });
    if (files.length <= MOST_ROUNDS && files.every(isLiteral)) return files;
  }
  markCounters(shell, body);
  return items;
}
