import { findNodeAtLocation, getNodeValue, type ParseError, parseTree, printParseErrorCode } from "../deps/jsonc.ts";
import { readText } from "../system/read-files.ts";
import { runtime } from "../system/runtime.ts";
import { isObject, type JsonObject } from "./json.ts";

const SIZE_LIMIT = 5_000_000;

/** The parser calls all of these an invalid symbol. */
const STRAY_SYMBOLS: [start: RegExp, cause: string][] = [
  [/^'/, "single quotes"],
  [/^[“”„‘’]/, "curly quotes"],
  [/^#/, "a comment that starts with #"],
  [/^```/, "a Markdown fence"],
  [/^[\s\p{Cf}]/u, "a no-break space or another invisible character"],
  [/^\p{L}/u, "a word without double quotes"],
];

function causeOf({ error, offset }: ParseError, text: string): string {
  const code = printParseErrorCode(error);
  const stray = code === "InvalidSymbol" && STRAY_SYMBOLS.find(([start]) => start.test(text.slice(offset)));
  return stray ? stray[1] : code.replace(/\B[A-Z]/g, " $&").toLowerCase();
}

export interface JsonFile {
  text: string;
  value: JsonObject;
  /** "FILE line 4", for the value at this path of keys. */
  locate(keys: PropertyKey[]): string;
}

/** Reads a JSON object as people write it: with a BOM, comments or trailing commas. Missing or blank is `{}`. */
export function readJsonFile(path: string): JsonFile {
  const info = runtime.stat(path);
  if (info && (!info.isFile || info.size > SIZE_LIMIT)) throw new Error(`${path} is not a file of at most 5 MB.`);
  const text = readText(path) ?? "";
  const at = (offset = 0) => `${path} line ${text.slice(0, offset).split(/\r\n?|\n/).length}`;
  if (text.includes("\0")) throw new Error(`${path} is not UTF-8 text. Save it as UTF-8.`);

  const errors: ParseError[] = [];
  const tree = parseTree(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  if (errors[0]) throw new Error(`${at(errors[0].offset)}: invalid JSON (${causeOf(errors[0], text)}).`);
  const value: unknown = tree ? getNodeValue(tree) : {};
  if (!isObject(value)) throw new Error(`${at(tree?.offset)}: the file must hold one JSON object.`);
  const locate = (keys: PropertyKey[]) => at(tree && findNodeAtLocation(tree, keys as (string | number)[])?.offset);
  return { text, value, locate };
}
