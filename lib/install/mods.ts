// The client loads a plugin that it finds in a skills folder, so these files are all that a mod needs: no settings key.
// From a project it loads one only once that folder is trusted.
import { asJson, type Files } from "./manifest.ts";
import { standaloneModule } from "./standalone.ts";

const MODS = {
  mask: { entry: "lib/mask/mod/register.ts", about: "Masks secrets in tool output." },
  autopilot: { entry: "lib/autopilot/mod/register.ts", about: "Hands off, clears and carries on." },
};

export type Mod = keyof typeof MODS;

export const pluginName = (mod: Mod): string => `baton-${mod}`;

/** Below a Claude folder. */
export function modPaths(mod: Mod) {
  const folder = `skills/${pluginName(mod)}`;
  const files = {
    manifest: `${folder}/.claude-plugin/plugin.json`,
    hooks: `${folder}/hooks/hooks.json`,
    module: `${folder}/hooks/register.js`,
  };
  return { folder, files };
}

export const isModPath = (path: string): boolean =>
  (Object.keys(MODS) as Mod[]).some((mod) => path.startsWith(`${modPaths(mod).folder}/`));

/** The client loads no code from outside a plugin's own folder, so the module has all its imports bundled in. */
export async function modFiles(mod: Mod): Promise<Files> {
  const { entry, about } = MODS[mod];
  const { manifest, hooks, module } = modPaths(mod).files;
  return new Map([
    [manifest, asJson({ name: pluginName(mod), description: `${about} Written by baton install.` })],
    [hooks, asJson({ modules: ["./register.js"] })],
    [module, await standaloneModule(entry)],
  ]);
}
