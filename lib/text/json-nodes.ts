// What the editors of JSON text have in common.
import { type Node, parseTree } from "../deps/jsonc.ts";

/** The way to a value: names in objects, and places in lists. */
export type Keys = (string | number)[];

export const endOf = (node: Node): number => node.offset + node.length;

export const splice = (text: string, from: number, to: number, insert = ""): string =>
  text.slice(0, from) + insert + text.slice(to);

export const lineEndOf = (text: string): string => /\r\n?|\n/.exec(text)?.[0] ?? "\n";

/** Of two equal keys the last one counts, as it does for the client. */
export const propertyOf = (object: Node | undefined, key: string): Node | undefined =>
  object?.type === "object"
    ? object.children?.findLast((property) => property.children?.[0]?.value === key)
    : undefined;

export function nodeAt(text: string, keys: Keys): Node | undefined {
  return keys.reduce<Node | undefined>(
    (node, key) => (typeof key === "number" ? node?.children?.[key] : propertyOf(node, key)?.children?.[1]),
    parseTree(text),
  );
}
