import type { LoadedConfig } from "../config/load.ts";
import { dirname } from "../deps/path.ts";
import { isWritable } from "../install/writable.ts";
import { exists, fileInfo } from "../system/read-files.ts";
import { stateDir } from "../system/standard-folders.ts";
import { type Finding, fault, warning } from "./finding.ts";

export function checkConfig(project: string, { problems, waitingIn }: LoadedConfig): Finding[] {
  const findings = problems.map((sentence) => {
    const [, where = project, problem = sentence] =
      /^(.*?baton(?:\.local)?\.json(?: line \d+)?):? (.*)/s.exec(sentence) ?? [];
    return fault("bad-config", where, problem, "Correct it. docs/config.md lists the keys, as does `baton config`.");
  });
  const untrusted = Object.entries(waitingIn).map(([path, waiting]) => {
    const problem = `Until the file is trusted, Baton ignores its ${Object.keys(waiting).join(", ")}.`;
    return warning("untrusted-config", path, problem, "Run `baton trust`.");
  });
  return [...findings, ...untrusted];
}

/** The hooks were started with scratch state, so they could not show this. */
export function checkState(): Finding[] {
  let folder = stateDir();
  while (!exists(folder)) folder = dirname(folder);
  if (isWritable(folder) && fileInfo(folder)?.isDirectory) return [];
  const fix = "Make it a folder that you can write, or set XDG_STATE_HOME.";
  return [fault("unwritable-state", folder, "Handoffs cannot be stored here.", fix)];
}
