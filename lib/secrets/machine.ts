// This machine's own secrets. They are read once in each process, and never written anywhere.
import { basename } from "../deps/path.ts";
import { projectDir } from "../system/places.ts";
import { runtime } from "../system/runtime.ts";
import { type Secret, secretsOfEnvironment, secretsOfFile } from "./file-secrets.ts";
import { addKnownValues, type KnownValues } from "./known-values.ts";
import { findSecretFiles } from "./project-secret-files.ts";
import { LARGEST_SECRET_FILE } from "./secret-file-names.ts";

/** Hooks search on the user's time. This reaches the packages of a large monorepo. */
const MOST_FOLDERS = 150;

function secretsAt(path: string): Secret[] {
  try {
    const info = runtime.stat(path);
    // Some password managers make .env a pipe, which would wait for the user's approval.
    if (!info?.isFile || info.size > LARGEST_SECRET_FILE) return [];
    return secretsOfFile(runtime.readText(path), basename(path));
  } catch {
    return [];
  }
}

/** Empty when the folder is gone, as after removing a worktree. */
function currentFolder(): string {
  try {
    return runtime.cwd();
  } catch {
    return "";
  }
}

const secretsOfProject = (project: string, cwd: string): Secret[] =>
  findSecretFiles(project, cwd, MOST_FOLDERS).flatMap(secretsAt);

let known: KnownValues | undefined;
const added = new Set<string>();

/** Those of the environment and of the project in which this process runs. */
export function machineSecrets(): KnownValues {
  if (known) return known;
  const cwd = currentFolder();
  const project = projectDir(cwd);
  added.add(project);
  known = addKnownValues(new Map(), [
    ...secretsOfEnvironment(runtime.environment()),
    ...secretsOfProject(project, cwd),
  ]);
  return known;
}

/** For a command that handles the conversations of another project than the one it runs in. */
export function addSecretsOfProject(project: string): void {
  const values = machineSecrets();
  if (!added.has(project)) addKnownValues(values, secretsOfProject(project, project));
  added.add(project);
}
