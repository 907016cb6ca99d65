// The client loads a plugin that it finds in a skills folder, so these files are all it needs: no settings key.
// From a project it loads the plugin only once that folder is trusted.
// The mod runs the copy in hooks/baton of the same Claude folder.
import { asJson, type Files } from "./manifest.ts";
import { standaloneModule } from "./standalone.ts";

export const AUTOPILOT_NAME = "baton-autopilot";
export const AUTOPILOT_PATH = `skills/${AUTOPILOT_NAME}`;

/** Paths below a Claude folder, and their text. The client loads no code from outside the plugin's own folder. */
export async function autopilotFiles(): Promise<Files> {
  const manifest = { name: AUTOPILOT_NAME, description: "Hands off, clears and carries on. Written by baton install." };
  const files: [string, string][] = [
    ["hooks/register.ts", await standaloneModule("lib/autopilot/mod/register.ts")],
    ["hooks/hooks.json", asJson({ modules: ["./register.ts"] })],
    [".claude-plugin/plugin.json", asJson(manifest)],
  ];
  return new Map(files.map(([path, text]) => [`${AUTOPILOT_PATH}/${path}`, text]));
}
