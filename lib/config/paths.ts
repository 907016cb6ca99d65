import { join } from "../deps/path.ts";
import { claudeDir } from "../system/standard-folders.ts";

export const LOCAL_CONFIG = ".claude/baton.local.json";

export const userConfigPath = (): string => join(claudeDir(), "baton.json");
export const projectConfigPath = (project: string): string => join(project, ".claude", "baton.json");
