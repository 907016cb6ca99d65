// Keeps the mod up with the project's secret files.
import type { Client } from "../../mod/client.ts";
import { isConfigFileName, LIST_IGNORED } from "../../secrets/config-file-names.ts";
import { secretsOfFile } from "../../secrets/file-secrets.ts";
import { addKnownValues, type KnownValues } from "../../secrets/known-values.ts";
import { isSearchedFolder, MOST_FOLDERS_FOR_MASKING } from "../../secrets/searched-folders.ts";
import { isSecretFileName, LARGEST_SECRET_FILE } from "../../secrets/secret-file-names.ts";

export interface SecretFiles {
  values: KnownValues;
  /** The secret files, and how each stood when it was last read. */
  files: Map<string, string>;
  /** When each watched folder had last changed, as of its latest listing. */
  folders: Map<string, number>;
}

/** A fixture's key is made up, and a dependency's is not the user's. */
const NOT_OWN = /\/(?:fixtures|testdata|node_modules|site-packages|vendor)\//;

const parentOf = (path: string): string => path.slice(0, path.lastIndexOf("/"));

/** Empty when git is missing or fails. */
async function askGit($: Client, folder: string, args: string[]): Promise<string> {
  const argv = ["git", "-C", folder, "-c", "core.fsmonitor=", ...args];
  return (await $.process.run(argv).catch(() => undefined))?.stdout ?? "";
}

async function readIfChanged($: Client, known: SecretFiles, path: string, onlyIfIgnored = false): Promise<void> {
  const info = await $.fs.stat(path).catch(() => void known.files.delete(path));
  const version = `${info?.size} ${info?.mtimeMs}`;
  if (info?.kind !== "file" || info.size > LARGEST_SECRET_FILE || known.files.get(path) === version) return;
  const secrets = secretsOfFile(await $.fs.read(path).catch(() => ""), path);
  // Few config files hold a secret, so git is seldom started.
  if (onlyIfIgnored && !(secrets[0] && (await askGit($, parentOf(path), [...LIST_IGNORED, path])))) return;
  addKnownValues(known.values, secrets);
  known.files.set(path, version);
}

export const takeIn = ($: Client, known: SecretFiles, paths: string[]): Promise<unknown> =>
  Promise.all(paths.map((path) => readIfChanged($, known, path)));

async function takeInIfSecret($: Client, known: SecretFiles, path: string, isSecretName = isSecretFileName) {
  if (known.files.has(path)) return;
  const [folderName = "", name = ""] = path.split("/").slice(-2);
  if (isSecretName(name, folderName)) await readIfChanged($, known, path);
  else if (isConfigFileName(name, folderName)) await readIfChanged($, known, path, true);
}

/** Resolves to the subfolders that are worth searching. A folder can be gone, as after removing a worktree. */
async function takeInFolder($: Client, known: SecretFiles, folder: string): Promise<string[]> {
  const entries = await $.fs.list(folder).catch(() => []);
  await Promise.all(entries.map(({ name }) => takeInIfSecret($, known, `${folder}/${name}`)));
  return entries.flatMap(({ name, kind }) => (kind === "dir" && isSearchedFolder(name) ? `${folder}/${name}` : []));
}

async function listIfChanged($: Client, known: SecretFiles, folder: string): Promise<void> {
  const info = await $.fs.stat(folder).catch(() => undefined);
  if (!info || known.folders.get(folder) === info.mtimeMs) return;
  await takeInFolder($, known, folder);
  known.folders.set(folder, info.mtimeMs);
}

const isEnvironmentFile = (name: string, folderName: string): boolean =>
  /env/i.test(`${folderName}/${name}`) && isSecretFileName(name, folderName);

async function takeInNewFiles($: Client, known: SecretFiles, mentions: string): Promise<void> {
  // The folders are mostly those of last time, so checking them at once spares a trip to the client's thread.
  const watched = [...known.folders.keys()];
  const checks = watched.map((folder) => listIfChanged($, known, folder));
  const [root, cwd] = await Promise.all([$.session.root(), $.session.cwd(), ...checks]);
  for (const folder of watched) if (folder !== root && folder !== cwd) known.folders.delete(folder);
  const entered = [...new Set([root, cwd])].filter((folder) => !watched.includes(folder));
  // A tool's path can hold spaces, and then it is the whole text.
  const words = new Set([mentions.slice(0, 500), ...(mentions.slice(0, 2000).match(/[\w./-]+/g) ?? [])]);
  const paths = [...words].map((word) => (word.startsWith("/") ? word : `${cwd}/${word}`));
  await Promise.all([
    ...paths.filter((path) => !NOT_OWN.test(path)).map((path) => takeInIfSecret($, known, path, isEnvironmentFile)),
    ...entered.map((folder) => listIfChanged($, known, folder)),
  ]);
}

/** Takes in what has changed, since one command can write a secret and print it. `mentions` may name further files. */
export const refresh = ($: Client, known: SecretFiles, mentions = ""): Promise<unknown> =>
  Promise.all([takeIn($, known, [...known.files.keys()]), takeInNewFiles($, known, mentions)]);

/** Stands in for the search of `baton mask`. It is slower, because each listing is a trip to the client's thread. */
export async function searchProject($: Client, known: SecretFiles): Promise<void> {
  const [root, home] = await Promise.all([$.session.root(), $.env.get("HOME")]);
  const places = await askGit($, root, ["rev-parse", "--path-format=absolute", "--show-toplevel", "--git-common-dir"]);
  const checkouts = places.split("\n").map((path) => path.replace(/\/\.git$/, ""));
  const seen = new Set<string>();
  let level = [...new Set([root, ...checkouts])].filter((folder) => folder.startsWith("/"));
  // A home folder is no project, and macOS asks the user before a program lists Documents.
  level = level.filter((folder) => folder !== "/" && !`${home}/`.startsWith(`${folder}/`));
  while (level.length > 0) {
    for (const folder of level) seen.add(folder);
    const below = await Promise.all(level.map((folder) => takeInFolder($, known, folder)));
    const unseen = below.flat().filter((folder) => !seen.has(folder));
    level = unseen.slice(0, MOST_FOLDERS_FOR_MASKING - seen.size);
  }
}
