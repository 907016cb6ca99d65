import { loadConfig } from "../config/load.ts";
import { isEnabled } from "../config/sections/features.ts";
import type { Survey } from "../mask/survey.ts";
import { findSecretAndIgnoredFiles } from "../secrets/ignored-config.ts";
import { MOST_FOLDERS_FOR_MASKING } from "../secrets/searched-folders.ts";
import { runtime } from "../system/runtime.ts";
import { projectDir } from "../system/standard-folders.ts";
import { print } from "../system/stdout.ts";

export const help = `Usage: baton mask

Prints, as JSON, whether masking is on here and which of the project's files it takes secrets from.
The mask mod runs this. It prints no secret.`;

export async function run(args: string[]): Promise<void> {
  if (args.length > 0) throw new Error("This command takes no arguments. See --help.");
  const cwd = runtime.cwd();
  const project = projectDir(cwd);
  const isOn = isEnabled("mask", (await loadConfig(project)).config.features);
  const secretFiles = isOn ? await findSecretAndIgnoredFiles(project, cwd, MOST_FOLDERS_FOR_MASKING) : [];
  const survey: Survey = { isOn, secretFiles };
  print(JSON.stringify(survey));
}
