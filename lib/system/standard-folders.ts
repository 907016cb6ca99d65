import { dirname, isAbsolute, join, resolve } from "../deps/path.ts";
import { runtime } from "./runtime.ts";

export function homeDir(): string {
  const home = runtime.env("HOME");
  if (!home) throw new Error("HOME is not set");
  return home;
}

/** The XDG specification says to ignore an empty or relative value. */
function xdgDir(variable: string, underHome: string): string {
  const value = runtime.env(variable);
  return join(value && isAbsolute(value) ? value : join(homeDir(), underHome), "baton");
}

export const stateDir = (): string => xdgDir("XDG_STATE_HOME", ".local/state");
export const dataDir = (): string => xdgDir("XDG_DATA_HOME", ".local/share");
export const cacheDir = (): string => xdgDir("XDG_CACHE_HOME", ".cache");
export const tempDir = (): string => runtime.env("TMPDIR") || "/tmp";
export const claudeDir = (): string => runtime.env("CLAUDE_CONFIG_DIR") || join(homeDir(), ".claude");

/** The folder that holds this copy's `hooks` and `lib`. */
export const batonDir = (): string => resolve(import.meta.dirname, "../..");

/** Where an install puts the copy, below a Claude folder. */
export const COPY_PATH = "hooks/baton";

/** The folder that the client was started in. It stays when Claude changes directory. */
export const projectDir = (cwd: string): string => runtime.env("CLAUDE_PROJECT_DIR") || cwd;

export function isInside(folder: string, path: string): boolean {
  return path === folder || path.startsWith(folder.endsWith("/") ? folder : `${folder}/`);
}

/** The folder and those above it, nearest first, up to `top` or else the root. */
export function foldersUp(folder: string, top = "/"): string[] {
  return folder === top || folder === dirname(folder) ? [folder] : [folder, ...foldersUp(dirname(folder), top)];
}
