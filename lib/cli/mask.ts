import { loadConfig } from "../config/load.ts";
import { isEnabled } from "../config/sections/features.ts";
import type { Survey } from "../mask/survey.ts";
import { findSecretFiles } from "../secrets/project-secret-files.ts";
import { projectDir } from "../system/places.ts";
import { runtime } from "../system/runtime.ts";
import { print } from "../system/stdout.ts";

export const help = `Usage: baton mask

Prints, as JSON, whether masking is on here and which of the project's files it takes secrets from.
The mask mod runs this. It prints no secret.`;

/** More than the hooks search, because the client has other work to do meanwhile. */
const MOST_FOLDERS = 600;

export async function run(args: string[]): Promise<void> {
  if (args.length > 0) throw new Error("This command takes no arguments. See --help.");
  const cwd = runtime.cwd();
  const project = projectDir(cwd);
  const isOn = isEnabled("mask", (await loadConfig(project)).config.features);
  const survey: Survey = { isOn, secretFiles: isOn ? findSecretFiles(project, cwd, MOST_FOLDERS) : [] };
  print(JSON.stringify(survey));
}
