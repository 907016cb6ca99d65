import { mkdirSync, readFileSync, statSync } from "node:fs";
import { applyEdits, getNodeValue, modify, parseTree } from "../deps/jsonc.ts";
import { dirname } from "../deps/path.ts";
import { unlessMissing } from "../system/errors.ts";
import { writeAtomically } from "../system/files.ts";
import { COPY_PATH } from "../system/places.ts";
import { runtime } from "../system/runtime.ts";
import { asObject, asObjects, asString, isObject, type JsonObject } from "../text/json.ts";
import { type JsonFile, readJsonFile } from "../text/jsonc.ts";

const BOM = "\uFEFF";

const isBatons = (hook: unknown): boolean => asString(asObject(hook).command).includes(`/${COPY_PATH}/hooks/`);

function edit(text: string, path: (string | number)[], value: unknown, isArrayInsertion = false): string {
  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
  const formattingOptions = { insertSpaces: !indent.includes("\t"), tabSize: indent.length };
  return applyEdits(text, modify(text, path, value, { formattingOptions, isArrayInsertion }));
}

function groupsOf(text: string, event: string): unknown[] {
  const tree = parseTree(text);
  const groups = asObject(asObject(tree && getNodeValue(tree)).hooks)[event];
  return Array.isArray(groups) ? groups : [];
}

function withoutBaton(settings: string, event: string): string {
  let text = settings;
  for (const [index, group] of [...groupsOf(text, event).entries()].reverse()) {
    const hooks = asObjects(asObject(group).hooks);
    const own = hooks.flatMap((hook, at) => (isBatons(hook) ? [at] : [])).reverse();
    const paths = own.length > 0 && own.length === hooks.length ? [[]] : own.map((at) => ["hooks", at]);
    for (const path of paths) text = edit(text, ["hooks", event, index, ...path], undefined);
  }
  return text;
}

function checkShape({ value, locate }: JsonFile, events: string[]): void {
  if (value.hooks !== undefined && !isObject(value.hooks))
    throw new Error(`${locate(["hooks"])}: "hooks" must be an object.`);
  for (const event of events) {
    if (!Array.isArray(asObject(value.hooks)[event] ?? [])) {
      throw new Error(`${locate(["hooks", event])}: "${event}" must be a list.`);
    }
  }
}

/** The text of the settings with exactly these entries of Baton's. Everything else stays as it was typed. */
export function withHooks(path: string, groups: Map<string, JsonObject>): string {
  const file = readJsonFile(path);
  checkShape(file, [...groups.keys()]);
  let text = file.text.trim() ? file.text : "{}\n";
  for (const event of new Set([...Object.keys(asObject(file.value.hooks)), ...groups.keys()])) {
    const wanted = groups.get(event);
    const present = groupsOf(text, event).filter((group) => asObjects(asObject(group).hooks).some(isBatons));
    if (JSON.stringify(present) === JSON.stringify(wanted ? [wanted] : [])) continue;
    text = withoutBaton(text, event);
    if (wanted) text = edit(text, ["hooks", event, -1], wanted, true);
  }
  return text;
}

/** Keeps a symlink, the file's mode and its BOM. Returns whether anything changed. */
export function writeSettings(path: string, text: string): boolean {
  const real = unlessMissing(() => runtime.realPath(path)) ?? path;
  const before = unlessMissing(() => readFileSync(real, "utf8"));
  const after = before?.startsWith(BOM) ? BOM + text : text;
  if (after === before) return false;
  mkdirSync(dirname(real), { recursive: true });
  writeAtomically(real, after, before === undefined ? 0o644 : statSync(real).mode & 0o777);
  return true;
}
