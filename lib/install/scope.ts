import type { Feature } from "../config/sections/features.ts";
import { EVENT_TABLE } from "../contract/table.ts";
import { join } from "../deps/path.ts";
import { COPY_PATH, claudeDir } from "../system/places.ts";
import type { JsonObject } from "../text/json.ts";

export interface Scope {
  level: "user" | "project";
  /** The folder that holds `settings.json`. */
  claudeDir: string;
  /** Set for a project install. */
  project?: string;
}

export const userScope = (): Scope => ({ level: "user", claudeDir: claudeDir() });
export const projectScope = (project: string): Scope => ({
  level: "project",
  claudeDir: join(project, ".claude"),
  project,
});
export const copyDir = (scope: Scope): string => join(scope.claudeDir, COPY_PATH);
export const settingsPath = (scope: Scope): string => join(scope.claudeDir, "settings.json");

/** No form names a path of this machine, and in each the client is the script's parent. */
const COMMANDS = {
  project: (script: string) => ({ command: `\${CLAUDE_PROJECT_DIR}/.claude/${COPY_PATH}/hooks/${script}`, args: [] }),
  plugin: (script: string) => ({ command: `\${CLAUDE_PLUGIN_ROOT}/hooks/${script}`, args: [] }),
  // Exec form spares a shell, but expands no variable that leads to the user's folder.
  user: (script: string) => ({ command: `exec "\${CLAUDE_CONFIG_DIR:-$HOME/.claude}/${COPY_PATH}/hooks/${script}"` }),
};

export type Level = keyof typeof COMMANDS;

/** Baton's entry for each event that one of these features needs. */
export function hookGroups(level: Level, features: Feature[]): Map<string, JsonObject> {
  const needed = EVENT_TABLE.filter((row) => row.features.some((feature) => features.includes(feature)));
  return new Map(
    needed.map(({ event, script, matcher, timeout, onFailure }) => {
      const hook = { type: "command", ...COMMANDS[level](script), timeout, ...(onFailure && { onFailure }) };
      return [event, { ...(matcher && { matcher }), hooks: [hook] }];
    }),
  );
}
