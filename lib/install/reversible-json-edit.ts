// Edits that touch no other byte, and of which removing is the exact reverse of appending.
// jsonc-parser's own `modify` lays out the neighbouring lines anew.
import type { Node } from "../deps/jsonc.ts";
import { endOf, type Keys, lineEndOf, nodeAt, splice } from "../text/json-nodes.ts";

function existing(text: string, keys: Keys): Node {
  const node = nodeAt(text, keys);
  if (!node) throw new Error(`The settings have no ${keys.join(".")}.`);
  return node;
}

const stepOf = (text: string): string => /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";

function indentAt(text: string, offset: number): string {
  return /^[ \t]*/.exec(text.slice(text.lastIndexOf("\n", offset) + 1, offset))?.[0] ?? "";
}

/** On one line where `indent` is undefined. */
function render(text: string, value: unknown, indent: string | undefined): string {
  if (indent === undefined) return JSON.stringify(value);
  return JSON.stringify(value, null, stepOf(text)).replaceAll("\n", lineEndOf(text) + indent);
}

export function textAt(text: string, keys: Keys): string {
  const node = existing(text, keys);
  return text.slice(node.offset, endOf(node));
}

export function replaceText(text: string, keys: Keys, replacement: string): string {
  const node = existing(text, keys);
  return splice(text, node.offset, endOf(node), replacement);
}

export function replaceValue(text: string, keys: Keys, value: unknown): string {
  const indent = textAt(text, keys).includes("\n") ? indentAt(text, existing(text, keys).offset) : undefined;
  return replaceText(text, keys, render(text, value, indent));
}

/** Adds to the end of a list or, with a `key`, of an object. It is laid out as the entry before it is. */
export function append(text: string, keys: Keys, value: unknown, key?: string): string {
  const container = existing(text, keys);
  const last = container.children?.at(-1);
  if (!last) {
    const filled = key === undefined ? [value] : { [key]: value };
    return replaceText(text, keys, render(text, filled, indentAt(text, container.offset)));
  }
  const space = text.slice(text.slice(0, last.offset).trimEnd().length, last.offset);
  const isOwnLine = space.includes("\n");
  const indent = isOwnLine ? indentAt(text, last.offset) : undefined;
  const entry = (key === undefined ? "" : `${JSON.stringify(key)}: `) + render(text, value, indent);
  return splice(text, endOf(last), endOf(last), `,${isOwnLine ? lineEndOf(text) + indent : space}${entry}`);
}

/** Undefined when the entry is the only one in its list or object. */
export function remove(text: string, keys: Keys): string | undefined {
  const node = existing(text, keys);
  const entry = node.parent?.type === "property" ? node.parent : node;
  const siblings = entry.parent?.children ?? [];
  const [previous, next] = [siblings[siblings.indexOf(entry) - 1], siblings[siblings.indexOf(entry) + 1]];
  if (previous) return splice(text, endOf(previous), endOf(entry));
  return next && splice(text, entry.offset, next.offset);
}
