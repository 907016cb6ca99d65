// This machine's own secrets. They are read once in each process, and never written anywhere.
import { unlessUnreadable } from "../system/errors.ts";
import { runtime } from "../system/runtime.ts";
import { projectDir } from "../system/standard-folders.ts";
import { type Secret, secretsOfEnvironment } from "./file-secrets.ts";
import { withHomeLogins } from "./home-logins.ts";
import { addKnownValues, type KnownValues } from "./known-values.ts";
import { findSecretFiles } from "./project-secret-files.ts";
import { secretsAt } from "./read-secrets.ts";

/** Hooks search on the user's time. This reaches the packages of a large monorepo. */
const MOST_FOLDERS = 150;

const secretsIn = (files: string[]): Secret[] => files.flatMap(secretsAt);

const filesOfProject = (project: string, cwd: string): string[] =>
  unlessUnreadable(() => findSecretFiles(project, cwd, MOST_FOLDERS)) ?? [];

const currentFolder = (): string => unlessUnreadable(() => runtime.cwd()) ?? "";

const withEnvironment = (secrets: Secret[]): KnownValues =>
  addKnownValues(new Map(), [...secretsOfEnvironment(runtime.environment()), ...secrets]);

/** What masking hides: the secrets of the environment and of these files. */
export async function knownValuesOf(files: string[]): Promise<KnownValues> {
  const { unsharedSecretsAt } = await import("./shared-passwords.ts");
  return withEnvironment((await Promise.all(files.map(unsharedSecretsAt))).flat());
}

let known: KnownValues | undefined;
const added = new Set<string>();

/** Those of the environment and of the project in which this process runs. */
export function machineSecrets(): KnownValues {
  if (known) return known;
  const cwd = currentFolder();
  added.add(projectDir(cwd));
  known = withEnvironment(secretsIn(filesOfProject(projectDir(cwd), cwd)));
  return known;
}

/** With the home folder's logins and the config files that git ignores. `named` are judged too, wherever they lie. */
export async function allSecretFiles(
  named: string[] = [],
  cwd = currentFolder(),
  project = projectDir(cwd),
): Promise<string[]> {
  const { findSecretAndConfigFiles, secretFilesAmong } = await import("./ignored-config.ts");
  const found = unlessUnreadable(() => findSecretAndConfigFiles(project, cwd, MOST_FOLDERS)) ?? [];
  return withHomeLogins(await secretFilesAmong([...new Set([...found, ...named])], project));
}

export const allMachineSecrets = async (): Promise<KnownValues> => knownValuesOf(await allSecretFiles());

/**
 * From then on, `redact` also knows the config files that git ignores. Await it before redacting text that masking
 * has not seen, such as a test run's output or a command's arguments.
 */
export async function learnIgnoredSecrets(project?: string): Promise<void> {
  addKnownValues(machineSecrets(), secretsIn(await allSecretFiles([], project, project)));
}

/** For a command that handles the conversations of another project than the one it runs in. */
export function addSecretsOfProject(project: string): void {
  const values = machineSecrets();
  if (!added.has(project)) addKnownValues(values, secretsIn(filesOfProject(project, project)));
  added.add(project);
}
