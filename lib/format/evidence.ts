import { join } from "../deps/path.ts";
import { messageOf } from "../system/errors.ts";
import { asObject, type JsonObject, parseLeniently } from "../text/json.ts";
import { type Folder, holds, textIn } from "./folders.ts";

/** A file's name, `FILE#key.key` for a key in a JSON or TOML file, or a file whose text matches. */
export type Evidence = string | { file: string; matches: RegExp };

/** The file, or the folder that it lies in. */
export const firstNameIn = (sign: Evidence): string =>
  typeof sign === "string" ? (sign.split("#")[0]?.split("/")[0] ?? "") : sign.file;

async function parse(path: string, text: string): Promise<JsonObject> {
  if (path.endsWith(".toml")) {
    const { parseToml } = await import("../deps/toml.ts");
    try {
      return parseToml(text, { integersAsBigInt: "asNeeded" });
    } catch (error) {
      throw new Error(`${path} line ${asObject(error).line}: ${messageOf(error).split("\n")[0]}`);
    }
  }
  return parseLeniently(text);
}

const parsed = new Map<string, JsonObject>();

/** The value that `FILE#key.key` names in this folder. */
export async function valueIn(folder: Folder, reference: string): Promise<unknown> {
  const [name = "", dotted = ""] = reference.split("#");
  const [text, keys] = [textIn(folder, name), dotted.split(".")];
  // Spares loading a parser for the many files that cannot hold the key.
  if (!keys.every((key) => text.includes(key))) return undefined;
  const document = parsed.get(text) ?? (await parse(join(folder.path, name), text));
  parsed.set(text, document);
  return keys.reduce<unknown>((value, key) => asObject(value)[key], document);
}

export async function showsAny(folder: Folder, evidence: Evidence[] = []): Promise<boolean> {
  for (const sign of evidence) {
    if (typeof sign !== "string") {
      if (folder.names.has(sign.file) && sign.matches.test(textIn(folder, sign.file))) return true;
    } else if (sign.includes("#")) {
      if ((await valueIn(folder, sign)) !== undefined) return true;
    } else if (holds(folder, sign)) return true;
  }
  return false;
}
