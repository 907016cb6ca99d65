import { join } from "../deps/path.ts";
import { COPY_PATH, claudeDir } from "../system/standard-folders.ts";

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
