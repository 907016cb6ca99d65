// Mistakes in a settings file as a whole, and switches that turn hooks off.

import { disabledWords } from "../config/disabled.ts";
import { features } from "../config/sections/features.ts";
import { FEATURES } from "../contract/install-record.ts";
import { HOOK_EVENTS, KNOWN_CLIENT } from "../contract/known-settings.ts";
import { faultsIn } from "../contract/settings-faults.ts";
import { type Node, parseTree } from "../deps/jsonc.ts";
import { isOlder } from "../install/manifest.ts";
import { asObject } from "../text/json.ts";
import type { JsonFile } from "../text/jsonc.ts";
import { didYouMean } from "../text/suggest.ts";
import type { Client } from "./client.ts";
import { environmentOf } from "./entries.ts";
import { type Finding, fault, warning } from "./finding.ts";
import type { Source } from "./setup.ts";

function* repeatedKeys(object: Node | undefined, keys: string[], file: JsonFile): Generator<Finding> {
  const properties = object?.type === "object" ? (object.children ?? []) : [];
  const names: string[] = properties.map(({ children }) => children?.[0]?.value);
  for (const name of new Set(names.filter((name, at) => names.indexOf(name) !== at))) {
    if (keys.length === 0 && name !== "hooks") continue;
    const problem = `"${name}" appears twice, and only the last one counts.`;
    yield fault("repeated-key", file.locate([...keys, name]), problem, "Merge the two.");
  }
  if (keys.length === 0) yield* repeatedKeys(properties[names.lastIndexOf("hooks")]?.children?.[1], ["hooks"], file);
}

export function* checkFile({ file }: Source, { version }: Client): Generator<Finding> {
  const isNewer = version !== undefined && isOlder(KNOWN_CLIENT, version);
  for (const { keys, problem, dropsFile, mayBeNewer } of faultsIn(file.value)) {
    const cost = dropsFile ? "ignores the whole file" : "does not run this hook";
    const where = file.locate(keys);
    yield isNewer && mayBeNewer
      ? warning(
          "bad-value",
          where,
          `${problem} Claude Code ${KNOWN_CLIENT} ${cost}.`,
          `Check that ${version} takes it.`,
        )
      : fault("bad-value", where, `${problem} Claude Code ${cost}.`, "Correct the value, or remove it.");
  }
  yield* repeatedKeys(parseTree(file.text), [], file);
  for (const event of Object.keys(asObject(file.value.hooks))) {
    if (HOOK_EVENTS.includes(event) || event === "hooks") continue;
    const [where, problem] = [file.locate(["hooks", event]), `There is no event "${event}", so its hooks never run.`];
    const guess = didYouMean(event.replace(/[-_ ]/g, ""), HOOK_EVENTS).trim();
    // A name that is like no known one may be that of a newer client.
    yield guess
      ? fault("unknown-event", where, problem, guess)
      : warning("unknown-event", where, problem, "Check the name against /hooks in Claude Code.");
  }
}

function* disabledFeatures(sources: Source[]): Generator<Finding> {
  const words = disabledWords(environmentOf(sources).BATON_DISABLE);
  const setter = sources.findLast(({ file }) => "BATON_DISABLE" in asObject(file.value.env));
  const where = setter?.file.locate(["env", "BATON_DISABLE"]) ?? "the environment";
  for (const word of words.filter((word) => word !== "0")) {
    const isKnown = Object.hasOwn(features, word) || word === "all" || word === "1";
    const problem = isKnown
      ? `BATON_DISABLE turns off ${word === "1" ? "all" : word}.`
      : `BATON_DISABLE names no feature "${word}".`;
    yield warning("baton-disabled", where, problem, didYouMean(word, isKnown ? [] : FEATURES).trim() || "Unset it.");
  }
}

export function* checkSwitches(sources: Source[]): Generator<Finding> {
  const settings = sources.filter(({ level }) => level !== "plugin");
  const managed = settings.filter(({ level }) => level === "managed");
  const switches: [string, Source[], string][] = [
    ["disableAllHooks", settings, "no hook of yours runs"],
    ["allowManagedHooksOnly", managed, "only the administrator's hooks run"],
    ["strictPluginOnlyCustomization", managed, "only the hooks of plugins and the administrator run"],
  ];
  for (const [key, counted, effect] of switches) {
    const setter = counted.findLast(({ file }) => file.value[key] !== undefined);
    const value = setter?.file.value[key];
    if (!setter || !(value === true || (Array.isArray(value) && value.includes("hooks")))) continue;
    const fix =
      setter.level === "managed" ? "Ask your administrator to allow Baton." : "Remove it, or set it to false.";
    yield fault("hooks-disabled", setter.file.locate([key]), `"${key}" is set, so ${effect}.`, fix);
  }
  for (const { file } of settings.filter(
    ({ level, file }) => level !== "managed" && file.value.allowManagedHooksOnly,
  )) {
    const problem = '"allowManagedHooksOnly" counts only in managed settings, so it does nothing here.';
    yield warning("hooks-disabled", file.locate(["allowManagedHooksOnly"]), problem, "Remove it.");
  }
  yield* disabledFeatures(settings);
}
