import { type LoadedConfig, projectConfigPath } from "../config/load.ts";
import { dirname } from "../deps/path.ts";
import { isWritable } from "../install/writable.ts";
import { exists, fileInfo } from "../system/files.ts";
import { stateDir } from "../system/places.ts";
import { type Finding, fault, warning } from "./finding.ts";

export function checkConfig(project: string, { problems, waiting }: LoadedConfig): Finding[] {
  const findings = problems.map((sentence) => {
    const [, where = project, problem = sentence] = /^(.*?baton\.json(?: line \d+)?):? (.*)/s.exec(sentence) ?? [];
    return fault("bad-config", where, problem, "Correct it. docs/config.md lists the keys, as does `baton config`.");
  });
  const keys = Object.keys(waiting).join(", ");
  if (!keys) return findings;
  const problem = `Until the file is trusted, Baton ignores its ${keys}.`;
  return [...findings, warning("untrusted-config", projectConfigPath(project), problem, "Run `baton trust`.")];
}

/** The hooks were started with scratch state, so they could not show this. */
export function checkState(): Finding[] {
  let folder = stateDir();
  while (!exists(folder)) folder = dirname(folder);
  if (isWritable(folder) && fileInfo(folder)?.isDirectory) return [];
  const fix = "Make it a folder that you can write, or set XDG_STATE_HOME.";
  return [fault("unwritable-state", folder, "Handoffs cannot be stored here.", fix)];
}
