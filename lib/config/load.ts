import { runtime } from "../system/runtime.ts";
import { localConfigPath } from "./local.ts";
import { projectConfigPath, userConfigPath } from "./paths.ts";
import { SECTIONS } from "./sections/index.ts";
import type { Config, LoadedConfig, NeedsNoTrust } from "./types.ts";

export type { Config, LoadedConfig };
export { projectConfigPath, userConfigPath };

export function defaultConfig(): Config {
  const defaults = (section: Record<string, { default: unknown }>) =>
    Object.fromEntries(Object.entries(section).map(([key, setting]) => [key, setting.default]));
  return Object.fromEntries(Object.entries(SECTIONS).map(([name, section]) => [name, defaults(section)])) as Config;
}

/**
 * The defaults, then the user's file, the project's and the person's own for that project.
 * Without `needsNoTrust`, as the running copy reads them.
 */
export async function loadConfig(project: string, needsNoTrust?: NeedsNoTrust): Promise<LoadedConfig> {
  const loaded: LoadedConfig = { config: defaultConfig(), problems: [], origins: {}, waiting: {}, waitingIn: {} };
  const user = userConfigPath();
  for (const path of new Set([user, projectConfigPath(project), localConfigPath(project)])) {
    if (!runtime.stat(path)) continue;
    const { applyFile } = await import("./apply.ts");
    // A clone can hold a local file too, so it is trusted no more than the team's.
    await applyFile(loaded, path, path === user ? undefined : project, needsNoTrust);
  }
  return loaded;
}
