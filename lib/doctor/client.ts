import type { Feature } from "../config/sections/features.ts";
import { join } from "../deps/path.ts";
import { isOlder } from "../install/manifest.ts";
import { findProgram } from "../system/path-lookup.ts";
import { runtime } from "../system/runtime.ts";
import { claudeDir, homeDir } from "../system/standard-folders.ts";
import { type Finding, fault, warning } from "./finding.ts";

export interface Client {
  path?: string;
  version?: string;
}

/** From the client's changelog. Without a feature, the need is that of all. */
const NEEDS: { since: string; feature?: string; isFault: boolean; lack: string }[] = [
  { since: "2.1.139", isFault: true, lack: 'lacks events and the "args" form that Baton registers with' },
  { since: "2.1.141", feature: "notify", isFault: true, lack: "shows no terminal notifications from hooks" },
  { since: "2.1.214", feature: "handoff", isFault: false, lack: "does not tell hooks which terminal they serve" },
  {
    since: "2.1.295",
    feature: "guard",
    isFault: false,
    lack: "lets a call through if the guard cannot start or is too slow",
  },
];

export async function findClient(): Promise<Client> {
  const places = [runtime.env("PATH"), join(homeDir(), ".local/bin"), join(claudeDir(), "local")];
  const path = findProgram("claude", places.join(":"));
  const result = path
    ? await runtime.run([path, "--version"], { cwd: "/", timeoutMs: 15_000 }).catch(() => {})
    : undefined;
  return { path, version: /\d+\.\d+\.\d+/.exec(result?.stdout ?? "")?.[0] };
}

export function* checkClient({ path = "claude", version }: Client, features: Feature[]): Generator<Finding> {
  if (!version) {
    const problem = "Found no claude command, so the client's version was not checked.";
    return yield warning("old-client", path, problem, "Put claude on PATH.");
  }
  for (const { since, feature, isFault, lack } of NEEDS) {
    if (!isOlder(version, since) || (feature && !features.some((name) => name === feature))) continue;
    const fix = `Run \`claude update\`. ${feature ? `The ${feature} feature` : "Baton"} needs ${since} or later.`;
    yield (isFault ? fault : warning)("old-client", path, `Claude Code ${version} ${lack}.`, fix);
  }
}
