import { EVENT_TABLE, type Registration } from "../contract/table.ts";
import { join } from "../deps/path.ts";
import { COPY_PATH, claudeDir } from "../system/places.ts";
import type { JsonObject } from "../text/json.ts";

export interface Scope {
  /** The folder that holds `settings.json`. */
  claudeDir: string;
  /** Set for a project install. */
  project?: string;
}

export const userScope = (): Scope => ({ claudeDir: claudeDir() });
export const projectScope = (project: string): Scope => ({ claudeDir: join(project, ".claude"), project });

/** Neither form names a path of this machine, and in both the client is the script's parent. */
function commandFor(scope: Scope, script: string): JsonObject {
  const path = `${COPY_PATH}/hooks/${script}`;
  // Exec form spares a shell, but expands no variable that leads to the user's folder.
  return scope.project
    ? { command: `\${CLAUDE_PROJECT_DIR}/.claude/${path}`, args: [] }
    : { command: `exec "\${CLAUDE_CONFIG_DIR:-$HOME/.claude}/${path}"` };
}

function groupFor(scope: Scope, { script, matcher, timeout, onFailure }: Registration): JsonObject {
  return { matcher, hooks: [{ type: "command", ...commandFor(scope, script), timeout, onFailure }] };
}

/** Baton's entry for each event in `settings.json`. */
export function hookGroups(scope: Scope): Map<string, JsonObject> {
  return new Map(EVENT_TABLE.map((row) => [row.event, groupFor(scope, row)]));
}
