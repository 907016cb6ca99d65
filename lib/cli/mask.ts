import { loadConfig } from "../config/load.ts";
import { isEnabled } from "../config/sections/features.ts";
import type { Survey } from "../mask/survey.ts";
import { findFilesToMask, takeSurvey } from "../mask/take-survey.ts";
import { runtime } from "../system/runtime.ts";
import { projectDir } from "../system/standard-folders.ts";
import { print } from "../system/stdout.ts";

export const help = `Usage: baton mask

Prints, as JSON, whether masking is on here and which files it takes secrets from.
It prints no secret.`;

const OFF: Survey = { isOn: false, values: [], stamps: [], judged: [] };

export async function run(args: string[]): Promise<void> {
  // The answer to the mod holds the values. The client sets this variable for a plugin, and not for Claude's shell.
  const isForMod = args[0] === "for-mod" && Boolean(runtime.env("CLAUDE_PLUGIN_ROOT"));
  if (args.length > 0 && !isForMod) throw new Error("This command takes no arguments. See --help.");
  const cwd = runtime.cwd();
  const root = projectDir(cwd);
  const isOn = isEnabled("mask", (await loadConfig(root)).config.features);
  if (isForMod) return print(JSON.stringify(isOn ? await takeSurvey(JSON.parse(runtime.readStdin())) : OFF));
  const secretFiles = isOn ? (await findFilesToMask({ root, cwd, named: [] })).secret : [];
  print(`${JSON.stringify({ isOn, secretFiles }, null, 2)}\n`);
}
