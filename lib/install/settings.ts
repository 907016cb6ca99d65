import { isUtf8 } from "node:buffer";
import { isDeepStrictEqual } from "node:util";
import { KNOWN_CLIENT } from "../contract/known-settings.ts";
import { faultsIn, readSettings } from "../contract/settings-faults.ts";
import { BOM } from "../system/read-files.ts";
import { runtime } from "../system/runtime.ts";
import { asObject, asObjects, isObject, type JsonObject, parseObject } from "../text/json.ts";
import { type Keys, nodeAt } from "../text/json-nodes.ts";
import { applyChanges } from "./apply.ts";
import { type Change, editOf, readExactly } from "./changes.ts";
import { append, remove, replaceText, replaceValue, textAt } from "./reversible-json-edit.ts";

const NEW_FILE = "{}\n";

/**
 * The empty places that Baton's entries fill, as they were typed, by their keys: `"/hooks/Stop": "[ ]"`.
 * `file` is the text of a blank file, or null for none. Nothing else is needed to undo an install.
 */
export type Blanks = Record<string, string | null>;

export interface Registering {
  /** Baton's entry for each event. Empty to uninstall. */
  groups: Map<string, JsonObject>;
  isBatons(hook: JsonObject): boolean;
  /** Updated in place. */
  blanks: Blanks;
}

const nameOf = (keys: Keys): string => `/${keys.join("/")}`;
const eventsIn = (text: string): JsonObject => asObject(parseObject(text)?.hooks);

function add(text: string, keys: string[], value: unknown, blanks: Blanks, key?: string): string {
  const container = nodeAt(text, keys);
  if (!container) return add(text, keys.slice(0, -1), key ? { [key]: value } : [value], blanks, keys.at(-1));
  if (container.children?.length === 0) blanks[nameOf(keys)] = textAt(text, keys);
  return append(text, keys, value, key);
}

/** Also takes out the lists and objects that held nothing else, unless they were there before. */
function takeOut(text: string, keys: Keys, blanks: Blanks): string {
  const shorter = remove(text, keys);
  if (shorter !== undefined) return shorter;
  const parent = keys.slice(0, -1);
  const blank = blanks[nameOf(parent)];
  // The record may come from a cloned project.
  const typed = blank && /^(?:\{\s*\}|\[\s*\])$/.test(blank) ? blank : undefined;
  if (!typed && parent.length > 0) return takeOut(text, parent, blanks);
  return replaceText(text, parent, typed ?? "{}");
}

function register(settings: string, event: string, { groups, isBatons, blanks }: Registering): string {
  const wanted = groups.get(event);
  const present: unknown[] = [eventsIn(settings)[event] ?? []].flat();
  const hooksOf = (group: unknown): unknown[] => [asObject(group).hooks ?? []].flat();
  const isOwn = (hook: unknown) => isBatons(asObject(hook));
  const isAllOwn = (group: unknown) => hooksOf(group).length > 0 && hooksOf(group).every(isOwn);
  const kept = wanted ? present.findIndex(isAllOwn) : -1;

  let text = settings;
  if (wanted && kept < 0) text = add(text, ["hooks", event], wanted, blanks);
  if (kept >= 0 && !isDeepStrictEqual(present[kept], wanted)) text = replaceValue(text, ["hooks", event, kept], wanted);
  for (const [index, group] of [...present.entries()].reverse()) {
    const own = hooksOf(group).flatMap((hook, at) => (isOwn(hook) ? [["hooks", at]] : []));
    const stale = index === kept ? [] : isAllOwn(group) ? [[]] : own.reverse();
    for (const keys of stale) text = takeOut(text, ["hooks", event, index, ...keys], blanks);
  }
  return text;
}

function readToEdit(path: string, events: string[]): string {
  const file = readSettings(path);
  if (file.text && !isUtf8(runtime.readFile(path))) throw new Error(`${path} is not UTF-8 text. Save it as UTF-8.`);
  if (events.length > 0 && file.value.hooks !== undefined && !isObject(file.value.hooks)) {
    throw new Error(`${file.locate(["hooks"])}: "hooks" must be an object.`);
  }
  for (const event of events.filter((name) => name in asObject(file.value.hooks))) {
    const isList = Array.isArray(asObject(file.value.hooks)[event]);
    if (!isList) throw new Error(`${file.locate(["hooks", event])}: "${event}" must be a list.`);
  }
  return file.text;
}

export const withBomOf = (path: string, text: string): string =>
  readExactly(path)?.startsWith(BOM) ? BOM + text : text;

/** Leaves exactly these entries of Baton's in the settings. Everything else stays as it was typed. */
export function settingsChanges(path: string, registering: Registering): Change[] {
  const { groups, blanks } = registering;
  const typed = readToEdit(path, [...groups.keys()]);
  if (!typed.trim() && groups.size === 0) return [];
  if (!typed.trim()) blanks.file = runtime.stat(path) ? typed : null;

  let text = typed.trim() ? typed : NEW_FILE;
  const listed = Object.keys(eventsIn(text)).filter((event) => asObjects(eventsIn(text)[event]).length > 0);
  for (const event of new Set([...groups.keys(), ...listed])) text = register(text, event, registering);
  const isEmpty = text.trim() === NEW_FILE.trim();
  if (isEmpty && blanks.file === null) return editOf(path, undefined);
  if (isEmpty && blanks.file?.trim() === "") text = blanks.file;
  return editOf(path, withBomOf(path, text));
}

/** Replaces a JSON file of the user's. It keeps a symlink, its mode and its BOM. */
export function writeSettings(path: string, text: string): void {
  applyChanges(editOf(path, withBomOf(path, text)));
}

/** Why the client may ignore this file, and Baton's entries with it. A newer client may take what is named. */
export function doubtsAbout(path: string): string[] {
  const file = readSettings(path);
  const effect = `Otherwise Claude Code ${KNOWN_CLIENT} ignores the whole file, and Baton with it.`;
  const faults = faultsIn(file.value).filter(({ dropsFile }) => dropsFile);
  return faults.map(({ keys, problem }) => `${file.locate(keys)}: ${problem} ${effect}`);
}
