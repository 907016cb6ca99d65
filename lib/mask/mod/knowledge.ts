// The secrets that the mod knows. They live in its memory alone, and one that is rotated stays known.
import type { Client } from "../../mod/client.ts";
import { runBaton } from "../../mod/run-baton.ts";
import { secretsOfFile, secretsOfVariable } from "../../secrets/file-secrets.ts";
import { addKnownValues, type KnownValues } from "../../secrets/known-values.ts";
import { isSecretFileName, LARGEST_SECRET_FILE } from "../../secrets/secret-file-names.ts";
import type { Survey } from "../survey.ts";

export interface Knowledge {
  isOn: boolean;
  values: KnownValues;
  salt: string;
  /** The secret files, and how each stood when it was last read. */
  files: Map<string, string>;
  /** When each watched folder had last changed, as of its latest listing. */
  folders: Map<string, number>;
  said: Set<string>;
}

const SURVEY_TIMEOUT_MS = 5000;

export const newKnowledge = (): Knowledge => ({
  isOn: true,
  values: new Map(),
  salt: crypto.randomUUID(),
  files: new Map(),
  folders: new Map(),
  said: new Set(),
});

function sayOnce($: Client, { said }: Knowledge, problem: string, error: unknown): void {
  if (!said.has(problem)) $.ui.log(`${problem}: ${error instanceof Error ? error.message : error}`);
  said.add(problem);
}

/** Kept, so that a secret has the same placeholder after a resume. */
async function loadSalt($: Client, knowledge: Knowledge): Promise<void> {
  const stored = await $.store.get("salt");
  if (typeof stored === "string") knowledge.salt = stored;
  else await $.store.set("salt", knowledge.salt);
}

/** A mod can only ask for variables whose names it knows. */
async function readEnvironment($: Client, knowledge: Knowledge): Promise<void> {
  const { exitCode, stdout, stderr } = await $.process.run(["/usr/bin/env", "-0"]);
  if (exitCode !== 0) throw new Error(stderr.trim());
  for (const entry of stdout.split("\0")) {
    const sign = entry.indexOf("=");
    addKnownValues(knowledge.values, secretsOfVariable(entry.slice(0, sign), entry.slice(sign + 1)));
  }
}

function watchFile({ files }: Knowledge, path: string): void {
  if (!files.has(path)) files.set(path, "");
}

function watchIfSecret(knowledge: Knowledge, path: string): void {
  const [folderName = "", name = ""] = path.split("/").slice(-2);
  if (isSecretFileName(name, folderName)) watchFile(knowledge, path);
}

/** Asks Baton for its config and the project's secret files. Without an answer, the mod masks what it finds itself. */
export async function survey($: Client, knowledge: Knowledge): Promise<void> {
  try {
    const { isOn, secretFiles } = await runBaton<Survey>($, ["mask"], {}, SURVEY_TIMEOUT_MS);
    knowledge.isOn = isOn;
    for (const path of secretFiles) watchFile(knowledge, path);
  } catch (error) {
    if (/\b(?:mask|all|1)\b/i.test((await $.env.get("BATON_DISABLE")) ?? "")) knowledge.isOn = false;
    if (knowledge.isOn) sayOnce($, knowledge, "Secret files in subfolders are not masked, as Baton did not run", error);
  }
}

async function listIfChanged($: Client, knowledge: Knowledge, folder: string): Promise<void> {
  const { mtimeMs } = await $.fs.stat(folder);
  if (knowledge.folders.get(folder) === mtimeMs) return;
  for (const { name } of await $.fs.list(folder)) watchIfSecret(knowledge, `${folder}/${name}`);
  knowledge.folders.set(folder, mtimeMs);
}

async function readIfChanged($: Client, knowledge: Knowledge, path: string): Promise<void> {
  const info = await $.fs.stat(path).catch(() => void knowledge.files.delete(path));
  const version = `${info?.size} ${info?.mtimeMs}`;
  if (info?.kind !== "file" || info.size > LARGEST_SECRET_FILE || knowledge.files.get(path) === version) return;
  const text = await $.fs.read(path).catch(() => "");
  addKnownValues(knowledge.values, secretsOfFile(text, path));
  knowledge.files.set(path, version);
}

/** Takes in what has changed, since one command can write a secret and print it. `mentions` may name further files. */
export async function refresh($: Client, knowledge: Knowledge, mentions = ""): Promise<void> {
  const [root, cwd] = await Promise.all([$.session.root(), $.session.cwd()]);
  for (const word of new Set(mentions.slice(0, 2000).match(/[\w./-]+/g))) {
    const path = word.startsWith("/") ? word : `${cwd}/${word}`;
    // Only by a name of the environment's: a fixture's key is made up.
    if (/env/i.test(word) && !/\/(?:fixtures|testdata|node_modules)\//.test(path)) watchIfSecret(knowledge, path);
  }
  // A folder can be gone, as after removing a worktree.
  await Promise.allSettled([...new Set([root, cwd])].map((folder) => listIfChanged($, knowledge, folder)));
  await Promise.all([...knowledge.files.keys()].map((path) => readIfChanged($, knowledge, path)));
}

export async function learn($: Client, knowledge: Knowledge): Promise<void> {
  await Promise.all([
    survey($, knowledge),
    // With a salt of this run alone, a resumed conversation has to read a file again before editing it.
    loadSalt($, knowledge).catch(() => {}),
    readEnvironment($, knowledge).catch((error) =>
      sayOnce($, knowledge, "The environment's secrets are not masked, as it could not be listed", error),
    ),
  ]);
  // Each later call tries again, and withholds its output if that fails too.
  if (knowledge.isOn) await refresh($, knowledge).catch(() => {});
}
