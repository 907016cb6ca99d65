// Knip calls Baton's files unused, and no comment keeps it away.
import { join } from "../deps/path.ts";
import { exists } from "../system/read-files.ts";
import { type Keys, nodeAt } from "../text/json-nodes.ts";
import { type Change, editOf, readExactly } from "./changes.ts";
import { LINE_WIDTH } from "./project-style.ts";
import { append, remove, replaceText } from "./reversible-json-edit.ts";

const GLOB = ".claude/*/baton*/**";
/** In the order in which Knip looks for them. */
const CONFIGS = "knip.json knip.jsonc .knip.json .knip.jsonc knip.ts knip.js knip.config.ts knip.config.js".split(" ");

function configOf(project: string): { path: string; keys: Keys } {
  const path = CONFIGS.map((name) => join(project, name)).find(exists);
  return path ? { path, keys: [] } : { path: join(project, "package.json"), keys: ["knip"] };
}

function withGlob(text: string, keys: Keys): string | undefined {
  const [config, ignore] = [nodeAt(text, keys), nodeAt(text, [...keys, "ignore"])];
  if (!config) return keys.length > 0 ? append(text, [], { ignore: GLOB }, "knip") : undefined;
  if (config.type !== "object") return undefined;
  if (!ignore) return append(text, keys, GLOB, "ignore");
  return ignore.children?.length ? append(text, [...keys, "ignore"], GLOB) : undefined;
}

/** Advice where the config is code, or has a shape that Baton leaves alone. */
export function addKnipLine(project: string, manifest: string): Change[] | string {
  const { path, keys } = configOf(project);
  const text = readExactly(path) ?? "";
  if ((keys.length > 0 && !/"knip["\s]/.test(manifest)) || /["'](?:\*\*\/)?\.claude\/\*/.test(text)) return [];
  const edited = /\.jsonc?$/.test(path) ? withGlob(text, keys) : undefined;
  const fits = edited?.split("\n").every((line) => !line.includes(GLOB) || line.length <= LINE_WIDTH);
  return fits ? editOf(path, edited) : `To keep Knip out of Baton's files, add "${GLOB}" to "ignore" in ${path}`;
}

function withoutGlob(text: string, keys: Keys): string {
  const ignore = nodeAt(text, [...keys, "ignore"]);
  if (ignore?.value === GLOB) {
    return (
      remove(text, [...keys, "ignore"]) ?? ((keys.length > 0 && remove(text, keys)) || replaceText(text, keys, "{}"))
    );
  }
  const at = ignore?.children?.findIndex(({ value }) => value === GLOB) ?? -1;
  return (at >= 0 && remove(text, [...keys, "ignore", at])) || text;
}

export function removeKnipLine(project: string): Change[] {
  const { path, keys } = configOf(project);
  const text = /\.jsonc?$/.test(path) && readExactly(path);
  return text ? editOf(path, withoutGlob(text, keys)) : [];
}
