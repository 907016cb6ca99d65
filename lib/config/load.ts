import { join } from "../deps/path.ts";
import { claudeDir } from "../system/places.ts";
import { runtime } from "../system/runtime.ts";
import { SECTIONS } from "./sections/index.ts";

type Sections = typeof SECTIONS;
export type Config = {
  [Section in keyof Sections]: {
    [Key in keyof Sections[Section]]: Sections[Section][Key] extends { default: infer Value } ? Value : never;
  };
};

export interface LoadedConfig {
  config: Config;
  /** One sentence each, naming the file, the line and the key. What they concern keeps its earlier value. */
  problems: string[];
  /** The files that set each `section.key`. */
  origins: Record<string, string[]>;
  /** The project's settings that wait for `baton trust`, by `section.key`. */
  waiting: Record<string, unknown>;
}

export const userConfigPath = (): string => join(claudeDir(), "baton.json");
export const projectConfigPath = (project: string): string => join(project, ".claude", "baton.json");

export function defaultConfig(): Config {
  const defaults = (section: Record<string, { default: unknown }>) =>
    Object.fromEntries(Object.entries(section).map(([key, setting]) => [key, setting.default]));
  return Object.fromEntries(Object.entries(SECTIONS).map(([name, section]) => [name, defaults(section)])) as Config;
}

/** Whether the project's value of `section.key` applies without `baton trust`. */
export type NeedsNoTrust = (name: string) => boolean;

/** The defaults, then the user's file, then the project's. Without `needsNoTrust`, as the running copy reads them. */
export async function loadConfig(project: string, needsNoTrust?: NeedsNoTrust): Promise<LoadedConfig> {
  const loaded: LoadedConfig = { config: defaultConfig(), problems: [], origins: {}, waiting: {} };
  const user = userConfigPath();
  for (const path of new Set([user, projectConfigPath(project)])) {
    if (!runtime.stat(path)) continue;
    const { applyFile } = await import("./apply.ts");
    await applyFile(loaded, path, path === user ? undefined : project, needsNoTrust);
  }
  return loaded;
}
