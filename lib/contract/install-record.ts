import { type Feature, features } from "../config/sections/features.ts";
import { join } from "../deps/path.ts";
import { exists, readObject } from "../system/read-files.ts";
import { asString, type JsonObject } from "../text/json.ts";
import { EVENT_TABLE } from "./table.ts";

/** What `baton install` was asked for. It lies in the copy, so that it is committed with it. */
export const RECORD_FILE = "install.json";

/** Kept as it was typed, so that a feature of a later version joins `--without` and not `--only`. */
export interface Choice {
  only?: string[];
  without?: string[];
}

/** Those that hooks run, and that an install can leave out. */
export const FEATURES = (Object.keys(features) as Feature[]).filter((name) =>
  EVENT_TABLE.some((row) => row.features.includes(name)),
);

export const readInstallRecord = (copy: string): JsonObject => readObject(join(copy, RECORD_FILE));

export function choiceOf(copy: string): Choice {
  const { only, without } = readInstallRecord(copy);
  const names = (value: unknown) => (Array.isArray(value) ? value.map(String) : undefined);
  return { only: names(only), without: names(without) };
}

export function chosenFeatures({ only, without }: Choice): Feature[] {
  return FEATURES.filter((name) => (only?.includes(name) ?? true) && !without?.includes(name));
}

/** Those of Baton 0.1.0, whose record does not list them. */
const FIRST_FEATURES = ["handoff", "guard", "format", "gate", "notify", "facts"];

export const isFirstRelease = (copy: string): boolean => exists(join(copy, "lib/contract/claims.ts"));

/** What another copy runs. It may be of a version that lacks some of this one's features. */
export function featuresOf(copy: string): Feature[] {
  const known = asString(readInstallRecord(copy).features).match(/\w+/g) ?? FIRST_FEATURES;
  return chosenFeatures(choiceOf(copy)).filter((name) => known.some((each) => each === name));
}

/** The features are one string, so that lib/launch.sh can read them too. */
export const recordOf = (choice: Choice): JsonObject => ({ ...choice, features: chosenFeatures(choice).join(" ") });
