// What the user already has that does the same as Baton, or takes one of its names.
import type { Config } from "../config/load.ts";
import { type Feature, isEnabled } from "../config/sections/features.ts";
import { formatterRows } from "../format/rows.ts";
import { handoffCommand, ownHandoffs } from "../handoff/notes/skill.ts";
import { fileInfo, readText } from "../system/read-files.ts";
import { callsOf } from "./calls.ts";
import type { Entry } from "./entries.ts";
import { type Finding, warning } from "./finding.ts";
import type { Install } from "./installs.ts";

const NOTIFIERS = [
  "notify-send",
  "terminal-notifier",
  "display notification",
  "dunstify",
  "ntfy.sh",
  "afplay",
  "paplay",
];
const EDIT_MATCHER = /^\*?$|Edit|Write|^\.\*$/;
const LARGEST_SCRIPT = 100_000;

/** The hook's command, and the text of the small scripts that it names. */
function textOf(entry: Entry): string {
  const paths = callsOf(entry).calls.flatMap((call) =>
    call.flatMap(({ value }) => (value?.startsWith("/") ? value : [])),
  );
  const scripts = paths.filter((path) => fileInfo(path)?.isFile && (fileInfo(path)?.size ?? 0) < LARGEST_SCRIPT);
  return [[entry.hook.command, entry.hook.args].flat().join(" "), ...scripts.map(readText)].join("\n");
}

function* checkHook(entry: Entry, config: Config, isOn: (feature: Feature) => boolean): Generator<Finding> {
  const instead = (feature: Feature) => `Remove this hook, or run \`baton config set features.${feature} false\`.`;
  if (isOn("format") && entry.event === "PostToolUse" && EDIT_MATCHER.test(entry.matcher)) {
    const words = new Set(textOf(entry).match(/[\w-]+/g));
    const formatter = formatterRows(config.format.formatters).find(({ name }) => words.has(name));
    const problem = `This hook seems to run ${formatter?.name} after an edit, while Baton formats the same file.`;
    if (formatter) yield warning("double-format", entry.where, problem, instead("format"));
  }
  if (isOn("notify") && config.notify.channel !== "none" && ["Notification", "Stop"].includes(entry.event)) {
    const text = textOf(entry);
    const notifier = NOTIFIERS.find((name) => text.includes(name));
    const problem = `This hook notifies with ${notifier}, and so does Baton, so you get two notices.`;
    if (notifier) yield warning("double-notices", entry.where, problem, instead("notify"));
  }
}

/** `others` are the hooks that are not Baton's. */
export function* checkOverlaps(
  project: string,
  installs: Install[],
  others: Entry[],
  config: Config,
): Generator<Finding> {
  const isOn = (feature: Feature) =>
    installs.some(({ features }) => features.includes(feature)) && isEnabled(feature, config.features);
  for (const entry of others) yield* checkHook(entry, config, isOn);
  for (const path of isOn("handoff") ? ownHandoffs(project) : []) {
    yield warning(
      "own-handoff",
      path,
      "This /handoff is your own, and not Baton's.",
      `Type ${handoffCommand(project)} for Baton's.`,
    );
  }
}
