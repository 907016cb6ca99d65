// Baton's entries in the client's settings. None names a path of this machine.
import type { Feature } from "../config/sections/features.ts";
import { EVENT_TABLE, type Registration } from "../contract/table.ts";
import { COPY_PATH } from "../system/standard-folders.ts";
import type { JsonObject } from "../text/json.ts";

export type Level = "user" | "project" | "plugin";

const FOLDERS: Record<Level, string> = {
  user: `\${CLAUDE_CONFIG_DIR:-$HOME/.claude}/${COPY_PATH}`,
  project: `\${CLAUDE_PROJECT_DIR}/.claude/${COPY_PATH}`,
  plugin: "${CLAUDE_PLUGIN_ROOT}",
};

/** What the shell does when the guard's script is gone, as after a checkout of a branch from before Baton. */
const IF_MISSING = {
  user: 'case "$BATON_DISABLE" in *guard*|all|1) exit 0;; esac',
  // Copilot stops a call at any failure of a hook, so the last branch cannot leave it to `exec` to fail.
  project: [
    '{ case "$CLAUDE_CODE_SESSION_ATTENDED,$BATON_DISABLE" in *guard*|*,all|*,1) exit 0;;',
    // Where the settings no longer name Baton either, the client is only slow to notice that it is gone.
    `0,*) ! grep -qs ${COPY_PATH}/ "$CLAUDE_PROJECT_DIR"/.claude/settings*.json ||`,
    "{ echo 'The guard of Baton is missing. To work without it, set BATON_DISABLE=guard.' >&2; exit 2; };; esac;",
    `echo '{"systemMessage":"Baton is missing here, so nothing guards this call."}'; exit 0; }`,
  ].join(" "),
};

/** The client's shell runs the launcher itself. Where that declines or is missing, the command goes on to the script. */
const sparingShell = (path: string): string =>
  `baton_script="${path}"; command . "\${baton_script%/*}/../lib/launch.sh"; `;

/** The command without its check for a missing script and its shortcut, which differ between releases. */
export function plainCommand(command: string): string {
  const path = /^(?:\[ -x |baton_script=)("[^"]+")(?: \] \|\| (?:\{ )?case |; ).*; exec \1$/.exec(command)?.[1];
  return path ? `exec ${path}` : command;
}

function commandOf(level: Level, { script, isFrequent }: Registration, isGuard: boolean): JsonObject {
  const path = `${FOLDERS[level]}/hooks/${script}`;
  // Exec form spares a shell, but expands no variable that leads to the user's folder.
  if (level === "plugin" || (level === "project" && !isGuard)) return { command: path, args: [] };
  const check = isGuard ? `[ -x "${path}" ] || ${IF_MISSING[level]}; ` : "";
  // After a checkout, a project's settings run for a moment with another release's launcher.
  const shortcut = isFrequent && level === "user" ? sparingShell(path) : "";
  // Other copies know this one by how its command ends.
  return { command: `${check}${shortcut}exec "${path}"` };
}

function hookOf(level: Level, features: Feature[], row: Registration): JsonObject {
  const { timeout, onFailure, statusMessage } = row;
  const isGuard = Boolean(onFailure) && features.includes("guard");
  return {
    type: "command",
    ...commandOf(level, row, isGuard),
    timeout,
    // The client would also stop a teammate who never chose Baton. For the others, lib/launch.sh decides.
    ...(isGuard && level === "user" && { onFailure }),
    ...(statusMessage && features.includes("gate") && { statusMessage }),
  };
}

/** Baton's entry for each event that one of these features needs. */
export function hookGroups(level: Level, features: Feature[]): Map<string, JsonObject> {
  const needed = EVENT_TABLE.filter((row) => row.features.some((feature) => features.includes(feature)));
  return new Map(
    needed.map((row) => [
      row.event,
      { ...(row.matcher && { matcher: row.matcher }), hooks: [hookOf(level, features, row)] },
    ]),
  );
}
