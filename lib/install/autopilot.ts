// The client loads a plugin that it finds in a skills folder, so these files are all it needs: no settings key.
// From a project it loads the plugin only once that folder is trusted.
// The mod runs the copy in hooks/baton of the same Claude folder.
import { isSupported, OLDEST_CLIENT } from "../autopilot/mod/version.ts";
import { join } from "../deps/path.ts";
import { listFolder, readText } from "../system/files.ts";
import { batonDir } from "../system/places.ts";
import { asObject, parseObject } from "../text/json.ts";

const NAME = "baton-autopilot";
const AUTOPILOT_PATH = `skills/${NAME}`;

const json = (value: unknown): string => `${JSON.stringify(value, null, 2)}\n`;

/** Paths below a Claude folder, and their text. The client loads no code from outside the plugin's own folder. */
export function autopilotFiles(): Map<string, string> {
  const source = join(batonDir(), "lib/autopilot/mod");
  const manifest = { name: NAME, description: "Hands off, clears and carries on. Written by baton install." };
  const files: [string, string][] = [
    ...listFolder(source)
      .sort()
      .map((name): [string, string] => [`hooks/${name}`, readText(join(source, name)) ?? ""]),
    ["hooks/hooks.json", json({ modules: ["./register.ts"] })],
    [".claude-plugin/plugin.json", json(manifest)],
  ];
  return new Map(files.map(([path, text]) => [`${AUTOPILOT_PATH}/${path}`, text]));
}

/** Why autopilot is off, as one sentence. Undefined when nothing here keeps it from running. */
export function autopilotProblem(clientVersion: string | undefined, claudeDir: string): string | undefined {
  const present = [...autopilotFiles().keys()].map((path) => readText(join(claudeDir, path)) !== undefined);
  if (!present.includes(true)) return 'It is not installed. Add --autopilot to "baton install".';
  if (present.includes(false))
    return `${join(claudeDir, AUTOPILOT_PATH)} is incomplete. Install again with --autopilot.`;
  const settings = join(claudeDir, "settings.json");
  if (asObject(parseObject(readText(settings) ?? "")?.enabledPlugins)[`${NAME}@skills-dir`] === false)
    return `"enabledPlugins" in ${settings} turns it off.`;
  if (!clientVersion) return `Found no Claude Code to ask for its version. Autopilot needs ${OLDEST_CLIENT} or later.`;
  if (!isSupported(clientVersion))
    return `It needs the mods of Claude Code ${OLDEST_CLIENT} or later, and this is ${clientVersion}. Run "claude update".`;
  return undefined;
}
