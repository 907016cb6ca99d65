// A key and a value as someone types them on the command line.
import { getNodeValue, type ParseError, parseTree } from "../deps/jsonc.ts";
import { isObject } from "../text/json.ts";
import { didYouMean } from "../text/suggest.ts";
import { SECTIONS } from "./sections/index.ts";
import type { Setting } from "./setting.ts";

export interface Key {
  /** As `section.key`. */
  name: string;
  setting: Setting<unknown>;
  /** The name in a table, as "git.force-push" in `guard.rules.git.force-push`. */
  entry?: string;
}

const SWITCHES: Record<string, boolean> = { true: true, on: true, yes: true, false: false, off: false, no: false };

export function allKeys(): Key[] {
  return Object.entries(SECTIONS as Record<string, Record<string, Setting<unknown>>>).flatMap(([section, settings]) =>
    Object.entries(settings).map(([key, setting]) => ({ name: `${section}.${key}`, setting })),
  );
}

export function findKey(typed: string): Key {
  const [section, key, ...rest] = typed.split(".");
  const found = allKeys().find(({ name }) => name.toLowerCase() === `${section}.${key}`.toLowerCase());
  if (found && rest.length === 0) return found;
  if (found && isObject(found.setting.default)) return { ...found, entry: rest.join(".") };
  const names = allKeys().map(({ name }) => name);
  throw new Error(`Unknown key "${typed}".${didYouMean(typed, names) || ' "baton config" lists them.'}`);
}

export const pathOf = ({ name, entry }: Key): string[] => [...name.split("."), ...(entry === undefined ? [] : [entry])];

function asJson(typed: string): unknown {
  const errors: ParseError[] = [];
  const tree = parseTree(typed, errors, { allowTrailingComma: true });
  return tree && errors.length === 0 ? getNodeValue(tree) : undefined;
}

/** The first reading that the key accepts: as plain text, as JSON, as on or off, or as a list of one. */
export function valueFor({ name, setting, entry }: Key, typed: string): unknown {
  const asList = /^\s*[[{]/.test(typed) ? undefined : [typed];
  const isValid = (value: unknown) =>
    value !== undefined && setting.schema().safeParse(entry === undefined ? value : { [entry]: value }).success;
  const value = [typed, asJson(typed), SWITCHES[typed.toLowerCase()], asList].find(isValid);
  if (value === undefined) throw new Error(`Nothing was changed: "${name}" must be ${setting.expects}.`);
  return value;
}
