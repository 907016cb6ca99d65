// This machine's own secrets. They are read once in each process, and never written anywhere.
import { unlessUnreadable } from "../system/errors.ts";
import { runtime } from "../system/runtime.ts";
import { projectDir } from "../system/standard-folders.ts";
import { type Secret, secretsOfEnvironment, secretsOfFile } from "./file-secrets.ts";
import { addKnownValues, type KnownValues } from "./known-values.ts";
import { findSecretFiles } from "./project-secret-files.ts";
import { LARGEST_SECRET_FILE } from "./secret-file-names.ts";

/** Hooks search on the user's time. This reaches the packages of a large monorepo. */
const MOST_FOLDERS = 150;

function secretsAt(path: string): Secret[] {
  const info = runtime.stat(path);
  // Some password managers make .env a pipe, which would wait for the user's approval.
  return info?.isFile && info.size <= LARGEST_SECRET_FILE ? secretsOfFile(runtime.readText(path), path) : [];
}

const secretsIn = (files: string[]): Secret[] => files.flatMap((path) => unlessUnreadable(() => secretsAt(path)) ?? []);

const secretsOfProject = (project: string, cwd: string): Secret[] =>
  secretsIn(unlessUnreadable(() => findSecretFiles(project, cwd, MOST_FOLDERS)) ?? []);

let known: KnownValues | undefined;
const added = new Set<string>();

/** Those of the environment and of the project in which this process runs. */
export function machineSecrets(): KnownValues {
  if (known) return known;
  const cwd = unlessUnreadable(() => runtime.cwd()) ?? "";
  const project = projectDir(cwd);
  added.add(project);
  known = addKnownValues(new Map(), [
    ...secretsOfEnvironment(runtime.environment()),
    ...secretsOfProject(project, cwd),
  ]);
  return known;
}

/** With those of the config files that git ignores. Only callers that can wait for git get these. */
export async function allMachineSecrets(): Promise<KnownValues> {
  const { findSecretAndIgnoredFiles } = await import("./ignored-config.ts");
  const cwd = runtime.cwd();
  const files = await findSecretAndIgnoredFiles(projectDir(cwd), cwd, MOST_FOLDERS);
  return addKnownValues(new Map(), [...secretsOfEnvironment(runtime.environment()), ...secretsIn(files)]);
}

/** For a command that handles the conversations of another project than the one it runs in. */
export function addSecretsOfProject(project: string): void {
  const values = machineSecrets();
  if (!added.has(project)) addKnownValues(values, secretsOfProject(project, project));
  added.add(project);
}
