// Changes one value in a config's text, and leaves every comment beside the key that it was written for.
import { type Node, parseTree } from "../deps/jsonc.ts";
import { endOf, lineEndOf, nodeAt, propertyOf, splice } from "../text/json-nodes.ts";

/** On one line, spaced as people write it. */
const render = (value: unknown): string =>
  JSON.stringify(value, null, 1)
    .replace(/(?<=\[)\n *|\n *(?=\])/g, "")
    .replace(/\n */g, " ");

const nested = (keys: string[], value: unknown): unknown => keys.reduceRight((inner, key) => ({ [key]: inner }), value);

/** Where the comma is between two offsets that have only space and comments besides, or -1. */
function commaBetween(text: string, from: number, to: number): number {
  const gap = text.slice(from, to).replace(/\/\/[^\r\n]*|\/\*[\s\S]*?\*\//g, (comment) => " ".repeat(comment.length));
  return gap.includes(",") ? from + gap.indexOf(",") : -1;
}

function appended(text: string, object: Node, entry: string): string {
  const last = object.children?.at(-1);
  const closing = endOf(object) - 1;
  const end = text.slice(0, closing).trimEnd().length;
  const indentOf = (offset: number) => /(?:^|[\r\n])([ \t]*)[^\r\n]*$/.exec(text.slice(0, offset))?.[1] ?? "";
  const isOneLine = !/[\r\n]/.test(text.slice(end, closing));
  const lead = isOneLine ? " " : lineEndOf(text) + (last ? indentOf(last.offset) : `${indentOf(closing)}  `);
  if (!last) return splice(text, end, end, lead + entry + (end === closing ? " " : ""));
  if (commaBetween(text, endOf(last), closing) >= 0) return splice(text, end, end, `${lead}${entry},`);
  return splice(splice(text, end, end, lead + entry), endOf(last), endOf(last), ",");
}

/** `text` must be empty or parse as an object. */
export function withValue(text: string, keys: string[], value: unknown): string {
  let node = parseTree(text);
  if (!node) return withValue(`${text.trim()}\n{\n}\n`.trimStart().replace(/\r?\n/g, lineEndOf(text)), keys, value);
  for (const [depth, key] of keys.entries()) {
    if (node.type !== "object") return splice(text, node.offset, endOf(node), render(nested(keys.slice(depth), value)));
    const inner: Node | undefined = propertyOf(node, key)?.children?.[1];
    if (!inner) return appended(text, node, `${JSON.stringify(key)}: ${render(nested(keys.slice(depth + 1), value))}`);
    node = inner;
  }
  return splice(text, node.offset, endOf(node), render(value));
}

export function withoutValue(text: string, keys: string[]): string {
  const object = nodeAt(text, keys.slice(0, -1));
  const property = propertyOf(object, keys.at(-1) ?? "");
  if (!object?.children || !property) return text;
  const at = object.children.indexOf(property);
  const [previous, next] = [object.children[at - 1], object.children[at + 1]];
  const after = commaBetween(text, endOf(property), next?.offset ?? endOf(object));
  const before = previous && after < 0 ? commaBetween(text, endOf(previous), property.offset) : -1;

  let rest = after < 0 ? text : splice(text, after, after + 1);
  // The space before it goes too, unless its line end closes a comment and something follows on this line.
  const isAloneOnLine = /^[ \t]*[\r\n]/.test(rest.slice(endOf(property)));
  const space = (isAloneOnLine ? /(?:\r\n?|\n)?[ \t]*$/ : /[ \t]*$/).exec(rest.slice(0, property.offset))?.[0] ?? "";
  rest = splice(rest, property.offset - space.length, endOf(property));
  // An earlier value under the same key would count now.
  return withoutValue(before < 0 ? rest : splice(rest, before, before + 1), keys);
}
