// One folder that is a drop-in, a plugin, and a marketplace that offers that plugin.
import { type Choice, chosenFeatures, RECORD_FILE } from "../contract/choice.ts";
import { SKILL } from "../handoff/notes/command.ts";
import { copyFiles } from "./copy.ts";
import { asJson, batonVersion, type Files } from "./manifest.ts";
import { hookGroups, type Level } from "./scope.ts";
import { HANDOFF_SKILL } from "./skills.ts";

const description = "Carries your work across /clear, compaction and crashes, and guards it meanwhile.";

export function bundleFiles(choice: Choice): Promise<Files> {
  const features = chosenFeatures(choice);
  const settings = (level: Level) =>
    asJson({
      hooks: Object.fromEntries(Array.from(hookGroups(level, features), ([event, group]) => [event, [group]])),
    });
  const [name, author] = ["baton", { name: "Baton" }];
  const plugins = [{ name, source: "./", description }];
  const files: Files = new Map([
    [".claude-plugin/plugin.json", asJson({ name, version: batonVersion(), description, author, license: "MIT" })],
    [".claude-plugin/marketplace.json", asJson({ name, description, owner: author, plugins })],
    ["hooks/hooks.json", settings("plugin")],
    ["project-settings.json", settings("project")],
    ["user-settings.json", settings("user")],
    [RECORD_FILE, asJson(choice)],
  ]);
  if (features.includes("handoff")) files.set(HANDOFF_SKILL, SKILL);
  return copyFiles(files);
}
