// One folder that is a drop-in, a plugin, and a marketplace that offers that plugin.
import { type Choice, chosenFeatures, RECORD_FILE, recordOf } from "../contract/install-record.ts";
import { copyFiles } from "./copy.ts";
import { asJson, batonVersion, type Files } from "./manifest.ts";
import { modFiles, modPaths } from "./mods.ts";
import { OWN_BIOME_CONFIG } from "./project-style.ts";
import { hookGroups, type Level } from "./registration.ts";
import { COMMAND_SKILLS } from "./skills.ts";

const description = "Carries your work across /clear, compaction and crashes, and guards it meanwhile.";

const README = `# Baton

${description} The hooks need Bun, Deno or Node.

As a drop-in: copy this folder to \`.claude/hooks/baton\` and its \`skills\` to \`.claude/skills\`. Then paste the \`hooks\` of
\`project-settings.json\` into \`.claude/settings.json\`. For \`~/.claude\`, use \`user-settings.json\`.

As a plugin: run \`claude --plugin-dir FOLDER\`, or \`claude plugin marketplace add FOLDER\` and then
\`claude plugin install baton@baton\`.

\`lib/cli/main.ts\` is the \`baton\` command. Its \`doctor\` checks that the hooks start.
`;

export async function bundleFiles(choice: Choice): Promise<Files> {
  const features = chosenFeatures(choice);
  const hasMask = features.includes("mask");
  const settings = (level: Level) =>
    asJson({
      ...(level === "plugin" && hasMask && { modules: [`../${modPaths("mask").files.module}`] }),
      hooks: Object.fromEntries(Array.from(hookGroups(level, features), ([event, group]) => [event, [group]])),
    });
  const [name, author] = ["baton", { name: "Baton" }];
  const plugins = [{ name, source: "./", description }];
  const files: Files = new Map([
    [".claude-plugin/plugin.json", asJson({ name, version: batonVersion(), description, author, license: "MIT" })],
    [".claude-plugin/marketplace.json", asJson({ name, description, owner: author, plugins })],
    ["README.md", README],
    ...OWN_BIOME_CONFIG,
    ["hooks/hooks.json", settings("plugin")],
    ["project-settings.json", settings("project")],
    ["user-settings.json", settings("user")],
    [RECORD_FILE, asJson(recordOf(choice))],
    ...(hasMask ? await modFiles("mask") : []),
  ]);
  for (const { path, text } of features.includes("handoff") ? COMMAND_SKILLS : []) files.set(path, text);
  return copyFiles(files);
}
